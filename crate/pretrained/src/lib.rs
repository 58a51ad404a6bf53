//! Pretrained SigLIP and CLIP models in the Hugging Face format: from pixels or tokens to embeddings.
//!
//! The crate does no I/O and starts no threads, so it runs unchanged in WebAssembly. Its caller
//! fetches the byte ranges that a [`Checkpoint`] names, and may store what is rounded from them.
//!
//! ```
//! use zeroshot_pretrained::{Checkpoint, Config, Cpu, Tower, VisionEncoder, Weights};
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/siglip");
//! let config = Config::parse(&std::fs::read_to_string(format!("{folder}/config.json"))?)?;
//! let file = std::fs::read(format!("{folder}/model.safetensors"))?;
//! let mut checkpoint = Checkpoint::default();
//! checkpoint.add_file("model.safetensors", &file)?;
//!
//! let mut weights = Weights::default();
//! for piece in checkpoint.pieces(&config, Tower::Vision)? {
//!     weights.add(&piece.round(&file[piece.start as usize..piece.end as usize])?)?;
//! }
//! let encoder = VisionEncoder::new(&config, weights, Cpu::new())?;
//! let grey_photo = vec![0.0; 3 * config.image_size * config.image_size];
//! assert_eq!(encoder.embed(&grey_photo)?.len(), config.embedding_size());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod backend;
mod config;
mod cpu;
mod network;
#[cfg(feature = "tokenizer")]
mod tokenizer;
mod weights;

pub use backend::{Attention, Backend};
pub use config::{Activation, Config, Family, Tower};
pub use cpu::{Cpu, Matrix};
pub use network::{TextEncoder, VisionEncoder};
#[cfg(feature = "tokenizer")]
pub use tokenizer::{Tokenizer, Tokens};
pub use weights::{
    Checkpoint, INDEX_FILE, Piece, ROUNDING_VERSION, Rounded, Scoring, WEIGHTS_FILE, Weights,
    header_length, shard_names,
};

/// The hub's name of the model that is used unless another is named.
pub const DEFAULT_MODEL: &str = "google/siglip-base-patch16-224";

/// Why a model cannot be used, as a clause that can follow the model's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Reads the JSON file called `name`.
fn parse_json<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| Error(format!("its {name} cannot be read ({error})")))
}
