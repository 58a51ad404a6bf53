//! What a step trains on. All randomness is drawn here, so both engines see the same numbers.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use zeroshot_core::kernel::Columns;

use crate::catalogue::Picture;
use crate::features::{self, Features};
use crate::random::{Purpose, stream};
use crate::words::Word;

/// The pictures in a step.
pub(crate) const BATCH: usize = 64;

/// The standard deviation of the noise on each feature.
const NOISE: f32 = 0.6;

/// The share of a caption's words that sit a step out.
const DROPOUT: f32 = 0.4;

/// Batches of pictures with noise on their features, reshuffled each epoch.
pub(crate) struct NoisyPictures {
    features: Features,
    pictures: Vec<Picture>,
    order: Vec<usize>,
    used: usize,
    generator: ChaCha8Rng,
}

impl NoisyPictures {
    pub(crate) fn new(features: &Features, pictures: Vec<Picture>, seed: u32) -> Self {
        Self {
            features: features.clone(),
            order: (0..pictures.len()).collect(),
            used: pictures.len(),
            generator: stream(seed, Purpose::Batches),
            pictures,
        }
    }

    /// The positions of the next step's pictures, and their inputs.
    pub(crate) fn draw(&mut self) -> (&[usize], Columns) {
        if self.used + BATCH > self.order.len() {
            self.order.shuffle(&mut self.generator);
            self.used = 0;
        }
        self.used += BATCH;
        let rows = &self.order[self.used - BATCH..self.used];
        // A byte makes uniform noise, as normal draws would cost as much as the rest of the step.
        let (mut bytes, unit) = ([0; features::WIDTH], NOISE * 12_f32.sqrt() / 256.0);
        let mut inputs = Columns::zeros(BATCH, features::WIDTH);
        for (i, &row) in rows.iter().enumerate() {
            self.generator.fill_bytes(&mut bytes);
            for (j, (value, byte)) in
                self.features.row(self.pictures[row]).iter().zip(bytes).enumerate()
            {
                inputs[(i, j)] = value + unit * (f32::from(byte) - 127.5);
            }
        }
        (rows, inputs)
    }
}

/// The pairs of one step.
#[derive(Debug, Clone)]
pub struct Batch {
    /// A row of features for each picture.
    pub images: Columns,
    /// The words of each caption.
    pub captions: Vec<Vec<Word>>,
}

/// The batches of a run.
pub struct Batches {
    pictures: NoisyPictures,
    /// The known words of each picture's caption.
    captions: Vec<Vec<Word>>,
    generator: ChaCha8Rng,
}

impl Batches {
    pub(crate) fn new(pictures: NoisyPictures, captions: Vec<Vec<Word>>, seed: u32) -> Self {
        Self { pictures, captions, generator: stream(seed, Purpose::Dropout) }
    }

    /// The next one.
    pub fn draw(&mut self) -> Batch {
        let (rows, images) = self.pictures.draw();
        let thinned = |&row: &usize| {
            let (all, generator) = (&self.captions[row], &mut self.generator);
            let mut kept = all.clone();
            kept.retain(|_| generator.random::<f32>() >= DROPOUT);
            if kept.is_empty() {
                kept.extend(all.choose(generator));
            }
            kept
        };
        Batch { images, captions: rows.iter().map(thinned).collect() }
    }
}
