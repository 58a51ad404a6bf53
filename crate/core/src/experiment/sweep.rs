//! The general sweep: the cells of an experiment, and the tasks that fill them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::notes::why_missing;
use super::{limits, work};
use crate::Problem;
use crate::order::sorted;
use crate::settings::{Experiment, Kind, Series, Setting, Settings, Stage, TABLE};
use crate::train::Fit;

/// A swept setting.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Axis {
    /// The setting's name.
    pub name: String,
    /// The setting's values, as a table prints them.
    pub labels: Vec<String>,
    /// Whether the values are numbers.
    pub numeric: bool,
}

/// What one row of the table is about.
#[derive(Debug, Clone)]
pub struct Cell {
    /// The position along each axis.
    pub at: Vec<usize>,
    /// The cell's settings, with its own series, seed and objective.
    pub settings: Settings,
}

/// The cells that share one costly computation: a world's population values, a fit, or an estimator.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Task {
    /// Equal for tasks that do the same computation, in any sweep.
    pub key: String,
    /// The rows that the task fills.
    pub rows: Vec<usize>,
    /// A key for each row, which is equal for rows with the same value in any sweep.
    pub row_keys: Vec<String>,
    /// Equal for fits that can train side by side. It is absent if the task trains no encoders.
    pub shape: Option<String>,
    /// Whether the task needs only population values and encoders' accuracies.
    pub is_plain: bool,
    /// The task's cost, in units of the paper's whole Figure 2.
    pub work: f64,
}

/// An experiment that is within the limits, laid out for running.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// The swept settings.
    pub axes: Vec<Axis>,
    /// A cell for each row, by series, then by each axis, then by seed.
    pub cells: Vec<Cell>,
    /// Population values first, then fits by seed, so that whole curves appear early.
    pub tasks: Vec<Task>,
}

impl Sweep {
    /// Lays `experiment` out for running, or refuses it.
    pub fn new(experiment: &Experiment) -> Result<Self, Problem> {
        let (sweep, settings) = (Self::plan(experiment)?, experiment.first());
        settings.world.data_set()?.map_or(Ok(()), |data_set| data_set.check(&settings))?;
        Ok(sweep)
    }

    /// Like `new`, for a program that only schedules tasks, and so needs no world's data.
    pub fn plan(experiment: &Experiment) -> Result<Self, Problem> {
        let axes: Vec<Axis> = experiment.swept.iter().map(|&p| axis(experiment, p)).collect();
        let first = experiment.first();
        let series = experiment.series();
        let seeds = |series| match series {
            Series::Exact(_) => first.seed..first.seed + 1,
            _ => first.seed..first.seed + first.seeds,
        };
        let rows_per_point = series.iter().map(|&s| seeds(s).len()).sum::<usize>() as f64;
        let counts = axes.iter().map(|axis| axis.labels.len() as f64);
        limits::check_rows(rows_per_point * counts.product::<f64>())?;
        let points = axes.iter().fold(vec![Vec::new()], |points, axis| {
            let extended =
                |at: Vec<usize>| (0..axis.labels.len()).map(move |i| [&at[..], &[i]].concat());
            points.into_iter().flat_map(extended).collect()
        });

        let mut sweep = Self { axes, cells: Vec::new(), tasks: Vec::new() };
        let mut task_by_key = BTreeMap::new();
        for series in series {
            for at in &points {
                let values = values_at(experiment, at);
                let mut settings = experiment.settings(&values);
                settings.series = series;
                if let Series::Trained(objective, _) = series {
                    settings.objective = objective;
                }
                if why_missing(series, &settings).is_some() {
                    continue;
                }
                limits::check_cell(&settings)?;
                let keys = keys(experiment, &settings, &values);
                for seed in seeds(series) {
                    let settings = Settings { seed, ..settings.clone() };
                    sweep.add(Cell { at: at.clone(), settings }, &keys, &mut task_by_key);
                }
            }
        }
        if sweep.cells.is_empty() {
            return Err(Problem::new(experiment.notes().join("\n")));
        }
        sweep.tasks = sorted(sweep.tasks, |task| {
            let Settings { series, seed, .. } = sweep.cells[task.rows[0]].settings;
            series.measure().map_or(-1.0, |_| seed.into())
        });
        limits::check_work(sweep.work())?;
        Ok(sweep)
    }

