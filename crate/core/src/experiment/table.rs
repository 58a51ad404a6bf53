//! The rows of a sweep, as they fill in.

use serde::Serialize;

use super::{Cell, Sweep, Task};
use crate::settings::Series;
use crate::theory::{Estimate, Withheld};

/// One finished cell.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Row {
    /// What was computed.
    pub series: Series,
    /// The value of each swept setting.
    pub at: Vec<String>,
    /// The seed, which a population value does not have.
    pub seed: Option<u32>,
    /// The result; NaN for a run that diverged, and for a value that is withheld.
    pub value: f64,
    /// The standard error of a Monte Carlo value.
    pub standard_error: Option<f64>,
    /// Why the value could not be given, if it is withheld.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<String>"))]
    pub withheld: Option<Withheld>,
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

    /// The sweep whose rows the table holds.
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
        let is_lost = |&row: &usize| self.values[row].is_some_and(|found| found.has_diverged());
        let runs = self.sweep.tasks.iter().filter(|task| task.shape.is_some());
        runs.filter(|task| task.rows.iter().any(is_lost)).count()
    }

    /// The row at a position in the sweep's fixed order, once it is finished.
    pub fn row(&self, position: usize) -> Option<Row> {
        let Estimate { value, standard_error, withheld } = (*self.values.get(position)?)?;
        let Cell { at, settings } = &self.sweep.cells[position];
        Some(Row {
            series: settings.series,
            at: self.sweep.axes.iter().zip(at).map(|(axis, &i)| axis.labels[i].clone()).collect(),
            seed: settings.series.measure().map(|_| settings.seed),
            value,
            standard_error,
            withheld,
        })
    }

    /// The finished rows, in the sweep's fixed order.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.values.len()).filter_map(|position| self.row(position))
    }

    /// The first line of the CSV: `series,<each swept setting>,seed,value`.
    pub fn csv_header(&self) -> String {
        let swept: String = self.sweep.axes.iter().map(|axis| format!("{},", axis.name)).collect();
        format!("series,{swept}seed,value\n")
    }

    /// The header and the finished rows.
    pub fn csv(&self) -> String {
        [self.csv_header()].into_iter().chain(self.rows().map(|row| row.csv_line())).collect()
    }
}

impl Row {
    /// The row as CSV. No field needs quoting: each is a number, or a word from the settings table.
    pub fn csv_line(&self) -> String {
        let Self { series, at, seed, value, .. } = self;
        let label = |label: &String| label.parse().map_or_else(|_| label.clone(), csv_number) + ",";
        let at: String = at.iter().map(label).collect();
        let seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
        format!("{series},{at}{seed},{}\n", csv_number(*value))
    }
}

/// pandas reads a long integer as text, and a number with many leading zeros as 0. So huge and tiny
/// numbers get an exponent.
fn csv_number(number: f64) -> String {
    if number == f64::INFINITY {
        "Infinity".into()
    } else if number == 0.0 || (1e-6..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}
