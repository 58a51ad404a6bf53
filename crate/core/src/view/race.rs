//! The four objectives, trained side by side on the same pairs, weights and batches.

use std::rc::Rc;

use serde::Serialize;

use super::Picture;
use crate::experiment::{FRAMES, check_fit};
use crate::kernel::Columns;
use crate::predict::{Classifier, Pooling, Side};
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::theory::{Decomposition, Estimate, Population, Quantity, ln_information_density};
use crate::train::{Encoder, Fit, Input, Objective, Parts, Readout, Trainer};
use crate::world::{Data, Law, Sample, World};
use crate::{Choice, Problem};

const SHOWN_PAIRS: usize = 120;

/// One objective's run, at one step. A run that has diverged has only its history.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lane {
    /// The objective that the run minimises.
    pub objective: Objective,
    /// A step, and the parts of its loss on one fixed batch, for evenly spaced steps so far.
    pub history: Vec<(f64, Parts)>,
    /// The run's zero-shot accuracy; NaN once it has diverged.
    pub accuracy: f64,
    /// The run's embeddings.
    pub picture: Option<Picture>,
    /// The canonical correlations of the image embedding with the leading singular functions, if
    /// the world has them. In a world of few images, some are 1 for every encoder of this width,
    /// and those are left out.
    pub correlations: Option<Vec<f64>>,
    /// The canonical correlations before the first step.
    pub untrained_correlations: Option<Vec<f64>>,
    /// Whether the finished run is more accurate than the indirect predictor, beyond the noise of
    /// its test images.
    pub beats_indirect: bool,
}

/// CLIP's logits against the truth that they estimate, on true pairs and on mismatched ones.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Logits {
    /// Points of log R against the logit, less its arbitrary constant. Pairs with R = 0 are left out.
    pub points: Vec<(f64, f64)>,
    /// The correlation of log R and the logit. It is absent if either is constant.
    pub correlation: Option<f64>,
}

/// All four runs at one step.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standing {
    /// The steps so far.
    pub step: f64,
    /// The steps of a whole run.
    pub steps: f64,
    /// The steps from one frame to the next, when the runs are animated.
    pub stride: f64,
    /// Whether the last step has been taken.
    pub done: bool,
    /// The run of each objective.
    pub lanes: Vec<Lane>,
    /// CLIP's logits.
    pub logits: Logits,
    /// The indirect predictor's accuracy, once the runs have finished.
    pub indirect_accuracy: Option<f64>,
}

struct Run {
    settings: Settings,
    trainer: Trainer,
    history: Vec<(f64, Parts)>,
    untrained_correlations: Option<Vec<f64>>,
}

/// Four runs that can be drawn after any step. Each ends with the same weights as in a sweep.
pub struct Race {
    runs: Vec<Run>,
    step: u64,
    steps: u64,
    world: World,
    encoders: [Encoder; 2],
    /// The images and captions of the first batch.
    batch: [Columns; 2],
    shown: Sample,
    decomposition: Option<Rc<Decomposition>>,
}

