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

use crate::choice::choice;
use crate::kernel::Columns;
use crate::random::{Purpose, stream};
use crate::world::{Data, PromptSet, Simulation};
use all_pairs::AllPairs;
use density::Split;
use features::{Diagonalised, Features};
use kernel::Kernel;
use regression::ConditionalMean;

choice! {
    /// A way to learn from pairs with kernels.
    Estimator {
        /// The estimator of Theorem 2, which estimates the indirect predictor η.
        ConditionalMean = "conditional_mean",
        /// The estimator of Theorem 3, for η̃. Half of the pairs have their captions shuffled.
        InformationDensity = "information_density",
        /// Theorem 3's estimator, from all true pairs and every image-caption combination.
        AllPairsDensity = "all_pairs_density",
        /// Kernel CCA, which estimates the spectrum and predicts nothing.
        KernelCca = "kernel_cca",
    }
}

/// The choices that the kernel estimators leave to their user.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KernelOptions {
    /// The spectral filter.
    pub filter: Filter,
    /// The filter's λ. At 0, it is chosen from the training data.
    pub regularization: f64,
    /// The λ of the conditional mean's ridge regression on the prompts. At 0, it is chosen too.
    pub prompt_regularization: f64,
    /// The bandwidths of images and of captions, as multiples of their median distances.
    pub bandwidths: [f64; 2],
    /// The most Nyström centres of a kernel.
    pub centres: usize,
}

/// The pre-training pairs in a random order, and the kernels' bandwidths.
#[derive(Debug, Clone)]
pub struct KernelSample {
    /// The images and the captions, a row for each pair.
    pub sides: [Columns; 2],
    /// The bandwidth h of each side.
    pub bandwidths: [f64; 2],
    options: KernelOptions,
}

impl KernelSample {
    /// Draws the same pairs that encoders train on.
    pub fn new(simulation: &Simulation, options: KernelOptions) -> Self {
        let (pairs, order) = (simulation.pairs(), shuffled(simulation.pair_count, simulation.seed));
        let sides = [pairs.images, pairs.captions].map(|side| side.select(&order));
        let bandwidths =
            [0, 1].map(|side| options.bandwidths[side] * median_distance(&sides[side]));
        Self { sides, bandwidths, options }
    }

    /// One side's Nyström features and their second moments, diagonalised over `points`.
    fn features(&self, side: usize, points: &Columns) -> Diagonalised {
        let kernel =
            Kernel::new(points, &vec![self.bandwidths[side]; points.width()], self.options.centres);
        Features::new(kernel).diagonalised(points)
    }

    fn own_features(&self) -> [Diagonalised; 2] {
        [0, 1].map(|side| self.features(side, &self.sides[side]))
    }
}

fn shuffled(count: usize, seed: u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.shuffle(&mut stream(seed, Purpose::Centres));
    order
}

/// M independent draws from ρ, in a random order.
pub fn independent_prompts(simulation: &Simulation) -> PromptSet {
    let drawn = simulation.independent_prompts();
    let order = shuffled(drawn.labels.len(), simulation.seed);
    let labels = order.iter().map(|&row| drawn.labels[row as usize]).collect();
    PromptSet { captions: drawn.captions.select(&order), labels }
}

/// An estimator that is fitted to the pairs, and needs prompts to predict.
pub struct Fitted(Form);

enum Form {
    ConditionalMean(ConditionalMean),
    Split(Split),
    AllPairs(AllPairs),
}

impl Fitted {
    /// Learns from the pairs. Returns `None` for kernel CCA, which predicts no label.
    pub fn new(
        estimator: Estimator,
        simulation: &Simulation,
        options: KernelOptions,
    ) -> Option<Self> {
        let data = KernelSample::new(simulation, options);
        Some(Self(match estimator {
            Estimator::ConditionalMean => Form::ConditionalMean(ConditionalMean::new(data)),
            Estimator::InformationDensity => Form::Split(Split::new(&data)),
            Estimator::AllPairsDensity => Form::AllPairs(AllPairs::new(&data)),
            Estimator::KernelCca => return None,
        }))
    }

    /// The predictor η̂ for the prompts of `simulation`, and the λ that its filter used. A class with no prompt scores 0.
    pub fn predictor(&self, simulation: &Simulation) -> (Expansion, f64) {
        let prompts = independent_prompts(simulation);
        let is_of = |row: usize, class: usize| f32::from(usize::from(prompts.labels[row]) == class);
        let labels = Columns::from_fn(prompts.labels.len(), simulation.classes(), is_of);
        match &self.0 {
            Form::ConditionalMean(form) => form.predictor(&prompts.captions, &labels),
            Form::Split(form) => form.predictor(&prompts.captions, &labels),
            Form::AllPairs(form) => form.predictor(&prompts.captions, &labels),
        }
    }
}
