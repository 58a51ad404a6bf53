//! Zero-shot prediction with any model's embeddings: its accuracy, and what more prompts, better wording
//! and labels would gain. Every number is measured on the user's sample. None is a population value.
//!
//! [`Evaluation::new`] scores plain arrays:
//!
//! ```
//! use zeroshot_evaluate::{Dataset, Evaluation, Host, PromptEmbeddings, Settings};
//!
//! let embeddings = vec![1.0, 0.0, 0.0, 5.0];
//! let dataset = Dataset {
//!     width: 2,
//!     images: vec![3.0, 1.0, 1.0, 2.0, 2.0, 0.0],
//!     labels: vec![Some(0), Some(1), Some(1)],
//!     classes: vec!["cat".into(), "dog".into()],
//!     sets: vec![PromptEmbeddings { embeddings, classes: vec![0, 1], ..Default::default() }],
//!     ..Dataset::default()
//! };
//! let mut evaluation = Evaluation::new(dataset, Settings::default())?;
//! evaluation.score(Host::ALONE);
//! assert_eq!(evaluation.report().sets[0].top1, 2.0 / 3.0);
//! # Ok::<(), zeroshot_files::Error>(())
//! ```
//!
//! [`Evaluation::read`] first gives the columns of some files their roles, and joins them by name:
//!
//! ```
//! use zeroshot_evaluate::{Evaluation, Host, PromptSet, Request};
//! use zeroshot_files::File;
//!
//! let files = [
//!     ("images.csv", "file,d0,d1\na.jpg,0.9,0.1\nb.jpg,0.2,0.7"),
//!     ("labels.csv", "file,label\nb.jpg,hot dog\na.jpg,cat"),
//!     ("prompts.json", r#"{"hot_dog": [0.1, 1.0], "cat": [1.0, 0.1]}"#),
//! ];
//! let files = files.map(|(name, text)| File::open(name, text.as_bytes().to_vec()).unwrap());
//! let sets = vec![PromptSet { prompts: vec![2.into()], ..PromptSet::default() }];
//! let request = Request { images: vec![0.into()], labels: vec![1.into()], sets, ..Request::default() };
//!
//! let mut evaluation = Evaluation::read(&files, &request, Host::ALONE)?;
//! evaluation.score(Host::ALONE);
//! assert_eq!(evaluation.report().sets[0].top1, 1.0);
//! # Ok::<(), zeroshot_evaluate::Refusal>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod cca;
mod cholesky;
mod classifier;
mod curve;
mod data;
mod dataset;
mod evaluation;
mod folds;
mod host;
mod inputs;
mod learner;
mod matrix;
mod order;
mod outlook;
mod predictions;
mod probe;
mod prompts;
mod question;
mod ranking;
pub mod report;
mod request;
mod sampling;
mod scores;
mod similarities;
#[cfg(feature = "typescript")]
mod typescript;

pub use dataset::{Dataset, PromptEmbeddings};
pub use evaluation::Evaluation;
pub use host::Host;
pub use inputs::{
    Assignment, ClassList, FoundPart, Placement, Role, assign, is_data_file, labels_of,
};
pub use order::natural_order;
pub use predictions::Prediction;
pub use question::{Answers, Question, Reading, Refusal};
pub use request::{Kind, Pick, PromptSet, Request, Settings};
pub use similarities::{Similarities, similarities};
#[cfg(feature = "typescript")]
pub use typescript::typescript;
