//! AdamW on one flat tensor. burn's own takes one rate for all runs, and dispatches for each parameter.

use burn::tensor::Tensor;
use zeroshot_core::train::{BETAS, BiasCorrection, EPSILON};

pub(crate) struct AdamW {
    correction: BiasCorrection,
    /// Both running means are held divided by 1 − β, which saves a dispatch each.
    means: Tensor<3>,
    squares: Tensor<3>,
}

impl AdamW {
    pub(crate) fn new(weights: &Tensor<3>) -> Self {
        let correction = BiasCorrection::default();
        Self { correction, means: weights.zeros_like(), squares: weights.zeros_like() }
    }

    /// Takes each run's learning rate, and the share of a weight that its decay keeps.
    pub(crate) fn step(
        &mut self,
        weights: Tensor<3>,
        gradient: Tensor<3>,
        [rate, kept]: [Tensor<3>; 2],
    ) -> Tensor<3> {
        let [mean_factor, root_factor] = self.correction.advance().map(f64::from);
        let (mean_factor, root_factor) =
            (mean_factor * (1.0 - BETAS[0]), root_factor * (1.0 - BETAS[1]).sqrt());
        self.means = self.means.clone() * BETAS[0] + gradient.clone();
        self.squares = self.squares.clone() * BETAS[1] + gradient.square();
        let direction =
            self.means.clone() / (self.squares.clone().sqrt() + f64::from(EPSILON) / root_factor);
        weights * kept - direction * (rate * (mean_factor / root_factor))
    }
}
