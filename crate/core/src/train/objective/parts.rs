//! Each objective as covariance less a variance penalty, which is the paper's Appendix E.

use super::{Objective, STANDARDISING_FLOOR, to_unit_length};
use crate::kernel::Columns;
use crate::settings::Settings;

/// A batch's loss, split in two. With CLIP, log n is left out of both.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Parts {
    /// What the loss gains where an image's embedding varies with its caption's.
    pub covariance: f64,
    /// The rest: loss = penalty − covariance.
    pub penalty: f64,
}

impl Parts {
    /// Of a batch's raw embeddings, under the objective and batch of `settings`.
    pub fn of(settings: &Settings, mut embeddings: [Columns; 2]) -> Self {
        let n = settings.batch as f64;
        let [mut a, mut b] = embeddings.clone();
        let mut loss = f64::from(settings.objective.loss(settings).evaluate([&mut a, &mut b]));
        if settings.objective == Objective::Clip {
            embeddings
                .iter_mut()
                .for_each(|side| _ = to_unit_length(side, &mut vec![0.0; settings.batch]));
            loss -= libm::log(n);
        }
        let column = |j: usize| -> f64 {
            let [a, b] = embeddings.each_ref().map(|side| side.column(j));
            let product = |u: &[f32], v: &[f32]| {
                u.iter().zip(v).map(|(&u, &v)| f64::from(u) * f64::from(v)).sum::<f64>() / n
            };
            let mean = |u: &[f32]| u.iter().map(|&u| f64::from(u)).sum::<f64>() / n;
            let covariance = |u, v| product(u, v) - mean(u) * mean(v);
            let sd = |u| (covariance(u, u) + f64::from(STANDARDISING_FLOOR)).sqrt();
            match settings.objective {
                Objective::Clip => settings.clip_scale * covariance(a, b),
                Objective::Vicreg => 2.0 * settings.vicreg_invariance * covariance(a, b),
                Objective::Spectral => 2.0 * product(a, b),
                Objective::Barlow => 2.0 * covariance(a, b) / (sd(a) * sd(b)),
            }
        };
        let covariance = (0..settings.embedding_dim).map(column).sum();
        Self { covariance, penalty: loss + covariance }
    }
}
