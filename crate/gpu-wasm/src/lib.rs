//! JavaScript bindings of the WebGPU engine. It is a module of its own because burn is large.

use burn::tensor::Device;
use js_sys::{Float32Array, Function};
use wasm_bindgen::prelude::*;
use zeroshot_core::experiment::Sweep;
use zeroshot_core::settings::Link;
use zeroshot_core::train::Fit;
use zeroshot_core::world::WorldSource;
use zeroshot_emoji::{Features, Pretraining};
use zeroshot_gpu::{Ensemble, capacity, check};

/// Several buffers of this size are alive at once, so even a roomy adapter gets no larger ones.
const MAX_BUFFER_BYTES: u64 = 128 << 20;

#[wasm_bindgen(start)]
fn start() {
    unsafe extern "C" {
        fn __wasm_call_ctors();
    }
    // Unless they are called here, the linker runs burn's static constructors again on every call
    // of an export, which makes a step a hundred times slower.
    // SAFETY: the linker defines this function, and nothing else has run yet.
    unsafe { __wasm_call_ctors() };
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// A WebGPU device.
#[wasm_bindgen]
pub struct Gpu {
    device: Device,
    buffer_bytes: u64,
}

#[wasm_bindgen]
impl Gpu {
    /// Asks the browser for a device. Once it is lost, reads never finish, so `on_lost` is told.
    pub async fn open(on_lost: Function) -> Result<Gpu, JsError> {
        let (device, setup) = Device::wgpu_options().init_with_setup_async().await?;
        setup.device.set_device_lost_callback(move |_, message| {
            let _ = on_lost.call1(&JsValue::NULL, &message.into());
        });
        let limits = setup.device.limits();
        let buffer_bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        Ok(Self { device, buffer_bytes: buffer_bytes.min(MAX_BUFFER_BYTES) })
    }

    /// Lets it open links whose world is this file.
    #[wasm_bindgen(js_name = loadWorld)]
    pub fn load_world(&self, file: &[u8]) -> Result<(), JsError> {
        Ok(WorldSource::load(file).map(drop)?)
    }

    /// How many runs like `task` of `link` can train side by side.
    pub fn capacity(&self, link: &str, task: usize) -> Result<usize, JsError> {
        Ok(capacity(&fits(link, &[task])?[0].shape, self.buffer_bytes))
    }

    /// Follows the CPU engine for a few steps, and gives the largest relative difference of losses.
    pub async fn check(&self, link: &str, tasks: &[usize]) -> Result<f32, JsError> {
        Ok(check(&fits(link, tasks)?, &self.device).await?)
    }

    /// The fits of some `tasks` of `link`, before their first step.
    pub fn start(&self, link: &str, tasks: &[usize]) -> Result<Runs, JsError> {
        Ok(Runs(Ensemble::new(&fits(link, tasks)?, &self.device)?))
    }

    /// The emoji's pre-training that `link` describes, on the `features` of its seed.
    #[wasm_bindgen(js_name = startEmoji)]
    pub fn start_emoji(&self, link: &str, features: &[f32]) -> Result<EmojiRun, JsError> {
        let settings = Link::parse(link)?.experiment.first();
        let pretraining = Pretraining::new(&settings, Features::from_values(features)?);
        Ok(EmojiRun(zeroshot_gpu::EmojiRun::new(&pretraining, &self.device)))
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

/// The emoji's pre-training.
#[wasm_bindgen]
pub struct EmojiRun(zeroshot_gpu::EmojiRun);

#[wasm_bindgen]
impl EmojiRun {
    /// Takes its first steps beside the CPU, and gives the largest relative difference of losses.
    pub async fn check(&mut self) -> Result<f32, JsError> {
        Ok(self.0.check().await?)
    }

    /// Takes `count` steps, waits for the device, and gives the share of the steps that are done.
    pub async fn step(&mut self, count: usize) -> Result<f64, JsError> {
        let share = self.0.step(count);
        match self.0.loss().await?.is_finite() {
            true => Ok(share),
            false => Err(JsError::new("its loss stopped being a number")),
        }
    }

    /// The weights of both encoders.
    pub async fn weights(&self) -> Result<Vec<f32>, JsError> {
        Ok(self.0.weights().await?)
    }
}

fn fits(link: &str, tasks: &[usize]) -> Result<Vec<Fit>, JsError> {
    let sweep = Sweep::new(&Link::parse(link)?.experiment)?;
    let fit = |&task: &usize| sweep.tasks.get(task).and_then(|task| sweep.fit(task));
    tasks
        .iter()
        .map(fit)
        .collect::<Option<_>>()
        .ok_or_else(|| JsError::new("a task has nothing to train"))
}
