//! The error of the indirect predictor, and the terms of Theorem 1 that bound it.

use super::TwoClasses;
use super::log_odds::LogOdds;
use crate::theory::Estimate;

impl TwoClasses<'_> {
    /// ‖η − η⋆‖². With two classes, both have the same squared error.
    pub(in crate::theory) fn mse(&self) -> Estimate {
        let [mse] = self.mean(&self.joint.images, |image| {
            let gap = 0.5 + self.indirect_margin(image) - self.images.posterior(image);
            [gap * gap]
        });
        mse
    }

    /// Residual dependence, E Σ_k (q_k − γ_k)² / γ_k, and the explained gap, E (q_1 − γ_1)².
    ///
    /// Given a caption, the first is Var(q_1) / γ_0 γ_1 = 1 − E[q_j | Y=k] / γ_j for j ≠ k. With j
    /// the likelier class, nothing is divided by a small number.
    pub(in crate::theory) fn residual(&self) -> [Estimate; 2] {
        self.mean(&self.joint.captions, |caption| {
            let images = self.images_given(caption);
            let gamma = images.shares();
            let (likelier, rarer) = if gamma[1] > gamma[0] { (1, 0) } else { (0, 1) };
            let log_odds = LogOdds::of(&images, images.classes[rarer]).for_class(likelier);
            let dependence = 1.0 - (0.5 + log_odds.mean_margin()) / gamma[likelier];
            [dependence, gamma[0] * gamma[1] * dependence]
        })
    }
}
