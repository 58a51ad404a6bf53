//! What every engine trains from. A fit holds all of its randomness, so engines see the same numbers.

use std::sync::Arc;

use rand::Rng;

use super::{BatchSource, Decay, Encoder, Loss, Schedule};

/// The choices of a training run that do not depend on its data.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Recipe {
    /// The objective, with its parameters.
    pub loss: Loss,
    /// The width of an encoder's hidden layer.
    pub hidden: usize,
    /// The number of coordinates of an embedding, d.
    pub embedding_dim: usize,
    /// The number of pairs in a step, n.
    pub batch: usize,
    /// How long the run trains.
    pub length: Length,
    /// AdamW's learning rate at the first step.
    pub learning_rate: f64,
    /// AdamW's decoupled weight decay.
    pub weight_decay: f64,
}

/// How long a run trains.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    /// A number of passes over the pairs. Each pass skips the pairs that do not fill a batch.
    Epochs(usize),
    /// A number of steps, whatever the batch size and the number of pairs.
    Steps(u64),
}

impl Recipe {
    /// The number of steps of a run on `pairs` pairs.
    pub fn steps(&self, pairs: usize) -> u64 {
        match self.length {
            Length::Epochs(epochs) => (pairs / self.batch) as u64 * epochs as u64,
            Length::Steps(steps) => steps,
        }
    }

    /// The run that follows this recipe. Its initial weights are drawn from `generator`.
    pub fn fit(
        &self,
        encoders: [Encoder; 2],
        source: impl BatchSource + 'static,
        decay: Decay,
        mut generator: impl Rng,
    ) -> Fit {
        let Self { loss, batch, learning_rate, weight_decay, .. } = *self;
        let initial = encoders.iter().flat_map(|encoder| encoder.initial_weights(&mut generator));
        Fit {
            initial_weights: initial.collect(),
            shape: Shape { encoders, batch, steps: self.steps(source.pairs()) },
            loss,
            schedule: Schedule { learning_rate, weight_decay, decay },
            source: Arc::new(source),
        }
    }
}

/// The sizes of a run. Runs can train side by side if they share these and their kind of loss.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// The image encoder α and the caption encoder β. Their weights are stored in this order.
    pub encoders: [Encoder; 2],
    /// The number of pairs in a step, n.
    pub batch: usize,
    /// The number of steps in the whole run.
    pub steps: u64,
}

/// One training run.
#[derive(Clone)]
pub struct Fit {
    /// The sizes of the encoders and of the run.
    pub shape: Shape,
    /// The objective, with its parameters.
    pub loss: Loss,
    /// The learning rate and the weight decay of each step.
    pub schedule: Schedule,
    /// The weights of both encoders before the first step.
    pub initial_weights: Vec<f32>,
    /// The pairs, and the order in which steps take them.
    pub source: Arc<dyn BatchSource>,
}
