//! Barlow Twins: Σ_j (1 − C_jj)² + redundancy · Σ_{j≠k} C_jk², for the correlations C between the
//! coordinates of the images' embeddings and those of the captions'.

use super::{LossKernel, centre};
use crate::kernel::{Columns, Finish, Weights, dots, mix, widened};

/// Added to a variance under its root, when a coordinate is standardised.
pub const STANDARDISING_FLOOR: f32 = 1e-5;

pub(super) struct Barlow {
    redundancy: f32,
    centred: [Columns; 2],
    variances: [Vec<f32>; 2],
    /// What each coordinate adds to its own gradient, as a multiple of itself.
    own_slopes: [Vec<f32>; 2],
    /// A d × d buffer: first the sides' products, then the map from one side to the other's gradient.
    products: Vec<f32>,
}

impl Barlow {
    pub(super) fn new(redundancy: f64, rows: usize, width: usize) -> Self {
        Self {
            redundancy: redundancy as f32,
            centred: [(); 2].map(|()| Columns::zeros(rows, width)),
            variances: [(); 2].map(|()| vec![0.0; width]),
            own_slopes: [(); 2].map(|()| vec![0.0; width]),
            products: vec![0.0; width * width],
        }
    }
}

impl LossKernel for Barlow {
    fn evaluate(&mut self, embeddings: [&mut Columns; 2]) -> f32 {
        let Self { redundancy, centred, variances, own_slopes, products } = self;
        let (n, d) = (centred[0].rows() as f32, centred[0].width());
        for side in 0..2 {
            centre(embeddings[side], &mut centred[side]);
            dots(&centred[side], &centred[side], products);
            let squares = products.iter().step_by(d + 1);
            variances[side]
                .iter_mut()
                .zip(squares)
                .for_each(|(to, sum)| *to = sum / n + STANDARDISING_FLOOR);
            own_slopes[side].fill(0.0);
        }
        dots(&centred[0], &centred[1], products);
        let mut loss = 0.0;
        for (at, entry) in products.iter_mut().enumerate() {
            let (j, k) = (at / d, at % d);
            let scale = 1.0 / (n * variances[0][j].sqrt() * variances[1][k].sqrt());
            let correlation = *entry * scale;
            let (weight, gap) =
                if j == k { (1.0, correlation - 1.0) } else { (*redundancy, correlation) };
            loss += weight * gap * gap;
            let slope = 2.0 * weight * gap;
            // A coordinate also moves the standard deviation that it is divided by.
            own_slopes[0][j] -= slope * correlation / (n * variances[0][j]);
            own_slopes[1][k] -= slope * correlation / (n * variances[1][k]);
            *entry = slope * scale;
        }
        let across = [Weights::by_output(products, d), Weights::by_input(products, d)];
        for (side, gradient) in embeddings.into_iter().enumerate() {
            widened(|| {
                for (j, slope) in own_slopes[side].iter().enumerate() {
                    let own = centred[side].column(j);
                    gradient
                        .column_mut(j)
                        .iter_mut()
                        .zip(own)
                        .for_each(|(to, own)| *to = slope * own);
                }
            });
            mix(&centred[1 - side], across[side], gradient, Finish::Add);
        }
        loss
    }
}
