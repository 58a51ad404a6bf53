//! CLIP: with s_ij = scale · cos(a_i, b_j), the mean over i of
//! ½ (logsumexp_j s_ij + logsumexp_j s_ji) − s_ii.

use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{Fit, MIN_NORM};

use super::{Loss, sides};
use crate::per_run;

pub(super) struct Clip {
    scale: Tensor<3>,
}

impl Clip {
    pub(super) fn new(fits: &[Fit], device: &Device) -> Self {
        Self { scale: per_run(fits, device, |settings| settings.clip_scale) }
    }
}

impl Loss for Clip {
    fn evaluate(&self, embeddings: Tensor<4>) -> Tensor<3> {
        // The floor goes under the root, whose slope at zero would otherwise be infinite.
        let lengths = (embeddings.clone().square().sum_dim(2) + MIN_NORM * MIN_NORM).sqrt();
        let units = match embeddings.dims()[2] {
            // Only signs are left. Their gradient is exactly zero, and a quotient's is rounding error.
            1 => embeddings.sign(),
            _ => embeddings / lengths,
        };
        let [a, b] = sides(units);
        let a = a * self.scale.clone();
        let matched = (a.clone() * b.clone()).sum_dim(1);
        let logits = a.swap_dims(1, 2).matmul(b);
        let both = log_sum_exp(logits.clone(), 2).swap_dims(1, 2) + log_sum_exp(logits, 1);
        (both * 0.5 - matched).mean_dim(2)
    }
}

/// Written out, it takes fewer dispatches than `log_softmax`. The shift has no gradient.
fn log_sum_exp(logits: Tensor<3>, dim: usize) -> Tensor<3> {
    let shift = logits.clone().inner().max_dim(dim).autodiff();
    (logits - shift.clone()).exp().sum_dim(dim).log() + shift
}
