//! Numbers with errors.

use std::ops::Add;

use serde::{Deserialize, Serialize};

/// A number, with its error if it was estimated by Monte Carlo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// Its standard error.
    pub standard_error: Option<f64>,
}

impl Estimate {
    /// A number with no sampling error of its own.
    pub fn exact(value: f64) -> Self {
        Self { value, standard_error: None }
    }

    /// Applies an increasing function, and carries the error through it.
    pub(super) fn map(self, f: impl Fn(f64) -> f64) -> Self {
        let value = f(self.value);
        Self {
            value,
            standard_error: self.standard_error.map(|error| f(self.value + error) - value),
        }
    }

    /// Drops the digits under 1 / `scale`, which are only noise. No population value is negative.
    pub(super) fn tidied(self, scale: f64) -> Self {
        let tidy =
            |x: f64| if x * scale < 1e15 { (x.max(0.0) * scale).round() / scale + 0.0 } else { x };
        Self { value: tidy(self.value), standard_error: self.standard_error.map(tidy) }
    }
}

/// The errors add up too, which is safe however the two are correlated.
impl Add for Estimate {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let errors = [self.standard_error, other.standard_error].into_iter().flatten();
        Self { value: self.value + other.value, standard_error: errors.reduce(f64::add) }
    }
}
