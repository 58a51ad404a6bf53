//! One run, watched while it trains.

use std::cell::OnceCell;

use serde::Serialize;

use super::scene::shown_pairs;
use super::{Field, Picture};
use crate::Problem;
use crate::experiment::check_fit;
use crate::kernel::Columns;
use crate::predict::{Classifier, accuracy};
use crate::settings::Settings;
use crate::train::{Fit, Shape, Trainer};
use crate::world::{GaussianWorld, Point, Sample};

/// About how many of a run's steps are looked at.
pub(crate) const FRAMES: u64 = 150;

/// A run at one step.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Snapshot {
    /// The steps so far.
    pub step: f64,
    /// The steps of the whole run.
    pub steps: f64,
    /// Whether it has taken its last step, or diverged.
    pub done: bool,
    /// The loss on the last batch; nothing before the first step.
    pub loss: Option<f32>,
    /// A step and its loss, for evenly spaced steps so far.
    pub losses: Vec<(f64, f32)>,
    /// The zero-shot accuracy; NaN once it has diverged.
    pub accuracy: f64,
    /// The embeddings; nothing once it has diverged.
    pub picture: Option<Picture>,
    /// Class 1's score less class 0's, over the images' plane. Only up to 2 dimensions does the
    /// plane hold all that an encoder sees.
    pub margin: Option<Field>,
}

/// A run that can be drawn after any step. It ends with the same weights as in a sweep.
pub struct Live {
    settings: Settings,
    shown: Sample,
    trainer: Trainer,
    losses: Vec<(f64, f32)>,
    /// Scoring can be dear, and a pointer asks for many snapshots of one step.
    accuracy: OnceCell<f64>,
}

impl Live {
    /// The run that `settings` describe, before its first step.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        check_fit(settings)?;
        Ok(Self {
            settings: *settings,
            shown: shown_pairs(settings),
            trainer: Trainer::new(&Fit::new(settings)),
            losses: Vec::new(),
            accuracy: OnceCell::new(),
        })
    }

    /// Takes `count` steps, or as many as are left. Gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        let spacing = Shape::of(&self.settings).steps().div_ceil(FRAMES);
        for _ in 0..count {
            if self.trainer.is_done() {
                break;
            }
            let is_recorded = self.trainer.steps_taken().is_multiple_of(spacing);
            self.trainer.step(1);
            self.accuracy.take();
            let loss = self.trainer.loss().filter(|loss| is_recorded && loss.is_finite());
            self.losses.extend(loss.map(|loss| (self.trainer.steps_taken() as f64, loss)));
        }
        self.trainer.progress()
    }

    /// The run as it stands, with the embedding of the image that is pointed at.
    pub fn snapshot(&self, pointed_at: Point) -> Snapshot {
        let Self { settings, shown, trainer, .. } = self;
        let classifier = Classifier::new(settings, trainer.weights());
        let picture = classifier.as_ref().and_then(|classifier| {
            let images = classifier.embed_images(&shown.images)?;
            let prompts = classifier.embed_captions(&shown.captions)?;
            let probe = classifier.embed_images(&self.vectors(&[pointed_at]))?;
            let sets = [&images, &prompts, &classifier.class_vectors, &probe];
            Some(Picture::new(sets, &shown.labels, settings.objective.is_spherical()))
        });
        let margin = classifier.filter(|_| settings.dim <= 2).and_then(|classifier| {
            let nodes = Field::nodes(&GaussianWorld::new(settings).images);
            let scores = classifier.scores(&self.vectors(&nodes))?;
            Some(Field::new(
                (0..nodes.len())
                    .map(|row| f64::from(scores[(row, 1)] - scores[(row, 0)]))
                    .collect(),
            ))
        });
        Snapshot {
            step: trainer.steps_taken() as f64,
            steps: Shape::of(settings).steps() as f64,
            done: trainer.is_done(),
            loss: trainer.loss(),
            losses: self.losses.clone(),
            accuracy: *self.accuracy.get_or_init(|| accuracy(settings, trainer.weights())),
            picture,
            margin,
        }
    }

    fn vectors(&self, points: &[Point]) -> Columns {
        let vectors: Vec<Vec<f64>> =
            points.iter().map(|point| point.vector(self.settings.dim)).collect();
        Columns::from_fn(points.len(), self.settings.dim, |row, column| vectors[row][column] as f32)
    }
}
