//! The kernel estimators of the paper's Theorems 2 and 3, and kernel CCA. Nyström features keep
//! each of them linear in the number of pairs.

mod all_pairs;
mod cca;
mod density;
mod features;
mod filter;
mod kernel;
mod regression;

use rand::seq::SliceRandom;

pub use cca::canonical_values;
pub use filter::Filter;
pub use kernel::{Expansion, median_distance};

use crate::kernel::Columns;
use crate::random::{Purpose, stream};
use crate::settings::{Settings, choice};
use crate::train::Fit;
use crate::world::{PromptSet, World};
use all_pairs::AllPairs;
use density::Split;
use features::{Features, Turned};
use kernel::Kernel;
use regression::ConditionalMean;

choice! {
    /// A way to learn from pairs with kernels.
    Estimator {
        /// Theorem 2's, which aims at η.
        ConditionalMean = "conditional_mean",
        /// Theorem 3's, which aims at η̃. Half of the pairs have their captions shuffled.
        InformationDensity = "information_density",
        /// The same, from all true pairs and all that could be made of them.
        AllPairsDensity = "all_pairs_density",
        /// Kernel CCA, which estimates the spectrum and predicts nothing.
        KernelCca = "kernel_cca",
    }
}

/// The pre-training pairs in a random order, and the kernels' bandwidths.
#[derive(Debug, Clone)]
pub struct Data {
    /// The images and the captions, a row for each pair.
    pub sides: [Columns; 2],
    /// h, for each side.
    pub bandwidths: [f64; 2],
    centres: usize,
}

impl Data {
    /// The same pairs that encoders train on.
    pub fn new(settings: &Settings) -> Self {
        let pairs = Fit::new(settings).pairs();
        let order = shuffled(settings.pairs, settings.seed);
        let sides = [pairs.images, pairs.captions].map(|side| side.select(&order));
        let factors = [settings.image_bandwidth, settings.caption_bandwidth];
        let bandwidths = [0, 1].map(|side| factors[side] * median_distance(&sides[side]));
        Self { sides, bandwidths, centres: settings.centres }
    }

    /// A side's features with centres among `points`, turned to them, and their second moments.
    fn features(&self, side: usize, points: &Columns) -> Turned {
        let kernel =
            Kernel::new(points, &vec![self.bandwidths[side]; points.width()], self.centres);
        Features::new(kernel).turned(points)
    }

    /// Those of the pairs' images and of their captions.
    fn own_features(&self) -> [Turned; 2] {
        [0, 1].map(|side| self.features(side, &self.sides[side]))
    }
}

fn shuffled(count: usize, seed: u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.shuffle(&mut stream(seed, Purpose::Centres));
    order
}

/// M independent draws from ρ, in a random order.
pub fn independent_prompts(settings: &Settings) -> PromptSet {
    let drawn = World::new(settings).independent_prompts(settings.total_prompts(), settings.seed);
    let order = shuffled(drawn.labels.len(), settings.seed);
    let labels = order.iter().map(|&row| drawn.labels[row as usize]).collect();
    PromptSet { captions: drawn.captions.select(&order), labels }
}

/// An estimator that has seen the pairs, and waits for prompts.
pub struct Fitted(Form);

enum Form {
    ConditionalMean(ConditionalMean),
    Split(Split),
    AllPairs(AllPairs),
}

impl Fitted {
    /// Nothing, for an estimator that predicts nothing.
    pub fn new(estimator: Estimator, settings: &Settings) -> Option<Self> {
        let data = Data::new(settings);
        Some(Self(match estimator {
            Estimator::ConditionalMean => Form::ConditionalMean(ConditionalMean::new(data)),
            Estimator::InformationDensity => Form::Split(Split::new(&data, settings)),
            Estimator::AllPairsDensity => Form::AllPairs(AllPairs::new(&data, settings)),
            Estimator::KernelCca => return None,
        }))
    }

    /// η̂ for the prompts of `settings`, and the λ that its filter used. A class with no prompt scores 0.
    pub fn predictor(&self, settings: &Settings) -> (Expansion, f64) {
        let prompts = independent_prompts(settings);
        let is_of = |row: usize, class: usize| f32::from(usize::from(prompts.labels[row]) == class);
        let labels = Columns::from_fn(prompts.labels.len(), settings.class_count(), is_of);
        match &self.0 {
            Form::ConditionalMean(form) => form.predictor(&prompts.captions, &labels, settings),
            Form::Split(form) => form.predictor(&prompts.captions, &labels),
            Form::AllPairs(form) => form.predictor(&prompts.captions, &labels),
        }
    }
}