    fn add(&mut self, cell: Cell, keys: &[String; 2], task_by_key: &mut BTreeMap<String, usize>) {
        let settings = &cell.settings;
        let [shared, own] = keys;
        let key = settings
            .series
            .measure()
            .map_or_else(|| shared.clone(), |_| format!("{shared} seed {}", settings.seed));
        let shape = matches!(settings.series, Series::Trained(..)).then(|| shape(settings, &key));
        let [shared_work, own_work] = work::cell_work(settings);
        let position = *task_by_key.entry(key.clone()).or_insert_with(|| {
            self.tasks.push(Task {
                key,
                rows: vec![],
                row_keys: vec![],
                shape,
                is_plain: true,
                work: shared_work,
            });
            self.tasks.len() - 1
        });
        let task = &mut self.tasks[position];
        task.rows.push(self.cells.len());
        task.row_keys.push(format!("{} {own}", task.key));
        task.work += own_work;
        task.is_plain &= settings.series.is_plain();
        self.cells.push(cell);
    }

    /// The cost of all its tasks, in units of the paper's whole Figure 2.
    pub fn work(&self) -> f64 {
        self.tasks.iter().map(|task| task.work).sum()
    }

    /// What `task` trains, if anything.
    pub fn fit(&self, task: &Task) -> Option<Fit> {
        task.shape.is_some().then(|| Fit::new(&self.cells[task.rows[0]].settings))
    }
}

fn axis(experiment: &Experiment, position: usize) -> Axis {
    let Setting { name, kind, .. } = TABLE[position];
    let labels = experiment.values[position].list.iter().map(|&value| kind.write(value)).collect();
    Axis { name: name.into(), labels, numeric: !matches!(kind, Kind::Choice(_)) }
}

fn values_at(experiment: &Experiment, at: &[usize]) -> Vec<f64> {
    let mut values = experiment.first_values();
    for (&position, &i) in experiment.swept.iter().zip(at) {
        values[position] = experiment.values[position].list[i];
    }
    values
}

/// Text that is equal for fits that can train side by side.
fn shape(settings: &Settings, key: &str) -> String {
    let (Settings { objective, hidden, embedding_dim, batch, .. }, sizes) =
        (settings, settings.sizes());
    match settings.world.abilities().needs_emoji {
        // The text encoder's width is the vocabulary of the split, which only the data can tell.
        true => key.into(),
        false => {
            let (inputs, pairs, steps) =
                (sizes.inputs, sizes.pairs, settings.recipe().steps(sizes.pairs));
            format!("{objective} {inputs:?} {hidden} {embedding_dim} {batch} {pairs} {steps}")
        }
    }
}

/// The settings that a cell's costly stage reads, and those that only its last stage reads.
fn keys(experiment: &Experiment, settings: &Settings, values: &[f64]) -> [String; 2] {
    let series = settings.series;
    let read_by = |stages: &[Stage]| experiment.read_by(stages, values);
    let own = |measure| {
        format!(
            "{measure} {:?}",
            read_by(&[Stage::Prompts, Stage::Theory, Stage::Score, Stage::Accuracy])
        )
    };
    match series {
        Series::Exact(_) => [
            format!(
                "exact {:?}",
                read_by(&[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy])
            ),
            series.to_string(),
        ],
        Series::Trained(objective, measure) => [
            format!(
                "{objective} {:?}",
                read_by(&[Stage::World, Stage::Fit, objective.configured(settings).0])
            ),
            own(measure),
        ],
        Series::Estimated(estimator, measure) => [
            format!("{estimator} {} {:?}", settings.pairs, read_by(&[Stage::World, Stage::Kernel])),
            own(measure),
        ],
    }
}
