//! The mathematics and the CPU engine of Zero-Shot Lab, a lab for Mehta and Harchaoui's
//! *A Generalization Theory for Zero-Shot Prediction* (ICML 2025).
//!
//! ```
//! use zeroshot_core::experiment::{Sweep, Table};
//! use zeroshot_core::settings::Link;
//!
//! let link = Link::parse("#v=1&theta=0,1&series=mse")?;
//! let table = Table::run(&Sweep::new(&link.experiment)?);
//! let errors: Vec<f64> = table.rows().map(|row| row.value).collect();
//! assert!(errors[0] > 0.07 && errors[1] == 0.0);
//! # Ok::<(), zeroshot_core::Problem>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

pub mod estimate;
pub mod experiment;
pub mod kernel;
mod linear;
mod order;
pub mod predict;
mod problem;
mod random;
pub mod settings;
pub mod theory;
pub mod train;
pub mod view;
pub mod world;

pub use problem::Problem;

/// Within one revision, a link gives the same bits on every platform. It rises when they change.
pub const NUMERICS_REVISION: u32 = 1;
