//! Spectral filters, and the choice of their λ.

use crate::choice::choice;
use crate::order::sorted;

choice! {
    /// A regularised inverse of an eigenvalue t.
    Filter {
        /// Tikhonov regularisation, 1 / (t + λ).
        Tikhonov = "tikhonov",
        /// The paper's spectral cut-off: 1 / t if t ≥ λ, and 0 otherwise.
        CutOff = "cut-off",
    }
}

impl Filter {
    /// The filter's value f_λ(t) at the eigenvalue `t`.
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
    choose_sound(given, &risk, &|_| true)
}

/// Like `choose`, among the λ that pass a check, which is too costly to run on all of them. A tie
/// goes to the larger λ. If none passes, λ rises until one does, up to 1.
pub(super) fn choose_sound(
    given: f64,
    risk: &dyn Fn(f64) -> f64,
    is_sound: &dyn Fn(f64) -> bool,
) -> f64 {
    if given > 0.0 {
        return given;
    }
    let lambda = |quarter: u32| libm::exp10(-0.25 * f64::from(quarter));
    // `min` turns a risk of NaN into the worst one.
    let by_risk = sorted((4..=28).map(lambda), |&lambda| risk(lambda).min(f64::INFINITY));
    by_risk.into_iter().chain([3, 2, 1].map(lambda)).find(|&lambda| is_sound(lambda)).unwrap_or(1.0)
}
