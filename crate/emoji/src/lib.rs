//! A tiny CLIP on emoji: real pictures with real captions, small enough to pre-train in a page.
//!
//! Data flows one way: [`Descriptors`] of the sheet → [`Features`] → a [`Pretraining`], which is all
//! that an engine is given → weights → a [`Model`], which sorts pictures that it has never seen.
//! As in the core, the CPU gives the same bits everywhere.
//!
//! ```
//! use zeroshot_core::experiment::Experiment;
//! use zeroshot_emoji::{Descriptors, Features, Model, Pretraining, Trainer};
//!
//! let settings = Experiment::default().with(["emoji_epochs=2"])?.first();
//! let features = Features::new(&Descriptors::of_sheet(), settings.seed);
//! let pretraining = Pretraining::new(&settings, features);
//! let weights = Trainer::new(&pretraining).finish();
//! let sorting = Model::new(&pretraining, weights)?.sort(&settings)?;
//! assert!(sorting.accuracy > 0.3);
//! # Ok::<(), zeroshot_core::Problem>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod batches;
mod catalogue;
mod descriptors;
mod features;
mod figure;
mod labels;
mod model;
mod pretraining;
mod random;
mod sample;
mod sheet;
mod sorting;
mod split;
mod supervised;
mod trainer;
mod words;

pub use batches::{Batch, Batches};
pub use descriptors::Descriptors;
pub use features::Features;
pub use figure::{EmojiRow, EmojiSeries, TEMPLATES};
pub use model::Model;
pub use pretraining::{EmojiSummary, Pretraining};
pub use sample::EmojiSample;
pub use sheet::SHEET;
pub use sorting::{EmojiClass, EmojiPicture, EmojiSorting, MAX_CLASSES, MAX_PROMPTS};
pub use supervised::Supervised;
pub use trainer::Trainer;
pub use words::Word;
