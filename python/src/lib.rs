//! Python bindings, and nothing else. The package's Python code turns their results into pandas
//! and NumPy objects.

#![forbid(unsafe_code)]

mod arrays;
mod embeddings;
mod job;
mod sweeps;
mod worlds;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::embeddings::{embed_photos, embed_texts, evaluate};
    #[pymodule_export]
    use crate::sweeps::{Experiment, exact, run};
    #[pymodule_export]
    use crate::worlds::{measure, pairs, prompts, spectrum_images, test_images};

    #[pymodule_export]
    const DEFAULT_MODEL: &str = zeroshot_embed::DEFAULT_MODEL;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
