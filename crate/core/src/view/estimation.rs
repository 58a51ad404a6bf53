//! A learned predictor, beside the exact one.

use serde::Serialize;

use super::canvas::{Canvas, Places, drawn_class, exact_indirect};
use crate::Problem;
use crate::estimate::Fitted;
use crate::experiment::Sweep;
use crate::predict::Side;
use crate::settings::{Experiment, Series, Settings};
use crate::theory::{Errors, Estimate, Population, Quantity};
use crate::train::{Fit, Trainer};
use crate::world::scenes::Pair;
use crate::world::{Scores, Simulation, World, best};

/// The pre-training pairs that are listed in the scenes.
const SHOWN_PAIRS: usize = 5;

/// One of the pre-training pairs of the scenes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SamplePair {
    /// The index of the pair's scene.
    pub scene: usize,
    /// The pair's caption.
    pub caption: String,
    /// Whether the caption mentions every trait that the question reads.
    pub is_telling: bool,
}

/// What a learner saw of the scenes, and what it answers.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneLearning {
    /// The first few pre-training pairs.
    pub pairs: Vec<SamplePair>,
    /// The number of pre-training pairs.
    pub pair_count: usize,
    /// The number of their captions that mention every trait that the question reads.
    pub telling_count: usize,
    /// The class that the learner gives each scene.
    pub answers: Vec<usize>,
    /// The learner's accuracy on the test images.
    pub accuracy: f64,
}

impl SceneLearning {
    /// Returns `None` in another world. `learned` holds the learner's scores of every scene.
    fn new(
        settings: &Settings,
        simulation: &Simulation,
        scores: Scores,
        learned: &[f64],
    ) -> Option<Self> {
        let World::Scenes(world) = &simulation.world else { return None };
        let pairs = world.pairs(simulation.seed, simulation.pair_count);
        let is_telling = |pair: &Pair| {
            settings.question.traits().iter().all(|&of| pair.caption.value(of).is_some())
        };
        let shown = |pair: &Pair| SamplePair {
            scene: pair.scene.index(),
            caption: pair.caption.to_string(),
            is_telling: is_telling(pair),
        };
        Some(Self {
            pairs: pairs.iter().take(SHOWN_PAIRS).map(shown).collect(),
            pair_count: pairs.len(),
            telling_count: pairs.iter().filter(|pair| is_telling(pair)).count(),
            answers: learned.chunks(world.classes()).map(|scores| best(scores, 0.0)).collect(),
            accuracy: settings.test(scores).map_or(f64::NAN, |tested| tested.accuracy),
        })
    }
}

/// The predictor that the live `learner` fits. Values are probabilities of class 1.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimation {
    /// The images at which values are given.
    pub images: Canvas,
    /// The name of class 1, in a finite world.
    pub label: Option<String>,
    /// The learned scores.
    pub learned: Vec<f64>,
    /// The indirect predictor, η.
    pub exact: Vec<f64>,
    /// The distances of the learned scores from η and from η⋆.
    pub errors: Errors,
    /// The error ‖η − η⋆‖², which remains with unlimited data.
    pub remaining: Estimate,
    /// The mismatch of prompts and captions, χ²(ρ_Z ‖ Q_Z). Unless it is 0, a density estimator does not aim at η.
    pub caption_mismatch: f64,
    /// The distance between tested and pre-training images, ½ ∫ |P_X − Q_X|.
    pub total_variation: f64,
    /// The λ of a kernel estimator's filter.
    pub regularization: Option<f64>,
    /// The sample and the learner's answers, in the scenes.
    pub scenes: Option<SceneLearning>,
}

impl Estimation {
    /// An approximation that is quick enough to follow a drag. It learns from the same pairs and
    /// prompts, but with few centres or steps, and is tested on few images.
    pub fn rough(experiment: &Experiment) -> Result<Self, Problem> {
        Self::new(&experiment.with(["centres=14", "steps=100", "test_images=200"])?)
    }

    /// Learns from the live settings of `experiment`.
    pub fn new(experiment: &Experiment) -> Result<Self, Problem> {
        let sweep = Sweep::new(&experiment.of_live_learner()?)?;
        let settings = &sweep.cells[0].settings;
        let diverged = || Problem::new("This run diverged. Try a smaller learning_rate.");
        let (simulation, population) = (settings.simulation()?, Population::of(settings)?);
        let places = Places::of(&simulation.world, settings.seed, Side::Images);
        let (class, label) = drawn_class(&simulation.world);
        let judge = |scores: Scores| {
            let learned = scores(&places.vectors)?;
            let scenes = SceneLearning::new(settings, &simulation, scores, &learned);
            Some((learned, Errors::of(&simulation, &population, scores), scenes))
        };
        let (judged, regularization) = if let Series::Estimated(estimator, _) = settings.series {
            let fitted = Fitted::new(estimator, &simulation, settings.kernel_options());
            let (predictor, lambda) = fitted.ok_or_else(diverged)?.predictor(&simulation);
            (judge(&|images| Some(predictor.scores(images))), Some(lambda))
        } else {
            let weights = Trainer::new(&Fit::new(settings)).finish();
            let classifier = settings.classifier(&weights).ok_or_else(diverged)?;
            (judge(&|images| classifier.probabilities(images)), None)
        };
        let (learned, errors, scenes) = judged.ok_or_else(diverged)?;
        Ok(Self {
            images: places.canvas,
            label,
            learned: learned.chunks(settings.class_count()).map(|scores| scores[class]).collect(),
            exact: exact_indirect(&simulation.world),
            errors,
            remaining: population.get(Quantity::Mse),
            caption_mismatch: population.get(Quantity::CaptionMismatch).value,
            total_variation: population.get(Quantity::TotalVariation).value,
            regularization,
            scenes,
        })
    }
}
