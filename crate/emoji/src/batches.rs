//! What a step trains on: pictures with noise on their features, and their captions or labels.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use zeroshot_core::kernel::Columns;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::train::{BatchSource, Batches, Epochs, Input, Shape, SparseRow};

use crate::catalogue::Picture;
use crate::features::{self, Features};

/// The standard deviation of the noise on each feature.
const NOISE: f32 = 0.6;

/// The share of a caption's words that are dropped in a step.
const DROPOUT: f32 = 0.4;

/// What each picture is paired with.
pub(crate) enum Targets {
    /// The known words of its caption.
    Captions(Vec<SparseRow>),
    /// Its class, as a one-hot row.
    Labels(Columns),
}

#[derive(Clone)]
pub(crate) struct NoisyPairs {
    features: Features,
    pictures: Arc<[Picture]>,
    targets: Arc<Targets>,
    seed: u32,
}

impl NoisyPairs {
    pub(crate) fn new(
        features: &Features,
        pictures: Vec<Picture>,
        targets: Targets,
        seed: u32,
    ) -> Self {
        Self {
            features: features.clone(),
            pictures: pictures.into(),
            targets: targets.into(),
            seed,
        }
    }
}

impl BatchSource for NoisyPairs {
    fn pairs(&self) -> usize {
        self.pictures.len()
    }

    fn batches(&self, shape: &Shape) -> Box<dyn Batches> {
        Box::new(NoisyBatches {
            pairs: self.clone(),
            epochs: Epochs::new(0..self.pairs() as u32, shape.batch),
            generators: [Purpose::EmojiBatches, Purpose::EmojiDropout]
                .map(|p| stream(self.seed, p)),
            images: Columns::zeros(shape.batch, features::WIDTH),
            captions: Vec::new(),
            labels: Columns::default(),
        })
    }
}

struct NoisyBatches {
    pairs: NoisyPairs,
    epochs: Epochs,
    /// The first generator shuffles the pictures and draws their noise. The second drops words.
    generators: [ChaCha8Rng; 2],
    images: Columns,
    captions: Vec<SparseRow>,
    labels: Columns,
}

impl Batches for NoisyBatches {
    fn draw(&mut self) -> [Input<'_>; 2] {
        let Self { pairs, epochs, generators: [noise, dropout], images, captions, labels } = self;
        let rows = epochs.draw(noise);
        // The noise is uniform, from one byte: normal draws would cost as much as the rest of the step.
        let (mut bytes, unit) = ([0; features::WIDTH], NOISE * 12_f32.sqrt() / 256.0);
        for (i, &row) in rows.iter().enumerate() {
            noise.fill_bytes(&mut bytes);
            let values = pairs.features.row(pairs.pictures[row as usize]);
            for (j, (value, byte)) in values.iter().zip(bytes).enumerate() {
                images[(i, j)] = value + unit * (f32::from(byte) - 127.5);
            }
        }
        let targets = match &*pairs.targets {
            Targets::Captions(all) => {
                *captions = rows.iter().map(|&row| thinned(&all[row as usize], dropout)).collect();
                Input::Sparse(captions)
            }
            Targets::Labels(all) => {
                *labels = all.select(rows);
                Input::Dense(labels)
            }
        };
        [Input::Dense(images), targets]
    }
}

/// Drops some of a caption's words, but never all of them.
fn thinned(words: &SparseRow, generator: &mut ChaCha8Rng) -> SparseRow {
    let mut kept = words.clone();
    kept.retain(|_| generator.random::<f32>() >= DROPOUT);
    if kept.is_empty() {
        kept.extend(words.choose(generator));
    }
    kept
}
