//! Turns photo files into the pixels that a SigLIP or CLIP model takes, as `transformers` does. It
//! also holds the rules for a folder of photos: which paths are ignored, and which labels the
//! folders give. It reads no file itself, so it runs both natively and in WebAssembly.
//!
//! ```
//! use zeroshot_photos::{Photo, Preprocessor};
//!
//! # let bytes = include_bytes!("../../../tests/reference/photos/files/plain.jpg");
//! let preprocessor = Preprocessor::from_json(r#"{"image_processor_type": "SiglipImageProcessor"}"#)?;
//! let pixels = preprocessor.pixels(&Photo::decode(bytes)?);
//! assert_eq!(pixels.len(), 3 * 224 * 224);
//! # Ok::<(), zeroshot_photos::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod folders;
mod format;
mod photo;
mod preprocessor;
mod templates;

pub use folders::{Labels, is_ignored};
pub use format::check_format;
pub use photo::Photo;
pub use preprocessor::Preprocessor;
pub use templates::{DEFAULT_TEMPLATES, fill};

/// The most pixels in one photo. The largest camera sensors have about 250 million.
pub const MAX_PIXELS: u64 = 300_000_000;

/// This is raised whenever a file's pixels change, so that cached embeddings are computed again.
pub const REVISION: u32 = 1;

/// Why a photo or a configuration cannot be used, as a whole sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error(format!($($message)*)))
    };
}
use refuse;
