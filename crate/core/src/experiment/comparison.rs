//! The conclusion of trying each remedy: which changes help or harm, beyond the noise of the seeds.

use serde::Serialize;

use super::Change;
use crate::Problem;
use crate::choice::choice;

/// A change of the error by less than this share is not worth reporting, however certain it is.
const NOTICEABLE: f64 = 0.05;

choice! {
    /// What the seeds show of a change, at 99% confidence.
    Effect {
        /// The change lowers the error, by about 5% or more.
        Helps = "helps",
        /// The change raises the error, by about 5% or more.
        Harms = "harms",
        /// The change moves the error by less than 10% either way.
        Negligible = "negligible",
        /// The seeds disagree too much to tell, or a run diverged.
        Unclear = "unclear",
    }
}

/// A learner's total error after one change.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RemedyResult {
    /// What was changed.
    pub change: Change,
    /// The mean error over the seeds; NaN if a run diverged.
    pub mean: f64,
    /// The standard error of that mean.
    pub standard_error: f64,
    /// The mean error, as a multiple of the mean error with nothing changed.
    pub ratio: f64,
    /// What can be concluded of the change.
    pub effect: Effect,
}

/// Every change, compared seed by seed with changing nothing.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Comparison {
    /// The number of seeds behind each mean.
    pub seeds: usize,
    /// A result for each change that was tried, in the order given.
    pub results: Vec<RemedyResult>,
    /// The change that helps, and beats every other one beyond the noise, if there is one.
    pub best: Option<Change>,
}

impl Comparison {
    /// Compares the errors of each change, which are given seed by seed.
    pub fn new(errors: &[(Change, Vec<f64>)]) -> Result<Self, Problem> {
        let is_paired = |before: &[f64]| {
            before.len() > 5 && errors.iter().all(|(_, after)| after.len() == before.len())
        };
        let unchanged = errors.iter().find(|(change, _)| *change == Change::Nothing);
        let Some((_, before)) = unchanged.filter(|(_, before)| is_paired(before)) else {
            return Err(Problem::new(
                "A comparison needs the errors of \"nothing\" and of each other change, \
                 over the same six seeds or more.",
            ));
        };
        let (baseline, _) = mean_and_error(before);
        let result = |(change, after): &(Change, Vec<f64>)| {
            let (mean, standard_error) = mean_and_error(after);
            let (rise, margin) = rise_and_margin(before, after);
            let effect = if rise.abs() > margin && rise.abs() >= NOTICEABLE * baseline {
                if rise < 0.0 { Effect::Helps } else { Effect::Harms }
            } else if rise.abs() + margin <= 2.0 * NOTICEABLE * baseline {
                Effect::Negligible
            } else {
                Effect::Unclear
            };
            RemedyResult { change: *change, mean, standard_error, ratio: mean / baseline, effect }
        };
        let results: Vec<RemedyResult> = errors.iter().map(result).collect();
        let beats_all = |(change, own): &(Change, Vec<f64>)| {
            errors.iter().filter(|(other, _)| other != change).all(|(_, others)| {
                let (rise, margin) = rise_and_margin(others, own);
                -rise > margin
            })
        };
        let best = (results.iter().zip(errors))
            .find(|(result, own)| result.effect == Effect::Helps && beats_all(own))
            .map(|(result, _)| result.change);
        Ok(Self { seeds: before.len(), results, best })
    }
}

fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, (squares / (count - 1.0) / count).sqrt())
}

/// The mean rise from `before` to `after`, and half the width of its 99% interval by a paired t-test.
fn rise_and_margin(before: &[f64], after: &[f64]) -> (f64, f64) {
    let rises: Vec<f64> = before.iter().zip(after).map(|(before, after)| after - before).collect();
    let (rise, error) = mean_and_error(&rises);
    // This series is within 1% of Student's quantile from 5 degrees of freedom on.
    let freedom = rises.len() as f64 - 1.0;
    (rise, error * (2.576 + 4.9 / freedom + 12.0 / (freedom * freedom)))
}
