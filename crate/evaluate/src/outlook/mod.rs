//! The outlook: what more prompts, better wording and labels would each gain over today's accuracy.

mod advice;
mod labels;
mod trial;
mod unlimited;
mod wording;

pub(crate) use advice::{advice, target};
pub(crate) use labels::{Size, learning_curve};
pub(crate) use trial::{Sample, Trial};
pub(crate) use unlimited::unlimited;
pub(crate) use wording::{Candidates, Choice, best_wording};

use crate::classifier::Outcome;
use crate::data::Data;
use crate::report::{Outlook, Step};

/// The trials that have run so far.
#[derive(Default)]
pub(crate) struct Trials {
    /// There is one for each set of prompts.
    pub(crate) unlimited: Vec<Option<Trial>>,
    pub(crate) wording: Option<(Trial, Choice)>,
    pub(crate) labels: Vec<Size>,
}

impl Trials {
    /// The steps from the set at position `set`, whose `outcomes` are today's.
    pub(crate) fn outlook(
        &self,
        set: usize,
        outcomes: &[Outcome],
        data: &Data,
        sample: &Sample,
    ) -> Outlook {
        let everything = Sample::new(data, usize::MAX);
        let all_hits = everything.hits(outcomes);
        let top1 = all_hits.iter().filter(|&&hit| hit > 0.0).count() as f64 / all_hits.len() as f64;
        let named = |step, name: &str, stands_for: &str| Step {
            name: name.into(),
            stands_for: stands_for.into(),
            ..step
        };
        let today = everything.step(&Trial::exact(all_hits.clone()), &all_hits, top1);
        let hits = sample.hits(outcomes);
        let step = |trial, name: &str, term| named(sample.step(trial, &hits, top1), name, term);
        let of_labels = |Size { per_class, prompt_weight, trial }: &'_ Size| {
            let name = format!(
                "{per_class} labelled image{} per class",
                if *per_class == 1 { "" } else { "s" }
            );
            let step = named(sample.step(trial, &hits, top1), &name, "the direct predictor");
            Step { per_class: Some(*per_class), prompt_weight: Some(*prompt_weight), ..step }
        };
        let unlimited = self.unlimited.get(set).and_then(Option::as_ref);
        Outlook {
            summary: None,
            target: None,
            images: sample.rows.len(),
            validation: None,
            today: Step {
                gain_range: [0.0; 2],
                ..named(today, "Today's prompts", "the zero-shot predictor")
            },
            unlimited_prompts: unlimited
                .map(|own| step(own, "Unlimited prompts", "prompt variance")),
            best_wording: (self.wording.as_ref())
                .map(|own| step(&own.0, "The best wording at hand", "prompt bias")),
            labels: self.labels.iter().map(of_labels).collect(),
            chosen_prompts: None,
        }
    }

    /// The trials of the first set's steps after today's, in their order.
    pub(crate) fn of_steps(&self) -> Vec<&Trial> {
        let of_prompts =
            self.unlimited.iter().take(1).flatten().chain(self.wording.iter().map(|own| &own.0));
        of_prompts.chain(self.labels.iter().map(|size| &size.trial)).collect()
    }
}
