//! What a sweep can compute.

use std::fmt;

use crate::settings::{Choice, choice};
use crate::theory::Quantity;
use crate::train::Objective;

choice! {
    /// What is measured of a learner.
    Measure {
        /// The share of test images that it names rightly.
        Accuracy = "accuracy",
    }
}

/// One line of a chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum Series {
    /// A population value.
    Exact(Quantity),
    /// A measure of trained encoders, once for each seed.
    Trained(Objective, Measure),
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(quantity) => quantity.fmt(f),
            Self::Trained(objective, measure) => write!(f, "{objective}_{measure}"),
        }
    }
}

impl serde::Serialize for Series {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Choice for Series {
    fn all() -> Vec<Self> {
        let trained = Objective::all().into_iter().flat_map(|objective| {
            Measure::all().into_iter().map(move |measure| Self::Trained(objective, measure))
        });
        Quantity::all().into_iter().map(Self::Exact).chain(trained).collect()
    }
}
