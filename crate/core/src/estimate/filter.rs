//! Spectral filters, and the choice of their λ.

use crate::settings::choice;

choice! {
    /// What stands in for one over an eigenvalue t.
    Filter {
        /// 1 / (t + λ).
        Tikhonov = "tikhonov",
        /// 1 / t from λ up, and 0 below. It is the paper's.
        CutOff = "cut-off",
    }
}

impl Filter {
    /// f_λ(t).
    pub fn of(self, lambda: f64, t: f64) -> f64 {
        match self {
            Self::Tikhonov => 1.0 / (t + lambda),
            Self::CutOff if t >= lambda => 1.0 / t,
            Self::CutOff => 0.0,
        }
    }
}

/// The λ that is `given`, or if that is 0, the one from 1e-7 to 0.1 with the least `risk`.
pub(super) fn choose(given: f64, risk: impl Fn(f64) -> f64) -> f64 {
    if given > 0.0 {
        return given;
    }
    let candidates = (4..=28).map(|quarter| libm::exp10(-0.25 * f64::from(quarter)));
    let better = |best: (f64, f64), next: (f64, f64)| if next.1 < best.1 { next } else { best };
    candidates.map(|lambda| (lambda, risk(lambda))).fold((0.1, f64::INFINITY), better).0
}
