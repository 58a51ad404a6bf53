//! The values of a task's rows.

use std::cell::OnceCell;

use super::work::cell_work;
use super::{Sweep, Task};
use crate::estimate::{Estimator, Fitted, canonical_values};
use crate::predict::Side;
use crate::settings::{Measure, Series, Settings};
use crate::theory::circle::{operator_error, vote_errors};
use crate::theory::{Decomposition, Errors, Estimate, Population};
use crate::train::{Fit, Trainer};
use crate::world::{Scores, Simulation, World};

impl Sweep {
    /// Does all of `task` on the CPU engine, and gives the values of its rows.
    pub fn run(&self, task: &Task) -> Vec<Estimate> {
        self.run_reporting(task, &|_| {})
    }

    /// Like `run`, but calls `report` with the share of the work that is done while encoders train.
    pub fn run_reporting(&self, task: &Task, report: &dyn Fn(f64)) -> Vec<Estimate> {
        let Some(fit) = self.fit(task) else { return self.score(task, &[]) };
        let [fit_work, _] = cell_work(&self.cells[task.rows[0]].settings);
        let mut trainer = Trainer::new(&fit);
        while !trainer.is_done() {
            trainer.step(8);
            report(trainer.progress() * fit_work / task.work);
        }
        self.score(task, trainer.weights())
    }

    /// The values of `task`'s rows, given the weights that its fit ended with on any engine.
    pub fn score(&self, task: &Task, weights: &[f32]) -> Vec<Estimate> {
        let mut scorer = Scorer { weights, fitted: OnceCell::new(), errors: Vec::new() };
        self.score_with(task, weights, &mut |settings| scorer.value(settings))
    }

    /// Like `score`, for a task that [`Task::is_plain`]. A program that calls only this links
    /// neither the estimators nor the spectrum, which keeps the page's first download small.
    pub fn score_plain(&self, task: &Task, weights: &[f32]) -> Option<Vec<Estimate>> {
        task.is_plain.then(|| self.score_with(task, weights, &mut |_| Estimate::exact(f64::NAN)))
    }

    /// Like `score`, for a task whose rows are all accuracies or losses of encoders, as the emoji's are.
    pub fn score_encoders(&self, task: &Task, weights: &[f32]) -> Vec<Estimate> {
        task.rows.iter().map(|&row| accuracy_or_loss(&self.cells[row].settings, weights)).collect()
    }

    fn score_with(
        &self,
        task: &Task,
        weights: &[f32],
        others: &mut dyn FnMut(&Settings) -> Estimate,
    ) -> Vec<Estimate> {
        let mut solved = None;
        let value = |&row: &usize| {
            let settings = &self.cells[row].settings;
            match settings.series {
                Series::Exact(quantity) => {
                    solved.get_or_insert_with(|| population(settings)).get(quantity)
                }
                series if series.is_plain() => accuracy_or_loss(settings, weights),
                _ => others(settings),
            }
        };
        task.rows.iter().map(value).collect()
    }
}

fn accuracy_or_loss(settings: &Settings, weights: &[f32]) -> Estimate {
    Estimate::exact(match settings.series.measure() {
        Some(Measure::Loss) => Fit::new(settings).mean_loss(weights),
        _ => settings.accuracy(weights),
    })
}

/// Scores one task's encoders or estimator, and caches intermediate results.
struct Scorer<'a> {
    weights: &'a [f32],
    fitted: OnceCell<Option<Fitted>>,
    /// The errors found so far. Cells that differ only in their series share them.
    errors: Vec<(Settings, Errors)>,
}

