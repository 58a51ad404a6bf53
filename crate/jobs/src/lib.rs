//! What the command line and the Python package share, so that both give the same results and messages.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod exact;
mod summary;
mod worlds;

pub use exact::exact;
pub use summary::{remarks, slopes};
pub use worlds::{built_in_worlds, load_world};
