//! Sweeps: their tasks, their fits and their tables.

use wasm_bindgen::prelude::*;
use zeroshot_core::experiment::{self, Task};
use zeroshot_core::settings::{Engine, Link};
use zeroshot_core::theory::Estimate;
use zeroshot_core::train;

use crate::to_js;

/// The sweep of a link, and the rows that it has been given.
#[wasm_bindgen]
pub struct Table {
    link: Link,
    table: experiment::Table,
}

#[wasm_bindgen]
impl Table {
    /// Lays the sweep out, or refuses it.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Table, JsError> {
        let link = Link::parse(link)?;
        Ok(Self { table: experiment::Table::new(experiment::Sweep::new(&link.experiment)?), link })
    }

    /// The swept settings.
    #[wasm_bindgen(unchecked_return_type = "T.Axis[]")]
    pub fn axes(&self) -> Result<JsValue, JsError> {
        to_js(&self.table.sweep().axes)
    }

    /// The work, in the order to do it.
    #[wasm_bindgen(unchecked_return_type = "T.Task[]")]
    pub fn tasks(&self) -> Result<JsValue, JsError> {
        to_js(&self.table.sweep().tasks)
    }

    /// The fit of a task, before its first step; nothing for population values.
    pub fn trainer(&self, task: usize) -> Result<Option<Trainer>, JsError> {
        Ok(self.table.sweep().fit(self.task(task)?).map(|fit| Trainer(train::Trainer::new(&fit))))
    }

    /// The values of a plain task's rows, given the weights that its fit ended with.
    #[wasm_bindgen(unchecked_return_type = "T.Estimate[]")]
    pub fn score(&self, task: usize, weights: &[f32]) -> Result<JsValue, JsError> {
        let values = self.table.sweep().score_plain(self.task(task)?, weights);
        to_js(&values.ok_or_else(|| JsError::new("This task needs the module of estimators."))?)
    }

    /// Records the values of a task's rows.
    pub fn fill(
        &mut self,
        task: usize,
        #[wasm_bindgen(unchecked_param_type = "T.Estimate[]")] values: JsValue,
    ) -> Result<(), JsError> {
        let values: Vec<Estimate> = serde_wasm_bindgen::from_value(values)?;
        self.table.fill(&self.task(task)?.clone(), &values);
        Ok(())
    }

    /// The finished rows.
    #[wasm_bindgen(unchecked_return_type = "T.Row[]")]
    pub fn rows(&self) -> Result<JsValue, JsError> {
        to_js(&self.table.rows().collect::<Vec<_>>())
    }

    /// The finished rows, summed up over seeds.
    #[wasm_bindgen(unchecked_return_type = "T.Curve[]")]
    pub fn curves(&self) -> Result<JsValue, JsError> {
        to_js(&self.table.curves())
    }

    /// How many of the finished training runs diverged.
    #[wasm_bindgen(js_name = divergedRuns)]
    pub fn diverged_runs(&self) -> usize {
        self.table.diverged_runs()
    }

    /// The finished rows, as `zslab run` prints them.
    pub fn csv(&self) -> String {
        self.table.csv()
    }

    /// The link to share once all rows are in.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Engine")] engine: JsValue,
    ) -> Result<String, JsError> {
        let engine: Engine = serde_wasm_bindgen::from_value(engine)?;
        Ok(self.link.after_run(&self.csv(), engine).to_string())
    }

    fn task(&self, task: usize) -> Result<&Task, JsError> {
        self.table.sweep().tasks.get(task).ok_or_else(|| JsError::new("There is no such task."))
    }
}

/// A run on the CPU engine.
#[wasm_bindgen]
pub struct Trainer(train::Trainer);

#[wasm_bindgen]
impl Trainer {
    /// Takes `count` steps, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        self.0.step(count);
        self.0.progress()
    }

    /// The weights of both encoders.
    pub fn weights(&self) -> Vec<f32> {
        self.0.weights().to_vec()
    }
}