impl Scorer<'_> {
    /// The value of a cell, which is NaN if the learner has diverged.
    fn value(&mut self, settings: &Settings) -> Estimate {
        let measure = settings.series.measure();
        let of_errors: fn(Errors) -> f64 = match measure {
            Some(Measure::Mse) => |errors| errors.mse,
            Some(Measure::EstimationError) => |errors| errors.estimation_error,
            Some(Measure::PretrainingError) => |errors| errors.pretraining_error,
            Some(Measure::ShiftBound) => |errors| errors.shift_bound,
            Some(Measure::RatioBound) => |errors| errors.ratio_bound,
            Some(Measure::Alignment) => {
                return Estimate::exact(alignment(settings, self.weights).unwrap_or(f64::NAN));
            }
            Some(Measure::Dependence) => {
                let squares = canonical_values(&simulation(settings), settings.kernel_options())
                    .into_iter()
                    .map(|value| value * value);
                return Estimate::exact(squares.sum::<f64>() + 0.0);
            }
            Some(Measure::OperatorError | Measure::PromptError)
            | Some(Measure::PairTerm | Measure::PromptTerm) => {
                return Estimate::exact(self.on_circle(settings).unwrap_or(f64::NAN));
            }
            Some(Measure::Loss) => return accuracy_or_loss(settings, self.weights),
            Some(Measure::Accuracy) | None => {
                let tested = self.judge(settings, |scores| settings.test(scores)).flatten();
                return Estimate::exact(tested.map_or(f64::NAN, |tested| tested.accuracy));
            }
        };
        let is_same = |(other, _): &&(Settings, Errors)| {
            Settings { series: settings.series, ..other.clone() } == *settings
        };
        let known = self.errors.iter().find(is_same).map(|&(_, errors)| errors);
        let errors = known.or_else(|| {
            self.judge(settings, |scores| {
                Errors::of(&simulation(settings), &population(settings), scores)
            })
        });
        self.errors
            .extend(errors.filter(|_| known.is_none()).map(|errors| (settings.clone(), errors)));
        match errors.and_then(|errors| errors.ratio_withheld) {
            Some(reason) if measure == Some(Measure::RatioBound) => Estimate::withheld(reason),
            _ => Estimate::exact(errors.map_or(f64::NAN, of_errors)),
        }
    }

    /// The exact error of one stage of a kernel estimator.
    fn on_circle(&self, settings: &Settings) -> Option<f64> {
        let (Series::Estimated(estimator, measure), simulation) =
            (settings.series, simulation(settings))
        else {
            return None;
        };
        let World::Circle(world) = &simulation.world else { return None };
        let fitted = self.fitted(estimator, &simulation, settings)?;
        Some(match measure {
            Measure::OperatorError => {
                let has_features = estimator == Estimator::ConditionalMean;
                let decay = if has_features { settings.caption_decay } else { 0.0 };
                operator_error(world, &fitted.operator()?, decay)
            }
            Measure::PairTerm => {
                let predictor = fitted.predictor_from_unlimited_prompts(world);
                let scores = |images: &_| Some(predictor.scores(images));
                Errors::of(&simulation, &population(settings), &scores).estimation_error
            }
            Measure::PromptError => vote_errors(world, &fitted.votes(&simulation))[0],
            _ => vote_errors(world, &fitted.votes(&simulation))[1],
        })
    }

    fn fitted(
        &self,
        estimator: Estimator,
        simulation: &Simulation,
        settings: &Settings,
    ) -> Option<&Fitted> {
        let fit = || Fitted::new(estimator, simulation, settings.kernel_options());
        self.fitted.get_or_init(fit).as_ref()
    }

    /// Calls `judge` with the learner's probabilities.
    fn judge<T>(&self, settings: &Settings, judge: impl FnOnce(Scores) -> T) -> Option<T> {
        if let Series::Estimated(estimator, _) = settings.series {
            let simulation = simulation(settings);
            let fitted = self.fitted(estimator, &simulation, settings)?;
            let (predictor, _) = fitted.predictor(&simulation);
            return Some(judge(&|images| Some(predictor.scores(images))));
        }
        let classifier = settings.classifier(self.weights)?;
        Some(judge(&|images| classifier.probabilities(images)))
    }
}

fn simulation(settings: &Settings) -> Simulation {
    settings.simulation().expect("a cell's world was checked")
}

fn population(settings: &Settings) -> Population {
    Population::of(settings).expect("a cell's world was checked")
}

fn alignment(settings: &Settings, weights: &[f32]) -> Option<f64> {
    let decomposition = Decomposition::shared(&simulation(settings).world)?;
    let embeddings =
        settings.classifier(weights)?.encoders.embed(Side::Images, &decomposition.images)?;
    Some(decomposition.alignment(&embeddings))
}
