//! JavaScript bindings of the tiny CLIP on emoji. The pictures are inside this module, so it is
//! the only file that their screen loads.

use std::sync::{Arc, LazyLock};

use wasm_bindgen::prelude::*;
use zeroshot_bindings::{Trainer, WORLDS, live, to_js, with_task};
use zeroshot_core::experiment::Sweep;
use zeroshot_emoji::{Emoji, Model, SHEET, Supervised};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types.js";"#;

static EMOJI: LazyLock<Arc<Emoji>> = LazyLock::new(Arc::default);

/// Lets this module run links whose world is the emoji.
#[wasm_bindgen(js_name = loadEmoji)]
pub fn load_emoji() {
    WORLDS.set(WORLDS.take().with_emoji(EMOJI.clone()));
}

/// The values of a task's rows, given the weights that its fit ended with.
#[wasm_bindgen(unchecked_return_type = "T.Estimate[]")]
pub fn score(link: &str, task: usize, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&with_task(link, task, |sweep, task| Sweep::score_encoders(sweep, task, weights))?)
}

/// Every picture, as one WebP.
#[wasm_bindgen]
pub fn sheet() -> Vec<u8> {
    SHEET.into()
}

/// What the image encoder sees of every picture in one split, for the WebGPU module.
#[wasm_bindgen]
pub fn features(seed: u32) -> Vec<f32> {
    EMOJI.features(seed).values().into()
}

/// What the link's run learns from.
#[wasm_bindgen(unchecked_return_type = "T.EmojiSummary")]
pub fn summary(link: &str) -> Result<JsValue, JsError> {
    to_js(&EMOJI.summary(&live(link)?)?)
}

/// The test pictures, sorted by the link's labels and prompts.
#[wasm_bindgen(unchecked_return_type = "T.EmojiSorting")]
pub fn sort(link: &str, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&Model::new(&EMOJI, &live(link)?, weights)?.sort()?)
}

/// Accuracy against the number of prompts, on the link's labels.
#[wasm_bindgen(unchecked_return_type = "T.EmojiRow[]")]
pub fn figure(link: &str, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&Model::new(&EMOJI, &live(link)?, weights)?.figure()?)
}

/// The held-out embeddings, with the link's labels.
#[wasm_bindgen(unchecked_return_type = "T.EmojiSample")]
pub fn sample(link: &str, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&Model::new(&EMOJI, &live(link)?, weights)?.sample())
}

/// The link's supervised classifier, before its first step.
#[wasm_bindgen(js_name = supervisedTrainer)]
pub fn supervised_trainer(link: &str) -> Result<Trainer, JsError> {
    Ok(Trainer::from(&Supervised::new(&EMOJI, &live(link)?).fit))
}

/// The accuracy of that classifier, given the weights that it ended with.
#[wasm_bindgen(js_name = supervisedRow, unchecked_return_type = "T.EmojiRow")]
pub fn supervised_row(link: &str, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&Supervised::new(&EMOJI, &live(link)?).row(weights))
}
