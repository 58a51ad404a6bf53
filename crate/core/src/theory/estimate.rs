//! Numbers with errors, and the reasons for giving no number.

use std::fmt;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// A number, with its error if it was estimated by Monte Carlo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// The standard error of a Monte Carlo estimate.
    pub standard_error: Option<f64>,
    /// Why the number is NaN, if it could not be given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<String>"))]
    pub withheld: Option<Withheld>,
}

/// Why a value is not given. It is displayed and serialised as a clause that says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", from = "String")]
pub enum Withheld {
    /// The value is finite, but no `f64` holds it.
    Overflow,
    /// Too few of the Monte Carlo draws count for an estimate and its error to be trusted.
    NoConvergence,
}

impl From<Withheld> for &'static str {
    fn from(withheld: Withheld) -> Self {
        match withheld {
            Withheld::Overflow => "it is finite, but overflows a 64-bit float",
            Withheld::NoConvergence => "its Monte Carlo estimate does not converge",
        }
    }
}

/// Saved experiments hold the clause. Reading it by one word leaves the rest free to be reworded.
impl From<String> for Withheld {
    fn from(clause: String) -> Self {
        if clause.contains("overflow") { Self::Overflow } else { Self::NoConvergence }
    }
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str((*self).into())
    }
}

impl Estimate {
    /// A number with no sampling error of its own.
    pub fn exact(value: f64) -> Self {
        Self { value, standard_error: None, withheld: None }
    }

    /// NaN, for this reason.
    pub fn withheld(reason: Withheld) -> Self {
        Self { withheld: Some(reason), ..Self::exact(f64::NAN) }
    }

    /// A number that is known to be finite, and so is withheld if it came out as infinite.
    pub(crate) fn finite(value: f64) -> Self {
        if value.is_infinite() { Self::withheld(Withheld::Overflow) } else { Self::exact(value) }
    }

    /// Whether the value comes from a run that diverged: it is NaN, and not withheld.
    pub(crate) fn has_diverged(self) -> bool {
        self.value.is_nan() && self.withheld.is_none()
    }

    /// Applies an increasing function, and carries the error through it.
    pub(super) fn map(self, f: impl Fn(f64) -> f64) -> Self {
        let value = f(self.value);
        let standard_error = self.standard_error.map(|error| f(self.value + error) - value);
        Self { value, standard_error, ..self }
    }

    /// Drops the digits under 1 / `scale`, which are only noise. No population value is negative.
    pub(super) fn tidied(self, scale: f64) -> Self {
        let tidy =
            |x: f64| if x * scale < 1e15 { (x.max(0.0) * scale).round() / scale + 0.0 } else { x };
        Self { value: tidy(self.value), standard_error: self.standard_error.map(tidy), ..self }
    }
}

/// The errors add up too, which is safe however the two are correlated.
impl Add for Estimate {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let errors = [self.standard_error, other.standard_error].into_iter().flatten();
        Self {
            value: self.value + other.value,
            standard_error: errors.reduce(f64::add),
            withheld: self.withheld.or(other.withheld),
        }
    }
}
