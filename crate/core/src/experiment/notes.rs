//! What an experiment asks for that has no effect. It is no error, but it is never passed over in silence.

use super::{Experiment, Series};
use crate::settings::{Choice, Setting, Settings, Stage, TABLE};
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
            _ => None,
        };
        TABLE.iter().filter_map(|setting| Some((setting.name, reason(setting)?))).collect()
    }

    /// A sentence for each setting that was given in vain, and each series that this world lacks.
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
        notes
    }
}
