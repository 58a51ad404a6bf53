//! The WebGPU engine of Zero-Shot Lab: the core's encoders and objectives in burn, with autodiff.
//!
//! Runs of one shape train together on a leading axis, so a dispatch is paid for once. The code
//! names no back end: tests run it on burn's CPU back end, and the page on wgpu.
//!
//! ```
//! use futures_lite::future::block_on;
//! use zeroshot_core::{settings::Link, train::Fit};
//! use zeroshot_gpu::Ensemble;
//!
//! let settings = Link::parse("pairs=64&batch=32&epochs=2")?.experiment.first();
//! let mut runs = Ensemble::new(&[Fit::new(&settings)], &burn::tensor::Device::flex())?;
//! runs.step(usize::MAX);
//! assert!(block_on(runs.losses())?[0].is_finite());
//! # Ok::<(), zeroshot_core::Problem>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod adamw;
mod check;
mod encoders;
mod ensemble;
mod objective;
pub mod pretrained;

use burn::tensor::{Device, Tensor, TensorData};
use zeroshot_core::Problem;

pub use check::check;
pub use ensemble::{Ensemble, capacity};
pub use objective::{Objective, objective};

/// A number for each run, shaped [run, 1, 1] to broadcast over that run's matrices.
fn per_run(values: impl Iterator<Item = f64>, device: &Device) -> Tensor<3> {
    let values: Vec<f32> = values.map(|value| value as f32).collect();
    let sizes = [values.len(), 1, 1];
    Tensor::from_data(TensorData::new(values, sizes), device)
}

/// A browser cannot block on the device, so every read is asynchronous.
async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, Problem> {
    match tensor.into_data_async().await {
        Ok(data) => Ok(data.iter::<f32>().collect()),
        Err(error) => Err(Problem::new(format!("the device could not be read ({error})"))),
    }
}
