//! Running experiments: checked settings → a sweep of cells → rows → a table and its curves.
//! Only this module turns settings into a world, a fit or a scoring rule.

mod comparison;
mod curves;
mod limits;
mod notes;
mod published;
mod reading;
mod remedies;
mod samples;
mod scoring;
mod slope;
mod stages;
mod sweep;
mod table;
mod work;

pub use comparison::{Comparison, Effect, RemedyResult};
pub use curves::{Curve, CurvePoint, Source};
pub use limits::{MAX_PROMPT_NUMBERS, MAX_ROWS, MAX_SAMPLE_NUMBERS, MAX_WORK, check_fit};
pub use reading::Reading;
pub use remedies::{Change, Remedy};
pub use samples::{Embeddings, MAX_TEST_NUMBERS, Samples};
pub use sweep::{Axis, Cell, Sweep, Task};
pub use table::{Row, Table};
pub(crate) use work::FRAMES;
