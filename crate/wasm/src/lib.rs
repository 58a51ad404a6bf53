//! JavaScript bindings of the core, and nothing else. An experiment is passed in as its link.

mod sweep;
mod view;

use wasm_bindgen::prelude::*;
use zeroshot_bindings::{WORLDS, parse, to_js, with_two_axes};
use zeroshot_core::experiment::{Change, Comparison, Curve, Reading};
use zeroshot_core::settings::{ENGINE_JOBS, Link, PUBLIC_ADDRESS, Setting, TABLE};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "./types.js";"#;

/// Every setting.
#[wasm_bindgen(unchecked_return_type = "T.Description[]")]
pub fn settings() -> Result<JsValue, JsError> {
    to_js(&TABLE.iter().map(Setting::describe).collect::<Vec<_>>())
}

/// All that can be read of a link, and its problems.
#[wasm_bindgen(unchecked_return_type = "T.Reading")]
pub fn read(text: &str) -> Result<JsValue, JsError> {
    let (mut link, mut problems) = WORLDS.with_borrow(|worlds| Link::read(text, worlds));
    problems.extend(link.keep_two_axes());
    to_js(&Reading::new(&link, problems))
}

/// The names and values that a link holds for the page alone.
#[wasm_bindgen(js_name = pageOptions, unchecked_return_type = "[string, string][]")]
pub fn page_options(text: &str) -> Result<JsValue, JsError> {
    to_js(&Link::page_options(text))
}

/// A link with `name=value` assignments applied.
#[wasm_bindgen(unchecked_return_type = "T.Reading")]
pub fn edit(link: &str, assignments: Vec<String>) -> Result<JsValue, JsError> {
    let link = with_two_axes(parse(link)?.with(assignments.iter().map(String::as_str))?)?;
    to_js(&Reading::new(&link, Vec::new()))
}

/// The link that the emoji's screen runs, with a swept setting at its live value.
#[wasm_bindgen(js_name = onEmoji)]
pub fn on_emoji(link: &str) -> Result<String, JsError> {
    Ok(Link::from(parse(link)?.experiment.on_emoji().of_live([])?).to_string())
}

/// The file of a link's world, if that is finite.
#[wasm_bindgen(js_name = saveWorld)]
pub fn save_world(link: &str) -> Result<Option<String>, JsError> {
    Ok(parse(link)?.experiment.first().world.table().map(|world| world.json()))
}

/// The sweeps that try each change on a link's live learner.
#[wasm_bindgen(unchecked_return_type = "T.Remedy[]")]
pub fn remedies(link: &str) -> Result<JsValue, JsError> {
    to_js(&parse(link)?.experiment.remedies()?)
}

/// What the errors of those sweeps, seed by seed, show of each change.
#[wasm_bindgen(js_name = compareRemedies, unchecked_return_type = "T.Comparison")]
pub fn compare_remedies(
    #[wasm_bindgen(unchecked_param_type = "[T.Change, number[]][]")] errors: JsValue,
) -> Result<JsValue, JsError> {
    let errors: Vec<(Change, Vec<f64>)> = serde_wasm_bindgen::from_value(errors)?;
    to_js(&Comparison::new(&errors)?)
}

/// How the run that gave the link `ran` compares with the one that `link` records.
#[wasm_bindgen(unchecked_return_type = "T.Verdict | null")]
pub fn verdict(link: &str, ran: &str) -> Result<JsValue, JsError> {
    to_js(&parse(link)?.verdict(&parse(ran)?))
}

/// The published curves of Figure 2.
#[wasm_bindgen(unchecked_return_type = "T.Curve[]")]
pub fn published() -> Result<JsValue, JsError> {
    to_js(&Curve::published())
}

/// A name and a link for each job on which to compare the engines.
#[wasm_bindgen(js_name = engineJobs, unchecked_return_type = "[string, string][]")]
pub fn engine_jobs() -> Result<JsValue, JsError> {
    to_js(&ENGINE_JOBS)
}

/// Where the lab is published, if the build said so.
#[wasm_bindgen(js_name = publicAddress)]
pub fn public_address() -> Option<String> {
    PUBLIC_ADDRESS.map(String::from)
}

/// A seed from the system's randomness, short enough to read out.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    Ok(getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000)
}

/// Calls that return JavaScript's values need a JavaScript host, so the package's tests cover those.
#[cfg(test)]
mod tests {
    use zeroshot_bindings::load_world;

    use super::*;

    #[test]
    fn a_loaded_world_is_saved_as_a_file_that_loads_as_the_same_world() {
        let file = include_bytes!("../../../tests/reference/finite-world.json");
        let world = load_world(file).unwrap();
        let saved = save_world(&format!("world={world}")).unwrap().unwrap();
        assert_eq!(load_world(saved.as_bytes()).unwrap(), world);
        assert_eq!(save_world("theta=1").unwrap(), None);
    }

    #[test]
    fn fresh_seeds_differ_and_are_short() {
        let seeds: Vec<u32> = (0..20).map(|_| fresh_seed().unwrap()).collect();
        assert!(
            seeds.iter().all(|&seed| seed < 1_000_000)
                && seeds.iter().any(|&seed| seed != seeds[0])
        );
    }
}
