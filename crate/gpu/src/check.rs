//! A device is trusted only after it has matched the CPU engine, because a shader that fails to
//! compile is silently skipped, and leaves zeros.

use burn::tensor::Device;
use zeroshot_core::Problem;
use zeroshot_core::train::{Fit, Trainer};

use crate::Ensemble;

const STEPS: usize = 4;

/// The largest difference of losses that rounding explains, relative to the loss or to 1.
const TOLERANCE: f32 = 2e-3;

/// Trains the first steps of `fits` on `device`, and the first and the last of them on the CPU too.
/// Gives the largest relative difference of their losses, or says at which step they disagree.
///
/// The sizes are the real ones, as they decide which shaders run. The learning rate is at most
/// the paper's, because at a very large one, rounding alone would make the engines disagree.
pub async fn check(fits: &[Fit], device: &Device) -> Result<f32, Problem> {
    let mut fits = fits.to_vec();
    for Fit { schedule, .. } in &mut fits {
        schedule.learning_rate = schedule.learning_rate.min(0.01);
    }
    let mut ensemble = Ensemble::new(&fits, device)?;
    let mut references = [0, fits.len() - 1].map(|run| (run, Trainer::new(&fits[run])));
    let mut largest = 0.0_f32;
    for step in 1..=STEPS {
        ensemble.step(1);
        let losses = ensemble.losses().await?;
        for (run, trainer) in &mut references {
            trainer.step(1);
            let expected = trainer.loss().unwrap_or(f32::NAN);
            largest = largest.max(difference(step, losses[*run], expected)?);
        }
    }
    Ok(largest)
}

/// The relative difference of the device's loss from the CPU's, if rounding explains it.
fn difference(step: usize, found: f32, expected: f32) -> Result<f32, Problem> {
    let difference = (found - expected).abs() / expected.abs().max(1.0);
    if difference.is_nan() || difference > TOLERANCE {
        return Err(Problem::new(format!(
            "it failed its check against the CPU (at step {step} its loss was {found}, not {expected})"
        )));
    }
    Ok(difference)
}
