//! From trained encoders to scores, and from scores to accuracy.

mod density;
mod encoders;
mod rule;
mod testing;

pub use encoders::{Encoders, Side};
pub use rule::{Classifier, Pooling, ZeroShotRule};
pub use testing::{Tested, test};