impl Race {
    /// The runs that `settings` describe, before their first step.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        Self::settings_of(settings.objective, settings)?;
        let simulation = settings.simulation()?;
        let (fit, world) = (simulation.fit(&settings.recipe()), simulation.world);
        let decomposition = Decomposition::shared(&world);
        let run = |objective: Objective| {
            let settings = Self::settings_of(objective, settings)?;
            let trainer = Trainer::new(&Fit { loss: settings.recipe().loss, ..fit.clone() });
            let untrained = settings.classifier(trainer.weights());
            let untrained_correlations =
                untrained.and_then(|by| correlations(&by, decomposition.as_ref()?));
            Ok(Run { trainer, settings, history: Vec::new(), untrained_correlations })
        };
        let runs = Objective::all().into_iter().map(run).collect::<Result<_, Problem>>()?;
        let labels = world.labels(Law::Pretraining, SHOWN_PAIRS);
        let mut batches = fit.source.batches(&fit.shape);
        let first = batches.draw();
        let mut race = Self {
            runs,
            step: 0,
            steps: fit.shape.steps,
            batch: [0, 1].map(|side| first[side].to_dense(world.widths()[side])),
            shown: world.sample(
                Law::Pretraining,
                labels,
                &mut Normals::new(settings.seed, Purpose::Display),
            ),
            decomposition,
            world,
            encoders: fit.shape.encoders,
        };
        race.record();
        Ok(race)
    }

    /// An objective that cannot pool by density pools by the mean.
    fn settings_of(objective: Objective, settings: &Settings) -> Result<Settings, Problem> {
        let pooling =
            if settings.pooling.suits(objective) { settings.pooling } else { Pooling::Mean };
        let settings = Settings { objective, pooling, ..settings.clone() };
        check_fit(&settings).map(|()| settings)
    }

    /// Changes the prompts or tests without retraining. `settings` must describe the same fits.
    pub fn rescore(&mut self, settings: &Settings) -> Result<(), Problem> {
        self.runs.iter_mut().try_for_each(|run| {
            Self::settings_of(run.settings.objective, settings).map(|new| run.settings = new)
        })
    }

    fn stride(&self) -> u64 {
        self.steps.div_ceil(FRAMES)
    }

    /// Takes `count` steps of each run, or as many as are left. Gives the share that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        for _ in 0..(count as u64).min(self.steps - self.step) {
            self.runs.iter_mut().for_each(|run| run.trainer.step(1));
            self.step += 1;
            if self.step.is_multiple_of(self.stride()) || self.step == self.steps {
                self.record();
            }
        }
        self.step as f64 / self.steps as f64
    }

    fn record(&mut self) {
        for Run { settings, trainer, history, .. } in &mut self.runs {
            let weights: [_; 2] =
                trainer.weights().split_at(self.encoders[0].weight_count()).into();
            let embeddings = [0, 1].map(|side| {
                self.encoders[side].encode(weights[side], Input::Dense(&self.batch[side]))
            });
            let parts = embeddings
                .iter()
                .all(Columns::is_finite)
                .then(|| Parts::of(settings.recipe().loss, embeddings));
            history.extend(
                parts
                    .filter(|parts| parts.penalty.is_finite())
                    .map(|parts| (self.step as f64, parts)),
            );
        }
    }

    /// The runs as they stand.
    pub fn standing(&self) -> Standing {
        let mut logits = Logits::default();
        let done = self.step == self.steps;
        let population = done.then(|| Population::of(&self.runs[0].settings).ok()).flatten();
        let indirect = population.map(|values| values.get(Quantity::IndirectAccuracy));
        let lane = |Run { settings, trainer, history, untrained_correlations }: &Run| {
            let classifier = settings.classifier(trainer.weights());
            let classifier = classifier.as_ref();
            let embedded = classifier.and_then(|by| {
                Some([
                    by.encoders.embed(Side::Images, &self.shown.images)?,
                    by.encoders.embed(Side::Captions, &self.shown.captions)?,
                ])
            });
            if let (Objective::Clip, Some(embedded)) = (settings.objective, &embedded) {
                logits = self.logits(settings, embedded);
            }
            let picture = classifier.zip(embedded).map(|(by, [images, captions])| {
                let sets = [&images, &captions, &by.rule.class_vectors, &images.slice(0..1)];
                Picture::new(
                    sets,
                    [&self.shown.labels; 2],
                    by.encoders.loss.readout() == Readout::UnitLength,
                )
            });
            let accuracy = classifier
                .and_then(|by| settings.test(&|images| by.scores(images)))
                .map_or(f64::NAN, |tested| tested.accuracy);
            // An accuracy's standard error is at most 1 / 2√n.
            let noise = 0.5 / (settings.test_images as f64).sqrt();
            Lane {
                objective: settings.objective,
                history: history.clone(),
                accuracy,
                picture,
                correlations: classifier
                    .and_then(|by| correlations(by, self.decomposition.as_ref()?)),
                untrained_correlations: untrained_correlations.clone(),
                beats_indirect: indirect.is_some_and(
                    |Estimate { value, standard_error, .. }| {
                        accuracy - value > 3.0 * (noise + standard_error.unwrap_or(0.0))
                    },
                ),
            }
        };
        let lanes = self.runs.iter().map(lane).collect();
        let [step, steps, stride] =
            [self.step, self.steps, self.stride()].map(|count| count as f64);
        Standing {
            step,
            steps,
            stride,
            done,
            lanes,
            logits,
            indirect_accuracy: indirect.map(|accuracy| accuracy.value),
        }
    }

    fn logits(&self, settings: &Settings, [images, captions]: &[Columns; 2]) -> Logits {
        // Each shown image is paired with its own caption, and then with another.
        let rows: Vec<[usize; 2]> = (0..SHOWN_PAIRS)
            .flat_map(|row| [[row, row], [row, (37 * row + 11) % SHOWN_PAIRS]])
            .collect();
        let truths = ln_information_density(&self.world, &self.shown, &rows);
        let logit = |&[x, z]: &[usize; 2]| {
            let products =
                images.row(x).zip(captions.row(z)).map(|(a, b)| f64::from(a) * f64::from(b));
            settings.clip_scale * products.sum::<f64>()
        };
        let pairs = truths.into_iter().zip(rows.iter().map(logit));
        let points: Vec<(f64, f64)> = pairs.filter(|(truth, _)| truth.is_finite()).collect();
        let mean = |f: &dyn Fn(f64, f64) -> f64| {
            points.iter().map(|&(x, y)| f(x, y)).sum::<f64>() / points.len() as f64
        };
        let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
        let spreads = mean(&|x, _| (x - x0) * (x - x0)) * mean(&|_, y| (y - y0) * (y - y0));
        Logits {
            correlation: (spreads > 1e-18)
                .then(|| mean(&|x, y| (x - x0) * (y - y0)) / spreads.sqrt()),
            points: points.iter().map(|&(x, y)| (x, y - y0 + x0)).collect(),
        }
    }
}

/// The canonical correlations of the image embedding with the leading singular functions, less those
/// that must be 1: centred functions of n images span n − 1 dimensions, where large subspaces meet.
fn correlations(classifier: &Classifier, exact: &Decomposition) -> Option<Vec<f64>> {
    let embeddings = classifier.encoders.embed(Side::Images, &exact.images)?;
    let all = exact.correlations(&embeddings);
    let images = exact.masses.iter().filter(|&&mass| mass > 0.0).count();
    let forced = (embeddings.width() + all.len() + 1).saturating_sub(images);
    Some(all.into_iter().skip(forced).collect())
}
