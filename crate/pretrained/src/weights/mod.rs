//! From a checkpoint's bytes to rounded weights, a few megabytes at a time.

mod checkpoint;
mod piece;
pub(crate) mod rounded;

use std::collections::BTreeMap;

pub use checkpoint::{Checkpoint, INDEX_FILE, WEIGHTS_FILE, header_length, shard_names};
pub use piece::{Piece, ROUNDING_VERSION};
pub use rounded::Rounded;

use crate::Error;
use crate::network::Tensor;

/// How a model turns the cosine of a photo and a text into a logit: `scale * cosine + bias`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Scoring {
    /// The exponential of the model's `logit_scale`.
    pub scale: f32,
    /// SigLIP has a bias, and takes the sigmoid of each logit, so its scores do not sum to 1.
    /// CLIP has none, and takes a softmax over the texts.
    pub bias: Option<f32>,
}

/// The rounded pieces of a tower that have been read so far.
#[derive(Default)]
pub struct Weights {
    tensors: BTreeMap<String, Stored>,
}

struct Stored {
    bytes: Vec<u8>,
    /// The length of each part that has arrived, by its offset.
    parts: BTreeMap<usize, usize>,
}

impl Weights {
    /// Adds what [`Piece::round`] gave. Pieces may come in any order.
    pub fn add(&mut self, piece: &[u8]) -> Result<(), Error> {
        for (part, bytes) in piece::unpack(piece)? {
            let stored = self
                .tensors
                .entry(part.key)
                .or_insert_with(|| Stored { bytes: vec![0; part.total], parts: BTreeMap::new() });
            stored
                .bytes
                .get_mut(part.offset..)
                .and_then(|rest| rest.get_mut(..bytes.len()))
                .ok_or_else(|| Error("its stored weights belong to different models".into()))?
                .copy_from_slice(bytes);
            stored.parts.insert(part.offset, bytes.len());
        }
        Ok(())
    }

    /// The model's scoring, which comes with the pieces of the text tower.
    pub fn scoring(&self) -> Option<Scoring> {
        let number = |name: &str| floats(&self.tensors.get(name)?.bytes).next();
        Some(Scoring { scale: number("logit_scale")?.exp(), bias: number("logit_bias") })
    }

    pub(crate) fn take_exact(&mut self, tensor: &Tensor) -> Result<Vec<f32>, Error> {
        Ok(floats(&self.take(tensor)?).collect())
    }

    pub(crate) fn take_rounded(&mut self, tensor: &Tensor) -> Result<Rounded, Error> {
        Ok(Rounded::from_bytes(tensor.rows.len(), tensor.columns(), self.take(tensor)?))
    }

    fn take(&mut self, tensor: &Tensor) -> Result<Vec<u8>, Error> {
        let size = piece::stored_size(tensor, tensor.rows.len());
        let stored = self.tensors.remove(&tensor.key());
        stored
            .filter(|stored| {
                stored.bytes.len() == size && stored.parts.values().sum::<usize>() == size
            })
            .map(|stored| stored.bytes)
            .ok_or_else(|| Error(format!("its stored weights lack all or part of {}", tensor.name)))
    }
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes))
}
