//! Reads the arrays that researchers save: `.npy`, `.npz`, safetensors, PyTorch's `.pt`, JSON lists
//! and text tables. Nothing in a file is ever run, and no header is believed before the file's size
//! bears it out.
//!
//! ```
//! use zeroshot_files::File;
//!
//! let file = File::open("prompts.csv", b"a;b\n0,5;1\n-2;0,25\n".to_vec())?;
//! let array = file.array(None)?;
//! assert_eq!((array.shape, array.values), (vec![2, 2], vec![0.5, 1.0, -2.0, 0.25]));
//! # Ok::<(), zeroshot_files::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod archive;
mod element;
mod entry;
mod error;
mod file;
mod json;
mod npy;
mod pickle;
mod safetensors;
mod source;
mod text;
mod torch;
mod view;

pub use error::{Error, listed, quoted};
pub use file::File;
pub use source::{Reader, Source};

/// The most numbers in one array. Each takes four bytes, and WebAssembly has 4 GB in all.
pub const MAX_NUMBERS: u64 = if cfg!(target_pointer_width = "32") { 1 << 28 } else { 1 << 30 };

/// The most labels, names or texts in one list.
pub const MAX_ITEMS: u64 = 10_000_000;

/// What a file holds under one name.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outline {
    /// Empty if the file has no names.
    pub name: String,
    /// Its length along each axis. A text table's is rough, as only its first rows are looked at.
    pub shape: Vec<usize>,
    /// The type that it is stored in, such as `float16` or `text`.
    pub element: String,
}

/// Numbers, with the last axis running fastest.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Array {
    /// Its length along each axis.
    pub shape: Vec<usize>,
    /// Whatever type they were stored in.
    pub values: Vec<f32>,
    /// That type.
    pub element: String,
    /// A text table's first column, if that holds words.
    pub row_names: Vec<String>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

/// Labels, names or texts. Numbers are spelled out.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct List {
    /// In the file's order.
    pub items: Vec<String>,
    /// The type that they were stored in.
    pub element: String,
    /// Where the items stood under keys, such as prompts under their classes: each key and its count.
    pub groups: Vec<(String, usize)>,
    /// What was left out or chosen, and why.
    pub notes: Vec<String>,
}

/// What a list is for, which decides between a table's columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Each row's class.
    Labels,
    /// Each class's name.
    Names,
    /// The prompts' words.
    Texts,
}
