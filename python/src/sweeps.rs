//! Experiments, their exact values and their rows.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::{self, Engine, Link, PUBLIC_ADDRESS, Settings};
use zeroshot_embed::{Host, Runner};
use zeroshot_jobs::{built_in_worlds, load_world, remarks, slopes};

use crate::job::{Job, locked, refused};

/// Checked settings.
#[pyclass(frozen)]
pub struct Experiment(Link);

#[pymethods]
impl Experiment {
    /// Applies `name=value` assignments to a link or to the defaults. A finite world may come as
    /// JSON or as a file.
    #[new]
    fn new(
        link: Option<&str>,
        mut assignments: Vec<String>,
        world_json: Option<&str>,
        world_file: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut worlds = built_in_worlds();
        let world = match (world_json, world_file) {
            (Some(json), _) => Some(worlds.load(json.as_bytes())),
            (None, file) => file.map(|path| load_world(&path, &mut worlds)),
        };
        assignments.extend(world.transpose().map_err(refused)?.map(|own| format!("world={own}")));
        let start = match link {
            Some(link) => Link::parse_in(link, &worlds).map_err(refused)?,
            None => settings::Experiment::default().in_worlds(&worlds).into(),
        };
        start.with(assignments.iter().map(String::as_str)).map(Self).map_err(refused)
    }

    /// A sentence for each setting that has no effect.
    fn notes(&self) -> Vec<String> {
        self.0.experiment.notes()
    }

    /// The names of the classes, if the world has any. It refuses settings that make no one world.
    fn class_names(&self) -> PyResult<Vec<String>> {
        let world = zeroshot_core::world::World::try_from(&self.single()?).map_err(refused)?;
        let numbers = || (0..world.classes()).map(|class| class.to_string()).collect();
        Ok(world.table().map_or_else(numbers, |table| table.names()[1].to_vec()))
    }
}

impl Experiment {
    pub fn single(&self) -> PyResult<Settings> {
        self.0.experiment.single().map_err(refused)
    }
}

/// The JSON of `zslab exact`.
#[pyfunction]
pub fn exact(experiment: &Experiment, monitor: &Bound<PyAny>) -> PyResult<String> {
    let settings = experiment.single()?;
    Job::run(monitor, move |job| {
        let values = zeroshot_jobs::exact(&settings, &|label| job.start(label));
        Ok(values.map_err(refused)?.to_string())
    })
}

/// The CSV of `zslab run`, the run's link, and the lines that the command prints about the rows.
#[pyfunction]
pub fn run(
    experiment: &Experiment,
    monitor: &Bound<PyAny>,
) -> PyResult<(String, String, Vec<String>)> {
    let link = experiment.0.clone();
    Job::run(monitor, move |job| {
        let table = run_all(Sweep::new(&link.experiment).map_err(refused)?, job);
        let (csv, remarks) = (table.csv(), remarks(&table));
        let stamped = link.after_run(&csv, Engine::Cpu);
        let verdict = link.verdict(&stamped);
        verdict.iter().filter(|own| own.same != Some(true)).for_each(|own| job.warn(&own.message));
        if table.diverged_runs() > 0 {
            job.warn(&remarks[0]);
        }
        let notes = [remarks, slopes(&table), verdict.into_iter().map(|own| own.message).collect()];
        Ok((csv, format!("{}{stamped}", PUBLIC_ADDRESS.unwrap_or_default()), notes.concat()))
    })
}

fn run_all(sweep: Sweep, job: &Job) -> Table {
    job.start("Running".into());
    let (total, done) = (sweep.work(), Mutex::new(0.0));
    let values = Host::new(job.threads, &|_| {}).map(sweep.tasks.len(), |position| {
        let (task, reported) = (&sweep.tasks[position], Cell::new(0.0));
        let report = |share: f64| {
            let work = {
                let mut done = locked(&done);
                *done += task.work * (share - reported.replace(share));
                *done
            };
            job.report(work / total);
        };
        let values = sweep.run_reporting(task, &report);
        report(1.0);
        values
    });
    let mut table = Table::new(sweep.clone());
    sweep.tasks.iter().zip(values).for_each(|(task, values)| table.fill(task, &values));
    table
}
