//! A tiny CLIP on emoji: real pictures with real captions, small enough to pre-train in a page.
//!
//! This crate holds the data, and the core trains and scores on it. Give [`Emoji`] to a link, and
//! `world=emoji` runs in any sweep. A [`Model`] shows more of one run than its accuracy.
//!
//! ```
//! use std::sync::Arc;
//! use zeroshot_core::experiment::{Sweep, Table};
//! use zeroshot_core::settings::{Link, Worlds};
//! use zeroshot_emoji::Emoji;
//!
//! let worlds = Worlds::default().with_emoji(Arc::new(Emoji::default()));
//! let link = Link::parse_in("experiment=emoji&emoji_epochs=2&words_kept=0.05,1", &worlds)?;
//! let rows: Vec<_> = Table::run(&Sweep::new(&link.experiment)?).rows().collect();
//! assert!(rows[0].value < rows[1].value);
//! # Ok::<(), zeroshot_core::Problem>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod batches;
mod catalogue;
mod data_set;
mod descriptors;
mod features;
mod figure;
mod labels;
mod model;
mod pretraining;
mod prompts;
mod sample;
mod sheet;
mod sorting;
mod split;
mod supervised;
mod words;

pub use data_set::Emoji;
pub use features::Features;
pub use figure::{EmojiRow, EmojiSeries};
pub use model::Model;
pub use pretraining::EmojiSummary;
pub use prompts::{MAX_CLASSES, MAX_PROMPTS, TEMPLATES};
pub use sample::EmojiSample;
pub use sheet::SHEET;
pub use sorting::{EmojiClass, EmojiPicture, EmojiSorting};
pub use supervised::Supervised;
