//! One world's population values, as JSON.

use serde_json::{Map, Value, json};
use zeroshot_core::Problem;
use zeroshot_core::settings::Settings;
use zeroshot_core::theory::{Population, spectrum};

/// The population values and the spectrum, as one object whose keys are the results' names. The
/// values take very different times, so `report` is told which one starts and gets no percentage.
pub fn exact(settings: &Settings, report: &dyn Fn(String)) -> Result<Value, Problem> {
    let population = Population::of(settings)?;
    let (mut results, mut errors, mut reasons) = (Map::new(), Map::new(), Map::new());
    let quantities: Vec<_> = population.quantities().collect();
    let start = |name: &str, position: usize| {
        report(format!("Computing {name}, {} of {}", position + 1, quantities.len() + 1))
    };
    for (position, &quantity) in quantities.iter().enumerate() {
        let name = quantity.to_string();
        start(&name, position);
        let estimate = population.get(quantity);
        reasons.extend(estimate.withheld.map(|why| (name.clone(), json!(why))));
        errors.extend(estimate.standard_error.map(|error| (name.clone(), json_number(error))));
        results.insert(name, json_number(estimate.value));
    }
    start("spectrum", quantities.len());
    results.insert("spectrum".into(), spectrum(settings)?.into());
    for (name, details) in [("standard_error", errors), ("withheld", reasons)] {
        if !details.is_empty() {
            results.insert(name.into(), details.into());
        }
    }
    Ok(results.into())
}

/// JSON has no infinity and no NaN, so they are spelled out as in CSV.
fn json_number(value: f64) -> Value {
    match value {
        f64::INFINITY => json!("Infinity"),
        _ if value.is_nan() => json!("NaN"),
        _ => json!(value),
    }
}
