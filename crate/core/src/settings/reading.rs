//! A link, spelled out for a user interface.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Link, Settings, Stage};
use crate::Problem;
use crate::experiment::live_work;

/// What a link says.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    /// Its tidiest spelling, with only what could be read.
    pub link: String,
    /// What could not be read.
    pub problems: Vec<Problem>,
    /// Each setting's values, as a link spells them.
    pub texts: BTreeMap<String, String>,
    /// The swept settings.
    pub swept: Vec<String>,
    /// The settings that are shown live: the first of each, and θ where its slider stands.
    pub live: Settings,
    /// The settings, θ aside, that leave the paper's world or training, with their stages.
    pub departures: Vec<(String, Stage)>,
    /// Equal for two links exactly when they have the same rows.
    pub rows_key: String,
    /// Equal for two links that show the same world live.
    pub world_key: String,
    /// Equal for two links that train the same run live.
    pub live_key: String,
    /// The cost of all that is shown live, in units of the paper's whole Figure 2.
    pub live_work: f64,
    /// The fingerprint of the rows that the link records, if it records a run.
    pub fingerprint: Option<String>,
}

impl Reading {
    /// Spells out `link`, which was read with `problems`.
    pub fn new(link: &Link, problems: Vec<Problem>) -> Self {
        let experiment = &link.experiment;
        let live = experiment.live();
        let world = experiment.first_of(&[Stage::World, Stage::Prompts, Stage::Theory]);
        let world_key = format!("{} {} {world:?}", live.theta, live.seed);
        let training = [Stage::Fit, live.objective.stage(), Stage::Score];
        Self {
            link: link.to_string(),
            problems,
            texts: experiment.texts().map(|(name, text)| (name.into(), text.into())).collect(),
            swept: experiment.swept().map(String::from).collect(),
            live,
            departures: experiment
                .departures()
                .into_iter()
                .map(|(name, stage)| (name.into(), stage))
                .collect(),
            rows_key: experiment.rows_key(),
            live_key: format!(
                "{world_key} {} {:?}",
                live.objective,
                experiment.first_of(&training)
            ),
            world_key,
            live_work: live_work(&live),
            fingerprint: link.stamp.as_ref().map(|stamp| stamp.fingerprint.clone()),
        }
    }
}
