//! A piece is a range of a file that is downloaded, rounded and stored on its own.
//!
//! A stored piece holds a hash of its other bytes, the length of a header, that header in JSON,
//! and the bytes of the parts that the header lists. Numbers are little-endian.

use std::ops::Range;

use half::{bf16, f16};
use serde::{Deserialize, Serialize};

use super::rounded::{self, GROUP};
use crate::Error;
use crate::network::{Form, Tensor};

/// This is raised when the bounds or the stored bytes of pieces change.
pub const ROUNDING_VERSION: u32 = 1;

/// Larger pieces would need fewer requests, but more memory, and a broken download would lose more.
const PIECE_BYTES: u64 = 16 << 20;

/// It is quicker to download this many unused bytes than to make another request.
const GAP_BYTES: u64 = 64 << 10;

/// The types of a checkpoint's numbers.
#[derive(Clone, Copy, Debug)]
pub(super) enum Float {
    Single,
    Half,
    Brain,
}

impl Float {
    pub fn size(self) -> usize {
        match self {
            Self::Single => 4,
            Self::Half | Self::Brain => 2,
        }
    }

    fn decode(self, bytes: &[u8]) -> Vec<f32> {
        let pairs = bytes.as_chunks().0.iter();
        match self {
            Self::Single => super::floats(bytes).collect(),
            Self::Half => pairs.map(|&pair| f16::from_le_bytes(pair).to_f32()).collect(),
            Self::Brain => pairs.map(|&pair| bf16::from_le_bytes(pair).to_f32()).collect(),
        }
    }
}

/// A range of bytes in one of a model's files.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The file's name.
    pub file: String,
    /// The position of the first byte.
    pub start: u64,
    /// The position after the last byte.
    pub end: u64,
    sources: Vec<Source>,
}

/// Some rows of a tensor, counted from the first row that the tensor means.
#[derive(Clone, Debug)]
struct Source {
    tensor: Tensor,
    rows: Range<usize>,
    float: Float,
    start: u64,
}

/// A range of the stored bytes of a tensor.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    pub key: String,
    pub offset: usize,
    length: usize,
    pub total: usize,
}

/// The bytes that the first `rows` of a tensor take when they are stored.
pub(super) fn stored_size(tensor: &Tensor, rows: usize) -> usize {
    match tensor.form {
        Form::Exact => 4 * rows * tensor.columns(),
        Form::Weight | Form::Table => rounded::size(rows, tensor.columns()),
    }
}

impl Piece {
    /// Divides a tensor that begins at `start`, without dividing a group of rows.
    pub(super) fn split(tensor: &Tensor, float: Float, file: &str, start: u64) -> Vec<Self> {
        let row_bytes = (tensor.columns() * float.size()) as u64;
        let step = ((PIECE_BYTES / row_bytes) as usize / GROUP).max(1) * GROUP;
        let position = |row: usize| start + (tensor.rows.start + row) as u64 * row_bytes;
        let piece = |first: usize| {
            let rows = first..tensor.rows.len().min(first + step);
            let (start, end) = (position(rows.start), position(rows.end));
            let sources = vec![Source { tensor: tensor.clone(), rows, float, start }];
            Self { file: file.into(), start, end, sources }
        };
        (0..tensor.rows.len()).step_by(step).map(piece).collect()
    }

    pub(super) fn join_neighbours(mut pieces: Vec<Self>) -> Vec<Self> {
        pieces.sort_by(|a, b| (&a.file, a.start).cmp(&(&b.file, b.start)));
        pieces.dedup_by(|next, piece| {
            let joins = next.file == piece.file
                && next.start.saturating_sub(piece.end) <= GAP_BYTES
                && next.end - piece.start <= PIECE_BYTES;
            if joins {
                piece.end = piece.end.max(next.end);
                piece.sources.append(&mut next.sources);
            }
            joins
        });
        pieces
    }

    fn header(&self) -> (Vec<u8>, usize) {
        let part = |Source { tensor, rows, .. }: &Source| Part {
            key: tensor.key(),
            offset: stored_size(tensor, rows.start),
            length: stored_size(tensor, rows.len()),
            total: stored_size(tensor, tensor.rows.len()),
        };
        let parts: Vec<Part> = self.sources.iter().map(part).collect();
        let header = serde_json::to_vec(&parts).expect("names and numbers are valid JSON");
        let size = 8 + header.len() + parts.iter().map(|part| part.length).sum::<usize>();
        (header, size)
    }

    /// The number of bytes that [`Self::round`] gives.
    pub fn rounded_size(&self) -> usize {
        self.header().1
    }

    /// Rounds the file's bytes from `start` to `end`, for [`Weights::add`](super::Weights::add).
    pub fn round(&self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        let Self { file, start, end, .. } = self;
        if bytes.len() as u64 != end - start {
            let found = bytes.len();
            return Err(Error(format!(
                "its {file} gave {found} bytes for the range from {start} to {end}"
            )));
        }
        let (header, size) = self.header();
        let mut stored = Vec::with_capacity(size);
        stored.extend([0; 4]);
        stored.extend((header.len() as u32).to_le_bytes());
        stored.extend(header);
        for Source { tensor, rows, float, start } in &self.sources {
            let row_bytes = tensor.columns() * float.size();
            let bytes = &bytes[(start - self.start) as usize..][..rows.len() * row_bytes];
            for group in bytes.chunks(GROUP * row_bytes) {
                let values = float.decode(group);
                if !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
                    return Err(Error(format!("its tensor {} is not finite", tensor.name)));
                }
                match tensor.form {
                    Form::Exact => {
                        stored.extend(values.iter().flat_map(|value| value.to_le_bytes()))
                    }
                    Form::Weight | Form::Table => {
                        rounded::push_group(&values, tensor.columns(), &mut stored)
                    }
                }
            }
        }
        let hash = checksum(&stored[4..]);
        stored[..4].copy_from_slice(&hash.to_le_bytes());
        Ok(stored)
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    xxhash_rust::xxh3::xxh3_64(bytes) as u32
}

/// The parts of a stored piece, each with its bytes.
pub(super) fn unpack(stored: &[u8]) -> Result<Vec<(Part, &[u8])>, Error> {
    let parts = || {
        let (&hash, rest) = stored.split_first_chunk()?;
        (u32::from_le_bytes(hash) == checksum(rest)).then_some(())?;
        let (&length, mut rest) = rest.split_first_chunk()?;
        let header = rest.split_off(..u32::from_le_bytes(length) as usize)?;
        let parts: Vec<Part> = serde_json::from_slice(header).ok()?;
        parts
            .into_iter()
            .map(|part| rest.split_off(..part.length).map(|bytes| (part, bytes)))
            .collect::<Option<Vec<_>>>()
    };
    parts().ok_or_else(|| Error("a stored piece of its weights is damaged".into()))
}
