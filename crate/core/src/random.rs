//! Random streams. Each depends on a seed and a purpose alone, never on what ran before it.

use std::f64::consts::TAU;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// What a stream is for. The numbers are part of the numerics revision.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    Pairs = 1,
    Weights = 2,
    Shuffles = 3,
    Prompts = 4,
    TestImages = 5,
    MonteCarlo = 6,
    Display = 7,
}

pub(crate) fn stream(seed: u32, purpose: Purpose) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(purpose as u64);
    generator
}

/// Standard normal draws by Box–Muller, as `rand_distr` would call the platform's logarithm.
pub(crate) struct Normals {
    generator: ChaCha8Rng,
    spare: Option<f64>,
}

impl Normals {
    pub(crate) fn new(seed: u32, purpose: Purpose) -> Self {
        Self { generator: stream(seed, purpose), spare: None }
    }

    pub(crate) fn draw(&mut self) -> f64 {
        self.spare.take().unwrap_or_else(|| {
            let radius = (-2.0 * libm::log(1.0 - self.generator.random::<f64>())).sqrt();
            let (sin, cos) = libm::sincos(TAU * self.generator.random::<f64>());
            self.spare = Some(radius * sin);
            radius * cos
        })
    }
}
