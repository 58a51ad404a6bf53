//! The CPU engine: one run, which can stop and go on after any step.

use super::adamw::AdamW;
use super::{Batches, Encoder, Fit, Input, LossKernel, Schedule};
use crate::kernel::Columns;

/// Both encoders and their loss, with buffers for one batch.
pub struct Model {
    encoders: [Encoder; 2],
    outputs: [Vec<Columns>; 2],
    loss: Box<dyn LossKernel>,
    ignores_shifts: bool,
}

impl Model {
    /// The model that `fit` trains.
    pub fn new(Fit { shape, loss, .. }: &Fit) -> Self {
        Self {
            encoders: shape.encoders.clone(),
            outputs: shape.encoders.each_ref().map(|encoder| encoder.outputs(shape.batch)),
            loss: loss.kernel(shape.batch, shape.encoders[0].output_width()),
            ignores_shifts: loss.ignores_shifts(),
        }
    }

    /// Returns the loss on one batch, and writes its gradient in the weights to `gradient`.
    pub fn evaluate(&mut self, weights: &[f32], inputs: [Input; 2], gradient: &mut [f32]) -> f32 {
        let Self { encoders, outputs, loss, ignores_shifts } = self;
        let weights: [&[f32]; 2] = weights.split_at(encoders[0].weight_count()).into();
        for (side, encoder) in encoders.iter().enumerate() {
            encoder.forward(weights[side], inputs[side], &mut outputs[side]);
        }
        let value = loss.evaluate(outputs.each_mut().map(|side| side.last_mut().expect("a layer")));
        let gradients: [&mut [f32]; 2] = gradient.split_at_mut(weights[0].len()).into();
        for (side, gradient) in gradients.into_iter().enumerate() {
            encoders[side].backward(weights[side], inputs[side], &mut outputs[side], gradient);
            if *ignores_shifts {
                gradient[encoders[side].last_bias()].fill(0.0);
            }
        }
        value
    }
}

impl Fit {
    /// The mean loss of `weights` on the run's first batches: one pass over the pairs, or 32 batches
    /// if a pass has more. It is NaN if the run diverged, or if the weights belong to other encoders.
    pub fn mean_loss(&self, weights: &[f32]) -> f64 {
        if weights.len() != self.initial_weights.len() || !weights.iter().all(|w| w.is_finite()) {
            return f64::NAN;
        }
        let (mut model, mut batches) = (Model::new(self), self.source.batches(&self.shape));
        let mut gradient = vec![0.0; weights.len()];
        let count = (self.source.pairs() / self.shape.batch).clamp(1, 32);
        let losses = (0..count).map(|_| model.evaluate(weights, batches.draw(), &mut gradient));
        let mean = losses.map(f64::from).sum::<f64>() / count as f64;
        if mean.is_finite() { mean } else { f64::NAN }
    }
}

/// A run in progress.
pub struct Trainer {
    model: Model,
    batches: Box<dyn Batches>,
    schedule: Schedule,
    optimiser: AdamW,
    weights: Vec<f32>,
    gradient: Vec<f32>,
    steps: u64,
    steps_taken: u64,
    loss: Option<f32>,
}

impl Trainer {
    /// Prepares `fit` for its first step.
    pub fn new(fit: &Fit) -> Self {
        let weights = fit.initial_weights.clone();
        Self {
            model: Model::new(fit),
            batches: fit.source.repeated_batches(&fit.shape),
            schedule: fit.schedule,
            optimiser: AdamW::new(weights.len()),
            gradient: vec![0.0; weights.len()],
            weights,
            steps: fit.shape.steps,
            steps_taken: 0,
            loss: None,
        }
    }

    /// Takes `count` steps, or as many as are left.
    pub fn step(&mut self, count: usize) {
        for _ in 0..count {
            if self.is_done() {
                return;
            }
            let loss = self.model.evaluate(&self.weights, self.batches.draw(), &mut self.gradient);
            let rates = self.schedule.at(self.steps_taken, self.steps);
            self.optimiser.step(&mut self.weights, &self.gradient, rates);
            self.steps_taken += 1;
            // Platforms propagate NaN differently, so a run stops at the first one.
            let is_finite =
                self.weights.iter().fold(loss.is_finite(), |all, weight| all & weight.is_finite());
            self.loss = Some(if is_finite { loss } else { f32::NAN });
            if !is_finite {
                self.weights.fill(f32::NAN);
            }
        }
    }

    /// Takes all remaining steps, and returns the weights.
    pub fn finish(mut self) -> Vec<f32> {
        self.step(usize::MAX);
        self.weights
    }

    /// The weights of both encoders. They are all NaN once the run has diverged.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The loss on the last step's batch, before that step. It is NaN once the run has diverged.
    pub fn loss(&self) -> Option<f32> {
        self.loss
    }

    /// The number of steps in the whole run.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of steps so far.
    pub fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    /// The share of the run that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.steps_taken as f64 / self.steps as f64 }
    }

    /// Whether the run has taken its last step, or has diverged.
    pub fn is_done(&self) -> bool {
        self.steps_taken == self.steps || self.loss.is_some_and(f32::is_nan)
    }
}
