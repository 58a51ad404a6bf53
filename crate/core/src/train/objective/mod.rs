//! The objectives. Each sees only a batch's embeddings.

mod barlow;
mod clip;
mod parts;
mod spectral;
mod vicreg;

pub use barlow::STANDARDISING_FLOOR;
pub use clip::MIN_NORM;
pub(crate) use clip::to_unit_length;
pub use parts::Parts;
pub use vicreg::VARIANCE_FLOOR;

use crate::kernel::{Columns, sum};
use crate::predict::Pooling;
use crate::settings::{Settings, Stage, choice};

choice! {
    /// What the encoders are trained to do.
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

/// A loss with a hand-derived gradient, and room to work out one batch.
pub trait Loss {
    /// Takes the images' and the captions' embeddings, a row for each pair. Gives the loss, and
    /// replaces each embedding by the loss's gradient in it.
    fn evaluate(&mut self, embeddings: [&mut Columns; 2]) -> f32;
}

impl Objective {
    /// Its loss, for batches of the size that `settings` give.
    pub fn loss(self, settings: &Settings) -> Box<dyn Loss> {
        match self {
            Self::Clip => Box::new(clip::Clip::new(settings)),
            Self::Vicreg => Box::new(vicreg::Vicreg::new(settings)),
            Self::Spectral => Box::new(spectral::Spectral::new(settings)),
            Self::Barlow => Box::new(barlow::Barlow::new(settings)),
        }
    }

    /// Whether it sees only the directions of embeddings, and so predicts with unit vectors.
    pub fn is_spherical(self) -> bool {
        self == Self::Clip
    }

    /// Whether a shift of all embeddings leaves its loss unchanged. The last biases' gradient is then
    /// exactly zero, and an engine must make it so: AdamW would turn rounding into whole steps.
    pub fn ignores_shifts(self) -> bool {
        self == Self::Barlow
    }

    /// Whether its embeddings can be pooled in this way. Only two of them estimate R.
    pub fn allows(self, pooling: Pooling) -> bool {
        pooling != Pooling::Density || matches!(self, Self::Clip | Self::Spectral)
    }

    /// The stage of the settings that only it reads. The spectral loss has none of its own.
    pub fn stage(self) -> Stage {
        match self {
            Self::Clip => Stage::Clip,
            Self::Vicreg => Stage::Vicreg,
            Self::Spectral => Stage::Fit,
            Self::Barlow => Stage::Barlow,
        }
    }
}

/// Each column of `side`, less its mean.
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
