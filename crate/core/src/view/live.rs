//! One run, watched while it trains.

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
    /// The run.
    pub trainer: Trainer,
}

impl Live {
    /// The run that `settings` describe, before its first step.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        check_fit(settings)?;
        Ok(Self {
            settings: *settings,
            shown: shown_pairs(settings),
            trainer: Trainer::new(&Fit::new(settings)),
        })
    }

    /// The run as it stands, with the embedding of the image that is pointed at.
    pub fn snapshot(&self, pointed_at: Point) -> Snapshot {
        let Self { settings, shown, trainer } = self;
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
            accuracy: accuracy(settings, trainer.weights()),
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
