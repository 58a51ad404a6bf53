//! A predictor chooses the classes with the largest scores. A tie goes to the lowest class.

use serde::Serialize;

use crate::kernel::Columns;

/// A learner as a function. It returns the scores of some images, by image and then by class, or
/// `None` if a score overflows.
pub type Scores<'a> = &'a dyn Fn(&Columns) -> Option<Vec<f64>>;

/// Logarithms of exact scores that are this close differ only by rounding.
pub(crate) const EXACT_TIE: f64 = 1e-11;

/// How many classes come before `class`. Scores within `tie` of each other are equal.
#[inline]
pub(crate) fn rank(scores: &[f64], class: usize, tie: f64) -> usize {
    let (own, (lower, higher)) = (scores[class], scores.split_at(class));
    lower.iter().filter(|&&other| other >= own - tie).count()
        + higher.iter().filter(|&&other| other > own + tie).count()
}

/// The class that comes first.
pub fn best(scores: &[f64], tie: f64) -> usize {
    let top = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter().position(|&score| score >= top - tie).unwrap_or(0)
}

/// For each true class, the share of its images that are predicted as each class. A class that never occurs has
/// a row of zeros.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Confusion(pub Vec<Vec<f64>>);

impl Confusion {
    pub(crate) fn zeros(classes: usize) -> Self {
        Self(vec![vec![0.0; classes]; classes])
    }

    pub(crate) fn add(&mut self, class: usize, predicted: usize, mass: f64) {
        self.0[class][predicted] += mass;
    }

    /// Normalises each true class's row to sum to 1.
    pub(crate) fn by_class(self) -> Self {
        Self(self.0.iter().map(|row| super::normalised(row)).collect())
    }
}
