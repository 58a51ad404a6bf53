//! Embeds folders of photos and lists of texts with a pretrained model, on this computer's CPU.
//! This crate adds the files, downloads, cache and threads that `zeroshot-pretrained` leaves out.
//!
//! ```no_run
//! use zeroshot_embed::{DEFAULT_MODEL, Folder, Model, Quiet};
//!
//! let runner = Quiet { threads: 4 };
//! let model = Model::open(DEFAULT_MODEL, &runner)?;
//! let photos = model.embed_photos(&Folder::list("pets".as_ref())?, &runner)?;
//! let prompts = model.embed_texts(&["a photo of a cat".into()], &runner)?;
//! assert_eq!(photos.embeddings.len(), photos.files.len() * prompts.embeddings.len());
//! # Ok::<(), zeroshot_files::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod cache;
mod folder;
mod hub;
mod model;
mod npz;
mod source;
mod weights;

pub use folder::{Folder, Skipped};
pub use model::{Model, Photos, Texts};
pub use npz::Npz;
pub use zeroshot_evaluate::Host;
pub use zeroshot_pretrained::DEFAULT_MODEL;

/// Runs the stages of a long job, and may show their progress.
pub trait Runner {
    /// Does one stage on a host of the runner's choice. A label is a phrase such as "Reading photos".
    fn stage<T>(&self, label: &str, work: impl FnOnce(Host) -> T) -> T;

    /// Takes a sentence about a fault that does not affect the results.
    fn warn(&self, sentence: &str);
}

/// A runner that shows nothing.
pub struct Quiet {
    /// The results do not depend on it.
    pub threads: usize,
}

impl Runner for Quiet {
    fn stage<T>(&self, _: &str, work: impl FnOnce(Host) -> T) -> T {
        work(Host::new(self.threads, &|_| {}))
    }

    fn warn(&self, _: &str) {}
}

/// The value of an environment variable, unless it is unset or empty.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// The folder in which programs keep their caches. Hugging Face uses this one on every system.
fn user_cache() -> Option<std::path::PathBuf> {
    variable("XDG_CACHE_HOME")
        .map(Into::into)
        .or_else(|| Some(std::env::home_dir()?.join(".cache")))
}
