//! `zslab exact`.

use serde_json::{Map, Value, json};
use zeroshot_core::Problem;
use zeroshot_core::experiment::Experiment;
use zeroshot_core::settings::Stage;
use zeroshot_core::theory::{Population, spectrum};

/// The stages whose settings change a population value.
pub const STAGES: &[Stage] = &[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy];

/// One JSON object, keyed by the results' names.
pub fn exact(assignments: &[String]) -> Result<String, Problem> {
    let experiment = Experiment::default().with(assignments.iter().map(String::as_str))?;
    let settings = experiment.single()?;
    let population = Population::of(&settings)?;
    experiment.notes().iter().for_each(|note| eprintln!("{note}"));
    let number = |value: f64| if value.is_infinite() { json!("Infinity") } else { json!(value) };
    let (mut results, mut errors) = (Map::new(), Map::new());
    for (quantity, estimate) in population.iter() {
        results.insert(quantity.to_string(), number(estimate.value));
        errors.extend(estimate.standard_error.map(|error| (quantity.to_string(), number(error))));
    }
    results.insert("spectrum".into(), spectrum(&settings)?.into());
    if !errors.is_empty() {
        results.insert("standard_error".into(), errors.into());
    }
    Ok(format!("{:#}\n", Value::from(results)))
}
