//! Zero-shot prediction with any model's embeddings: accuracy, what more prompts bring, and what
//! held-out labels would. Every number is measured on the user's sample. None is a population value.
//!
//! ```
//! use zeroshot_evaluate::{Evaluation, Host, PromptSet, Request};
//! use zeroshot_files::File;
//!
//! let files = [("images.txt", "3 1\n1 2\n2 0"), ("labels.txt", "0\n1\n1"), ("prompts.txt", "1 0\n0 5")];
//! let files = files.map(|(name, text)| File::open(name, text.as_bytes().to_vec()).unwrap());
//! let sets = vec![PromptSet { prompts: vec![2.into()], ..PromptSet::default() }];
//! let request = Request { images: 0.into(), labels: 1.into(), sets, ..Request::default() };
//!
//! let mut evaluation = Evaluation::read(&files, &request, Host::ALONE)?;
//! evaluation.score(Host::ALONE);
//! assert_eq!(evaluation.report().sets[0].top1, 2.0 / 3.0);
//! # Ok::<(), zeroshot_files::Error>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod advice;
mod cca;
mod classifier;
mod curve;
mod evaluation;
mod host;
mod inputs;
mod matrix;
mod moments;
mod probe;
mod prompts;
mod ranking;
pub mod report;
mod request;
mod sampling;
mod scores;
#[cfg(feature = "typescript")]
mod typescript;

pub use evaluation::Evaluation;
pub use host::Host;
pub use request::{Kind, Pick, PromptSet, Request, Settings};
#[cfg(feature = "typescript")]
pub use typescript::typescript;
