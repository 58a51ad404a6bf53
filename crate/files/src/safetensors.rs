//! Hugging Face's safetensors. Its header is plain JSON, and is read as that. The `safetensors` crate
//! would add its own instance of the JSON parser to the page's download.

use serde_json::Value;

use crate::element::{Element, Kind};
use crate::source::{exactly, take};
use crate::tree::Node;
use crate::view::{Order, Region, View};
use crate::{Entry, Error, Reader, refuse};

const MAX_HEADER_BYTES: u64 = 100_000_000;

/// Whether a file starts with a length and then JSON. No text has such bytes.
pub(crate) fn is_start(head: &[u8]) -> bool {
    head.get(8) == Some(&b'{') && head[6..8] == [0, 0]
}

pub(crate) fn tensors(reader: &mut dyn Reader, file_bytes: u64) -> Result<Node, Error> {
    let claimed = u64::from_le_bytes(take(reader)?);
    if claimed > MAX_HEADER_BYTES.min(file_bytes - 8) {
        refuse!(
            "It is truncated or damaged: its header claims {claimed} of its {file_bytes} bytes."
        );
    }
    let header: Value = String::from_utf8_lossy(&exactly(reader, claimed)?)
        .parse()
        .map_err(|cause| Error::damaged("Its header", cause))?;
    let (mut members, mut described) = (Vec::new(), 8 + claimed);
    for (name, info) in
        header.as_object().into_iter().flatten().filter(|own| own.0 != "__metadata__")
    {
        let numbers =
            |key: &str| info[key].as_array()?.iter().map(Value::as_u64).collect::<Option<Vec<_>>>();
        let (Some(dtype), Some(shape), Some(&[from, to])) =
            (info["dtype"].as_str(), numbers("shape"), numbers("data_offsets").as_deref())
        else {
            return Err(Error::damaged("Its header", info));
        };
        let (start, length) = (from.saturating_add(8 + claimed), to.saturating_sub(from));
        let region =
            Region { member: None, start, length: length.min(file_bytes.saturating_sub(start)) };
        let view = element(dtype)
            .and_then(|element| View::new(element, &shape, Order::LastFastest, region));
        let used = view.as_ref().map_or(region.length, |view| view.end() - start);
        described = described.saturating_add(used);
        members.push((name.clone(), Node::array(Entry::of_view(view))));
    }
    match file_bytes.checked_sub(described) {
        Some(0) => Ok(Node::Dictionary(members)),
        Some(rest) => Err(Error::trailing(rest)),
        None => Err(Error::damaged("Its header", "its tensors overlap")),
    }
}

fn element(dtype: &str) -> Result<Element, Error> {
    let (family, bits) =
        dtype.split_at(dtype.find(|c: char| c.is_ascii_digit()).unwrap_or(dtype.len()));
    let (kind, bits) = match (family, bits.parse::<usize>()) {
        ("BOOL", _) => (Kind::Bool, 8),
        ("I", Ok(bits)) => (Kind::Signed, bits),
        ("U", Ok(bits)) => (Kind::Unsigned, bits),
        ("F", Ok(bits)) => (Kind::Float, bits),
        ("BF", Ok(bits)) => (Kind::BrainFloat, bits),
        _ => return Err(Element::unknown(dtype)),
    };
    Element::new(kind, bits / 8, false)
}
