//! Hugging Face's safetensors.

use safetensors::tensor::{Dtype, Metadata, TensorInfo};

use crate::element::{Element, Kind};
use crate::entry::{Body, Entry};
use crate::source::{exactly, take};
use crate::view::{Order, Region, View};
use crate::{Error, Reader, refuse};

const MAX_HEADER_BYTES: u64 = 100_000_000;

/// Whether a file starts with a length and then JSON. No text has such bytes.
pub(crate) fn is_start(head: &[u8]) -> bool {
    head.get(8) == Some(&b'{') && head[6..8] == [0, 0]
}

pub(crate) fn tensors(reader: &mut dyn Reader, file_bytes: u64) -> Result<Vec<Entry>, Error> {
    let claimed = u64::from_le_bytes(take(reader)?);
    if claimed > MAX_HEADER_BYTES.min(file_bytes - 8) {
        refuse!(
            "It is truncated or damaged: its header claims {claimed} of its {file_bytes} bytes."
        );
    }
    let header: Metadata = serde_json::from_slice(&exactly(reader, claimed)?)
        .map_err(|cause| Error::damaged("Its header", cause))?;
    let entry = |name: String| {
        let info = header.info(&name)?;
        let start = (8 + claimed).saturating_add(info.data_offsets.0 as u64);
        let region = Region { member: None, start, length: file_bytes.saturating_sub(start) };
        Some(Entry { name, body: tensor(info, region) })
    };
    Ok(header.offset_keys().into_iter().filter_map(entry).collect())
}

fn tensor(info: &TensorInfo, region: Region) -> Result<Body, Error> {
    let kind = match info.dtype {
        Dtype::BOOL => Kind::Bool,
        Dtype::I8 | Dtype::I16 | Dtype::I32 | Dtype::I64 => Kind::Signed,
        Dtype::U8 | Dtype::U16 | Dtype::U32 | Dtype::U64 => Kind::Unsigned,
        Dtype::F16 | Dtype::F32 | Dtype::F64 => Kind::Float,
        Dtype::BF16 => Kind::BrainFloat,
        other => return Err(Element::unknown(&other.to_string())),
    };
    let element = Element::new(kind, info.dtype.bitsize() / 8, false)?;
    let shape: Vec<u64> = info.shape.iter().map(|&length| length as u64).collect();
    View::new(element, &shape, Order::LastFastest, region).map(Body::Stored)
}
