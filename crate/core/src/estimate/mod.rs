//! The kernel estimators of the paper's Theorems 2 and 3, and kernel CCA. Nyström features keep
//! each of them linear in the number of pairs.

mod all_pairs;
mod cca;
mod density;
mod features;
mod filter;
mod harmonics;
mod kernel;
mod regression;

use nalgebra::DMatrix;
use rand::seq::SliceRandom;

pub use cca::canonical_values;
pub use filter::Filter;
pub use kernel::{Expansion, median_distance};

use crate::choice::choice;
use crate::kernel::Columns;
use crate::random::{Purpose, stream};
use crate::world::circle::{BASIS_SIZE, CircleWorld, even_angles, vectors};
use crate::world::{Data, PromptSet, Simulation, World};
use all_pairs::AllPairs;
use density::Split;
use features::{Diagonalised, Features};
use filter::Grid;
use harmonics::Harmonics;
use kernel::{Gaussians, Kernel, mean_product};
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
    /// On the circle, the exponents of the eigenvalues of the kernels on images and on captions.
    pub decays: [f64; 2],
    /// The most Nyström centres of a kernel, or on the circle the most eigenfunctions.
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
    /// Whether the points are angles, whose kernels are sums of harmonics.
    is_circle: bool,
}

impl KernelSample {
    /// Draws the same pairs that encoders train on.
    pub fn new(simulation: &Simulation, options: KernelOptions) -> Self {
        let (pairs, order) = (simulation.pairs(), shuffled(simulation.pair_count, simulation.seed));
        let sides = [pairs.images, pairs.captions].map(|side| side.select(&order));
        let bandwidths =
            [0, 1].map(|side| options.bandwidths[side] * median_distance(&sides[side]));
        Self { sides, bandwidths, options, is_circle: matches!(simulation.world, World::Circle(_)) }
    }

    /// The kernel on images or on captions. A Gaussian one takes its centres from `points`.
    fn kernel_on_side(&self, side: usize, points: &Columns) -> Kernel {
        let KernelOptions { decays, centres, .. } = self.options;
        if self.is_circle {
            return Kernel::Harmonic(Harmonics::of_angle(decays[side], centres));
        }
        let bandwidths = vec![self.bandwidths[side]; points.width()];
        Kernel::Gaussian(Gaussians::new(points, &bandwidths, centres))
    }

    /// The product of both kernels, on rows that hold an image and then a caption.
    fn kernel_on_pairs(&self, pairs: &Columns) -> Kernel {
        let KernelOptions { decays, centres, .. } = self.options;
        if self.is_circle {
            return Kernel::Harmonic(Harmonics::of_pair(decays, centres));
        }
        let bandwidths = self.bandwidths.map(|h| vec![h; pairs.width() / 2]).concat();
        Kernel::Gaussian(Gaussians::new(pairs, &bandwidths, centres))
    }

    fn grid(&self) -> Grid {
        if self.is_circle { Grid::FINE } else { Grid::COARSE }
    }

    /// One side's features and their second moments, diagonalised over `points`.
    fn features(&self, side: usize, points: &Columns) -> Diagonalised {
        Features::new(self.kernel_on_side(side, points)).diagonalised(points)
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
        let [prompts, labels] = labelled_prompts(simulation);
        self.predictor_from(&prompts, &labels)
    }

    fn predictor_from(&self, prompts: &Columns, labels: &Columns) -> (Expansion, f64) {
        match &self.0 {
            Form::ConditionalMean(form) => form.predictor(prompts, labels),
            Form::Split(form) => form.predictor(prompts, labels),
            Form::AllPairs(form) => form.predictor(prompts, labels),
        }
    }

    /// On the circle, the predictor from unlimited prompts. Evenly spaced captions that are labelled
    /// by their exact posteriors stand for those.
    pub fn predictor_from_unlimited_prompts(&self, world: &CircleWorld) -> Expansion {
        let angles = even_angles(4 * BASIS_SIZE);
        let votes: Vec<f64> = angles.iter().map(|&angle| world.vote(angle)).collect();
        let label = |row: usize, class: usize| [1.0 - votes[row], votes[row]][class] as f32;
        self.predictor_from(&vectors(&angles), &Columns::from_fn(angles.len(), 2, label)).0
    }

    /// On the circle, what was learned from the pairs, with a row for each basis function of images:
    /// F̂ with a column for each feature, or R̂ with a column for each basis function of captions.
    pub fn operator(&self) -> Option<DMatrix<f64>> {
        match &self.0 {
            Form::ConditionalMean(form) => Some(form.operator().weights()),
            Form::Split(form) => form.operator(),
            Form::AllPairs(form) => Some(form.operator()),
        }
    }

    /// On the circle, what is learned from the prompts, as Fourier coefficients with a column for
    /// each class. A density estimator only takes means over the prompts.
    pub fn votes(&self, simulation: &Simulation) -> DMatrix<f64> {
        let [prompts, labels] = labelled_prompts(simulation);
        if let Form::ConditionalMean(form) = &self.0 {
            return form.votes(&prompts, &labels).weights();
        }
        let basis = Harmonics::of_angle(0.0, BASIS_SIZE);
        mean_product(prompts.rows(), |rows| {
            [basis.at(&prompts.slice(rows.clone())), labels.slice(rows)]
        })
    }
}

/// The [`independent_prompts`], and their labels as one-hot rows.
fn labelled_prompts(simulation: &Simulation) -> [Columns; 2] {
    let PromptSet { captions, labels } = independent_prompts(simulation);
    let is_of = |row: usize, class: usize| f32::from(usize::from(labels[row]) == class);
    [captions, Columns::from_fn(labels.len(), simulation.classes(), is_of)]
}
