//! The information density from all pairs, which is the lab's variant of Theorem 3's estimator.
//! With Ĉ = Ĉ_X ⊗ Ĉ_Z, the filter acts on products of the two sides' eigenvalues.

use nalgebra::DMatrix;

use super::KernelSample;
use super::features::Features;
use super::kernel::{Expansion, chunks, product};
use crate::kernel::Columns;

pub(super) struct AllPairs {
    features: [Features; 2],
    /// The matrix C in R̂(x, z) = φ(x)ᵀ C φ(z).
    coefficients: DMatrix<f64>,
    lambda: f64,
}

impl AllPairs {
    /// Unless λ is given, it minimises an estimate of ‖R̂ − R‖² − ‖R‖² under Q_X ⊗ Q_Z that is
    /// corrected for the sampling noise of μ̂.
    pub(super) fn new(data: &KernelSample) -> Self {
        let [(images, image_moments), (captions, caption_moments)] = data.own_features();
        let (features, moments) = ([images, captions], image_moments * caption_moments.transpose());
        let [mean, noise] = mean_and_noise(&features, data);
        let filter = |lambda, t| data.options.filter.of(lambda, t);
        let lambda = data.grid().choose(data.options.regularization, |lambda| {
            let risk = |((&t, mean), noise): ((&f64, &f64), &f64)| {
                let f = filter(lambda, t);
                t * f * f * mean * mean - 2.0 * f * (mean * mean - noise)
            };
            moments.iter().zip(&mean).zip(&noise).map(risk).sum()
        });
        Self {
            features,
            coefficients: moments.zip_map(&mean, |t, mean| filter(lambda, t) * mean),
            lambda,
        }
    }

    /// R̂, as a weight for each product of a function of images and a function of captions.
    pub(super) fn operator(&self) -> DMatrix<f64> {
        let [images, captions] = &self.features;
        &images.basis * &self.coefficients * captions.basis.transpose()
    }

    pub(super) fn predictor(&self, prompts: &Columns, labels: &Columns) -> (Expansion, f64) {
        let [images, captions] = &self.features;
        (images.combined(&(&self.coefficients * captions.against(prompts, labels))), self.lambda)
    }
}

/// μ̂, the mean of φ(x) φ(z)ᵀ over the pairs, and the variance of each of its entries.
fn mean_and_noise(features: &[Features; 2], data: &KernelSample) -> [DMatrix<f64>; 2] {
    let n = data.sides[0].rows();
    let mut sums = [(); 2].map(|()| DMatrix::zeros(features[0].len(), features[1].len()));
    for rows in chunks(n) {
        let mut both = [0, 1].map(|side| features[side].at(&data.sides[side], rows.clone()));
        sums[0] += product(&both);
        for side in &mut both {
            (0..side.width())
                .for_each(|j| side.column_mut(j).iter_mut().for_each(|value| *value *= *value));
        }
        sums[1] += product(&both);
    }
    let [mean, squares] = sums.map(|sum| sum / n as f64);
    let noise = squares.zip_map(&mean, |square, mean| (square - mean * mean) / (n - 1) as f64);
    [mean, noise]
}
