//! VICReg: invariance · mean ‖a − b‖², plus, on each side,
//! variance · mean_j max(0, 1 − sd_j) + covariance · Σ_{j≠k} Cov_jk² / d.

use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{Fit, VARIANCE_FLOOR};

use super::{Loss, sides, total};
use crate::per_run;

/// Each weight already holds its term's division by n or d.
pub(super) struct Vicreg {
    invariance: Tensor<3>,
    variance: Tensor<3>,
    /// [run, 1, d, d], and zero on the diagonal.
    covariance: Tensor<4>,
}

impl Vicreg {
    pub(super) fn new(fits: &[Fit], device: &Device) -> Self {
        let width = fits[0].settings.embedding_dim;
        let (n, d) = (fits[0].shape.batch as f64, width as f64);
        let off_diagonal = (-Tensor::<2>::eye(width, device) + 1.0).unsqueeze::<4>();
        let covariance = per_run(fits, device, |settings| settings.vicreg_covariance / (d * n * n));
        Self {
            invariance: per_run(fits, device, |settings| settings.vicreg_invariance / n),
            variance: per_run(fits, device, |settings| settings.vicreg_variance / d),
            covariance: covariance.unsqueeze_dim(3) * off_diagonal,
        }
    }
}

impl Loss for Vicreg {
    fn evaluate(&self, embeddings: Tensor<4>) -> Tensor<3> {
        let n = embeddings.dims()[3] as f32;
        let [a, b] = sides(embeddings.clone());
        let centred = embeddings.clone() - embeddings.mean_dim(3);
        let sd = (centred.clone().square().sum_dim(3) / (n - 1.0) + VARIANCE_FLOOR).sqrt();
        let products = centred.clone().matmul(centred.swap_dims(2, 3));
        self.invariance.clone() * total((a - b).square())
            + self.variance.clone() * total(relu(1.0 - sd))
            + total(self.covariance.clone() * products.square())
    }
}
