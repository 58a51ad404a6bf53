//! The experiment of the paper's Figure 3: accuracy against prompts, real captions against templates.

use serde::Serialize;
use zeroshot_core::Problem;
use zeroshot_core::predict::{Side, ZeroShotRule, test};

use crate::labels::names;
use crate::model::{Model, unusable};
use crate::prompts::{PromptPool, TEMPLATES};
use crate::split::labelled;

/// The numbers of real captions per class that are tried.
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
    /// The classifier.
    pub series: EmojiSeries,
    /// The prompts that each class drew, if it has that many. It is absent for a constant baseline.
    pub prompts_per_class: Option<usize>,
    /// The mean over draws of the prompts.
    pub value: f64,
    /// The standard deviation over those draws.
    pub spread: Option<f64>,
}

impl EmojiRow {
    /// The row of a classifier that draws no prompts.
    pub fn level(series: EmojiSeries, value: f64) -> Self {
        Self { series, prompts_per_class: None, value, spread: None }
    }

    fn of_draws(series: EmojiSeries, count: usize, values: &[f64]) -> Self {
        let n = values.len() as f64;
        // The mean is taken relative to the first value, so that equal draws have no spread at all.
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

impl Model<'_> {
    /// The curves of real captions and of templates, and the accuracy of the largest class.
    pub fn figure(&self) -> Result<Vec<EmojiRow>, Problem> {
        let (pretraining, labels) = (&self.data.pretraining, self.data.labels);
        let (pictures, answers) = labelled(&pretraining.split.test, labels);
        let images = self.embed(Side::Images, &pretraining.features.of(&pictures))?;
        let curve = |series, pool: PromptPool, counts: &[usize]| {
            let (prompts, classes) = (self.embed(Side::Captions, &pool.vectors)?, pool.classes());
            let accuracy = |order: Vec<Vec<u32>>, count| {
                let (rows, labels) = pool.first(&order, count);
                let (pooling, drawn) = (self.settings.pooling, [Some(prompts.select(&rows))]);
                let rule = ZeroShotRule::new(&self.encoders, pooling, classes, &labels, drawn)?;
                let tested = [(images.clone(), answers.clone())];
                Some(test(tested, classes, 1, &|images| rule.scores(images))?.accuracy)
            };
            let row = |&count: &usize| {
                let draws = pool.orders(pretraining.seed).take(DRAWS);
                let values: Option<Vec<f64>> = draws.map(|order| accuracy(order, count)).collect();
                Ok(EmojiRow::of_draws(series, count, &values.ok_or_else(unusable)?))
            };
            counts.iter().map(row).collect::<Result<Vec<_>, Problem>>()
        };
        let captions = PromptPool::of_captions(pretraining, labels);
        let templates = PromptPool::of_names(pretraining, &names(labels), &TEMPLATES);

        let (_, seen) = labelled(&pretraining.split.pretraining, labels);
        let count = |all: &[u8], class: u8| all.iter().filter(|&&label| label == class).count();
        let largest = (0..names(labels).len() as u8).max_by_key(|&class| count(&seen, class));
        let majority = count(&answers, largest.unwrap_or(0)) as f64 / answers.len() as f64;
        Ok([
            curve(EmojiSeries::RealCaptions, captions, &COUNTS)?,
            curve(EmojiSeries::Templates, templates, &[1, 2, 3, 5, TEMPLATES.len()])?,
            vec![EmojiRow::level(EmojiSeries::Majority, majority)],
        ]
        .concat())
    }
}
