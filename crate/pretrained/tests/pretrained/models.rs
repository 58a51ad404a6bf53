//! Loads the tiny models. The tests of the burn back end use this file too.

use std::fs;

use serde_json::Value;
use zeroshot_pretrained::{
    Checkpoint, Config, INDEX_FILE, Tower, WEIGHTS_FILE, Weights, shard_names,
};

pub const NAMES: [&str; 2] = ["siglip", "clip"];

pub fn path(model: &str, file: &str) -> String {
    format!("{}/../pretrained/tests/models/{model}/{file}", env!("CARGO_MANIFEST_DIR"))
}

pub fn text(model: &str, file: &str) -> String {
    fs::read_to_string(path(model, file)).unwrap()
}

pub fn config(model: &str) -> Config {
    Config::parse(&text(model, "config.json")).unwrap()
}

/// The rounded pieces of one tower.
pub fn pieces(model: &str, tower: Tower) -> Vec<Vec<u8>> {
    let files = match fs::read_to_string(path(model, INDEX_FILE)) {
        Ok(index) => shard_names(&index).unwrap(),
        Err(_) => vec![WEIGHTS_FILE.into()],
    };
    let read = |file: &str| fs::read(path(model, file)).unwrap();
    let mut checkpoint = Checkpoint::default();
    files.iter().for_each(|file| checkpoint.add_file(file, &read(file)).unwrap());
    let pieces = checkpoint.pieces(&config(model), tower).unwrap().into_iter();
    pieces
        .map(|piece| {
            let rounded =
                piece.round(&read(&piece.file)[piece.start as usize..piece.end as usize]).unwrap();
            assert_eq!(rounded.len(), piece.rounded_size());
            rounded
        })
        .collect()
}

pub fn weights(model: &str, tower: Tower) -> Weights {
    let mut weights = Weights::default();
    pieces(model, tower).iter().rev().for_each(|piece| weights.add(piece).unwrap());
    weights
}

pub fn reference(model: &str) -> Value {
    serde_json::from_str(&text(model, "reference.json")).unwrap()
}

/// The rows of a matrix in the reference, laid end to end.
pub fn numbers(model: &str, name: &str) -> Vec<f32> {
    serde_json::from_value::<Vec<Vec<f32>>>(reference(model)[name].take()).unwrap().concat()
}

pub fn ids(model: &str) -> Vec<u32> {
    numbers(model, "ids").into_iter().map(|id| id as u32).collect()
}

/// The three photos of the reference.
pub fn pixels(config: &Config) -> Vec<f32> {
    (0..9 * config.image_size.pow(2))
        .map(|index| (index * index % 251) as f32 / 125.0 - 1.0)
        .collect()
}

/// Checks each embedding's direction and length. A relative error of 0.03 is a cosine above 0.9995.
pub fn assert_matches(model: &str, name: &str, found: &[f32]) {
    let (expected, size) = (numbers(model, name), config(model).embedding_size());
    assert_eq!(found.len(), expected.len());
    for (row, (found, expected)) in found.chunks(size).zip(expected.chunks(size)).enumerate() {
        let error: f32 = found.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
        let relative = (error / expected.iter().map(|value| value * value).sum::<f32>()).sqrt();
        assert!(relative < 0.03, "row {row} of {model}'s {name} is off by {relative}");
    }
}
