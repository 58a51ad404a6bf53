//! A link, spelled out for a user interface.

use std::collections::BTreeMap;

use serde::Serialize;

use super::work::live_work;
use crate::settings::{
    Abilities, EMOJI_SETTINGS, Experiment, Link, RealImages, Screen, Settings, Stage, TABLE,
};
use crate::train::Objective;
use crate::{Choice, Problem};

/// What a link says.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    /// The link in canonical form, without the parts that could not be read.
    pub link: String,
    /// What could not be read.
    pub problems: Vec<Problem>,
    /// Each setting's values, as a link spells them.
    pub texts: BTreeMap<String, String>,
    /// The swept settings.
    pub swept: Vec<String>,
    /// The settings that are shown live.
    pub live: Settings,
    /// What the link's world can do.
    pub abilities: Abilities,
    /// The number of classes of the live world.
    pub classes: usize,
    /// The settings, θ aside, that leave the paper's world or training, with their stages.
    pub departures: Vec<(String, Stage)>,
    /// The settings that no cell reads.
    pub unread: Vec<String>,
    /// A sentence for each request that has no effect, with the reason.
    pub notes: Vec<String>,
    /// Equal for two links exactly when they have the same rows.
    pub rows_key: String,
    /// Equal for two links that show the same world live.
    pub world_key: String,
    /// Equal for two links that train the same run live, whatever their prompts.
    pub fit_key: String,
    /// Equal for two links that train the same run live and also score it in the same way.
    pub live_key: String,
    /// Equal for two links that train the same four runs side by side.
    pub race_key: String,
    /// Equal for two links whose live settings give the same rows.
    pub cell_key: String,
    /// The cost of all that is shown live, in units of the paper's whole Figure 2.
    pub live_work: f64,
    /// The fingerprint of the rows that the link records, if it records a run.
    pub fingerprint: Option<String>,
}

impl Reading {
    /// Spells out `link`, which was read with `problems`.
    pub fn new(link: &Link, problems: Vec<Problem>) -> Self {
        let experiment = &link.experiment;
        let (live, values) = (experiment.live(), experiment.live_values());
        let key =
            |stages: &[Stage]| format!("{} {:?}", live.seed, experiment.read_by(stages, &values));
        let training = key(&[Stage::World, Stage::Fit, live.objective.configured(&live).0]);
        let objectives = Objective::all().into_iter().map(|each| each.configured(&live).0);
        let fit_key = format!("{} {training}", live.objective);
        Self {
            link: link.to_string(),
            problems,
            texts: experiment.texts().map(|(name, text)| (name.into(), text.into())).collect(),
            swept: experiment.swept().map(String::from).collect(),
            abilities: live.world.abilities(),
            classes: live.class_count(),
            departures: experiment
                .departures()
                .into_iter()
                .map(|(name, stage)| (name.into(), stage))
                .collect(),
            rows_key: experiment.rows_key(),
            unread: unread(experiment, &live).into_iter().map(String::from).collect(),
            notes: experiment.notes(),
            world_key: key(&[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy]),
            live_key: format!(
                "{fit_key} {}",
                key(&[Stage::Prompts, Stage::Score, Stage::Accuracy])
            ),
            fit_key,
            race_key: key(&[Stage::World, Stage::Fit]
                .into_iter()
                .chain(objectives)
                .collect::<Vec<_>>()),
            cell_key: key(&Stage::all()
                .into_iter()
                .filter(|stage| !matches!(stage, Stage::Sweep | Stage::View))
                .collect::<Vec<_>>()),
            live_work: live_work(&live),
            fingerprint: link.stamp.as_ref().map(|stamp| stamp.fingerprint.clone()),
            live,
        }
    }
}

/// The emoji's own screen runs their preset, so it reads only their settings, in any world.
fn unread(experiment: &Experiment, live: &Settings) -> Vec<&'static str> {
    if (live.screen, live.images) != (Screen::Real, RealImages::Emoji) {
        return experiment.unread().into_iter().map(|(name, _)| name).collect();
    }
    let of_cells = TABLE.iter().filter(|row| !matches!(row.stage, Stage::Sweep | Stage::View));
    of_cells.map(|row| row.name).filter(|name| !EMOJI_SETTINGS.contains(name)).collect()
}
