//! Random streams. As in the core, each depends on a seed and a purpose alone.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// What a stream is for. The numbers are part of the numerics revision, and follow the core's.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    Split = 101,
    Components = 102,
    Deletions = 103,
    Mismatches = 104,
    Weights = 105,
    Batches = 106,
    Dropout = 107,
    Prompts = 108,
}

pub(crate) fn stream(seed: u32, purpose: Purpose) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(purpose as u64);
    generator
}
