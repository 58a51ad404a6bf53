//! A learned predictor, beside the exact one.

use serde::Serialize;

use super::canvas::{Canvas, Places, drawn_class, exact_indirect};
use crate::Problem;
use crate::estimate::Fitted;
use crate::experiment::{Experiment, Series, Sweep};
use crate::predict::{Classifier, Errors, Scores};
use crate::theory::{Estimate, Population, Quantity};
use crate::train::{Fit, Trainer};

/// What the live `learner` makes of its pairs and prompts. Values are probabilities of class 1.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimation {
    /// The images at which values are given.
    pub images: Canvas,
    /// The name of class 1, in a finite world.
    pub label: Option<String>,
    /// The learned scores.
    pub learned: Vec<f64>,
    /// η.
    pub exact: Vec<f64>,
    /// How far the two are apart, and how far the first is from η⋆.
    pub errors: Errors,
    /// ‖η − η⋆‖²: what remains with unlimited data.
    pub remaining: Estimate,
    /// χ²(ρ_Z ‖ Q_Z). Unless it is 0, a density estimator does not aim at η.
    pub caption_mismatch: f64,
    /// ½ ∫ |P_X − Q_X|.
    pub total_variation: f64,
    /// The λ of a kernel estimator's filter.
    pub regularization: Option<f64>,
}

impl Estimation {
    /// Learns from the live settings of `experiment`.
    pub fn new(experiment: &Experiment) -> Result<Self, Problem> {
        let sweep = Sweep::new(&experiment.of_live_learner()?)?;
        let settings = &sweep.cells[0].settings;
        let diverged = || Problem::new("This run diverged. Try a smaller learning_rate.");
        let (places, (class, label)) = (Places::of(settings, 0), drawn_class(settings));
        let judge = |scores: Scores| {
            scores(&places.vectors).map(|learned| (learned, Errors::of(settings, scores)))
        };
        let (judged, regularization) = if let Series::Estimated(estimator, _) = settings.series {
            let (predictor, lambda) =
                Fitted::new(estimator, settings).ok_or_else(diverged)?.predictor(settings);
            (judge(&|images| Some(predictor.scores(images))), Some(lambda))
        } else {
            let mut trainer = Trainer::new(&Fit::new(settings));
            trainer.step(usize::MAX);
            let classifier = Classifier::new(settings, trainer.weights()).ok_or_else(diverged)?;
            (judge(&|images| classifier.probabilities(images)), None)
        };
        let ((learned, errors), population) =
            (judged.ok_or_else(diverged)?, Population::of(settings)?);
        Ok(Self {
            images: places.canvas,
            label,
            learned: learned.chunks(settings.class_count()).map(|scores| scores[class]).collect(),
            exact: exact_indirect(settings),
            errors,
            remaining: population.get(Quantity::Mse),
            caption_mismatch: population.get(Quantity::CaptionMismatch).value,
            total_variation: population.get(Quantity::TotalVariation).value,
            regularization,
        })
    }
}
