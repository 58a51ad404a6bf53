//! The emoji's pre-training. Its text encoder is a linear layer on each caption's word counts.

use burn::tensor::{Device, Tensor, TensorData};
use zeroshot_core::Problem;
use zeroshot_core::train::Fit;
use zeroshot_emoji::{Batch, Batches, Pretraining, Trainer};

use crate::adamw::AdamW;
use crate::check::{STEPS, difference};
use crate::encoders::Encoders;
use crate::{Loss, loss, read};

/// A run in progress.
pub struct EmojiRun {
    pretraining: Pretraining,
    /// The recipe, as the loss and the optimiser take it.
    fits: [Fit; 1],
    device: Device,
    /// [1, 1, weight].
    weights: Tensor<3>,
    batches: Batches,
    rates: Vec<f64>,
    optimiser: AdamW,
    objective: Box<dyn Loss>,
    /// [1, 1, 1], from the last step.
    loss: Tensor<3>,
    steps_taken: usize,
}

impl EmojiRun {
    /// `pretraining`, before its first step.
    pub fn new(pretraining: &Pretraining, device: &Device) -> Self {
        let fits = [Fit::new(&pretraining.recipe)];
        let shape = [1, 1, pretraining.weight_count()];
        let weights =
            Tensor::from_data(TensorData::new(pretraining.initial_weights(), shape), device);
        Self {
            pretraining: pretraining.clone(),
            device: device.clone(),
            batches: pretraining.batches(),
            rates: pretraining.rates(),
            optimiser: AdamW::new(&fits, &weights, device),
            objective: loss(&fits, device),
            loss: Tensor::zeros([1, 1, 1], device),
            steps_taken: 0,
            weights,
            fits,
        }
    }

    /// Queues `count` steps, or as many as are left, and gives the share of the run that is queued.
    pub fn step(&mut self, count: usize) -> f64 {
        let (words, dim) = (self.pretraining.word_count(), self.pretraining.recipe.embedding_dim);
        let image_weights = self.pretraining.image_encoder.weight_count();
        for step in (self.steps_taken..self.rates.len()).take(count) {
            let [images, counts] = self.next_batch();
            let encoder = Encoders::new(&self.pretraining.image_encoder, &self.weights);
            let vectors = self.weights.clone().narrow(2, image_weights, words * dim);
            let vectors = vectors.reshape([1, words, dim]).autodiff().require_grad();
            let texts = vectors.clone().swap_dims(1, 2).matmul(counts.autodiff());
            let both = Tensor::cat(vec![encoder.forward(images), texts], 0);
            let loss = self.objective.evaluate(both.unsqueeze());

            let gradients = loss.backward();
            let of_words = vectors.grad(&gradients).expect("every word is in the loss");
            let parts = vec![encoder.gradient(&gradients), of_words.reshape([1, 1, words * dim])];
            self.optimiser.scale_rates(&self.fits, self.rates[step], &self.device);
            self.weights = self.optimiser.step(self.weights.clone(), Tensor::cat(parts, 2));
            self.loss = loss.inner();
            self.steps_taken += 1;
        }
        self.steps_taken as f64 / self.rates.len() as f64
    }

    /// Features [1, feature, pair] and weighted counts [1, word, pair].
    fn next_batch(&mut self) -> [Tensor<3>; 2] {
        let Batch { images, captions } = self.batches.draw();
        let pairs = captions.len();
        let features = (0..images.width()).flat_map(|j| images.column(j).iter().copied()).collect();
        let mut counts = vec![0.0; self.pretraining.word_count() * pairs];
        for (pair, words) in captions.iter().enumerate() {
            words.iter().for_each(|(word, weight)| counts[word * pairs + pair] += weight);
        }
        [features, counts].map(|values: Vec<f32>| {
            let shape = [1, values.len() / pairs, pairs];
            Tensor::from_data(TensorData::new(values, shape), &self.device)
        })
    }

    /// The loss on the last step's batch, before that step. It waits for the device.
    pub async fn loss(&self) -> Result<f32, Problem> {
        Ok(read(self.loss.clone()).await?[0])
    }

    /// The weights of both encoders, in the CPU engine's order.
    pub async fn weights(&self) -> Result<Vec<f32>, Problem> {
        read(self.weights.clone()).await
    }

    /// Takes the first steps of a new run beside the CPU engine. Gives the largest relative
    /// difference of their losses, or says where they part.
    pub async fn check(&mut self) -> Result<f32, Problem> {
        let mut witness = Trainer::new(&self.pretraining);
        witness.step(STEPS);
        let mut largest = 0.0_f32;
        for (step, &expected) in (1..).zip(witness.losses()) {
            self.step(1);
            largest = largest.max(difference(step, self.loss().await?, expected)?);
        }
        Ok(largest)
    }
}
