//! Code shared by every WebAssembly module that contains the core: reading links, and training.
//!
//! An experiment enters WebAssembly as its link, so each module caches the worlds that are too
//! large for a link, and the last sweep that it planned.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use zeroshot_core::Problem;
use zeroshot_core::experiment::{Sweep, Task};
use zeroshot_core::settings::{Link, Settings, Worlds};
use zeroshot_core::train::{self, Fit};

thread_local! {
    /// The world files and the data that this module has been given.
    pub static WORLDS: RefCell<Worlds> = RefCell::default();
    static LAST_SWEEP: RefCell<Option<(String, Rc<Sweep>)>> = const { RefCell::new(None) };
}

#[wasm_bindgen(start)]
fn start() {
    // Unless they are called here, the linker runs burn's static constructors again on every call
    // of an export, which makes a step on WebGPU a hundred times slower.
    #[cfg(target_arch = "wasm32")]
    {
        unsafe extern "C" {
            fn __wasm_call_ctors();
        }
        // SAFETY: the linker defines this function, and nothing else has run yet.
        unsafe { __wasm_call_ctors() };
    }
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Converts to plain objects, with `null` for `None`, as the generated types say.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Parses a link, and fails if any part of it is invalid.
pub fn parse(link: &str) -> Result<Link, Problem> {
    with_two_axes(WORLDS.with_borrow(|worlds| Link::parse_in(link, worlds))?)
}

/// Refuses a link that sweeps more settings than a chart can show.
pub fn with_two_axes(mut link: Link) -> Result<Link, Problem> {
    link.keep_two_axes().into_iter().next().map_or(Ok(link), Err)
}

/// The settings that the page shows live.
pub fn live(link: &str) -> Result<Settings, Problem> {
    Ok(parse(link)?.experiment.live())
}

/// Calls `work` with one task of a link's sweep. Planning a sweep takes longer than a small task,
/// so the plan is cached for all the tasks of a link.
pub fn with_task<T>(
    link: &str,
    task: usize,
    work: impl FnOnce(&Sweep, &Task) -> T,
) -> Result<T, Problem> {
    let sweep = match LAST_SWEEP.take() {
        Some((last, sweep)) if last == link => sweep,
        _ => Sweep::new(&parse(link)?.experiment)?.into(),
    };
    LAST_SWEEP.set(Some((link.into(), Rc::clone(&sweep))));
    let task = sweep.tasks.get(task).ok_or_else(|| Problem::new("There is no such task."))?;
    Ok(work(&sweep, task))
}

/// Reads a finite world's file, and gives the value of the setting `world` that stands for it.
#[wasm_bindgen(js_name = loadWorld)]
pub fn load_world(file: &[u8]) -> Result<String, JsError> {
    Ok(WORLDS.with_borrow_mut(|worlds| worlds.load(file))?.to_string())
}

/// The run of a task before its first step, unless the task trains nothing.
#[wasm_bindgen]
pub fn trainer(link: &str, task: usize) -> Result<Option<Trainer>, JsError> {
    Ok(with_task(link, task, Sweep::fit)?.as_ref().map(Trainer::from))
}

/// A run on the CPU engine.
#[wasm_bindgen]
pub struct Trainer(train::Trainer);

impl From<&Fit> for Trainer {
    fn from(fit: &Fit) -> Self {
        Self(train::Trainer::new(fit))
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_is_laid_out_once_for_all_of_its_tasks() {
        let address = |link, task| with_task(link, task, |sweep, _| std::ptr::from_ref(sweep));
        assert_eq!(address("seeds=3", 1), address("seeds=3", 2));
        assert_eq!(with_task("series=mse", 0, |sweep, _| sweep.tasks.len()), Ok(1));
        assert!(address("series=mse", 1).is_err());
    }
}
