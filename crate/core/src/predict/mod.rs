//! From scores to names, and from trained encoders to scores.

mod classifier;
mod density;
mod ranking;
mod testing;

pub use classifier::{Classifier, Pooling};
pub use ranking::Confusion;
pub(crate) use ranking::{EXACT_TIE, best, rank};
pub use testing::{Tested, accuracy};
