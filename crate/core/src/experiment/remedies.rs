//! The practical question: which change would lower a learner's error most?

use serde::Serialize;

use super::Sweep;
use crate::Problem;
use crate::choice::{Choice, choice};
use crate::settings::{
    Experiment, Learner, Link, MAX_INLINE_LENGTH, Measure, Settings, TABLE, WorldSource,
};
use crate::world::{FiniteWorld, World};

/// The work spent on the unchanged learner, in units of Figure 2. A cheap learner gets more seeds.
const BUDGET: f64 = 0.1;
const MIN_SEEDS: f64 = 6.0;
const MAX_SEEDS: f64 = 60.0;

choice! {
    /// A change that might lower the error.
    Change {
        /// No change, which is the baseline.
        Nothing = "nothing",
        /// Four times the pairs.
        Pairs = "pairs",
        /// Four times the prompts.
        Prompts = "prompts",
        /// Unbiased prompts.
        Unbiased = "unbiased",
        /// θ halfway to 1. In a finite world, half of all captions and prompts just name the label.
        /// In the scenes, the rates of mentioning the question's traits move halfway to 1.
        Captions = "captions",
    }
}

/// A change, and the sweep that tries it.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Remedy {
    /// What is changed.
    pub change: Change,
    /// A sweep whose one series is the learner's `mse`. There is no link if the change would pass a limit.
    pub link: Option<String>,
}

impl Experiment {
    /// The live settings on one seed, with nothing swept, and then some `assignments`.
    pub fn of_live<'a>(
        &self,
        assignments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Problem> {
        let values = self.live_values();
        let single = |&p: &usize| format!("{}={}", TABLE[p].name, TABLE[p].kind.write(values[p]));
        let mut singles: Vec<String> = self.swept.iter().map(single).collect();
        singles.push(format!("seed={}", self.live().seed));
        self.with(singles.iter().map(String::as_str).chain(["seeds=1"]))?.with(assignments)
    }

    /// The single cell that measures the live `learner`'s total error. Encoders use density pooling.
    pub fn of_live_learner(&self) -> Result<Self, Problem> {
        let Settings { learner, batch, pairs, .. } = self.live();
        let single = self.of_live([format!("series={}", learner.series(Measure::Mse)).as_str()])?;
        match learner {
            Learner::Clip | Learner::Spectral => {
                single.with(["pooling=density", &format!("batch={}", batch.min(pairs))])
            }
            _ => Ok(single),
        }
    }

    /// The live learner's cell as it is and with each change, all over the same seeds.
    /// [`super::Comparison`] draws the conclusion from their rows.
    pub fn remedies(&self) -> Result<Vec<Remedy>, Problem> {
        let single = self.of_live_learner()?;
        World::try_from(&single.first())?;
        let work = Sweep::new(&single).map_or(f64::INFINITY, |sweep| sweep.work());
        let seeds = (BUDGET / work).clamp(MIN_SEEDS, MAX_SEEDS).round();
        let base = single.with([format!("seeds={seeds}").as_str(), "engine=cpu"])?;
        let settings = base.first();
        // A world that only this thread has loaded would not reach a worker.
        let world = |world: FiniteWorld| {
            Some(WorldSource::of(world, MAX_INLINE_LENGTH))
                .filter(|source| !source.is_file() || *source == settings.world)
        };
        let with_world = |table| Some(vec![format!("world={}", world(table)?)]);
        let assignments = |change| match (change, settings.world.table()) {
            (Change::Nothing, _) => Some(Vec::new()),
            (Change::Pairs, _) => Some(vec![format!("pairs={}", 4 * settings.pairs)]),
            (Change::Prompts, _) if settings.prompts_per_class > 0 => {
                Some(vec![format!("prompts_per_class={}", 4 * settings.prompts_per_class)])
            }
            (Change::Prompts, _) => {
                Some(vec![format!("prompt_count={}", 4 * settings.prompt_count)])
            }
            (Change::Unbiased, None) => {
                Some(vec!["prompts=unbiased".into(), "written_prompts=".into()])
            }
            // The circle's labels depend on the caption alone, so no caption could say more.
            (Change::Captions, None) if settings.world.abilities().has_known_rates => Some(vec![]),
            (Change::Captions, None) => Some(better_captions(&settings)),
            (Change::Unbiased, Some(finite)) => with_world(finite.with_unbiased_prompts()),
            (Change::Captions, Some(finite)) => with_world(finite.with_telling_captions()),
        };
        let link = |change| {
            let changed = base.with(assignments(change)?.iter().map(String::as_str)).ok()?;
            Sweep::new(&changed).ok().map(|_| Link::from(changed).to_string())
        };
        Ok(Change::all().into_iter().map(|change| Remedy { change, link: link(change) }).collect())
    }
}

/// Moves each setting that says how much captions tell about the label halfway to 1.
fn better_captions(settings: &Settings) -> Vec<String> {
    let halfway = |name: &str, value: f64| format!("{name}={}", 0.5 * (1.0 + value));
    let Ok(World::Scenes(world)) = World::try_from(settings) else {
        return vec![halfway("theta", settings.theta)];
    };
    let traits = settings.question.traits().iter();
    traits.map(|&of| halfway(&of.setting(), world.parameters.mentions[of as usize])).collect()
}
