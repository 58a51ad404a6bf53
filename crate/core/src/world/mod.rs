//! Worlds: the laws of images, labels and captions, and samples from them.

mod data;
mod finite;
mod gaussian;
mod mixture;
mod prompts;
mod ranking;
mod shares;
mod space;

use std::sync::Arc;

pub(crate) use data::CHUNK;
pub use data::{Data, Simulation};
pub(crate) use finite::normalised;
pub use finite::{FiniteWorld, MAX_FILE_BYTES, MAX_LABELS, MAX_NAMES, MAX_WEIGHTS};
pub use gaussian::{Channel, GaussianParameters, GaussianWorld, Joint};
pub use mixture::{Class, MAX_CLASSES, Mixture, Normal, PerClass};
pub(crate) use mixture::{ln_sum_exp, softmax};
pub use prompts::{PromptLaw, Prompts};
pub use ranking::{Confusion, Scores, best};
pub(crate) use ranking::{EXACT_TIE, rank};
pub(crate) use shares::{apportion, apportion_to_all, labels};
pub use space::{Point, Space};

use crate::kernel::Columns;
use crate::random::{Normals, Purpose};

/// Pairs of an image and its caption, with their labels.
#[derive(Debug, Clone)]
pub struct Sample {
    /// The images X, with a row for each pair.
    pub images: Columns,
    /// The captions Z, with a row for each pair.
    pub captions: Columns,
    /// The labels Y. A data set whose pairs are unlabelled leaves this empty.
    pub labels: Vec<u8>,
    /// Which image and which caption each pair is, as positions in the lists of a finite world or a
    /// data set. It is empty in the Gaussian world, where the vectors are all there is.
    pub identities: Vec<[usize; 2]>,
}

/// Prompts, class by class.
#[derive(Debug, Clone)]
pub struct PromptSet {
    /// The prompts Z, with a row for each.
    pub captions: Columns,
    /// The class Y that each prompt describes.
    pub labels: Vec<u8>,
}

/// A law of images, with their captions and labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Law {
    /// The law P, under which predictors are tested.
    Evaluation,
    /// The law Q, which encoders learn from.
    Pretraining,
}

/// A world whose laws are known, so that it has exact values and can be sampled without limit.
#[derive(Debug, Clone, PartialEq)]
pub enum World {
    /// Images and captions are Gaussian vectors.
    Gaussian(Arc<GaussianWorld>),
    /// Images and captions come from lists, and encoders see them as one-hot vectors.
    Finite(Arc<FiniteWorld>),
}

impl World {
    /// The number of classes, K.
    pub fn classes(&self) -> usize {
        match self {
            Self::Gaussian(world) => world.parameters.classes,
            Self::Finite(world) => world.sizes()[1],
        }
    }

    /// The length of the vectors that encoders see.
    pub fn width(&self) -> usize {
        match self {
            Self::Gaussian(world) => world.parameters.dim,
            Self::Finite(world) => world.width(),
        }
    }

    /// The labels of a sample of `count` from `law`, in which each class has exactly its share.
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
    fn draws(&self) -> usize {
        match self {
            Self::Gaussian(world) => 2 * world.parameters.dim,
            Self::Finite(_) => 1,
        }
    }

    /// Draws as many prompts for each class as `counts` says.
    fn prompts(&self, counts: &[usize], seed: u32, shares_templates: bool) -> PromptSet {
        let stream = || Normals::new(seed, Purpose::Prompts);
        match self {
            Self::Gaussian(world) => world.prompt_set(counts, stream, shares_templates),
            Self::Finite(world) => world.prompt_set(counts, stream()),
        }
    }
}
