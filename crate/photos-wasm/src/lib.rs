//! JavaScript bindings of the pretrained model's CPU engine, and of the decoding of photos.
//! JavaScript fetches and stores the weights, and hands them over a piece at a time.

mod model;
mod photos;

use wasm_bindgen::prelude::*;

/// Makes a panic throw its message.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// The versions of the rounded weights' format and of the photos' pixels.
#[wasm_bindgen]
pub fn revisions() -> Vec<u32> {
    vec![zeroshot_pretrained::ROUNDING_VERSION, zeroshot_photos::REVISION]
}
