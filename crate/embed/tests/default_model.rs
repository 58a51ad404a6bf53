//! The real default model against `transformers`. The first run downloads it from the hub (812 MB).

use std::fs;
use std::path::Path;

use zeroshot_embed::{DEFAULT_MODEL, Folder, Model, Quiet};
use zeroshot_files::{Entry, File};

const RUNNER: Quiet = Quiet { threads: 2 };

fn reference<T>(name: &str, read: impl Fn(&Entry) -> T) -> T {
    let file = File::open("reference.npz", include_bytes!("default-model/reference.npz").to_vec())
        .unwrap();
    read(file.entries().iter().find(|entry| entry.name == name).unwrap())
}

fn assert_cosines(found: &[f32], name: &str) {
    let expected = reference(name, |entry| entry.numbers().unwrap());
    assert_eq!(found.len(), expected.len());
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let pairs = found.chunks(768).zip(expected.chunks(768));
    let cosines: Vec<f32> =
        pairs.map(|(a, b)| dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()).collect();
    println!("{name}: {cosines:?}");
    assert!(cosines.iter().all(|&cosine| cosine >= 0.995));
    assert!(cosines.iter().sum::<f32>() / cosines.len() as f32 >= 0.999);
}

#[test]
fn photos_and_texts_match_transformers() {
    // With the user's cache, a second run would compute nothing.
    let scratch = tempfile::tempdir().unwrap();
    let mut model = Model::open(DEFAULT_MODEL, &RUNNER).unwrap();
    model.cache = scratch.path().join(".cache");

    for (index, photo) in reference("photos", |entry| entry.texts().unwrap()).iter().enumerate() {
        fs::copy(Path::new("../..").join(photo), scratch.path().join(index.to_string())).unwrap();
    }
    let photos = model.embed_photos(&Folder::list(scratch.path()).unwrap(), &RUNNER).unwrap();
    assert_cosines(&photos.embeddings, "images");

    let texts =
        model.embed_texts(&reference("texts", |entry| entry.texts().unwrap()), &RUNNER).unwrap();
    assert_cosines(&texts.embeddings, "prompts");
    assert_eq!((texts.cut, photos.cached), (vec![8], 0));
}
