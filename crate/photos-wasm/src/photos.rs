//! Photo files and their folders.

use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;
use zeroshot_photos::{Labels, Photo, Preprocessor};

/// A photo as the model takes it, and as the page shows it.
#[wasm_bindgen(getter_with_clone)]
pub struct Prepared {
    /// The SHA-256 of its file.
    pub id: String,
    /// The normalised pixels.
    pub pixels: Vec<f32>,
    /// A small JPEG.
    pub thumbnail: Vec<u8>,
}

/// Decodes a file, and resizes it by the text of a `preprocessor_config.json`.
#[wasm_bindgen]
pub fn prepare(file: &[u8], preprocessor: &str, thumbnail_side: u32) -> Result<Prepared, JsError> {
    let photo = Photo::decode(file)?;
    Ok(Prepared {
        id: Sha256::digest(file).iter().map(|byte| format!("{byte:02x}")).collect(),
        pixels: Preprocessor::from_json(preprocessor)?.pixels(&photo),
        thumbnail: photo.thumbnail(thumbnail_side),
    })
}

/// Throws unless a file's first 64 bytes are those of a supported format.
#[wasm_bindgen(js_name = checkFormat)]
pub fn check_format(first_bytes: &[u8]) -> Result<(), JsError> {
    Ok(zeroshot_photos::check_format(first_bytes)?)
}

/// Whether a path is hidden, or belongs to a folder of thumbnails.
#[wasm_bindgen(js_name = isIgnored)]
pub fn is_ignored(path: &str) -> bool {
    zeroshot_photos::is_ignored(path)
}

/// The labels that the photos' folders give them, as JSON.
#[wasm_bindgen(js_name = labelsFromFolders)]
pub fn labels_from_folders(paths: Vec<String>, classes: Vec<String>) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Labels::from_folders(&paths, &classes)?)?)
}
