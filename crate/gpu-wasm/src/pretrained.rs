//! Bindings of a pretrained model's tower on a WebGPU device.

use js_sys::{Float32Array, Uint32Array};
use wasm_bindgen::prelude::*;
use zeroshot_gpu::pretrained::{DeviceTower, Input};
use zeroshot_pretrained::{Config, Weights};

use crate::Gpu;

/// The rounded pieces of a tower, which arrive one at a time.
#[wasm_bindgen]
#[derive(Default)]
pub struct Pieces(Weights);

#[wasm_bindgen]
impl Pieces {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, piece: &[u8]) -> Result<(), JsError> {
        Ok(self.0.add(piece)?)
    }
}

/// A tower on the device.
#[wasm_bindgen]
pub struct Tower(DeviceTower);

#[wasm_bindgen]
impl Gpu {
    /// Loads the "vision" or "text" tower of the model with this `config.json`.
    pub fn tower(&self, config: &str, tower: &str, pieces: Pieces) -> Result<Tower, JsError> {
        Ok(Tower(DeviceTower::new(
            &Config::parse(config)?,
            tower.parse()?,
            pieces.0,
            &self.device,
        )?))
    }
}

#[wasm_bindgen]
impl Tower {
    /// Compares the embedding of `sample` with the CPU's, and gives their relative difference.
    pub async fn check(&self, sample: JsValue, on_cpu: &[f32]) -> Result<f32, JsError> {
        Ok(self.0.check(Numbers::from(sample).input(), on_cpu).await?)
    }

    /// Embeds a photo's pixels, which are a `Float32Array`, or a text's tokens, which are a `Uint32Array`.
    pub async fn embed(&self, input: JsValue) -> Result<Vec<f32>, JsError> {
        Ok(self.0.embed(Numbers::from(input).input()).await?)
    }
}

enum Numbers {
    Pixels(Vec<f32>),
    Tokens(Vec<u32>),
}

impl From<JsValue> for Numbers {
    fn from(array: JsValue) -> Self {
        match array.dyn_into::<Uint32Array>() {
            Ok(tokens) => Self::Tokens(tokens.to_vec()),
            Err(pixels) => Self::Pixels(Float32Array::from(pixels).to_vec()),
        }
    }
}

impl Numbers {
    fn input(&self) -> Input<'_> {
        match self {
            Self::Pixels(pixels) => Input::Pixels(pixels),
            Self::Tokens(ids) => Input::Tokens(ids),
        }
    }
}
