//! Each objective as covariance less a variance penalty, which is the paper's Appendix E.

use super::{Loss, Readout, STANDARDISING_FLOOR, to_unit_length};
use crate::kernel::Columns;

/// A batch's loss, split in two. With CLIP, log n is left out of both parts.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Parts {
    /// The reward for an image's embedding varying with its caption's.
    pub covariance: f64,
    /// The rest, so that loss = penalty − covariance.
    pub penalty: f64,
}

/// How one coordinate of the images' embeddings varies with the same coordinate of the captions'.
pub(super) struct Moments {
    pub(super) product: f64,
    pub(super) covariance: f64,
    pub(super) correlation: f64,
}

impl Parts {
    /// Splits `loss` on a batch, given the outputs of both encoders.
    pub fn of(loss: Loss, mut outputs: [Columns; 2]) -> Self {
        let [mut a, mut b] = outputs.clone();
        let (rows, width, n) = (a.rows(), a.width(), a.rows() as f64);
        let mut value = f64::from(loss.kernel(rows, width).evaluate([&mut a, &mut b]));
        if loss.readout() == Readout::UnitLength {
            outputs.iter_mut().for_each(|side| _ = to_unit_length(side, &mut vec![0.0; rows]));
            value -= libm::log(n);
        }
        let moments = |j: usize| {
            let [a, b] = outputs.each_ref().map(|side| side.column(j));
            let product = |u: &[f32], v: &[f32]| {
                u.iter().zip(v).map(|(&u, &v)| f64::from(u) * f64::from(v)).sum::<f64>() / n
            };
            let mean = |u: &[f32]| u.iter().map(|&u| f64::from(u)).sum::<f64>() / n;
            let covariance = |u, v| product(u, v) - mean(u) * mean(v);
            let sd = |u| (covariance(u, u) + f64::from(STANDARDISING_FLOOR)).sqrt();
            let correlation = covariance(a, b) / (sd(a) * sd(b));
            Moments { product: product(a, b), covariance: covariance(a, b), correlation }
        };
        let covariance = (0..width).map(|j| loss.reward(moments(j))).sum();
        Self { covariance, penalty: value + covariance }
    }
}
