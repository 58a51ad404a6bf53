//! Mixtures of isotropic Gaussians, with one component for each class.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;

use super::{Point, Space};
use crate::random::Normals;

/// The most classes of a Gaussian world.
pub const MAX_CLASSES: usize = 10;

/// A number for each class of a Gaussian world.
pub type PerClass = ArrayVec<f64, MAX_CLASSES>;

/// The isotropic Gaussian N(mean, variance · I).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Normal {
    /// The mean.
    pub mean: Point,
    /// The variance of each coordinate.
    pub variance: f64,
}

impl Normal {
    /// The standard deviation of each coordinate.
    pub fn sd(self) -> f64 {
        self.variance.sqrt()
    }

    /// The log density at the mean.
    pub(crate) fn ln_peak(self, dim: usize) -> f64 {
        -0.5 * dim as f64 * libm::log(TAU * self.variance)
    }

    /// The log density at the mean, minus that at `point`.
    pub(crate) fn fall(self, point: Point) -> f64 {
        0.5 * (point - self.mean).squared() / self.variance
    }

    pub(crate) fn draw(self, space: Space, normals: &mut Normals) -> Vec<f64> {
        space.vector(self.mean).into_iter().map(|mean| mean + self.sd() * normals.draw()).collect()
    }
}

/// One class of a [`Mixture`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Class {
    /// The class's probability.
    pub share: f64,
    /// The logarithm of `share`, which stays finite where `share` underflows.
    pub ln_share: f64,
    /// The law within the class.
    pub normal: Normal,
    ln_peak: f64,
}

impl Class {
    /// The logarithm of the class's share times its density at `point`.
    pub fn ln_joint(&self, point: Point) -> f64 {
        self.ln_peak - self.normal.fall(point)
    }
}

/// A law of images or of captions, with the label that each has.
#[derive(Debug, Clone, PartialEq)]
pub struct Mixture {
    /// The space of the images or captions.
    pub space: Space,
    /// The components, one for each class.
    pub classes: Vec<Class>,
}

impl Mixture {
    /// Builds a mixture from each class's share, the logarithm of that share, and its law.
    pub(super) fn new(space: Space, classes: impl Iterator<Item = (f64, f64, Normal)>) -> Self {
        let class = |(share, ln_share, normal): (f64, f64, Normal)| Class {
            share,
            ln_share,
            normal,
            ln_peak: ln_share + normal.ln_peak(space.dim),
        };
        Self { space, classes: classes.map(class).collect() }
    }

    /// The classes `normals`, with shares in proportion to the exponentials of `ln_weights`.
    pub(crate) fn weighted(
        space: Space,
        ln_weights: &[f64],
        normals: impl Iterator<Item = Normal>,
    ) -> Self {
        let total = ln_sum_exp(ln_weights);
        let classes = ln_weights.iter().zip(normals);
        Self::new(space, classes.map(|(ln, normal)| (libm::exp(ln - total), ln - total, normal)))
    }

    /// A mixture with the same shares, and `normals` as its components.
    pub(super) fn with_normals(&self, normals: impl Iterator<Item = Normal>) -> Self {
        let classes = self.classes.iter().zip(normals);
        Self::new(self.space, classes.map(|(class, normal)| (class.share, class.ln_share, normal)))
    }

    /// The class probabilities, P(Y).
    pub fn shares(&self) -> PerClass {
        self.classes.iter().map(|class| class.share).collect()
    }

    /// The law within each class.
    pub fn normals(&self) -> impl Iterator<Item = Normal> + Clone {
        self.classes.iter().map(|class| class.normal)
    }

    /// The joint log density log P(Y = k, point) of each class k.
    pub fn ln_joint(&self, point: Point) -> PerClass {
        self.classes.iter().map(|class| class.ln_joint(point)).collect()
    }

    /// The logarithm of the density at a vector that has this point.
    pub fn ln_density(&self, point: Point) -> f64 {
        ln_sum_exp(&self.ln_joint(point))
    }

    /// The class posterior, P(Y | point).
    pub fn posterior(&self, point: Point) -> PerClass {
        let mut scores = self.ln_joint(point);
        softmax(&mut scores);
        scores
    }

    /// The smallest and the largest of the classes' standard deviations.
    pub fn sd_range(&self) -> [f64; 2] {
        let sds = self.normals().map(Normal::sd);
        [sds.clone().fold(f64::INFINITY, f64::min), sds.fold(0.0, f64::max)]
    }
}

pub(crate) fn ln_sum_exp(values: &[f64]) -> f64 {
    let top = values.iter().copied().fold(f64::MIN, f64::max);
    top + libm::log(values.iter().map(|value| libm::exp(value - top)).sum())
}

/// Turns the logarithms of weights into probabilities.
pub(crate) fn softmax(values: &mut [f64]) {
    let top = values.iter().copied().fold(f64::MIN, f64::max);
    values.iter_mut().for_each(|value| *value = libm::exp(*value - top));
    let total: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
