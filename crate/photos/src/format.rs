//! Tells a file's format from its content.

use image::ImageFormat;

use crate::{Error, refuse};

const SUPPORTED: &str = "JPEG, PNG, WebP, GIF, BMP or TIFF";

/// Checks a file's first 64 bytes, so that a large file that is no photo need not be read.
pub fn check_format(first_bytes: &[u8]) -> Result<(), Error> {
    format_of(first_bytes).map(|_| ())
}

/// The format, and its name.
pub(crate) fn format_of(bytes: &[u8]) -> Result<(ImageFormat, &'static str), Error> {
    let name = match image::guess_format(bytes) {
        Ok(format @ ImageFormat::Jpeg) => return Ok((format, "JPEG")),
        Ok(format @ ImageFormat::Png) => return Ok((format, "PNG")),
        Ok(format @ ImageFormat::WebP) => return Ok((format, "WebP")),
        Ok(format @ ImageFormat::Gif) => return Ok((format, "GIF")),
        Ok(format @ ImageFormat::Bmp) => return Ok((format, "BMP")),
        Ok(format @ ImageFormat::Tiff) => return Ok((format, "TIFF")),
        _ if bytes.is_empty() => refuse!("The file is empty."),
        _ => unsupported(bytes),
    };
    match name {
        Some(name) => refuse!("It is {name}, which is not supported. Convert it to {SUPPORTED}."),
        None => refuse!("It is not a {SUPPORTED} image."),
    }
}

/// What to call the formats that often lie among photos.
fn unsupported(bytes: &[u8]) -> Option<&'static str> {
    let brand = bytes.get(4..).and_then(|rest| rest.strip_prefix(b"ftyp")?.get(..4));
    Some(match brand {
        Some(b"heic" | b"heix" | b"hevc" | b"mif1" | b"msf1") => "a HEIC image",
        Some(b"avif" | b"avis") => "an AVIF image",
        Some(b"crx ") => "a camera's raw file",
        Some(_) => "a video",
        None if bytes.starts_with(b"\xff\x0a") || bytes.starts_with(b"\0\0\0\x0cJXL ") => {
            "a JPEG XL image"
        }
        None if bytes.starts_with(b"%PDF") => "a PDF document",
        None if bytes.starts_with(b"<svg") => "an SVG drawing",
        None => return None,
    })
}

/// Whether a JPEG reaches its end marker. The decoder would fill the missing part with grey.
pub(crate) fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = bytes.get(2..).unwrap_or_default();
    // The segments are stepped over, because one may hold a thumbnail with an end marker of its own.
    loop {
        rest = match rest {
            [0xff, START_OF_SCAN, scan @ ..] => {
                return scan.windows(2).rev().any(|pair| pair == b"\xff\xd9");
            }
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                rest.get(2 + length..).unwrap_or_default()
            }
            [_, others @ ..] => others,
            [] => return false,
        };
    }
}
