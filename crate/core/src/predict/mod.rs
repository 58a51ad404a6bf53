//! From scores to names, and from trained encoders to scores.

mod classifier;
mod density;
mod errors;
mod ranking;
mod testing;

pub use classifier::{Classifier, Pooling};
pub use errors::Errors;
pub use ranking::Confusion;
pub(crate) use ranking::{EXACT_TIE, best, rank};
pub(crate) use testing::test_images;
pub use testing::{Scores, Tested, accuracy, test};
