//! JavaScript bindings of the core's estimators and spectrum. They are a module of their own, so
//! that the first screen does not wait for them.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zeroshot_core::estimate::canonical_values;
use zeroshot_core::experiment::{Experiment, Sweep};
use zeroshot_core::settings::Link;
use zeroshot_core::view::{self, Estimation, ModeScene};
use zeroshot_core::world::WorldSource;
use zeroshot_core::{Problem, theory};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types.js";"#;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn experiment(link: &str) -> Result<Experiment, Problem> {
    Ok(Link::parse(link)?.experiment)
}

/// Lets it open links whose world is this file.
#[wasm_bindgen(js_name = loadWorld)]
pub fn load_world(file: &[u8]) -> Result<(), JsError> {
    Ok(WorldSource::load(file).map(drop)?)
}

/// The values of any task's rows, given the weights that its fit ended with.
#[wasm_bindgen(unchecked_return_type = "T.Estimate[]")]
pub fn score(link: &str, task: usize, weights: &[f32]) -> Result<JsValue, JsError> {
    let sweep = Sweep::new(&experiment(link)?)?;
    let task = sweep.tasks.get(task).ok_or_else(|| JsError::new("There is no such task."))?;
    to_js(&sweep.score(task, weights))
}

/// σ_0, σ_1, ….
#[wasm_bindgen(unchecked_return_type = "number[]")]
pub fn spectrum(link: &str) -> Result<JsValue, JsError> {
    to_js(&theory::spectrum(&experiment(link)?.live())?)
}

/// Kernel CCA's estimates of σ_1, σ_2, ….
#[wasm_bindgen(js_name = kernelCca, unchecked_return_type = "number[]")]
pub fn kernel_cca(link: &str) -> Result<JsValue, JsError> {
    let sweep = Sweep::new(&experiment(link)?.of_live(["series=kernel_cca_dependence"])?)?;
    to_js(&canonical_values(&sweep.cells[0].settings))
}

/// The singular functions, and the predictor that they rebuild.
#[wasm_bindgen(unchecked_return_type = "T.ModeScene")]
pub fn modes(link: &str) -> Result<JsValue, JsError> {
    to_js(&ModeScene::new(&experiment(link)?.live())?)
}

/// The live learner's predictor, beside the exact one.
#[wasm_bindgen(unchecked_return_type = "T.Estimation")]
pub fn estimation(link: &str) -> Result<JsValue, JsError> {
    to_js(&Estimation::new(&experiment(link)?)?)
}

/// The four objectives, training side by side.
#[wasm_bindgen]
pub struct Race(view::Race);

#[wasm_bindgen]
impl Race {
    /// The runs, before their first step.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Race, JsError> {
        Ok(Self(view::Race::new(&experiment(link)?.live())?))
    }

    /// Takes `count` steps, and gives the share of the runs that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// Takes the prompts and tests of a link that describes the same fits.
    pub fn rescore(&mut self, link: &str) -> Result<(), JsError> {
        Ok(self.0.rescore(&experiment(link)?.live())?)
    }

    /// The runs as they stand.
    #[wasm_bindgen(unchecked_return_type = "T.Standing")]
    pub fn standing(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.standing())
    }
}
