//! The experiment of the paper's Figure 3: accuracy against prompts, real captions against templates.

use rand::seq::SliceRandom;
use serde::Serialize;
use zeroshot_core::settings::EmojiLabels;

use crate::labels::names;
use crate::model::{Embedding, Model, accuracy, pooled};
use crate::random::{Purpose, stream};
use crate::sorting::fill;
use crate::split::labelled;

/// The figure's templates.
pub const TEMPLATES: [&str; 7] = [
    "a photo of a {}",
    "a picture of the {}",
    "an emoji of a {}",
    "a small drawing of a {}",
    "a {} icon",
    "a cartoon {}",
    "art of the {}",
];

/// The numbers of real captions a class that are tried.
const COUNTS: [usize; 7] = [1, 2, 3, 5, 10, 20, 50];

/// How often prompts are drawn for each number.
const DRAWS: usize = 20;

/// A way to classify.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum EmojiSeries {
    /// Held-out captions of each class: unbiased prompts.
    RealCaptions,
    /// Each class's name in the same templates.
    Templates,
    /// The names and templates that the user typed.
    Typed,
    /// A classifier that was trained on labels, standing in for the direct predictor.
    Supervised,
    /// Always the class with the most pre-training pictures.
    Majority,
}

impl std::fmt::Display for EmojiSeries {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// A top-1 accuracy on the test pictures.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiRow {
    /// What classified.
    pub series: EmojiSeries,
    /// How many prompts each class drew, or as many as it has; nothing for a level line.
    pub prompts_per_class: Option<usize>,
    /// The mean over draws of the prompts.
    pub value: f64,
    /// The standard deviation over them.
    pub spread: Option<f64>,
}

impl EmojiRow {
    /// One that draws no prompts.
    pub fn level(series: EmojiSeries, value: f64) -> Self {
        Self { series, prompts_per_class: None, value, spread: None }
    }

    fn of_draws(series: EmojiSeries, count: usize, values: &[f64]) -> Self {
        let n = values.len() as f64;
        // Taken from the first, so that equal draws have no spread at all.
        let value = values[0] + values.iter().map(|each| each - values[0]).sum::<f64>() / n;
        let squares: f64 = values.iter().map(|each| (each - value) * (each - value)).sum();
        Self {
            series,
            prompts_per_class: Some(count),
            value,
            spread: Some((squares / (n - 1.0)).sqrt()),
        }
    }
}

impl Model {
    /// The curves of real captions and of templates, and the level of the majority.
    /// Prompts are drawn without replacement: captions class by class, templates once for all.
    pub fn figure(&self, labels: EmojiLabels) -> Vec<EmojiRow> {
        let test = self.test(labels);
        let curve = |series, mut prompts: Vec<Vec<Option<Embedding>>>, counts: &[usize]| {
            let mut generator = stream(self.pretraining.seed, Purpose::Prompts);
            let mut values = vec![Vec::new(); counts.len()];
            for draw in 0..DRAWS {
                for class in &mut prompts {
                    if series == EmojiSeries::Templates {
                        // Every class shuffles with the same numbers.
                        generator.set_word_pos(draw as u128 * 1024);
                    }
                    class.shuffle(&mut generator);
                }
                for (values, &count) in values.iter_mut().zip(counts) {
                    let drawn =
                        prompts.iter().map(|class| pooled(&class[..count.min(class.len())]));
                    values.push(test.accuracy(&drawn.collect::<Vec<_>>()));
                }
            }
            let rows = counts.iter().zip(values);
            rows.map(|(&count, values)| EmojiRow::of_draws(series, count, &values)).collect()
        };
        let embedded = |pool: &Vec<&str>| pool.iter().map(|text| self.embed(text)).collect();
        let captions = self.pools(labels).iter().map(embedded).collect();

        let (_, seen) = labelled(&self.pretraining.split.pretraining, labels);
        let count = |&class: &usize| seen.iter().filter(|&&label| label == class).count();
        let majority = std::iter::repeat((0..names(labels).len()).max_by_key(count));
        [
            curve(EmojiSeries::RealCaptions, captions, &COUNTS),
            curve(EmojiSeries::Templates, self.templates(labels), &[1, 2, 3, 5, TEMPLATES.len()]),
            vec![EmojiRow::level(EmojiSeries::Majority, accuracy(majority, &test.labels))],
        ]
        .concat()
    }

    /// Each class's own name in each of [`TEMPLATES`].
    pub(crate) fn templates(&self, labels: EmojiLabels) -> Vec<Vec<Option<Embedding>>> {
        let filled = |name| TEMPLATES.iter().map(|each| self.embed(&fill(each, name))).collect();
        names(labels).into_iter().map(filled).collect()
    }
}
