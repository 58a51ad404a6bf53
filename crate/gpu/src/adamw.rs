//! AdamW on one flat tensor. burn's own takes one rate for all runs, and dispatches for each parameter.

use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{BETAS, EPSILON, Fit, Schedule};

use crate::per_run;

pub(crate) struct AdamW {
    rate: Tensor<3>,
    kept: Tensor<3>,
    schedule: Schedule,
    /// Both are held divided by 1 − β, which saves a dispatch each.
    means: Tensor<3>,
    squares: Tensor<3>,
}

impl AdamW {
    pub(crate) fn new(fits: &[Fit], weights: &Tensor<3>, device: &Device) -> Self {
        let [rate, kept] = rates(fits, 1.0, device);
        Self {
            rate,
            kept,
            schedule: Schedule::default(),
            means: weights.zeros_like(),
            squares: weights.zeros_like(),
        }
    }

    /// Later steps take `factor` times the learning rates of `fits`.
    pub(crate) fn scale_rates(&mut self, fits: &[Fit], factor: f64, device: &Device) {
        [self.rate, self.kept] = rates(fits, factor, device);
    }

    pub(crate) fn step(&mut self, weights: Tensor<3>, gradient: Tensor<3>) -> Tensor<3> {
        let [mean_factor, root_factor] = self.schedule.advance().map(f64::from);
        let (mean_factor, root_factor) =
            (mean_factor * (1.0 - BETAS[0]), root_factor * (1.0 - BETAS[1]).sqrt());
        self.means = self.means.clone() * BETAS[0] + gradient.clone();
        self.squares = self.squares.clone() * BETAS[1] + gradient.square();
        let direction =
            self.means.clone() / (self.squares.clone().sqrt() + f64::from(EPSILON) / root_factor);
        weights * self.kept.clone() - direction * (self.rate.clone() * (mean_factor / root_factor))
    }
}

/// Each run's rate, and the share of a weight that its decay leaves.
fn rates(fits: &[Fit], factor: f64, device: &Device) -> [Tensor<3>; 2] {
    [
        per_run(fits, device, |own| factor * own.learning_rate),
        per_run(fits, device, |own| 1.0 - factor * own.learning_rate * own.weight_decay),
    ]
}
