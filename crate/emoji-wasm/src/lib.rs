//! JavaScript bindings of the tiny CLIP on emoji. The pictures are inside this module, so it is
//! the only file that their screen loads.

use std::sync::LazyLock;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zeroshot_core::Problem;
use zeroshot_core::settings::{Link, Settings};
use zeroshot_emoji::{self as emoji, Descriptors, Model, Pretraining};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types.js";"#;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn settings(link: &str) -> Result<Settings, Problem> {
    Ok(Link::parse(link)?.experiment.first())
}

/// Every picture, as one WebP.
#[wasm_bindgen]
pub fn sheet() -> Vec<u8> {
    emoji::SHEET.into()
}

/// The split of a link.
#[wasm_bindgen]
pub fn seed(link: &str) -> Result<u32, JsError> {
    Ok(settings(link)?.seed)
}

/// What the image encoder sees of every picture, in one split.
#[wasm_bindgen]
pub struct Features(emoji::Features);

#[wasm_bindgen]
impl Features {
    /// For the split of `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Features {
        static DESCRIPTORS: LazyLock<Descriptors> = LazyLock::new(Descriptors::of_sheet);
        Self(emoji::Features::new(&DESCRIPTORS, seed))
    }

    /// Its numbers, for the WebGPU module.
    pub fn values(&self) -> Vec<f32> {
        self.0.values().into()
    }

    /// The pre-training that a link with this seed describes.
    pub fn run(&self, link: &str) -> Result<Run, JsError> {
        Ok(Run(Pretraining::new(&settings(link)?, self.0.clone())))
    }

    /// Its supervised classifier, before the first step.
    pub fn supervised(&self, link: &str) -> Result<Supervised, JsError> {
        Ok(Supervised(emoji::Supervised::new(&settings(link)?, &self.0)))
    }
}

/// One run of pre-training. What tests it takes the `weights` that either engine ended with.
#[wasm_bindgen]
pub struct Run(Pretraining);

#[wasm_bindgen]
impl Run {
    /// What it learns from.
    #[wasm_bindgen(unchecked_return_type = "T.EmojiSummary")]
    pub fn summary(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.summary())
    }

    /// The CPU engine, before its first step.
    pub fn trainer(&self) -> Trainer {
        Trainer(emoji::Trainer::new(&self.0))
    }

    /// The test pictures, sorted by the labels, names and templates of `link`.
    #[wasm_bindgen(unchecked_return_type = "T.EmojiSorting")]
    pub fn sort(&self, weights: Vec<f32>, link: &str) -> Result<JsValue, JsError> {
        to_js(&Model::new(&self.0, weights)?.sort(&settings(link)?)?)
    }

    /// Accuracy against prompts, on the labels of `link`.
    #[wasm_bindgen(unchecked_return_type = "T.EmojiRow[]")]
    pub fn figure(&self, weights: Vec<f32>, link: &str) -> Result<JsValue, JsError> {
        to_js(&Model::new(&self.0, weights)?.figure(settings(link)?.emoji_labels))
    }

    /// Its held-out embeddings, with the labels of `link`.
    #[wasm_bindgen(unchecked_return_type = "T.EmojiSample")]
    pub fn sample(&self, weights: Vec<f32>, link: &str) -> Result<JsValue, JsError> {
        to_js(&Model::new(&self.0, weights)?.sample(settings(link)?.emoji_labels))
    }
}

/// Pre-training in progress.
#[wasm_bindgen]
pub struct Trainer(emoji::Trainer);

#[wasm_bindgen]
impl Trainer {
    /// Takes `count` steps, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// The weights of both encoders.
    pub fn weights(&self) -> Vec<f32> {
        self.0.weights().into()
    }
}

/// Supervised training in progress.
#[wasm_bindgen]
pub struct Supervised(emoji::Supervised);

#[wasm_bindgen]
impl Supervised {
    /// Takes `count` steps, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// Its accuracy on the test pictures.
    #[wasm_bindgen(unchecked_return_type = "T.EmojiRow")]
    pub fn row(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.row())
    }
}
