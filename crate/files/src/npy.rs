//! NumPy's `.npy` and `.npz`. `npyz` parses the header with a grammar of Python's literals, which
//! adds 46 KB to the page's download. It is nearly JSON, so it is read as that.

use std::io::{Read, SeekFrom};

use serde_json::Value;

use crate::element::{Element, Kind};
use crate::source::{exactly, take, up_to};
use crate::tree::Node;
use crate::view::{Order, Region, View};
use crate::{Entry, Error, Reader, refuse};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// This is NumPy's own limit.
const MAX_HEADER_BYTES: u64 = 10_000;

const PYTHON_TO_JSON: [(&str, &str); 8] = [
    (" ", ""),
    ("'", "\""),
    ("(", "["),
    (")", "]"),
    (",]", "]"),
    (",}", "}"),
    ("True", "true"),
    ("False", "false"),
];

/// The arrays of a `.npy` file. It has several if `np.save` was called for each batch.
pub(crate) fn arrays(reader: &mut dyn Reader, file_bytes: u64) -> Result<Node, Error> {
    let (mut arrays, mut start) = (Vec::new(), 0);
    while start < file_bytes {
        reader.seek(SeekFrom::Start(start))?;
        if up_to(reader, MAGIC.len() as u64)? != MAGIC {
            return Err(Error::trailing(file_bytes - start));
        }
        reader.seek(SeekFrom::Start(start))?;
        let view = array(reader, Region { member: None, start, length: file_bytes - start })?;
        start = view.end();
        arrays.push(Node::array(Entry::of_view(Ok(view))));
    }
    Ok(if arrays.len() == 1 { arrays.remove(0) } else { Node::List(arrays) })
}

/// The array that fills a member of an `.npz` file.
pub(crate) fn member(reader: &mut dyn Read, region: Region) -> Result<View, Error> {
    let view = array(reader, region)?;
    match region.length - view.end() {
        0 => Ok(view),
        rest => Err(Error::trailing(rest)),
    }
}

/// The first array in `region`, at whose start `reader` stands.
fn array(reader: &mut dyn Read, region: Region) -> Result<View, Error> {
    let (header, bytes) = header(reader)?;
    let (element, is_fortran) = (&header["descr"], &header["fortran_order"]);
    if element.is_array() {
        refuse!("It is a structured array. Save each field as an array of its own.");
    }
    let shape: Option<Vec<u64>> =
        header["shape"].as_array().and_then(|lengths| lengths.iter().map(Value::as_u64).collect());
    let (Some(element), Some(is_fortran), Some(shape)) =
        (element.as_str(), is_fortran.as_bool(), shape)
    else {
        return Err(Error::damaged("Its header", header));
    };
    let order = if is_fortran { Order::FirstFastest } else { Order::LastFastest };
    let data = Region {
        start: region.start + bytes,
        length: region.length.saturating_sub(bytes),
        ..region
    };
    View::new(element_of(element)?, &shape, order, data)
}

/// The header, and the bytes up to its end.
fn header(reader: &mut dyn Read) -> Result<(Value, u64), Error> {
    let start: [u8; 8] = take(reader)?;
    let width = match start.strip_prefix(MAGIC) {
        Some([1, _]) => 2,
        Some([2 | 3, _]) => 4,
        _ => refuse!("It does not start as a .npy file of version 1, 2 or 3 does."),
    };
    let claimed =
        exactly(reader, width)?.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    if claimed > MAX_HEADER_BYTES {
        refuse!("Its header claims {claimed} bytes, and the limit is {MAX_HEADER_BYTES}.");
    }
    let python = String::from_utf8_lossy(&exactly(reader, claimed)?).into_owned();
    let json =
        PYTHON_TO_JSON.iter().fold(python.clone(), |text, (from, to)| text.replace(from, to));
    let header =
        serde_json::from_str(&json).map_err(|_| Error::damaged("Its header", python.trim()))?;
    Ok((header, 8 + width + claimed))
}

/// The element type with a code such as `<f4`: a byte order, a letter and a size.
fn element_of(code: &str) -> Result<Element, Error> {
    let (kind, unit) = match code.as_bytes() {
        [b'<' | b'>' | b'|' | b'=', letter, ..] => match letter {
            b'b' => (Kind::Bool, 1),
            b'i' => (Kind::Signed, 1),
            b'u' => (Kind::Unsigned, 1),
            b'f' => (Kind::Float, 1),
            b'S' => (Kind::Bytes, 1),
            b'U' => (Kind::Unicode, 4),
            b'O' => refuse!(
                "It is an object array: a pickle, which is never run. Save it after .astype(\"float32\"), \
                 or .astype(str) for names. If classes have unequal numbers of prompts, save one flat \
                 array of prompts and one of their classes."
            ),
            _ => return Err(Element::unknown(code)),
        },
        _ => return Err(Element::unknown(code)),
    };
    let size: u16 = code[2..].parse().map_err(|_| Element::unknown(code))?;
    Element::new(kind, unit * usize::from(size), code.starts_with('>'))
}
