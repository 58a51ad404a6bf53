//! The rows of a sweep, as they fill in.

use serde::Serialize;

use super::{Cell, Series, Sweep, Task};
use crate::theory::Estimate;

/// One finished cell.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Row {
    /// What was computed.
    pub series: Series,
    /// The value of each swept setting.
    pub at: Vec<String>,
    /// The seed; nothing for a population value.
    pub seed: Option<u32>,
    /// The result; NaN for a run that diverged.
    pub value: f64,
    /// The standard error of a Monte Carlo value.
    pub standard_error: Option<f64>,
}

/// A sweep, and the values that it has so far.
#[derive(Debug, Clone)]
pub struct Table {
    sweep: Sweep,
    values: Vec<Option<Estimate>>,
}

impl Table {
    /// An empty table for `sweep`.
    pub fn new(sweep: Sweep) -> Self {
        Self { values: vec![None; sweep.cells.len()], sweep }
    }

    /// Runs all of `sweep` on this thread.
    pub fn run(sweep: &Sweep) -> Self {
        let mut table = Self::new(sweep.clone());
        for task in &sweep.tasks {
            table.fill(task, &sweep.run(task));
        }
        table
    }

    /// The sweep whose rows it holds.
    pub fn sweep(&self) -> &Sweep {
        &self.sweep
    }

    /// Records the values of `task`'s rows.
    pub fn fill(&mut self, task: &Task, values: &[Estimate]) {
        for (&row, &value) in task.rows.iter().zip(values) {
            self.values[row] = Some(value);
        }
    }

    pub(super) fn finished(&self) -> impl Iterator<Item = (&Cell, Estimate)> {
        self.sweep
            .cells
            .iter()
            .zip(&self.values)
            .filter_map(|(cell, value)| Some((cell, (*value)?)))
    }

    /// How many of the finished training runs diverged. One run can fill many rows.
    pub fn diverged_runs(&self) -> usize {
        let is_lost = |&row: &usize| self.values[row].is_some_and(|found| found.value.is_nan());
        let runs = self.sweep.tasks.iter().filter(|task| task.shape.is_some());
        runs.filter(|task| task.rows.iter().any(is_lost)).count()
    }

    /// The finished rows, in the sweep's fixed order.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.finished().map(|(Cell { at, settings }, estimate)| Row {
            series: settings.series,
            at: self.sweep.axes.iter().zip(at).map(|(axis, &i)| axis.labels[i].clone()).collect(),
            seed: settings.series.measure().map(|_| settings.seed),
            value: estimate.value,
            standard_error: estimate.standard_error,
        })
    }

    /// The finished rows under the header `series,<each swept setting>,seed,value`.
    /// No field needs quoting: each is a number, or a word from the settings table.
    pub fn csv(&self) -> String {
        let swept: String = self.sweep.axes.iter().map(|axis| format!("{},", axis.name)).collect();
        let lines = self.rows().map(|Row { series, at, seed, value, .. }| {
            let at: String = at.iter().map(|label| format!("{label},")).collect();
            let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
            let value = if value == f64::INFINITY { "Infinity".into() } else { value.to_string() };
            format!("{series},{at}{seed},{value}\n")
        });
        [format!("series,{swept}seed,value\n")].into_iter().chain(lines).collect()
    }
}
