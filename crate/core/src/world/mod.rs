//! Worlds: the laws of images, labels and captions, and samples from them.

mod finite;
mod gaussian;
mod mixture;
mod prompts;
mod shares;
mod source;
mod space;

use std::sync::Arc;

pub(crate) use finite::normalised;
pub use finite::{FiniteWorld, MAX_FILE_BYTES, MAX_LABELS, MAX_NAMES, MAX_WEIGHTS};
pub use gaussian::{Channel, GaussianWorld, Joint};
pub use mixture::{Class, MAX_CLASSES, Mixture, Normal, PerClass};
pub(crate) use mixture::{ln_sum_exp, softmax};
pub use prompts::{PromptLaw, Prompts};
pub(crate) use shares::{apportion, apportion_to_all, labels};
pub use source::{BUILT_IN, MAX_INLINE_LENGTH, WorldSource};
pub use space::{Point, Space};

use crate::kernel::Columns;
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::theory::prompt_shares;

/// Draws from a world, class by class.
#[derive(Debug, Clone)]
pub struct Sample {
    /// X, a row for each draw.
    pub images: Columns,
    /// Z, a row for each draw.
    pub captions: Columns,
    /// Y.
    pub labels: Vec<u8>,
}

/// Draws from ρ, class by class.
#[derive(Debug, Clone)]
pub struct PromptSet {
    /// Z, a row for each prompt.
    pub captions: Columns,
    /// Y.
    pub labels: Vec<u8>,
}

/// A law of images, with their captions and labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Law {
    /// P, under which predictors are tested.
    Evaluation,
    /// Q, which encoders learn from.
    Pretraining,
}

/// Any world, as encoders see it: a source of vectors.
#[derive(Debug, Clone)]
pub enum World {
    /// Clouds of points.
    Gaussian(Arc<GaussianWorld>),
    /// A table of named things, as one-hot vectors.
    Finite(Arc<FiniteWorld>),
}

impl World {
    /// The world that `settings` describe. They must have passed [`crate::experiment::check_world`].
    pub fn new(settings: &Settings) -> Self {
        match settings.world.finite() {
            Some(finite) => Self::Finite(Arc::clone(finite)),
            None => Self::Gaussian(GaussianWorld::new(settings).into()),
        }
    }

    /// The labels of a sample of `count` from `law`, which holds each class's share.
    pub(crate) fn labels(&self, law: Law, count: usize) -> Vec<u8> {
        let shares = match self {
            Self::Gaussian(world) => world.joint(law).images.shares().to_vec(),
            Self::Finite(world) => world.shares(law),
        };
        labels(&apportion(count, &shares))
    }

    /// Draws an image and its caption for each label, with at most [`World::draws`] numbers each.
    pub(crate) fn sample(&self, law: Law, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        match self {
            Self::Gaussian(world) => world.joint(law).sample(labels, normals),
            Self::Finite(world) => world.sample(law, labels, normals),
        }
    }

    /// How many random numbers make one pair.
    pub(crate) fn draws(&self) -> usize {
        match self {
            Self::Gaussian(world) => 2 * world.space().dim,
            Self::Finite(_) => 1,
        }
    }

    /// `count` prompts: each class's share of them, and at least one if ρ gives it any.
    pub fn prompts(&self, count: usize, seed: u32) -> PromptSet {
        self.prompts_by_class(&apportion_to_all(count, &self.prompt_shares()), seed, true)
    }

    /// `count` independent draws from ρ, sorted by class. A class may get none, and no template is shared.
    pub fn independent_prompts(&self, count: usize, seed: u32) -> PromptSet {
        let (shares, mut labels) =
            (self.prompt_shares(), Normals::new(seed, Purpose::PromptLabels));
        let mut counts = vec![0; shares.len()];
        (0..count).for_each(|_| counts[labels.pick(&shares)] += 1);
        self.prompts_by_class(&counts, seed, false)
    }

    /// ρ(Y).
    fn prompt_shares(&self) -> Vec<f64> {
        match self {
            Self::Gaussian(world) => prompt_shares(world).to_vec(),
            Self::Finite(world) => world.prompt_shares(),
        }
    }

    fn prompts_by_class(&self, counts: &[usize], seed: u32, shares_templates: bool) -> PromptSet {
        let stream = || Normals::new(seed, Purpose::Prompts);
        match self {
            Self::Gaussian(world) => world.prompt_set(counts, stream, shares_templates),
            Self::Finite(world) => world.prompt_set(counts, stream()),
        }
    }
}
