//! The readers, against files that NumPy, pandas, PyArrow, openpyxl, safetensors and PyTorch wrote.

mod formats;
mod memory;
mod properties;
mod refusals;
mod text;

use std::fs;

use zeroshot_files::{Entry, Error, File, ValueType};

const FIXTURES: &str = "../../tests/reference/embeddings/formats";
const LABELS: [&str; 6] = ["0", "2", "1", "1", "0", "2"];

/// The numbers in the fixtures' 6 × 4 matrix.
fn matrix() -> Vec<f32> {
    (0..24).map(|at| ((at * 7 % 24) as f32 - 11.5) / 8.0).collect()
}

/// The names of the fixtures that start so.
fn fixtures(start: &str) -> Vec<String> {
    let name = |entry: Result<fs::DirEntry, _>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(FIXTURES).unwrap().map(name).collect();
    names.retain(|name| name.starts_with(start));
    names.sort();
    assert!(!names.is_empty(), "no fixture starts with {start}");
    names
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("{FIXTURES}/{name}")).unwrap()
}

fn open(name: &str) -> File {
    File::open(name, bytes(name)).unwrap()
}

/// The entry called `pick`, or else the first.
fn entry<'a>(file: &'a File, pick: Option<&str>) -> &'a Entry {
    file.entries().iter().find(|entry| pick.is_none_or(|name| name == entry.name)).unwrap()
}

/// The numbers of an array, or of a table's columns of fractions.
fn numbers(file: &File, pick: Option<&str>) -> Result<Vec<f32>, Error> {
    let first = entry(file, pick);
    if pick.is_some() || first.shape.len() != 1 || file.entries().len() == 1 {
        return first.numbers();
    }
    let columns = file.entries().iter().filter(|entry| entry.value_type == ValueType::Float);
    Entry::side_by_side(&columns.collect::<Vec<_>>())
}

/// Why some bytes give no array.
fn refusal(name: &str, bytes: impl Into<Vec<u8>>, pick: Option<&str>) -> String {
    let file = File::open(name, bytes.into());
    assert!(file.as_ref().err().is_none_or(|error| error.to_string().starts_with(name)));
    file.and_then(|file| numbers(&file, pick)).expect_err(name).to_string()
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
