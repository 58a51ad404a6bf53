//! The readers, against files that NumPy, pandas, safetensors and PyTorch wrote.

mod formats;
mod memory;
mod properties;
mod refusals;
mod text;

use std::fs;

use zeroshot_files::File;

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

/// Why some bytes give no array.
fn refusal(name: &str, bytes: impl Into<Vec<u8>>, pick: Option<&str>) -> String {
    let array = File::open(name, bytes.into()).and_then(|file| file.array(pick));
    let message = array.expect_err(name).to_string();
    assert!(message.starts_with(name), "{message}");
    message
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
