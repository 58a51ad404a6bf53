//! Sweeps: their tasks and their tables.

use wasm_bindgen::prelude::*;
use zeroshot_bindings::{parse, to_js, with_task};
use zeroshot_core::experiment::{self, Task};
use zeroshot_core::settings::{Engine, Link};
use zeroshot_core::theory::Estimate;

/// The sweep of a link, and the rows that it has been given.
#[wasm_bindgen]
pub struct Table {
    link: Link,
    table: experiment::Table,
}

#[wasm_bindgen]
impl Table {
    /// Plans the sweep of `link`, or refuses it.
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Table, JsError> {
        let link = parse(link)?;
        Ok(Self { table: experiment::Table::new(experiment::Sweep::plan(&link.experiment)?), link })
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

    /// The finished rows, summarised over seeds.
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

/// The values of a plain task's rows, given the weights that its fit ended with.
#[wasm_bindgen(unchecked_return_type = "T.Estimate[]")]
pub fn score(link: &str, task: usize, weights: &[f32]) -> Result<JsValue, JsError> {
    let values = with_task(link, task, |sweep, task| sweep.score_plain(task, weights))?;
    to_js(&values.ok_or_else(|| JsError::new("This task needs the module of estimators."))?)
}
