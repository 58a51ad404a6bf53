//! The core, through its public interface, against truths that were found apart from it.

// Tests compare within tolerances, so they need no portable bits.
#![allow(clippy::disallowed_methods)]

mod circle;
mod clip;
mod estimators;
mod extremes;
mod finite;
mod gradients;
mod layers;
mod links;
mod patterns;
mod prompts;
mod remedies;
mod samples;
mod scenes;
mod spectrum;
mod sweeps;
mod theory;
mod views;
mod world_files;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use zeroshot_core::settings::{Experiment, Settings};
use zeroshot_core::theory::Population;
use zeroshot_core::train::LossKernel;
use zeroshot_core::world::{Data, GaussianWorld, PromptSet, Sample, Simulation, World};

fn experiment(assignments: &str) -> Experiment {
    Experiment::default().with(assignments.split_whitespace()).unwrap()
}

fn settings(assignments: &str) -> Settings {
    experiment(assignments).first()
}

fn gaussian(settings: &Settings) -> GaussianWorld {
    let Ok(World::Gaussian(world)) = settings.try_into() else { panic!("no Gaussian world") };
    (*world).clone()
}

fn pairs(settings: &Settings) -> Sample {
    settings.simulation().unwrap().pairs()
}

fn prompts(settings: &Settings, prompt_count: usize) -> PromptSet {
    Simulation { prompt_count, ..settings.simulation().unwrap() }.prompts()
}

fn loss_kernel(settings: &Settings) -> Box<dyn LossKernel> {
    settings.recipe().loss.kernel(settings.batch, settings.embedding_dim)
}

fn generator() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

fn population(assignments: &str) -> Population {
    Population::of(&settings(assignments)).unwrap()
}
