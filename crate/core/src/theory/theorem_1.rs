//! The error of the indirect route, and the terms of Theorem 1 that bound it.

use super::log_odds::LogOdds;
use super::{Estimate, Method, direct, indirect};
use crate::world::GaussianWorld;

/// ‖η − η⋆‖². With two classes, both have the same squared error.
pub(super) fn mse(world: &GaussianWorld, method: Method) -> Estimate {
    let [mse] = method.mean(&world.images, |image| {
        let gap = indirect(world, image) - direct(world, image);
        [gap * gap]
    });
    mse
}

/// Residual dependence, E Σ_k (q_k − γ_k)² / γ_k, and the explained gap, E (q_1 − γ_1)².
///
/// Given a caption, the first is Var(q_1) / γ_0 γ_1 = 1 − E[q_j | Y=k] / γ_j for j ≠ k. With j the
/// likelier class, nothing is divided by a small number.
pub(super) fn dependence_and_gap(world: &GaussianWorld, method: Method) -> [Estimate; 2] {
    method.mean(&world.captions, |caption| {
        let images = world.images_given(caption);
        let gamma = images.shares();
        let (likelier, rarer) = if gamma[1] > gamma[0] { (1, 0) } else { (0, 1) };
        let log_odds = LogOdds::of(&images, images.classes[rarer]).for_class(likelier);
        let dependence = 1.0 - (0.5 + log_odds.mean_margin()) / gamma[likelier];
        [dependence, gamma[0] * gamma[1] * dependence]
    })
}

/// Theorem 1 with its constants: mse ≤ (√(residual_dependence / 2K) + √prompt_bias)².
pub(super) fn bound(residual_dependence: f64, prompt_bias: f64, classes: usize) -> f64 {
    let root = (residual_dependence.max(0.0) / (2 * classes) as f64).sqrt() + prompt_bias.sqrt();
    root * root
}
