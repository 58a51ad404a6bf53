//! The WebGPU engine of Zero-Shot Lab: the core's encoders and objectives in burn, with autodiff.
//!
//! Runs of one shape train together on a leading axis, so a dispatch is paid for once. The code
//! names no back end: tests run it on burn's CPU back end, and the page on wgpu.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod adamw;
mod check;
mod emoji;
mod encoders;
mod ensemble;
mod objective;

use burn::tensor::{Device, Tensor, TensorData};
use zeroshot_core::Problem;
use zeroshot_core::settings::Settings;
use zeroshot_core::train::Fit;

pub use check::check;
pub use emoji::EmojiRun;
pub use ensemble::{Ensemble, capacity};
pub use objective::{Loss, loss};

/// A setting of each run, shaped [run, 1, 1] to broadcast over that run's matrices.
fn per_run(fits: &[Fit], device: &Device, setting: impl Fn(&Settings) -> f64) -> Tensor<3> {
    let values: Vec<f32> = fits.iter().map(|fit| setting(&fit.settings) as f32).collect();
    Tensor::from_data(TensorData::new(values, [fits.len(), 1, 1]), device)
}

/// A browser cannot block on the device, so every read is asynchronous.
async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, Problem> {
    match tensor.into_data_async().await {
        Ok(data) => Ok(data.iter::<f32>().collect()),
        Err(error) => Err(Problem::new(format!("the device could not be read ({error})"))),
    }
}
