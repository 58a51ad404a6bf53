//! The values of a task's rows.

use std::cell::OnceCell;

use super::work::cell_work;
use super::{Sweep, Task};
use crate::estimate::{Fitted, canonical_values};
use crate::predict::Side;
use crate::settings::{Measure, Series, Settings};
use crate::theory::{Decomposition, Errors, Estimate, Population};
use crate::train::Trainer;
use crate::world::{Scores, Simulation};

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

    /// Like `score`, for a task whose rows are all accuracies of encoders, as the emoji's are.
    pub fn accuracies(&self, task: &Task, weights: &[f32]) -> Vec<Estimate> {
        let accuracy = |&row: &usize| self.cells[row].settings.accuracy(weights);
        task.rows.iter().map(accuracy).map(Estimate::exact).collect()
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
                Series::Trained(_, Measure::Accuracy) => {
                    Estimate::exact(settings.accuracy(weights))
                }
                _ => others(settings),
            }
        };
        task.rows.iter().map(value).collect()
    }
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

    /// Calls `judge` with the learner's probabilities.
    fn judge<T>(&self, settings: &Settings, judge: impl FnOnce(Scores) -> T) -> Option<T> {
        if let Series::Estimated(estimator, _) = settings.series {
            let simulation = simulation(settings);
            let fit = || Fitted::new(estimator, &simulation, settings.kernel_options());
            let (predictor, _) = self.fitted.get_or_init(fit).as_ref()?.predictor(&simulation);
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
    let correlations = decomposition.correlations(&embeddings);
    Some(correlations.iter().sum::<f64>() / correlations.len().max(1) as f64)
}
