//! JavaScript bindings of the core's estimators and spectrum. They are a module of their own, so
//! that the first screen does not wait for them.

use wasm_bindgen::prelude::*;
use zeroshot_bindings::{live, parse, to_js, with_task};
use zeroshot_core::estimate::canonical_values;
use zeroshot_core::experiment::Sweep;
use zeroshot_core::theory;
use zeroshot_core::view::{self, CirclePairs, Decisions, Estimation, ModeScene, ScenePatterns};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types.js";"#;

/// The values of any task's rows, given the weights that its fit ended with.
#[wasm_bindgen(unchecked_return_type = "T.Estimate[]")]
pub fn score(link: &str, task: usize, weights: &[f32]) -> Result<JsValue, JsError> {
    to_js(&with_task(link, task, |sweep, task| sweep.score(task, weights))?)
}

/// The singular values σ_0, σ_1, ….
#[wasm_bindgen(unchecked_return_type = "number[]")]
pub fn spectrum(link: &str) -> Result<JsValue, JsError> {
    to_js(&theory::spectrum(&live(link)?)?)
}

/// Kernel CCA's estimates of σ_1, σ_2, ….
#[wasm_bindgen(js_name = kernelCca, unchecked_return_type = "number[]")]
pub fn kernel_cca(link: &str) -> Result<JsValue, JsError> {
    let sweep = Sweep::new(&parse(link)?.experiment.of_live(["series=kernel_cca_dependence"])?)?;
    let settings = &sweep.cells[0].settings;
    to_js(&canonical_values(&settings.simulation()?, settings.kernel_options()))
}

/// The singular functions, and the predictor that they rebuild.
#[wasm_bindgen(unchecked_return_type = "T.ModeScene")]
pub fn modes(link: &str) -> Result<JsValue, JsError> {
    to_js(&ModeScene::new(&live(link)?)?)
}

/// The patterns of the scenes, in pictures and sentences.
#[wasm_bindgen(js_name = scenePatterns, unchecked_return_type = "T.ScenePatterns")]
pub fn scene_patterns(link: &str) -> Result<JsValue, JsError> {
    to_js(&ScenePatterns::new(&live(link)?)?)
}

/// The live learner's predictor, beside the exact one.
#[wasm_bindgen(unchecked_return_type = "T.Estimation")]
pub fn estimation(link: &str) -> Result<JsValue, JsError> {
    to_js(&Estimation::new(&parse(link)?.experiment)?)
}

/// Both routes' probabilities for some images, and what their difference costs in accuracy.
#[wasm_bindgen(unchecked_return_type = "T.Decisions")]
pub fn decisions(link: &str) -> Result<JsValue, JsError> {
    to_js(&Decisions::new(&live(link)?)?)
}

/// Some of the circle's pairs.
#[wasm_bindgen(js_name = circlePairs, unchecked_return_type = "T.CirclePairs")]
pub fn circle_pairs(link: &str) -> Result<JsValue, JsError> {
    to_js(&CirclePairs::new(&live(link)?)?)
}

/// A quick approximation of `modes`.
#[wasm_bindgen(js_name = roughModes, unchecked_return_type = "T.ModeScene")]
pub fn rough_modes(link: &str) -> Result<JsValue, JsError> {
    to_js(&ModeScene::rough(&live(link)?)?)
}

/// A quick approximation of `estimation`.
#[wasm_bindgen(js_name = roughEstimation, unchecked_return_type = "T.Estimation")]
pub fn rough_estimation(link: &str) -> Result<JsValue, JsError> {
    to_js(&Estimation::rough(&parse(link)?.experiment)?)
}

/// The four objectives, training side by side.
#[wasm_bindgen]
pub struct Race(view::Race);

#[wasm_bindgen]
impl Race {
    /// The runs, before their first step.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Race, JsError> {
        Ok(Self(view::Race::new(&live(link)?)?))
    }

    /// Takes `count` steps, and gives the share of the runs that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// Switches to the prompts and tests of a link that describes the same fits.
    pub fn rescore(&mut self, link: &str) -> Result<(), JsError> {
        Ok(self.0.rescore(&live(link)?)?)
    }

    /// The runs as they stand.
    #[wasm_bindgen(unchecked_return_type = "T.Standing")]
    pub fn standing(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.standing())
    }
}
