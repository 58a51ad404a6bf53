//! `zslab exact`: prints one world's population values.

use serde_json::{Map, Value, json};
use zeroshot_core::Problem;
use zeroshot_core::settings::{Experiment, Stage, Worlds};
use zeroshot_core::theory::{Population, spectrum};

use crate::output::note;
use crate::progress::with_progress;

/// The stages whose settings change a population value.
pub const STAGES: &[Stage] = &[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy];

/// The population values and the spectrum, as one JSON object whose keys are the results' names.
pub fn exact(assignments: &[String], worlds: &Worlds) -> Result<String, Problem> {
    let experiment =
        Experiment::default().in_worlds(worlds).with(assignments.iter().map(String::as_str))?;
    let settings = experiment.single()?;
    let population = Population::of(&settings)?;
    experiment.notes().iter().for_each(|text| note!("{text}"));
    let (mut results, mut errors, mut reasons) = (Map::new(), Map::new(), Map::new());
    let quantities: Vec<_> = population.quantities().collect();
    // The values take very different times, so the progress names the current one and gives no percentage.
    let spectrum = with_progress("Computing", |progress| {
        let start = |name: &str, position: usize| {
            progress.set_label(format!(
                "Computing {name}, {} of {}",
                position + 1,
                quantities.len() + 1
            ))
        };
        for (position, &quantity) in quantities.iter().enumerate() {
            start(&quantity.to_string(), position);
            let estimate = population.get(quantity);
            reasons.extend(estimate.withheld.map(|why| (quantity.to_string(), json!(why))));
            results.insert(quantity.to_string(), json_number(estimate.value));
            errors.extend(
                estimate.standard_error.map(|error| (quantity.to_string(), json_number(error))),
            );
        }
        start("spectrum", quantities.len());
        spectrum(&settings)
    })?;
    results.insert("spectrum".into(), spectrum.into());
    for (name, details) in [("standard_error", errors), ("withheld", reasons)] {
        if !details.is_empty() {
            results.insert(name.into(), details.into());
        }
    }
    Ok(format!("{:#}\n", Value::from(results)))
}

/// JSON has no infinity and no NaN, so they are spelled out as in CSV.
fn json_number(value: f64) -> Value {
    match value {
        f64::INFINITY => json!("Infinity"),
        _ if value.is_nan() => json!("NaN"),
        _ => json!(value),
    }
}
