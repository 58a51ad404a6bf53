//! The objectives. Each sees only a batch's embeddings.

mod barlow;
mod clip;
mod cross_entropy;
mod parts;
mod spectral;
mod vicreg;

pub use barlow::STANDARDISING_FLOOR;
pub use clip::MIN_NORM;
pub(crate) use clip::to_unit_length;
pub use parts::Parts;
pub use vicreg::VARIANCE_FLOOR;

use crate::choice::choice;
use crate::kernel::{Columns, sum};

choice! {
    /// The name of an objective for pre-training.
    Objective {
        /// Pick each image's own caption out of the batch, and the reverse.
        Clip = "clip",
        /// Put an image close to its caption, with coordinates that are spread and uncorrelated.
        Vicreg = "vicreg",
        /// Make the inner product of an image and a caption their information density.
        Spectral = "spectral",
        /// Make each coordinate of an image correlate with that of its caption, and with no other.
        Barlow = "barlow",
    }
}

impl Objective {
    /// Whether the objective's scores estimate the information density R, as density pooling needs.
    pub fn estimates_density(self) -> bool {
        matches!(self, Self::Clip | Self::Spectral)
    }
}

/// An objective with its parameters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Loss {
    /// CLIP's contrastive loss.
    Clip {
        /// The factor on the cosines, which is one over the temperature.
        scale: f64,
    },
    /// VICReg.
    Vicreg {
        /// The weights of its invariance, variance and covariance terms.
        weights: [f64; 3],
    },
    /// The spectral contrastive loss.
    Spectral,
    /// Barlow Twins.
    Barlow {
        /// The weight of the correlations between different coordinates.
        redundancy: f64,
    },
    /// A supervised classifier's loss. The first side gives scores, and the second one-hot labels.
    CrossEntropy,
}

/// How an encoder's output becomes the embedding that predictions use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readout {
    /// The output is used as it is.
    Raw,
    /// The output is scaled to length 1.
    UnitLength,
    /// Each coordinate is standardised by its mean and deviation over the pre-training pairs.
    Standardised,
}

/// A loss on the CPU, with an explicit gradient and buffers for one batch.
pub trait LossKernel {
    /// Takes the images' and the captions' embeddings, a row for each pair. Returns the loss, and
    /// replaces each embedding by the loss's gradient in it.
    fn evaluate(&mut self, embeddings: [&mut Columns; 2]) -> f32;
}

impl Loss {
    /// The kernel for batches of `rows` embeddings, each with `width` coordinates.
    pub fn kernel(self, rows: usize, width: usize) -> Box<dyn LossKernel> {
        match self {
            Self::Clip { scale } => Box::new(clip::Clip::new(scale as f32, rows, width)),
            Self::Vicreg { weights } => Box::new(vicreg::Vicreg::new(weights, rows, width)),
            Self::Spectral => Box::new(spectral::Spectral::new(rows, width)),
            Self::Barlow { redundancy } => Box::new(barlow::Barlow::new(redundancy, rows, width)),
            Self::CrossEntropy => Box::new(cross_entropy::CrossEntropy),
        }
    }

    /// The parameters, in the order of the variant's fields.
    pub fn parameters(self) -> Vec<f64> {
        match self {
            Self::Clip { scale: only } | Self::Barlow { redundancy: only } => vec![only],
            Self::Vicreg { weights } => weights.into(),
            Self::Spectral | Self::CrossEntropy => Vec::new(),
        }
    }

    /// Predictions must ignore what the loss ignores, such as the lengths of CLIP's embeddings.
    pub fn readout(self) -> Readout {
        match self {
            Self::Clip { .. } => Readout::UnitLength,
            Self::Barlow { .. } => Readout::Standardised,
            Self::Vicreg { .. } | Self::Spectral | Self::CrossEntropy => Readout::Raw,
        }
    }

    /// Whether a shift of all embeddings leaves the loss unchanged. The last biases' gradient is then
    /// exactly zero, and an engine must make it so: AdamW would turn rounding into whole steps.
    pub fn ignores_shifts(self) -> bool {
        self.readout() == Readout::Standardised
    }

    /// The term of the loss that rewards one coordinate of an image for varying with its caption's.
    fn reward(self, moments: parts::Moments) -> f64 {
        match self {
            Self::Clip { scale } => scale * moments.covariance,
            Self::Vicreg { weights: [invariance, ..] } => 2.0 * invariance * moments.covariance,
            Self::Spectral => 2.0 * moments.product,
            Self::Barlow { .. } => 2.0 * moments.correlation,
            Self::CrossEntropy => moments.product,
        }
    }
}

/// Writes each column of `side`, less its mean, to `centred`.
fn centre(side: &Columns, centred: &mut Columns) {
    for j in 0..side.width() {
        let mean = sum(side, j) / side.rows() as f32;
        centred
            .column_mut(j)
            .iter_mut()
            .zip(side.column(j))
            .for_each(|(to, from)| *to = from - mean);
    }
}
