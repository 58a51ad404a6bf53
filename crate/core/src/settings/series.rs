//! What a sweep can compute.

use std::fmt;

use crate::choice::{Choice, choice};
use crate::estimate::Estimator;
use crate::theory::Quantity;
use crate::train::Objective;

choice! {
    /// What is measured of a learner, whose scores are f.
    Measure {
        /// The share of test images that the learner classifies correctly.
        Accuracy = "accuracy",
        /// The squared distance from the direct predictor, ‖f − η⋆‖².
        Mse = "mse",
        /// The squared distance from the indirect predictor, ‖f − η‖².
        EstimationError = "estimation_error",
        /// The squared distance from the indirect predictor on pre-training images, under Q_X.
        PretrainingError = "pretraining_error",
        /// Lemma 14's bound on the estimation error, by total variation.
        ShiftBound = "shift_bound",
        /// Lemma 14's bound on the estimation error, by the density ratio.
        RatioBound = "ratio_bound",
        /// The mean canonical correlation of an image embedding with the leading singular functions.
        Alignment = "alignment",
        /// The sum of the squares of an estimated spectrum.
        Dependence = "dependence",
        /// The objective's value after training, as a mean over batches of training pairs.
        Loss = "loss",
        /// On the circle, the error of what is learned from the pairs: E‖F̂(X) − F⋆(X)‖², or ‖R̂ − R‖².
        OperatorError = "operator_error",
        /// On the circle, the error of the regression on the prompts, ‖ĝ − g‖².
        PromptError = "prompt_error",
        /// On the circle, the estimation error that would be left with unlimited prompts.
        PairTerm = "pair_term",
        /// On the circle, the estimation error that would be left with unlimited pairs.
        PromptTerm = "prompt_term",
    }
}

impl Measure {
    /// Whether the measure is an error, which needs scores that are probabilities.
    pub fn is_error(self) -> bool {
        !matches!(self, Self::Accuracy | Self::Alignment | Self::Dependence | Self::Loss)
    }

    /// Whether the measure is about one stage of a kernel estimator. Only the circle has those exactly.
    pub fn needs_circle(self) -> bool {
        matches!(self, Self::OperatorError | Self::PromptError | Self::PairTerm | Self::PromptTerm)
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
    /// A measure of a kernel estimator, once for each seed.
    Estimated(Estimator, Measure),
}

impl Series {
    /// What the series measures of a learner, or `None` for a population value.
    pub fn measure(self) -> Option<Measure> {
        match self {
            Self::Exact(_) => None,
            Self::Trained(_, measure) | Self::Estimated(_, measure) => Some(measure),
        }
    }

    /// Whether the series can be computed without the estimators and the spectrum.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Trained(_, Measure::Accuracy | Measure::Loss))
    }

    /// Whether the series' measure is defined for its learner.
    fn is_meaningful(self) -> bool {
        match self {
            Self::Exact(_) => true,
            Self::Trained(_, measure) if measure.needs_circle() => false,
            Self::Estimated(estimator, Measure::PromptError) => {
                estimator == Estimator::ConditionalMean
            }
            Self::Trained(objective, measure) if measure.is_error() => {
                objective.estimates_density()
            }
            Self::Trained(_, measure) => measure != Measure::Dependence,
            Self::Estimated(Estimator::KernelCca, measure) => measure == Measure::Dependence,
            Self::Estimated(_, measure) => measure == Measure::Accuracy || measure.is_error(),
        }
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(quantity) => quantity.fmt(f),
            Self::Trained(objective, measure) => write!(f, "{objective}_{measure}"),
            Self::Estimated(estimator, measure) => write!(f, "{estimator}_{measure}"),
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
        let mut all: Vec<Self> = Quantity::all().into_iter().map(Self::Exact).collect();
        for measure in Measure::all() {
            all.extend(Objective::all().into_iter().map(|each| Self::Trained(each, measure)));
            all.extend(Estimator::all().into_iter().map(|each| Self::Estimated(each, measure)));
        }
        all.retain(|series| series.is_meaningful());
        all
    }
}
