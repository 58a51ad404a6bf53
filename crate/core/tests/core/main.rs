//! The core, through its public interface, against truths that were found apart from it.

// Tests compare within tolerances, so they need no portable bits.
#![allow(clippy::disallowed_methods)]

mod clip;
mod estimators;
mod extremes;
mod finite;
mod gradients;
mod links;
mod prompts;
mod remedies;
mod samples;
mod spectrum;
mod sweeps;
mod theory;
mod views;
mod world_files;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use zeroshot_core::experiment::Experiment;
use zeroshot_core::settings::Settings;
use zeroshot_core::theory::Population;

fn experiment(assignments: &str) -> Experiment {
    Experiment::default().with(assignments.split_whitespace()).unwrap()
}

fn settings(assignments: &str) -> Settings {
    experiment(assignments).first()
}

fn generator() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

fn population(assignments: &str) -> Population {
    Population::of(&settings(assignments)).unwrap()
}
