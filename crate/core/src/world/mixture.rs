//! Two round Gaussians, one for each class.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// An image or a caption, by the two numbers that every law of the two-class world depends on.
/// In two dimensions it is the vector itself, turned by 45°.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Point {
    /// The coordinate along the diagonal, on which the classes' means lie.
    pub along: f64,
    /// The distance from the diagonal, signed by the side.
    pub across: f64,
}

impl Point {
    /// The point of a full vector.
    pub fn of(vector: &[f64]) -> Self {
        let along = vector.iter().sum::<f64>() / (vector.len() as f64).sqrt();
        let [first, second, ..] = *vector else { return Self { along, across: 0.0 } };
        let squared: f64 = vector.iter().map(|value| value * value).sum();
        Self { along, across: (squared - along * along).max(0.0).sqrt().copysign(second - first) }
    }

    /// A vector of `dim` coordinates that has this point.
    pub fn vector(self, dim: usize) -> Vec<f64> {
        let mut vector = vec![self.along / (dim as f64).sqrt(); dim];
        if let [first, second, ..] = &mut vector[..] {
            *first -= self.across * std::f64::consts::FRAC_1_SQRT_2;
            *second += self.across * std::f64::consts::FRAC_1_SQRT_2;
        }
        vector
    }

    /// Its squared length.
    pub fn squared(self) -> f64 {
        self.along * self.along + self.across * self.across
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { along: self.along + other.along, across: self.across + other.across }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { along: self.along * factor, across: self.across * factor }
    }
}

/// N(mean, variance · I).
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

    fn ln_density(self, point: Point, dim: usize) -> f64 {
        -0.5 * ((point - self.mean).squared() / self.variance
            + dim as f64 * libm::log(TAU * self.variance))
    }
}

/// A law of images or of captions, with the label that each has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mixture {
    /// The number of coordinates.
    pub dim: usize,
    /// log P(Y=1) / P(Y=0).
    pub prior_log_odds: f64,
    /// The law within each class.
    pub classes: [Normal; 2],
}

impl Mixture {
    /// P(Y=0) and P(Y=1).
    pub fn shares(&self) -> [f64; 2] {
        [sigmoid(-self.prior_log_odds), sigmoid(self.prior_log_odds)]
    }

    /// log P(Y=1 | point) / P(Y=0 | point).
    pub fn log_odds(&self, point: Point) -> f64 {
        let [zero, one] = self.classes;
        let distance = |class: Normal| (point - class.mean).squared() / class.variance;
        let volumes = self.dim as f64 * libm::log(zero.variance / one.variance);
        self.prior_log_odds + 0.5 * (distance(zero) - distance(one) + volumes)
    }

    /// P(Y=1 | point).
    pub fn posterior(&self, point: Point) -> f64 {
        sigmoid(self.log_odds(point))
    }

    /// The logarithm of the density at a vector that has this point.
    pub fn ln_density(&self, point: Point) -> f64 {
        // Bayes' rule, for class 0.
        self.classes[0].ln_density(point, self.dim) + ln_sigmoid(-self.prior_log_odds)
            - ln_sigmoid(-self.log_odds(point))
    }

    /// The smaller and the larger of the classes' standard deviations.
    pub fn sd_range(&self) -> [f64; 2] {
        let [zero, one] = self.classes.map(Normal::sd);
        [zero.min(one), zero.max(one)]
    }
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

pub(crate) fn ln_sigmoid(log_odds: f64) -> f64 {
    log_odds.min(0.0) - libm::log1p(libm::exp(-log_odds.abs()))
}
