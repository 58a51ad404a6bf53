//! Worlds: the laws of images, labels and captions, and samples from them.

pub mod circle;
mod data;
mod finite;
mod gaussian;
mod mixture;
mod prompts;
mod ranking;
pub mod scenes;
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
use circle::CircleWorld;
use scenes::{Caption, Pose, Scene, ScenesWorld, caption_vectors};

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
    /// data set. It is empty in a world with no lists, where the vectors are all there is.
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
    /// Images and captions come from lists too, but encoders see pixels and words.
    Scenes(Arc<ScenesWorld>),
    /// Images and captions are angles, and the rates of the kernel estimators are known.
    Circle(Arc<CircleWorld>),
}

/// The laws of a world, without what learners see of it.
#[derive(Debug, Clone, Copy)]
pub enum Laws<'a> {
    /// Densities, whose population values are integrals.
    Gaussian(&'a Arc<GaussianWorld>),
    /// A table, whose population values are sums.
    Table(&'a FiniteWorld),
    /// Fourier series, whose population values are sums over harmonics.
    Circle(&'a Arc<CircleWorld>),
}

impl World {
    /// The number of classes, K.
    pub fn classes(&self) -> usize {
        match self {
            Self::Gaussian(world) => world.parameters.classes,
            Self::Finite(world) => world.sizes()[1],
            Self::Scenes(world) => world.classes(),
            Self::Circle(_) => 2,
        }
    }

    /// The lengths of the vectors that learners see of an image and of a caption.
    pub fn widths(&self) -> [usize; 2] {
        match self {
            Self::Gaussian(world) => [world.parameters.dim; 2],
            Self::Finite(world) => [world.width(); 2],
            Self::Scenes(world) => world.widths(),
            Self::Circle(_) => [2; 2],
        }
    }

    /// The world's laws, as the theory needs them.
    pub fn laws(&self) -> Laws<'_> {
        match self {
            Self::Gaussian(world) => Laws::Gaussian(world),
            Self::Finite(world) => Laws::Table(world),
            Self::Scenes(world) => Laws::Table(world.table()),
            Self::Circle(world) => Laws::Circle(world),
        }
    }

    /// The world's laws, if they are a table.
    pub fn table(&self) -> Option<&FiniteWorld> {
        if let Laws::Table(table) = self.laws() { Some(table) } else { None }
    }

    /// The vector of each image of a table, as a row. A world with no list gives no rows.
    pub fn listed_images(&self) -> Columns {
        match self {
            Self::Gaussian(_) | Self::Circle(_) => Columns::default(),
            Self::Finite(world) => world.one_hot(0..world.sizes()[0]),
            Self::Scenes(world) => world.seen(Scene::all().map(|scene| (scene, Pose::default()))),
        }
    }

    /// The same for the captions.
    pub fn listed_captions(&self) -> Columns {
        match self {
            Self::Gaussian(_) | Self::Circle(_) => Columns::default(),
            Self::Finite(world) => world.one_hot(0..world.sizes()[2]),
            Self::Scenes(_) => caption_vectors(Caption::all()),
        }
    }

    /// The labels of a sample of `count` from `law`, in which each class has exactly its share.
    pub(crate) fn labels(&self, law: Law, count: usize) -> Vec<u8> {
        let shares = match self {
            Self::Gaussian(world) => world.joint(law).images.shares().to_vec(),
            Self::Finite(world) => world.shares(law),
            Self::Scenes(world) => world.shares(),
            Self::Circle(_) => vec![0.5; 2],
        };
        labels(&apportion(count, &shares))
    }

    /// Draws an image and its caption for each label, with at most [`World::draws`] numbers each.
    pub(crate) fn sample(&self, law: Law, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        match self {
            Self::Gaussian(world) => world.joint(law).sample(labels, normals),
            Self::Finite(world) => world.sample(law, labels, normals),
            Self::Scenes(world) => world.sample(&labels, normals),
            Self::Circle(world) => world.sample(labels, normals),
        }
    }

    /// How many random numbers make one pair.
    fn draws(&self) -> usize {
        match self {
            Self::Gaussian(world) => 2 * world.parameters.dim,
            Self::Finite(_) => 1,
            Self::Scenes(_) => ScenesWorld::DRAWS,
            Self::Circle(_) => CircleWorld::DRAWS,
        }
    }

    /// Draws as many prompts for each class as `counts` says.
    fn prompts(&self, counts: &[usize], seed: u32, shares_templates: bool) -> PromptSet {
        let stream = || Normals::new(seed, Purpose::Prompts);
        match self {
            Self::Gaussian(world) => world.prompt_set(counts, stream, shares_templates),
            Self::Finite(world) => world.prompt_set(counts, stream()),
            Self::Scenes(world) => world.draw_prompts(counts, &mut stream()).into(),
            Self::Circle(world) => world.prompt_set(counts, stream()),
        }
    }
}
