//! One world: its population values, its panels, and a run to watch.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use zeroshot_bindings::{live, to_js};
use zeroshot_core::theory::{Estimate, Population, Predictor, Quantity};
use zeroshot_core::view::{self, Flow, Probe, PromptScene, Scene, SceneList};
use zeroshot_core::world::{Point, scenes};

/// Every population value.
#[wasm_bindgen(unchecked_return_type = "T.Population")]
pub fn exact(link: &str) -> Result<JsValue, JsError> {
    by_name(Population::of(&live(link)?)?.iter())
}

/// The main population values, estimated quickly.
#[wasm_bindgen(js_name = roughExact, unchecked_return_type = "Partial<T.Population>")]
pub fn rough_exact(link: &str) -> Result<JsValue, JsError> {
    let settings = live(link)?;
    by_name(Population::rough((&settings).try_into()?, settings.top_k).into_iter())
}

fn by_name(values: impl Iterator<Item = (Quantity, Estimate)>) -> Result<JsValue, JsError> {
    to_js(&values.map(|(name, value)| (name.to_string(), value)).collect::<BTreeMap<_, _>>())
}

/// Which classes a population predictor mistakes for which.
#[wasm_bindgen(unchecked_return_type = "T.Confusion")]
pub fn confusion(
    link: &str,
    #[wasm_bindgen(unchecked_param_type = "T.Predictor")] predictor: JsValue,
) -> Result<JsValue, JsError> {
    let predictor: Predictor = serde_wasm_bindgen::from_value(predictor)?;
    to_js(&Population::of(&live(link)?)?.confusion(predictor))
}

/// The prompts among the captions, and the regions that they lead to.
#[wasm_bindgen(js_name = promptScene, unchecked_return_type = "T.PromptScene")]
pub fn prompt_scene(link: &str) -> Result<JsValue, JsError> {
    to_js(&PromptScene::new(&live(link)?)?)
}

/// A finite world, with the sum behind one image's prediction.
#[wasm_bindgen(unchecked_return_type = "T.Flow")]
pub fn flow(link: &str, image: usize) -> Result<JsValue, JsError> {
    to_js(&Flow::new(&live(link)?, image)?)
}

/// The planes of images and of captions.
#[wasm_bindgen(unchecked_return_type = "T.Scene")]
pub fn scene(link: &str) -> Result<JsValue, JsError> {
    to_js(&Scene::new(&live(link)?)?)
}

/// The direct and the indirect prediction for one image.
#[wasm_bindgen(unchecked_return_type = "T.Probe")]
pub fn probe(link: &str, along: f64, across: f64) -> Result<JsValue, JsError> {
    to_js(&Probe::new(&live(link)?, Point::new(along, across))?)
}

/// The scenes, with their traits and questions.
#[wasm_bindgen(js_name = sceneList, unchecked_return_type = "T.SceneList")]
pub fn scene_list() -> Result<JsValue, JsError> {
    to_js(&SceneList::default())
}

/// A scene's picture, as SVG.
#[wasm_bindgen(js_name = scenePicture)]
pub fn scene_picture(index: f64) -> Result<String, JsError> {
    Ok(scenes::Scene::at(index)?.svg())
}

/// A scene's picture as the image encoder sees it.
#[wasm_bindgen(js_name = scenePixels)]
pub fn scene_pixels(index: f64) -> Result<Vec<u8>, JsError> {
    Ok(scenes::Scene::at(index)?.pixels(scenes::Pose::default()).into())
}

/// A run that can be drawn after any step.
#[wasm_bindgen]
pub struct Live(view::Live);

#[wasm_bindgen]
impl Live {
    /// The run, before its first step.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Live, JsError> {
        Ok(Self(view::Live::new(&live(link)?)?))
    }

    /// Switches to the prompts and tests of a link that describes the same fit.
    pub fn rescore(&mut self, link: &str) -> Result<(), JsError> {
        Ok(self.0.rescore(&live(link)?)?)
    }

    /// The current encoders' results with each pooling.
    #[wasm_bindgen(unchecked_return_type = "T.Trial")]
    pub fn trial(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.trial())
    }

    /// The current encoders' accuracy against the number of prompts, in the scenes.
    #[wasm_bindgen(js_name = promptCurve, unchecked_return_type = "T.PromptCurve")]
    pub fn prompt_curve(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.prompt_curve()?)
    }

    /// Takes `count` steps, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count)
    }

    /// The run as it stands.
    #[wasm_bindgen(unchecked_return_type = "T.Snapshot")]
    pub fn snapshot(&self, along: f64, across: f64) -> Result<JsValue, JsError> {
        to_js(&self.0.snapshot(Point::new(along, across)))
    }
}
