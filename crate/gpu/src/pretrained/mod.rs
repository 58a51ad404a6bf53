//! A tower of a pretrained model on a burn device. As in training, a device is trusted only after it
//! has matched the CPU, because a shader that fails to compile is silently skipped.

mod backend;

pub use backend::Burn;
use burn::tensor::Device;
use zeroshot_core::Problem;
use zeroshot_pretrained::{Config, Error, TextEncoder, Tower, VisionEncoder, Weights};

use crate::read;

/// The largest distance from the CPU's embedding that rounding explains, relative to its length.
const TOLERANCE: f32 = 0.02;

/// The pixels of photos, or the tokens of texts.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// See [`VisionEncoder::forward`].
    Pixels(&'a [f32]),
    /// See [`TextEncoder::forward`].
    Tokens(&'a [u32]),
}

/// Either tower of a model, on a device.
pub struct DeviceTower(Encoder);

enum Encoder {
    Vision(VisionEncoder<Burn>),
    Text(TextEncoder<Burn>),
}

impl DeviceTower {
    /// Copies the weights to the device.
    pub fn new(
        config: &Config,
        tower: Tower,
        weights: Weights,
        device: &Device,
    ) -> Result<Self, Problem> {
        let backend = Burn(device.clone());
        let encoder = match tower {
            Tower::Vision => VisionEncoder::new(config, weights, backend).map(Encoder::Vision),
            Tower::Text => TextEncoder::new(config, weights, backend).map(Encoder::Text),
        };
        encoder.map(Self).map_err(problem)
    }

    /// The embeddings, laid end to end. They are not normalised.
    pub async fn embed(&self, input: Input<'_>) -> Result<Vec<f32>, Problem> {
        let embeddings = match (&self.0, input) {
            (Encoder::Vision(encoder), Input::Pixels(pixels)) => encoder.forward(pixels),
            (Encoder::Text(encoder), Input::Tokens(ids)) => encoder.forward(ids),
            _ => return Err(Problem::new("it was given an input of the model's other tower")),
        };
        let embeddings = read(embeddings.map_err(problem)?).await?;
        if !embeddings.iter().all(|value| value.is_finite()) {
            return Err(Problem::new("it gave an embedding that is not finite"));
        }
        Ok(embeddings)
    }

    /// Gives the relative distance of the device's embedding of `sample` from the CPU's, if rounding
    /// explains it. The sample must have the size of later inputs, as sizes decide which shaders run.
    pub async fn check(&self, sample: Input<'_>, on_cpu: &[f32]) -> Result<f32, Problem> {
        let found = self.embed(sample).await?;
        let squared_error: f32 = found.iter().zip(on_cpu).map(|(a, b)| (a - b).powi(2)).sum();
        let difference =
            (squared_error / on_cpu.iter().map(|value| value * value).sum::<f32>()).sqrt();
        if difference.is_nan() || difference > TOLERANCE {
            return Err(Problem::new(format!(
                "it failed its check against the CPU (its embedding was off by {:.0}%)",
                100.0 * difference
            )));
        }
        Ok(difference)
    }
}

fn problem(reason: Error) -> Problem {
    Problem::new(format!("the model cannot be used ({reason})"))
}
