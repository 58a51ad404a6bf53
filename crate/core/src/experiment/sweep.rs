//! The general sweep: the cells of an experiment, and the tasks that fill them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Experiment, Measure, Series, limits};
use crate::Problem;
use crate::order::sorted;
use crate::predict::accuracy;
use crate::settings::{Kind, Setting, Settings, Stage, TABLE};
use crate::theory::{Estimate, Population};
use crate::train::{Fit, Shape, Trainer};

/// A swept setting.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Axis {
    /// The setting's name.
    pub name: String,
    /// Its values, as a table prints them.
    pub labels: Vec<String>,
    /// Whether they are numbers.
    pub numeric: bool,
}

/// What one row of the table is about.
#[derive(Debug, Clone)]
pub struct Cell {
    /// The position along each axis.
    pub at: Vec<usize>,
    /// Its settings, with its own series, seed and objective.
    pub settings: Settings,
}

/// The cells that share one costly computation: a world's population values, or a fit.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Task {
    /// Equal for tasks that do the same computation, in any sweep.
    pub key: String,
    /// The rows that it fills.
    pub rows: Vec<usize>,
    /// For each of them, text that is equal for rows with the same value, in any sweep.
    pub row_keys: Vec<String>,
    /// Equal for fits that can train side by side; nothing for population values.
    pub shape: Option<String>,
    /// Its cost, in units of the paper's whole Figure 2.
    pub work: f64,
}

/// An experiment that is within the limits, laid out for running.
#[derive(Debug, Clone)]
pub struct Sweep {
    /// The swept settings: none, one or two.
    pub axes: Vec<Axis>,
    /// A cell for each row, by series, then by each axis, then by seed.
    pub cells: Vec<Cell>,
    /// Population values first, then fits by seed, so that whole curves appear early.
    pub tasks: Vec<Task>,
}

impl Sweep {
    /// Lays `experiment` out, or refuses it.
    pub fn new(experiment: &Experiment) -> Result<Self, Problem> {
        let axes: Vec<Axis> = experiment.swept.iter().map(|&p| axis(experiment, p)).collect();
        let points = axes.iter().fold(vec![Vec::new()], |points, axis| {
            let extended =
                |at: Vec<usize>| (0..axis.labels.len()).map(move |i| [&at[..], &[i]].concat());
            points.into_iter().flat_map(extended).collect()
        });
        let first = experiment.first();
        let series = experiment.series();
        let seeds = |series| match series {
            Series::Exact(_) => first.seed..first.seed + 1,
            Series::Trained(..) => first.seed..first.seed + first.seeds,
        };
        limits::check_rows(points.len() * series.iter().map(|&s| seeds(s).len()).sum::<usize>())?;

        let mut sweep = Self { axes, cells: Vec::new(), tasks: Vec::new() };
        let mut task_by_key = BTreeMap::new();
        for series in series {
            for at in &points {
                let values = values_at(experiment, at);
                let mut settings = experiment.settings(&values);
                settings.series = series;
                match series {
                    Series::Exact(quantity) if !quantity.exists(&settings) => continue,
                    Series::Exact(_) => limits::check_world(&settings)?,
                    Series::Trained(objective, _) => {
                        settings.objective = objective;
                        limits::check_fit(&settings)?;
                    }
                }
                let keys = keys(series, &values);
                for seed in seeds(series) {
                    let settings = Settings { seed, ..settings.clone() };
                    sweep.add(Cell { at: at.clone(), settings }, &keys, &mut task_by_key);
                }
            }
        }
        if sweep.cells.is_empty() {
            return Err(Problem::new(experiment.notes().join("\n")));
        }
        let seed = |task: &Task| sweep.cells[task.rows[0]].settings.seed.into();
        sweep.tasks =
            sorted(sweep.tasks, |task| if task.shape.is_some() { seed(task) } else { -1.0 });
        limits::check_work(sweep.work())?;
        Ok(sweep)
    }

    fn add(&mut self, cell: Cell, keys: &[String; 2], task_by_key: &mut BTreeMap<String, usize>) {
        let settings = &cell.settings;
        let [shared, own] = keys;
        let (key, shape, shared_work, own_work) = match settings.series {
            Series::Exact(_) => (shared.clone(), None, limits::exact_work(settings), 0.0),
            Series::Trained(..) => (
                format!("{shared} seed {}", settings.seed),
                Some(format!("{:?}", Shape::of(settings))),
                limits::fit_work(settings),
                limits::score_work(settings),
            ),
        };
        let position = *task_by_key.entry(key.clone()).or_insert_with(|| {
            self.tasks.push(Task { key, rows: vec![], row_keys: vec![], shape, work: shared_work });
            self.tasks.len() - 1
        });
        let task = &mut self.tasks[position];
        task.rows.push(self.cells.len());
        task.row_keys.push(format!("{} {own}", task.key));
        task.work += own_work;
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

    /// The values of `task`'s rows, given the weights that its fit ended with on any engine.
    pub fn score(&self, task: &Task, weights: &[f32]) -> Vec<Estimate> {
        let mut population = None;
        let value = |&row: &usize| {
            let settings = &self.cells[row].settings;
            match settings.series {
                Series::Exact(quantity) => {
                    let solve = || Population::of(settings).expect("its world was checked");
                    population.get_or_insert_with(solve).get(quantity)
                }
                Series::Trained(_, Measure::Accuracy) => {
                    Estimate::exact(accuracy(settings, weights))
                }
            }
        };
        task.rows.iter().map(value).collect()
    }

    /// Does all of `task` on the CPU engine, and gives the values of its rows.
    pub fn run(&self, task: &Task) -> Vec<Estimate> {
        let Some(fit) = self.fit(task) else { return self.score(task, &[]) };
        let mut trainer = Trainer::new(&fit);
        trainer.step(usize::MAX);
        self.score(task, trainer.weights())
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

/// The settings that a cell's costly stage reads, and those that only its last stage reads.
fn keys(series: Series, values: &[f64]) -> [String; 2] {
    let read_by = |stages: &[Stage]| super::read_by(stages, values);
    match series {
        Series::Exact(_) => [
            format!(
                "exact {:?}",
                read_by(&[Stage::World, Stage::Prompts, Stage::Theory, Stage::Accuracy])
            ),
            series.to_string(),
        ],
        Series::Trained(objective, measure) => [
            format!("{objective} {:?}", read_by(&[Stage::World, Stage::Fit, objective.stage()])),
            format!("{measure} {:?}", read_by(&[Stage::Prompts, Stage::Score, Stage::Accuracy])),
        ],
    }
}
