//! `zslab exact`: prints one world's population values.

use zeroshot_core::Problem;
use zeroshot_core::settings::{Experiment, Stage, Worlds};

use crate::output::note;
use crate::progress::with_progress;

/// The stages whose settings change a population value.
pub const STAGES: &[Stage] = &[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy];

/// The population values and the spectrum, as one JSON object whose keys are the results' names.
pub fn exact(assignments: &[String], worlds: &Worlds) -> Result<String, Problem> {
    let experiment =
        Experiment::default().in_worlds(worlds).with(assignments.iter().map(String::as_str))?;
    let settings = experiment.single()?;
    experiment.notes().iter().for_each(|text| note!("{text}"));
    let values = with_progress("Computing", |progress| {
        zeroshot_jobs::exact(&settings, &|label| progress.set_label(label))
    })?;
    Ok(format!("{values:#}\n"))
}
