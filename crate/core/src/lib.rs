#![doc = include_str!("../README.md")]
#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod choice;
pub mod estimate;
pub mod experiment;
pub mod kernel;
mod linear;
mod order;
pub mod predict;
mod problem;
pub mod random;
pub mod settings;
pub mod theory;
pub mod train;
pub mod view;
pub mod world;

pub use choice::Choice;
pub use problem::Problem;

/// Rises whenever results change. Within one revision, a link gives the same bits on every platform.
pub const NUMERICS_REVISION: u32 = 2;
