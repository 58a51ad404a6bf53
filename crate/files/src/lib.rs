//! Reads the files that researchers save, as named and typed arrays or columns: NumPy, safetensors,
//! PyTorch, Parquet, Arrow, Excel, JSON, JSON Lines and text tables. The readers know nothing of what
//! the numbers mean. Nothing in a file is ever run, and no header is believed before the file's size
//! bears it out.
//!
//! ```
//! use zeroshot_files::{Entry, File};
//!
//! let file = File::open("pets.csv", b"name;a;b\ncat;0,5;1\ndog;-2;0,25\n".to_vec())?;
//! let [name, a, b] = file.entries() else { panic!("the table has three columns") };
//! assert_eq!(name.texts()?, ["cat", "dog"]);
//! assert_eq!(Entry::side_by_side(&[a, b])?, [0.5, 1.0, -2.0, 0.25]);
//! # Ok::<(), zeroshot_files::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod archive;
mod cell;
mod element;
mod entry;
mod error;
mod file;
mod grid;
mod json;
#[cfg(feature = "large-readers")]
mod large;
mod npy;
mod pickle;
mod safetensors;
mod source;
mod text;
mod torch;
mod tree;
mod view;

pub use cell::{is_missing, number};
pub use entry::{Entry, Form, Outline, ValueType};
pub use error::{Error, listed, quoted};
pub use file::{File, needs_large_readers};
pub use source::{Reader, Source};
pub use text::decode;

/// The most numbers in one array. Each takes four bytes, and WebAssembly has 4 GB in all.
pub const MAX_NUMBERS: u64 = if cfg!(target_pointer_width = "32") { 1 << 28 } else { 1 << 30 };

/// The most labels, names or texts in one list, and the most rows in a table.
pub const MAX_ITEMS: u64 = 10_000_000;
