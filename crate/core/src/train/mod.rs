//! Training two encoders on pairs. This module knows nothing of worlds or settings.
//!
//! A [`Fit`] is all that an engine is given, and an engine gives back weights. [`Trainer`] is the
//! CPU engine.

mod adamw;
mod batches;
mod encoder;
mod fit;
mod objective;
mod trainer;

pub use adamw::{BETAS, BiasCorrection, Decay, EPSILON, Schedule};
pub use batches::{BatchSource, Batches, Epochs, Pairs};
pub use encoder::{Encoder, Input, Layer, SparseRow};
pub use fit::{Fit, Length, Recipe, Shape};
pub(crate) use objective::to_unit_length;
pub use objective::{
    Loss, LossKernel, MIN_NORM, Objective, Parts, Readout, STANDARDISING_FLOOR, VARIANCE_FLOOR,
};
pub use trainer::{Model, Trainer};
