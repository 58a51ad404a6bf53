//! Barlow Twins: Σ_j (1 − C_jj)² + redundancy · Σ_{j≠k} C_jk², for the sides' correlations C.

use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{Fit, STANDARDISING_FLOOR};

use super::{Loss, sides, total};
use crate::per_run;

pub(super) struct Barlow {
    /// [1, d, d].
    identity: Tensor<3>,
    /// [run, d, d]: 1 on the diagonal, and the redundancy off it.
    weights: Tensor<3>,
}

impl Barlow {
    pub(super) fn new(fits: &[Fit], device: &Device) -> Self {
        let identity = Tensor::<2>::eye(fits[0].settings.embedding_dim, device).unsqueeze::<3>();
        let redundancy = per_run(fits, device, |settings| settings.barlow_redundancy);
        Self { weights: redundancy * (1.0 - identity.clone()) + identity.clone(), identity }
    }
}

impl Loss for Barlow {
    fn evaluate(&self, embeddings: Tensor<4>) -> Tensor<3> {
        let n = embeddings.dims()[3] as f32;
        let centred = embeddings.clone() - embeddings.mean_dim(3);
        let sd = (centred.clone().square().mean_dim(3) + STANDARDISING_FLOOR).sqrt();
        let [a, b] = sides(centred / sd);
        let correlations = a.matmul(b.swap_dims(1, 2)) / n;
        total(self.weights.clone() * (correlations - self.identity.clone()).square())
    }
}
