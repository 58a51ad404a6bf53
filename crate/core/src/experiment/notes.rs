//! What an experiment asks for that has no effect. It is no error, but it is never passed over in silence.

use super::{Experiment, Measure, Series};
use crate::settings::{Choice, Setting, Settings, Stage, TABLE};
use crate::train::Objective;
use crate::world::Prompts;

impl Experiment {
    /// Each setting that no cell reads, with the reason.
    pub fn unread(&self) -> Vec<(&'static str, &'static str)> {
        let values = |name| &self.named(name).list;
        let is_finite = self.first().world.finite().is_some();
        let is_written = values("prompts").iter().any(|&i| Prompts::all()[i as usize].is_written());
        let reason = |&Setting { name, stage, .. }: &Setting| match (name, stage) {
            ("world", _) => None,
            (_, Stage::World | Stage::Theory) if is_finite => {
                Some("it describes the Gaussian world, and this one is finite")
            }
            (_, Stage::Prompts) if is_finite => Some("a finite world has its own table of prompts"),
            ("prompt_shift" | "prompt_spread", _) if !is_written => {
                Some("it acts only on class-conditional and template prompts")
            }
            ("prompt_count", _) if !values("prompts_per_class").contains(&0.0) => {
                Some("prompts_per_class is set")
            }
            ("epochs", _) if !values("steps").contains(&0.0) => Some("steps is set"),
            _ => None,
        };
        TABLE.iter().filter_map(|setting| Some((setting.name, reason(setting)?))).collect()
    }

    /// A sentence for each setting that has no effect, each series that this world lacks, and each
    /// reason why charts leave points out.
    pub fn notes(&self) -> Vec<String> {
        let (defaults, changed) = (Self::default(), self.changed());
        let is_given = |name: &str| {
            let is_chosen = changed.iter().chain(&self.swept).any(|&p| TABLE[p].name == name);
            is_chosen && self.named(name) != defaults.named(name)
        };
        let unread = self.unread().into_iter().filter(|(name, _)| is_given(name));
        let mut notes: Vec<String> =
            unread.map(|(name, why)| format!("{name} has no effect, as {why}.")).collect();

        let most =
            |name| self.named(name).list.iter().fold(0, |most, &count| most.max(count as usize));
        let largest = Settings { classes: most("classes"), dim: most("dim"), ..self.first() };
        let lack = |series: Series| {
            series.lack(&largest).map(|why| format!("{series} is left out: {why}."))
        };
        notes.extend(self.series().into_iter().filter_map(lack));

        for series in self.series() {
            for &width in &self.named("embedding_dim").list {
                let cell = Settings { series, embedding_dim: width as usize, ..largest.clone() };
                notes.extend(why_uninformative(&cell).filter(|note| !notes.contains(note)));
            }
        }
        notes
    }
}

/// Why a cell's value says nothing about what its encoders learned, if it does not.
pub(super) fn why_uninformative(settings: &Settings) -> Option<String> {
    let Series::Trained(objective, measure) = settings.series else { return None };
    if objective == Objective::Clip && settings.embedding_dim == 1 {
        return Some(
            "CLIP cannot learn with embedding_dim=1, as a cosine of ±1 has no gradient. \
             Charts leave those runs out."
                .into(),
        );
    }
    let [images, _, captions] = settings.world.finite()?.sizes();
    // Centred functions of n images span n − 1 dimensions, in which two large subspaces must meet.
    let patterns = images.min(captions) - 1;
    let least = (1..).find(|&width| width + width.min(patterns) >= images)?;
    (measure == Measure::Alignment && settings.embedding_dim >= least).then(|| {
        format!(
            "With only {images} images, even an untrained embedding matches a pattern once \
             embedding_dim is {least} or more. Charts leave the alignment of those runs out."
        )
    })
}
