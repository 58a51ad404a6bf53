//! The CPU engine: the core's encoder, loss and optimiser, with a sparse layer for words.

use zeroshot_core::kernel::Columns;
use zeroshot_core::train::{AdamW, Loss, Objective};

use crate::batches::{BATCH, Batch, Batches};
use crate::model::word_sum;
use crate::pretraining::{DIM, Pretraining};

/// A run in progress, which can stop and go on after any step.
pub struct Trainer {
    pretraining: Pretraining,
    batches: Batches,
    rates: Vec<f64>,
    objective: Box<dyn Loss>,
    optimiser: AdamW,
    outputs: Vec<Columns>,
    weights: Vec<f32>,
    gradient: Vec<f32>,
    losses: Vec<f32>,
}

impl Trainer {
    /// `pretraining`, before its first step.
    pub fn new(pretraining: &Pretraining) -> Self {
        let weights = pretraining.initial_weights();
        Self {
            pretraining: pretraining.clone(),
            batches: pretraining.batches(),
            rates: pretraining.rates(),
            objective: Objective::Clip.loss(&pretraining.recipe),
            optimiser: AdamW::new(&pretraining.recipe, weights.len()),
            outputs: pretraining.image_encoder.outputs(BATCH),
            gradient: vec![0.0; weights.len()],
            weights,
            losses: Vec::new(),
        }
    }

    /// Takes `count` steps, or as many as are left, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        for step in (self.losses.len()..self.rates.len()).take(count) {
            let batch = self.batches.draw();
            let loss = self.evaluate(&batch);
            self.losses.push(loss);
            self.optimiser.scale_rate(&self.pretraining.recipe, self.rates[step]);
            self.optimiser.step(&mut self.weights, &self.gradient);
        }
        self.losses.len() as f64 / self.rates.len() as f64
    }

    /// The loss on `batch`. Its gradient goes to `self.gradient`.
    fn evaluate(&mut self, Batch { images, captions }: &Batch) -> f32 {
        let encoder = &self.pretraining.image_encoder;
        let (weights, vectors) = self.weights.split_at(encoder.weight_count());
        encoder.forward(weights, images, &mut self.outputs);
        let sums: Vec<_> = captions.iter().map(|words| word_sum(vectors, words)).collect();
        let mut texts = Columns::from_fn(BATCH, DIM, |i, j| sums[i][j]);

        let loss = self.objective.evaluate([self.outputs.last_mut().expect("a layer"), &mut texts]);

        let (slopes, vector_slopes) = self.gradient.split_at_mut(weights.len());
        encoder.backward(weights, images, &mut self.outputs, slopes);
        vector_slopes.fill(0.0);
        for (row, words) in captions.iter().enumerate() {
            for (word, weight) in words {
                let terms = vector_slopes[word * DIM..].iter_mut().zip(texts.row(row));
                terms.for_each(|(slope, term)| *slope += weight * term);
            }
        }
        loss
    }

    /// The loss on each step's batch so far, before that step.
    pub fn losses(&self) -> &[f32] {
        &self.losses
    }

    /// The weights of both encoders.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The weights after the last step.
    pub fn finish(mut self) -> Vec<f32> {
        self.step(usize::MAX);
        self.weights
    }
}

#[cfg(test)]
mod tests {
    use zeroshot_core::experiment::Experiment;

    use super::*;
    use crate::catalogue::picture_count;
    use crate::features::{Features, WIDTH};

    #[test]
    fn the_gradient_matches_finite_differences() {
        let values = (0..picture_count() * WIDTH).map(|at| libm::sinf(at as f32));
        let features = Features::from_values(&values.collect::<Vec<_>>()).unwrap();
        let pretraining = Pretraining::new(&Experiment::default().first(), features);
        let mut trainer = Trainer::new(&pretraining);
        let batch = trainer.batches.draw();
        trainer.evaluate(&batch);
        let (weights, gradient) = (trainer.weights.clone(), trainer.gradient.clone());

        // Along the gradient of each encoder, and of every third weight, the slope is its length.
        let words = pretraining.image_encoder.weight_count();
        for (part, stride) in [(0..words, 1), (words..weights.len(), 1), (0..weights.len(), 3)] {
            let part = part.step_by(stride);
            let length = part.clone().map(|i| gradient[i] * gradient[i]).sum::<f32>().sqrt();
            let mut loss = |distance: f32| {
                trainer.weights.clone_from(&weights);
                part.clone().for_each(|i| trainer.weights[i] += distance * gradient[i] / length);
                trainer.evaluate(&batch)
            };
            let slope = (loss(0.01) - loss(-0.01)) / 0.02;
            assert!((slope / length - 1.0).abs() < 0.01, "{slope} against {length}");
        }
    }
}
