//! Decodes a photo, and resizes it.

use std::io::Cursor;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits, RgbImage};

use crate::format::{format_of, is_whole_jpeg};
use crate::{Error, MAX_PIXELS, refuse};

/// A decoded photo, in 8-bit RGB. Transparent parts lie over white.
pub struct Photo {
    /// The pixels as the file stores them. They are turned upright after resizing, which is cheaper.
    stored: RgbImage,
    orientation: Orientation,
}

/// How one axis of a photo is resized to `resized` pixels, of which the central `kept` are used.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) resized: u64,
    pub(crate) kept: u32,
}

impl Axis {
    /// The start and length of the kept part, on an axis that is `length` pixels long.
    fn window(self, length: u32, is_reversed: bool) -> [f64; 2] {
        let spare = self.resized - u64::from(self.kept);
        let before = if is_reversed { spare.div_ceil(2) } else { spare / 2 };
        let position = |at: u64| at as f64 * f64::from(length) / self.resized as f64;
        let start = position(before);
        [start, position(before + u64::from(self.kept)) - start]
    }
}

impl Photo {
    /// Decodes a JPEG, PNG, WebP, GIF, BMP or TIFF file. An animation gives its first frame.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (format, name) = format_of(bytes)?;
        let unreadable = |error: image::ImageError| match error {
            image::ImageError::Unsupported(cause) => {
                Error(format!("It is a kind of {name} file that is not supported ({cause})."))
            }
            cause => Error(format!("This {name} file is damaged ({}).", cause.to_string().trim())),
        };
        let decode = || {
            let decoder = decoder_of(bytes, format).map_err(unreadable)?;
            let (width, height) = decoder.dimensions();
            match u64::from(width) * u64::from(height) {
                0 => refuse!("This {name} file has no pixels."),
                count if count > MAX_PIXELS => refuse!(
                    "It has {width} × {height} pixels, and the limit is {} million.",
                    MAX_PIXELS / 1_000_000
                ),
                _ if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) => {
                    refuse!("This JPEG file is damaged (it is cut short).")
                }
                _ => Self::read(decoder).map_err(unreadable),
            }
        };
        // A decoder's panic on one damaged file must not end a job of thousands.
        std::panic::catch_unwind(decode).unwrap_or_else(|_| refuse!("This {name} file is damaged."))
    }

    fn read(mut decoder: impl ImageDecoder) -> ImageResult<Self> {
        // Damaged metadata is no reason to refuse good pixels.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Self { stored: over_white(DynamicImage::from_decoder(decoder)?), orientation })
    }

    /// Its width and height, when it is upright.
    pub fn size(&self) -> [u32; 2] {
        self.swapped_if_sideways(self.stored.dimensions().into())
    }

    /// An upright JPEG whose longer side has at most `side` pixels.
    pub fn thumbnail(&self, side: u32) -> Vec<u8> {
        let [width, height] = self.size();
        let scale = (f64::from(side) / f64::from(width.max(height))).min(1.0);
        let axes = [width, height].map(|length| {
            let kept = ((f64::from(length) * scale).round() as u32).max(1);
            Axis { resized: kept.into(), kept }
        });
        let small = self.resized(axes, ResizeAlg::Convolution(FilterType::Hamming));
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, 80)
            .encode_image(&small)
            .expect("a small image can be written to memory");
        file
    }

    /// The upright photo, resized and cropped along its width and its height.
    pub(crate) fn resized(&self, axes: [Axis; 2], algorithm: ResizeAlg) -> RgbImage {
        use Orientation::*;
        let [width, height] = self.size();
        let is_reversed = [
            matches!(self.orientation, FlipHorizontal | Rotate180 | Rotate90 | Rotate270FlipH),
            matches!(self.orientation, FlipVertical | Rotate180 | Rotate270 | Rotate270FlipH),
        ];
        // Only the kept part is computed, so that a very long photo costs no more than any other.
        let windows =
            [axes[0].window(width, is_reversed[0]), axes[1].window(height, is_reversed[1])];
        let [[left, across], [top, down]] = self.swapped_if_sideways(windows);
        let [columns, rows] = self.swapped_if_sideways(axes.map(|axis| axis.kept));
        let resize = |from: &RgbImage, [left, top, across, down]: [f64; 4], rows: u32| {
            let options = ResizeOptions::new().resize_alg(algorithm).crop(left, top, across, down);
            let mut result = RgbImage::new(columns, rows);
            let from = TypedImageRef::<U8x3>::from_buffer(from.width(), from.height(), from);
            let to = TypedImage::<U8x3>::from_buffer(columns, rows, &mut result);
            let (Ok(from), Ok(mut to)) = (from, to) else {
                unreachable!("the buffers fit their sizes")
            };
            let resized = Resizer::new().resize_typed(&from, &mut to, &options);
            resized.expect("the window is in the photo");
            result
        };
        // Pillow changes the width first, and the resizer changes the height first. Each pass rounds, and
        // some embeddings are sensitive to that. Widening first could take far more memory than the photo.
        let is_upright = self.swapped_if_sideways([true, false])[0];
        let result = if is_upright && columns <= self.stored.width() {
            let all = self.stored.height();
            let narrowed = resize(&self.stored, [left, 0.0, across, all.into()], all);
            resize(&narrowed, [0.0, top, columns.into(), down], rows)
        } else {
            resize(&self.stored, [left, top, across, down], rows)
        };

        let mut upright = DynamicImage::from(result);
        upright.apply_orientation(self.orientation);
        upright.into_rgb8()
    }

    fn swapped_if_sideways<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        use Orientation::*;
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [second, first],
            _ => [first, second],
        }
    }
}

/// Reads only the header.
fn decoder_of(bytes: &[u8], format: ImageFormat) -> ImageResult<impl ImageDecoder> {
    let mut limits = Limits::no_limits();
    // The default would refuse large photos. This leaves room for two copies of four 16-bit channels.
    limits.max_alloc = Some(16 * MAX_PIXELS);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader.into_decoder()
}

/// Dropping the alpha channel would expose whatever colour is stored under the transparent parts.
fn over_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let (width, height) = (image.width(), image.height());
    let mut bytes = image.into_rgba8().into_raw();
    let count = bytes.len() / 4;
    for pixel in 0..count {
        let alpha = u32::from(bytes[4 * pixel + 3]);
        for channel in 0..3 {
            let colour = u32::from(bytes[4 * pixel + channel]);
            bytes[3 * pixel + channel] = ((colour * alpha + 255 * (255 - alpha) + 127) / 255) as u8;
        }
    }
    bytes.truncate(3 * count);
    RgbImage::from_raw(width, height, bytes).expect("there are three bytes for each pixel")
}
