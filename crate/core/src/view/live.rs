//! One run, watched while it trains.

use std::cell::OnceCell;

use serde::Serialize;

use super::plane::{Window, drawable, shown_pairs};
use super::{Field, Picture, PromptCurve, SceneAnswers, Trial};
use crate::Problem;
use crate::experiment::{FRAMES, check_fit};
use crate::kernel::Columns;
use crate::predict::{Classifier, Side, Tested, test};
use crate::settings::Settings;
use crate::train::{Readout, Trainer};
use crate::world::{Data, Point, Simulation};

/// A block of test images, and their classes.
type LabelledImages = (Columns, Vec<u8>);

/// The most numbers that are kept of the test images' embeddings.
const MAX_KEPT_NUMBERS: usize = 1_000_000;

/// A run at one step.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Snapshot {
    /// The steps so far.
    pub step: f64,
    /// The steps of the whole run.
    pub steps: f64,
    /// The steps from one frame to the next, when the run is animated.
    pub stride: f64,
    /// Whether the run has taken its last step, or diverged.
    pub done: bool,
    /// The loss on the last batch. It is absent before the first step.
    pub loss: Option<f32>,
    /// A step and its loss, for evenly spaced steps so far.
    pub losses: Vec<(f64, f32)>,
    /// The zero-shot accuracy; NaN once the run has diverged.
    pub accuracy: f64,
    /// The embeddings. They are absent once the run has diverged, and in a finite world.
    pub picture: Option<Picture>,
    /// Class 1's score less the best other, over the images' plane. Only up to 2 dimensions does
    /// the plane hold all that an encoder sees.
    pub margin: Option<Field>,
    /// What the encoders make of the scenes, in that world.
    pub scenes: Option<SceneAnswers>,
}

/// A run that can be drawn after any step. It ends with the same weights as in a sweep.
pub struct Live {
    settings: Settings,
    trainer: Trainer,
    losses: Vec<(f64, f32)>,
    /// Cached, because scoring can be slow and a moving pointer asks for many snapshots of a step.
    accuracy: OnceCell<f64>,
    /// The embeddings and labels of the test images. New prompts leave them as they are.
    tests: OnceCell<Option<Vec<LabelledImages>>>,
}

impl Live {
    /// The run that `settings` describe, before its first step.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        check_fit(settings)?;
        Ok(Self {
            settings: settings.clone(),
            trainer: Trainer::new(&settings.simulation()?.fit(&settings.recipe())),
            losses: Vec::new(),
            accuracy: OnceCell::new(),
            tests: OnceCell::new(),
        })
    }

    /// Changes the prompts or tests without retraining. `settings` must describe the same fit.
    pub fn rescore(&mut self, settings: &Settings) -> Result<(), Problem> {
        if *settings != self.settings {
            check_fit(settings)?;
            let tests = |settings: &Settings| (settings.question, settings.test_images);
            if tests(settings) != tests(&self.settings) {
                self.tests.take();
            }
            (self.settings, self.accuracy) = (settings.clone(), OnceCell::new());
        }
        Ok(())
    }

    fn stride(&self) -> u64 {
        self.trainer.steps().div_ceil(FRAMES)
    }

    /// Takes `count` steps, or as many as are left. Gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        let stride = self.stride();
        for _ in 0..count {
            if self.trainer.is_done() {
                break;
            }
            let is_recorded = self.trainer.steps_taken().is_multiple_of(stride);
            self.trainer.step(1);
            self.accuracy.take();
            self.tests.take();
            let loss = self.trainer.loss().filter(|loss| is_recorded && loss.is_finite());
            self.losses.extend(loss.map(|loss| (self.trainer.steps_taken() as f64, loss)));
        }
        self.trainer.progress()
    }

    /// Tests the current encoders with some prompts. Returns `None` if a score overflows.
    fn test(&self, by: &Classifier) -> Option<Tested> {
        let settings = &self.settings;
        if settings.test_images * settings.embedding_dim > MAX_KEPT_NUMBERS {
            return settings.test(&|images| by.scores(images));
        }
        let embed = |(images, labels)| Some((by.encoders.embed(Side::Images, &images)?, labels));
        let tests =
            self.tests.get_or_init(|| settings.data().ok()?.test_images().map(embed).collect());
        let scores = |embeddings: &Columns| by.rule.scores(embeddings);
        test(tests.as_ref()?.iter().cloned(), settings.class_count(), settings.top_k, &scores)
    }

    /// The run as it stands, with the embedding of the image that is pointed at.
    pub fn snapshot(&self, pointed_at: Point) -> Snapshot {
        let Self { settings, trainer, .. } = self;
        let classifier = settings.classifier(trainer.weights());
        let scenes =
            classifier.as_ref().and_then(|by| SceneAnswers::new(&settings.simulation().ok()?, by));
        let tested = || classifier.as_ref().and_then(|by| self.test(by));
        let accuracy = *self.accuracy.get_or_init(|| tested().map_or(f64::NAN, |t| t.accuracy));
        let drawn = drawable(settings).ok().zip(classifier);
        let drawn = drawn
            .map(|(world, classifier)| (Window::on(&world.evaluation.images), world, classifier));
        let picture = drawn.as_ref().and_then(|(window, world, classifier)| {
            let shown = shown_pairs(&world.evaluation, settings.seed);
            let (prompt_count, encoders) = (shown.labels.len(), &classifier.encoders);
            let written = Simulation { prompt_count, ..settings.simulation().ok()? }.prompts();
            let images = encoders.embed(Side::Images, &shown.images)?;
            let prompts = encoders.embed(Side::Captions, &written.captions)?;
            let probe =
                encoders.embed(Side::Images, &window.space.vectors(&[window.lift(pointed_at)]))?;
            let sets = [&images, &prompts, &classifier.rule.class_vectors, &probe];
            let is_spherical = encoders.loss.readout() == Readout::UnitLength;
            Some(Picture::new(sets, [&shown.labels, &written.labels], is_spherical))
        });
        let margin = drawn.filter(|_| settings.dim <= 2).and_then(|(window, _, classifier)| {
            Some(window.margin(&classifier.scores(&window.node_vectors())?, 1))
        });
        Snapshot {
            step: trainer.steps_taken() as f64,
            steps: trainer.steps() as f64,
            stride: self.stride() as f64,
            done: trainer.is_done(),
            loss: trainer.loss(),
            losses: self.losses.clone(),
            accuracy,
            picture,
            margin,
            scenes,
        }
    }

    /// The current encoders' accuracy against the number of prompts, in the scenes.
    pub fn prompt_curve(&self) -> Result<PromptCurve, Problem> {
        PromptCurve::new(&self.settings, self.trainer.weights())
    }

    /// The current encoders' results with each pooling.
    pub fn trial(&self) -> Trial {
        Trial::new(&self.settings, self.trainer.weights(), &|by| self.test(by))
    }
}
