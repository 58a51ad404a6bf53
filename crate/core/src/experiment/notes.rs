//! Notes on the parts of an experiment that have no effect, which are reported but are no errors.

use crate::Choice;
use crate::settings::{EMOJI_SETTINGS, Experiment, Measure, Series, Setting, Settings, TABLE};
use crate::theory::Decomposition;
use crate::train::Objective;
use crate::world::scenes::{Caption, Scene};
use crate::world::{Prompts, World};

impl Experiment {
    /// Each setting that no cell reads, with the reason.
    pub fn unread(&self) -> Vec<(&'static str, &'static str)> {
        let values = |name| &self.named(name).list;
        let world = &self.named("world").world;
        let is_written = values("prompts").iter().any(|&i| Prompts::all()[i as usize].is_written());
        // Kernel estimators draw their prompts from the typed ones, so they still read a count.
        let is_typed = world.abilities().has_scenes
            && !self.named("written_prompts").text.is_empty()
            && !self.series().iter().any(|series| matches!(series, Series::Estimated(..)));
        let overridden = |name| match name {
            "prompt_shift" | "prompt_spread" if !is_written => {
                Some("it acts only on class-conditional and template prompts")
            }
            "prompts" | "prompt_count" | "prompts_per_class" if is_typed => {
                Some("written_prompts is set")
            }
            "prompt_count" if !values("prompts_per_class").contains(&0.0) => {
                Some("prompts_per_class is set")
            }
            "class_names" | "templates" if !values("emoji_prompts").contains(&0.0) => {
                Some("emoji_prompts is captions")
            }
            "epochs" | "emoji_epochs" if !values("steps").contains(&0.0) => Some("steps is set"),
            _ => None,
        };
        let reason = |setting: &Setting| world.why_unread(setting).or(overridden(setting.name));
        TABLE.iter().filter_map(|setting| Some((setting.name, reason(setting)?))).collect()
    }

    /// A sentence for each setting that has no effect, each series that this world lacks, and each
    /// reason why charts leave points out.
    pub fn notes(&self) -> Vec<String> {
        let (defaults, mut changed) = (Self::default(), self.changed());
        // The emoji's own screen reads their settings in any world.
        let is_emoji = self.named("world").world.abilities().needs_emoji;
        changed.retain(|&position| is_emoji || !EMOJI_SETTINGS.contains(&TABLE[position].name));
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
        let left_out = |series: Series| {
            why_missing(series, &largest).map(|why| format!("{series} is left out: {why}."))
        };
        notes.extend(self.series().into_iter().filter_map(left_out));

        for series in self.series() {
            for &width in &self.named("embedding_dim").list {
                let cell = Settings { series, embedding_dim: width as usize, ..largest.clone() };
                notes.extend(why_uninformative(&cell).filter(|note| !notes.contains(note)));
            }
        }
        notes
    }
}

/// Why the lab does not compute a series in the world of `settings`, if it does not.
pub(super) fn why_missing(series: Series, settings: &Settings) -> Option<&'static str> {
    let world = || World::try_from(settings).ok();
    match series {
        Series::Trained(_, Measure::Accuracy | Measure::Loss) => None,
        Series::Estimated(_, measure)
            if measure.needs_circle() && !settings.world.abilities().has_known_rates =>
        {
            Some("it is computed only on the circle, so set world=circle")
        }
        _ if !settings.world.abilities().has_exact_values => {
            Some("it needs a world whose distributions are known, and the emoji are only a sample")
        }
        Series::Exact(quantity) => quantity.why_missing(&world()?),
        Series::Trained(_, Measure::Alignment) => Decomposition::why_missing(&world()?),
        Series::Trained(..) | Series::Estimated(..) => None,
    }
}

/// Why a cell's value says nothing about what its encoders learned, if it does not.
pub(super) fn why_uninformative(settings: &Settings) -> Option<String> {
    let Series::Trained(objective, measure) = settings.series else { return None };
    if objective == Objective::Clip && settings.embedding_dim == 1 {
        return Some(
            "CLIP cannot learn with embedding_dim=1, because every cosine is then +1 or −1. \
             Charts leave those runs out."
                .into(),
        );
    }
    let [images, _, captions] = match settings.world.abilities().has_scenes {
        true => [Scene::COUNT, 0, Caption::COUNT],
        false => settings.world.table()?.sizes(),
    };
    // Centred functions of n images span n − 1 dimensions, in which two large subspaces must meet.
    let patterns = images.min(captions) - 1;
    let least = (1..).find(|&width| width + width.min(patterns) >= images)?;
    (measure == Measure::Alignment && settings.embedding_dim >= least).then(|| {
        format!(
            "With only {images} images, even an untrained embedding matches a pattern once \
             embedding_dim is {least} or more. Charts leave out the alignment of those runs."
        )
    })
}
