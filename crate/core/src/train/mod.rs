//! Training two encoders on image and caption pairs.
//!
//! A [`Fit`] is all that an engine is given: pairs, starting weights, batches and the optimiser's
//! schedule. An engine gives back weights. [`Trainer`] is the CPU engine.

mod adamw;
mod encoder;
mod fit;
mod objective;
mod trainer;

pub use adamw::{AdamW, BETAS, EPSILON, Schedule};
pub use encoder::{Encoder, Layer};
pub use fit::{Batches, Fit, Shape};
pub(crate) use objective::to_unit_length;
pub use objective::{Loss, MIN_NORM, Objective, Parts, STANDARDISING_FLOOR, VARIANCE_FLOOR};
pub use trainer::{Model, Trainer};
