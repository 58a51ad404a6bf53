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

/// The values among which a λ is chosen. They are evenly spaced on a log scale, down to 1e-7.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grid {
    steps_per_decade: u32,
    /// How many steps below 1 the largest value lies.
    first: u32,
}

impl Grid {
    /// A Gaussian kernel's eigenvalues fall fast, so four values a decade from 0.1 are enough.
    pub(super) const COARSE: Self = Self { steps_per_decade: 4, first: 4 };
    /// The circle's eigenvalues fall slowly, and a cut-off must be able to stop between the first few.
    pub(super) const FINE: Self = Self { steps_per_decade: 16, first: 1 };

    /// The λ that is `given`, or if that is 0, the one with the least `risk`.
    pub(super) fn choose(self, given: f64, risk: impl Fn(f64) -> f64) -> f64 {
        self.choose_sound(given, &risk, &|_| true)
    }

    /// Like `choose`, among the λ that pass a check, which is too costly to run on all of them. A tie
    /// goes to the larger λ. If none passes, λ rises until one does, up to 1.
    pub(super) fn choose_sound(
        self,
        given: f64,
        risk: &dyn Fn(f64) -> f64,
        is_sound: &dyn Fn(f64) -> bool,
    ) -> f64 {
        if given > 0.0 {
            return given;
        }
        let Self { steps_per_decade, first } = self;
        let lambda = |step: u32| libm::exp10(-f64::from(step) / f64::from(steps_per_decade));
        // `min` turns a risk of NaN into the worst one.
        let by_risk = sorted((first..=7 * steps_per_decade).map(lambda), |&lambda| {
            risk(lambda).min(f64::INFINITY)
        });
        let larger = (1..first).rev().map(lambda);
        by_risk.into_iter().chain(larger).find(|&lambda| is_sound(lambda)).unwrap_or(1.0)
    }
}
