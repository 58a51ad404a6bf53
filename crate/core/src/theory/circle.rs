//! The circle's population values, the exact errors of estimates there, and the rates that they should have.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::{Estimate, Predictor, Solution};
use crate::world::Confusion;
use crate::world::circle::{CircleWorld, decay, even_angles, total_decay};

/// The number of angles over which a function of images is integrated.
pub(super) const NODES: usize = 2048;

/// The label depends on the caption alone and the prompts are unbiased, so all predictors agree.
pub(super) struct CircleSolution(pub(super) Arc<CircleWorld>);

impl CircleSolution {
    fn best_accuracy(&self) -> f64 {
        let posteriors = self.0.posteriors(&even_angles(NODES));
        posteriors.iter().map(|&p| p.max(1.0 - p)).sum::<f64>() / NODES as f64
    }
}

impl Solution for CircleSolution {
    fn accuracy(&self, _: Predictor, _: usize) -> Estimate {
        Estimate::exact(self.best_accuracy())
    }

    /// The classes are mirror images of each other, so they are equally accurate.
    fn confusion(&self, _: Predictor) -> Confusion {
        let right = self.best_accuracy();
        Confusion(vec![vec![right, 1.0 - right], vec![1.0 - right, right]])
    }

    fn mse(&self) -> Estimate {
        Estimate::exact(0.0)
    }

    fn density_mse(&self) -> Estimate {
        Estimate::exact(0.0)
    }

    fn residual(&self) -> [Estimate; 2] {
        [Estimate::exact(0.0); 2]
    }

    fn residual_as_published(&self) -> Estimate {
        Estimate::exact(0.0)
    }

    /// [`super::Quantity::why_missing`] leaves this value out.
    fn few_shot_dependence(&self) -> f64 {
        f64::NAN
    }

    fn prompt_bias(&self) -> Estimate {
        Estimate::exact(0.0)
    }

    fn caption_mismatch(&self) -> Estimate {
        Estimate::exact(0.0)
    }

    fn dependence(&self) -> f64 {
        total_decay(2.0 * self.0.parameters.pair_decay) - 1.0
    }

    fn total_variation(&self) -> Estimate {
        Estimate::exact(0.0)
    }
}

/// E‖F̂(X) − F⋆(X)‖², where F⋆(x) = E[φ(Z) | X = x] and the features φ have eigenvalues that fall
/// with `caption_decay`. With a decay of 0, it is ‖R̂ − R‖². The estimate has a row for each basis
/// function of images, and a column for each feature. Whatever it leaves out counts as an error.
pub fn operator_error(world: &CircleWorld, estimate: &DMatrix<f64>, caption_decay: f64) -> f64 {
    let exponent = 2.0 * world.parameters.pair_decay + caption_decay;
    let with_truth = estimate.column_iter().enumerate().map(|(j, column)| {
        let overlap: f64 =
            column.iter().enumerate().map(|(i, own)| own * world.overlap(i, j)).sum();
        decay(j, 0.5 * exponent) * overlap
    });
    estimate.norm_squared() - 2.0 * with_truth.sum::<f64>() + total_decay(exponent)
}

/// The errors of an estimate ĝ of the captions' votes, given by a column of coefficients for each
/// class: ‖ĝ − g‖², and ‖E[ĝ(Z) | X] − η‖², which is what is left of it after exact pre-training.
pub fn vote_errors(world: &CircleWorld, estimate: &DMatrix<f64>) -> [f64; 2] {
    let (votes, rest) = world.vote_coefficients();
    let mut errors = [rest, 0.0];
    for (index, &second) in votes.iter().enumerate() {
        let exact = [f64::from(index == 0) - second, second];
        let gaps = [0, 1].map(|k| estimate.get((index, k)).unwrap_or(&0.0) - exact[k]);
        let square = 0.5 * (gaps[0] * gaps[0] + gaps[1] * gaps[1]);
        errors[0] += square;
        errors[1] += square * world.strength(index) * world.strength(index);
    }
    errors
}

/// How the error of a spectral filter that keeps m harmonics depends on m.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    /// The squared bias of a cut-off falls as m to minus this power.
    bias: f64,
    /// The variance grows as m to this power, divided by the sample's size.
    variance: f64,
    /// The kernel's eigenvalue at the last harmonic, which is λ, falls as m to minus this power.
    eigenvalues: f64,
}

impl Rate {
    /// The rate of E‖F̂ − F⋆‖² in the number of pairs (Theorem 2).
    pub fn of_conditional_mean(pair_decay: f64, [image_decay, caption_decay]: [f64; 2]) -> Self {
        Self {
            bias: 2.0 * pair_decay + caption_decay - 1.0,
            variance: 1.0,
            eigenvalues: image_decay,
        }
    }

    /// The rate of ‖ĝ − g‖² in the number of prompts (Theorem 2).
    pub fn of_votes(label_decay: f64, caption_decay: f64) -> Self {
        Self { bias: 2.0 * label_decay - 1.0, variance: 1.0, eigenvalues: caption_decay }
    }

    /// The rate of ‖R̂ − R‖² in the number of pairs (Theorem 3). R has only products of equal
    /// harmonics, but the filter also keeps every other product with as large an eigenvalue.
    pub fn of_density(pair_decay: f64, [image_decay, caption_decay]: [f64; 2]) -> Self {
        let eigenvalues = image_decay + caption_decay;
        let variance = eigenvalues / image_decay.min(caption_decay);
        Self { bias: 2.0 * pair_decay - 1.0, variance, eigenvalues }
    }

    /// The slope on log-log axes at the best λ. Tikhonov's filter saturates, because its squared
    /// bias cannot fall faster than λ².
    pub fn slope(self, saturates: bool) -> f64 {
        let bias = if saturates { self.bias.min(2.0 * self.eigenvalues) } else { self.bias };
        -bias / (bias + self.variance)
    }
}
