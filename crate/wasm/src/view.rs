//! One world: its population values, its panels, and a run to watch.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use zeroshot_core::settings::{Link, Settings};
use zeroshot_core::theory::Population;
use zeroshot_core::view::{self, Probe, Scene};
use zeroshot_core::world::Point;

use crate::to_js;

fn live_settings(link: &str) -> Result<Settings, JsError> {
    Ok(Link::parse(link)?.experiment.live())
}

/// Every population value.
#[wasm_bindgen(unchecked_return_type = "Record<T.Quantity, T.Estimate>")]
pub fn exact(link: &str) -> Result<JsValue, JsError> {
    let population = Population::of(&live_settings(link)?);
    to_js(
        &population
            .iter()
            .map(|(name, value)| (name.to_string(), value))
            .collect::<BTreeMap<_, _>>(),
    )
}

/// The planes of images and of captions.
#[wasm_bindgen(unchecked_return_type = "T.Scene")]
pub fn scene(link: &str) -> Result<JsValue, JsError> {
    to_js(&Scene::new(&live_settings(link)?))
}

/// One image, taken along both routes.
#[wasm_bindgen(unchecked_return_type = "T.Probe")]
pub fn probe(link: &str, along: f64, across: f64) -> Result<JsValue, JsError> {
    to_js(&Probe::new(&live_settings(link)?, Point { along, across })?)
}

/// A run that can be drawn after any step.
#[wasm_bindgen]
pub struct Live(view::Live);

#[wasm_bindgen]
impl Live {
    /// The run, before its first step.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Live, JsError> {
        Ok(Self(view::Live::new(&live_settings(link)?)?))
    }

    /// Takes `count` steps, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// The run as it stands.
    #[wasm_bindgen(unchecked_return_type = "T.Snapshot")]
    pub fn snapshot(&self, along: f64, across: f64) -> Result<JsValue, JsError> {
        to_js(&self.0.snapshot(Point { along, across }))
    }
}
