//! JavaScript bindings of the WebGPU engine. It is a module of its own because burn is large.

mod pretrained;

use std::cell::RefCell;
use std::sync::Arc;

use burn::tensor::Device;
use js_sys::{Float32Array, Function};
use wasm_bindgen::prelude::*;
use zeroshot_bindings::{WORLDS, with_task};
use zeroshot_core::experiment::Sweep;
use zeroshot_core::train::Fit;
use zeroshot_emoji::{Emoji, Features};
use zeroshot_gpu::{Ensemble, capacity, check};

/// Several buffers of this size are alive at once, so even a roomy adapter gets no larger ones.
const MAX_BUFFER_BYTES: u64 = 128 << 20;

/// Lets this module run links whose world is the emoji. The function `features` takes a seed and
/// asks the emoji's own module, so the pictures are not downloaded a second time.
#[wasm_bindgen(js_name = loadEmoji)]
pub fn load_emoji(features: Function) {
    thread_local!(static FEATURES: RefCell<Option<Function>> = const { RefCell::new(None) });
    FEATURES.set(Some(features));
    let features_of = |seed: u32| {
        let function = FEATURES.with_borrow(Clone::clone).unwrap_throw();
        let values =
            Float32Array::from(function.call1(&JsValue::NULL, &seed.into()).unwrap_throw());
        Features::from_values(&values.to_vec()).unwrap_throw()
    };
    WORLDS.set(WORLDS.take().with_emoji(Arc::new(Emoji::with_features(features_of))));
}

/// A WebGPU device.
#[wasm_bindgen]
pub struct Gpu {
    device: Device,
    buffer_bytes: u64,
    /// The browser's own `GPUDevice`, on which the caller must watch for errors and for its loss.
    #[wasm_bindgen(readonly, getter_with_clone)]
    pub browser: JsValue,
}

#[wasm_bindgen]
impl Gpu {
    /// Asks the browser for a device.
    pub async fn open() -> Result<Gpu, JsError> {
        let (device, setup) = Device::wgpu_options().init_with_setup_async().await?;
        let browser = setup.device.as_webgpu().ok_or_else(|| JsError::new("it has no device"))?;
        let limits = setup.device.limits();
        let buffer_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let buffer_bytes = buffer_bytes.min(MAX_BUFFER_BYTES);
        Ok(Self { device, buffer_bytes, browser: browser.clone().into() })
    }

    /// How many runs like `task` of `link` can train side by side.
    pub fn capacity(&self, link: &str, task: usize) -> Result<usize, JsError> {
        Ok(capacity(&fits(link, &[task])?[0], self.buffer_bytes))
    }

    /// Follows the CPU engine for a few steps, and gives the largest relative difference of losses.
    pub async fn check(&self, link: &str, tasks: &[usize]) -> Result<f32, JsError> {
        Ok(check(&fits(link, tasks)?, &self.device).await?)
    }

    /// The fits of some `tasks` of `link`, before their first step.
    pub fn start(&self, link: &str, tasks: &[usize]) -> Result<Runs, JsError> {
        Ok(Runs(Ensemble::new(&fits(link, tasks)?, &self.device)?))
    }

    /// Gives the memory of finished runs back to the browser.
    pub fn release(&self) {
        self.device.memory_cleanup();
    }
}

/// Runs that train side by side.
#[wasm_bindgen]
pub struct Runs(Ensemble);

#[wasm_bindgen]
impl Runs {
    /// Takes `count` steps, waits for the device, and gives the share of the steps that are done.
    pub async fn step(&mut self, count: usize) -> Result<f64, JsError> {
        self.0.step(count);
        self.0.losses().await?;
        Ok(self.0.progress())
    }

    /// Each run's weights.
    pub async fn weights(&self) -> Result<Vec<Float32Array>, JsError> {
        Ok(self.0.weights().await?.iter().map(|run| run.as_slice().into()).collect())
    }
}

fn fits(link: &str, tasks: &[usize]) -> Result<Vec<Fit>, JsError> {
    let fit = |&task: &usize| {
        with_task(link, task, Sweep::fit)?
            .ok_or_else(|| JsError::new("a task has nothing to train"))
    };
    tasks.iter().map(fit).collect()
}
