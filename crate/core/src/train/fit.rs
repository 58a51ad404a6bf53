//! What every engine trains from. All randomness is drawn here, so engines see the same numbers.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::{Encoder, Objective};
use crate::random::{Normals, Purpose, Recent, stream};
use crate::settings::Settings;
use crate::world::{Law, Sample, World};

/// What fits must have in common to train side by side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// The loss.
    pub objective: Objective,
    /// α and β: the image encoder and the caption encoder. Their weights are stored in this order.
    pub encoders: [Encoder; 2],
    /// N, the number of pre-training pairs.
    pub pairs: usize,
    /// n, the pairs in a step.
    pub batch: usize,
    steps: u64,
}

impl Shape {
    /// The shape that `settings` describe.
    pub fn of(settings: &Settings) -> Self {
        let Settings { objective, pairs, batch, hidden, embedding_dim, .. } = *settings;
        let encoder = Encoder::new(&[settings.input_width(), hidden, embedding_dim]);
        Self {
            objective,
            encoders: [encoder.clone(), encoder],
            pairs,
            batch,
            steps: settings.total_steps(),
        }
    }

    /// The steps of a whole run.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of weights of both encoders.
    pub fn weight_count(&self) -> usize {
        self.encoders.iter().map(Encoder::weight_count).sum()
    }

    /// The image encoder's weights, and the caption encoder's.
    pub fn split<'a>(&self, weights: &'a [f32]) -> [&'a [f32]; 2] {
        weights.split_at(self.encoders[0].weight_count()).into()
    }
}

/// One training run.
#[derive(Debug, Clone)]
pub struct Fit {
    /// Its world, seed, objective and rates.
    pub settings: Settings,
    /// Its sizes.
    pub shape: Shape,
}

impl Fit {
    /// The run that `settings` describe. They must have passed [`crate::experiment::check_fit`].
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), shape: Shape::of(settings) }
    }

    /// The pre-training pairs, from Q. No engine reads their labels.
    pub fn pairs(&self) -> Sample {
        let (world, count) = (World::new(&self.settings), self.shape.pairs);
        let mut normals =
            Normals::repeated(self.settings.seed, Purpose::Pairs, world.draws() * count);
        world.sample(Law::Pretraining, world.labels(Law::Pretraining, count), &mut normals)
    }

    /// The weights before the first step.
    pub fn initial_weights(&self) -> Vec<f32> {
        let mut generator = stream(self.settings.seed, Purpose::Weights);
        self.shape
            .encoders
            .iter()
            .flat_map(|encoder| encoder.initial_weights(&mut generator))
            .collect()
    }

    /// The rows of each step.
    pub fn batches(&self) -> Batches {
        let Shape { pairs, batch, .. } = self.shape;
        let generator = stream(self.settings.seed, Purpose::Shuffles);
        Batches {
            order: (0..pairs as u32).collect(),
            used: pairs,
            batch,
            generator,
            recalled: None,
        }
    }

    /// The same, without shuffling again if this thread's last run had them too.
    pub(super) fn repeated_batches(&self) -> Batches {
        thread_local!(static RECENT: Recent<u32> = const { Recent::new() });
        let (Shape { pairs, batch, .. }, steps) = (&self.shape, self.shape.steps());
        let mut batches = self.batches();
        let draw = || {
            let mut rows = Vec::with_capacity(steps as usize * batch);
            (0..steps).for_each(|_| rows.extend_from_slice(batches.draw()));
            rows
        };
        let key = [self.settings.seed as usize, *pairs, *batch, steps as usize];
        match RECENT.with(|recent| recent.recall(key, steps * *batch as u64, draw)) {
            None => batches,
            recalled => Batches { recalled, used: 0, ..batches },
        }
    }
}

/// Batches of rows, reshuffled each epoch.
#[derive(Debug)]
pub struct Batches {
    order: Vec<u32>,
    used: usize,
    batch: usize,
    generator: ChaCha8Rng,
    /// The rows of the whole run, if they were recalled.
    recalled: Option<Arc<Vec<u32>>>,
}

impl Batches {
    /// The rows of the next step.
    pub fn draw(&mut self) -> &[u32] {
        if self.recalled.is_none() && self.used + self.batch > self.order.len() {
            self.order.shuffle(&mut self.generator);
            self.used = 0;
        }
        self.used += self.batch;
        &self.recalled.as_deref().unwrap_or(&self.order)[self.used - self.batch..self.used]
    }
}
