//! Where each tensor lies in a model's files. Only the files' headers are needed to know that.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::piece::{Float, Piece};
use crate::network::{self, Tensor};
use crate::{Config, Error, Tower, parse_json};

/// The file that holds all the weights of most models.
pub const WEIGHTS_FILE: &str = "model.safetensors";

/// The file that lists the shards of a model without a [`WEIGHTS_FILE`].
pub const INDEX_FILE: &str = "model.safetensors.index.json";

/// The safetensors format allows no larger header.
const MAX_HEADER_BYTES: u64 = 100_000_000;

/// Stored tensors are indexed by 32-bit numbers in WebAssembly.
const MAX_TENSOR_VALUES: u64 = 500_000_000;

/// The files that an [`INDEX_FILE`] lists.
pub fn shard_names(index: &str) -> Result<Vec<String>, Error> {
    #[derive(Deserialize)]
    struct Index {
        weight_map: BTreeMap<String, String>,
    }
    let index: Index = parse_json(INDEX_FILE, index)?;
    let names: BTreeSet<String> = index.weight_map.into_values().collect();
    if let Some(name) = names.iter().find(|name| name.contains(['/', '\\', ':'])) {
        return Err(Error(format!("its shard {name:?} lies outside the model's folder")));
    }
    Ok(names.into_iter().collect())
}

/// How many bytes of a safetensors file are its header, given at least the first eight of them.
pub fn header_length(start: &[u8]) -> Result<u64, Error> {
    if start.starts_with(b"version ") {
        return Err(Error("its weights are only a Git LFS pointer: run `git lfs pull`".into()));
    }
    match start.first_chunk().map(|&bytes| u64::from_le_bytes(bytes)) {
        Some(length @ 2..=MAX_HEADER_BYTES) => Ok(8 + length),
        _ => Err(Error("its weights are not in the safetensors format".into())),
    }
}

/// The tensors in a model's files.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    tensors: BTreeMap<String, Location>,
}

#[derive(Clone, Debug, Deserialize)]
struct Location {
    #[serde(skip)]
    file: String,
    dtype: String,
    shape: Vec<u64>,
    data_offsets: [u64; 2],
}

impl Checkpoint {
    /// Adds the tensors of a safetensors file, given at least its first [`header_length`] bytes.
    pub fn add_file(&mut self, file: &str, start: &[u8]) -> Result<(), Error> {
        let length = header_length(start)?;
        let header = start
            .get(8..length as usize)
            .ok_or_else(|| Error(format!("its {file} is cut short")))?;
        let damaged = |error| Error(format!("its {file} has a damaged header ({error})"));
        let mut entries: BTreeMap<String, serde_json::Value> =
            serde_json::from_slice(header).map_err(damaged)?;
        entries.remove("__metadata__");
        for (name, entry) in entries {
            let location = Location::deserialize(entry).map_err(damaged)?;
            let data_offsets = location.data_offsets.map(|offset| offset.saturating_add(length));
            self.tensors.insert(name, Location { file: file.into(), data_offsets, ..location });
        }
        Ok(())
    }

    /// The byte ranges that hold one tower, in the order of the files.
    pub fn pieces(&self, config: &Config, tower: Tower) -> Result<Vec<Piece>, Error> {
        let mut pieces = Vec::new();
        for tensor in network::tensors(config, tower) {
            let (location, float) = self.locate(&tensor)?;
            pieces.extend(Piece::split(&tensor, float, &location.file, location.data_offsets[0]));
        }
        Ok(Piece::join_neighbours(pieces))
    }

    fn locate(&self, tensor: &Tensor) -> Result<(&Location, Float), Error> {
        let refuse = |reason: &str| Error(format!("its tensor {} {reason}", tensor.name));
        let location = self.tensors.get(&tensor.name).ok_or_else(|| refuse("is missing"))?;
        let float = match location.dtype.as_str() {
            "F32" => Float::Single,
            "F16" => Float::Half,
            "BF16" => Float::Brain,
            other => return Err(refuse(&format!("has the type {other}, not F32, F16 or BF16"))),
        };
        // An axis of length 1 does not change the order of the values.
        let expected =
            tensor.shape.iter().map(|&length| length as u64).filter(|&length| length != 1);
        if !location.shape.iter().copied().filter(|&length| length != 1).eq(expected.clone()) {
            let (found, wanted) = (&location.shape, &tensor.shape);
            return Err(refuse(&format!(
                "has the shape {found:?}, but config.json implies {wanted:?}"
            )));
        }
        let (values, [start, end]) = (expected.product::<u64>(), location.data_offsets);
        if values > MAX_TENSOR_VALUES {
            return Err(refuse(&format!("has more than {MAX_TENSOR_VALUES} values")));
        }
        if end.checked_sub(start) != Some(values * float.size() as u64) {
            return Err(refuse("has a size that does not match its shape"));
        }
        Ok((location, float))
    }
}
