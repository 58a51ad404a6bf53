//! VICReg: invariance · mean ‖a − b‖², plus, on each side,
//! variance · mean_j max(0, 1 − sd_j) + covariance · Σ_{j≠k} Cov_jk² / d.

use super::{LossKernel, centre};
use crate::kernel::{Columns, Finish, Weights, dots, mix, sum};

/// Added to a variance under its root, which keeps the gradient finite.
pub const VARIANCE_FLOOR: f32 = 1e-4;

pub(super) struct Vicreg {
    invariance: f32,
    variance: f32,
    covariance: f32,
    centred: [Columns; 2],
    /// A d × d buffer: first a side's products, then the map from that side to its gradient.
    products: Vec<f32>,
}

impl Vicreg {
    pub(super) fn new(weights: [f64; 3], rows: usize, width: usize) -> Self {
        let [invariance, variance, covariance] = weights.map(|weight| weight as f32);
        Self {
            invariance,
            variance,
            covariance,
            centred: [(); 2].map(|()| Columns::zeros(rows, width)),
            products: vec![0.0; width * width],
        }
    }

    /// The invariance term. Its gradient replaces the embeddings.
    fn invariance(&mut self, a: &mut Columns, b: &mut Columns) -> f32 {
        let weight = self.invariance / a.rows() as f32;
        let mut loss = 0.0;
        for j in 0..a.width() {
            a.column_mut(j).iter_mut().zip(b.column_mut(j)).for_each(|(a, b)| {
                *a -= *b;
                *b = *a * *a;
            });
            loss += weight * sum(b, j);
            a.column_mut(j).iter_mut().zip(b.column_mut(j)).for_each(|(a, b)| {
                *a *= 2.0 * weight;
                *b = -*a;
            });
        }
        loss
    }

    /// One side's variance and covariance terms. Their gradient is linear in the centred embeddings.
    fn spread(&mut self, side: usize, gradient: &mut Columns) -> f32 {
        let centred = &self.centred[side];
        let (n, d) = (centred.rows() as f32, centred.width());
        let [variance, covariance] =
            [self.variance, self.covariance].map(|weight| weight / d as f32);
        dots(centred, centred, &mut self.products);
        let mut loss = 0.0;
        for (at, entry) in self.products.iter_mut().enumerate() {
            if at % (d + 1) == 0 {
                let sd = (*entry / (n - 1.0) + VARIANCE_FLOOR).sqrt();
                loss += variance * (1.0 - sd).max(0.0);
                *entry = if sd < 1.0 { -variance / (sd * (n - 1.0)) } else { 0.0 };
            } else {
                let cov = *entry / n;
                loss += covariance * cov * cov;
                *entry = 4.0 * covariance * cov / n;
            }
        }
        mix(centred, Weights::by_output(&self.products, d), gradient, Finish::Add);
        loss
    }
}

impl LossKernel for Vicreg {
    fn evaluate(&mut self, [a, b]: [&mut Columns; 2]) -> f32 {
        centre(a, &mut self.centred[0]);
        centre(b, &mut self.centred[1]);
        self.invariance(a, b) + self.spread(0, a) + self.spread(1, b)
    }
}
