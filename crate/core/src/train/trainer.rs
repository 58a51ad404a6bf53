//! The CPU engine: one run, which can stop and go on after any step.

use super::adamw::AdamW;
use super::{Batches, Fit, Loss, Shape};
use crate::kernel::Columns;
use crate::world::Sample;

/// Both encoders and their loss, with room for one batch.
pub struct Model {
    shape: Shape,
    inputs: [Columns; 2],
    outputs: [Vec<Columns>; 2],
    loss: Box<dyn Loss>,
}

impl Model {
    /// The model that `fit` trains.
    pub fn new(fit: &Fit) -> Self {
        let Shape { objective, ref encoders, batch, .. } = fit.shape;
        Self {
            inputs: encoders
                .each_ref()
                .map(|encoder| Columns::zeros(batch, encoder.layers()[0].inputs)),
            outputs: encoders.each_ref().map(|encoder| encoder.outputs(batch)),
            loss: objective.loss(&fit.settings),
            shape: fit.shape.clone(),
        }
    }

    /// The loss on some `rows` of `pairs`. Its gradient in the weights goes to `gradient`.
    pub fn evaluate(
        &mut self,
        weights: &[f32],
        pairs: &Sample,
        rows: &[u32],
        gradient: &mut [f32],
    ) -> f32 {
        let Self { shape, inputs, outputs, loss } = self;
        let weights = shape.split(weights);
        for (side, source) in [&pairs.images, &pairs.captions].into_iter().enumerate() {
            inputs[side].gather(source, rows);
            shape.encoders[side].forward(weights[side], &inputs[side], &mut outputs[side]);
        }
        let value = loss.evaluate(outputs.each_mut().map(|side| side.last_mut().expect("a layer")));
        let gradients: [&mut [f32]; 2] = gradient.split_at_mut(weights[0].len()).into();
        for (side, gradient) in gradients.into_iter().enumerate() {
            let encoder = &shape.encoders[side];
            encoder.backward(weights[side], &inputs[side], &mut outputs[side], gradient);
            if shape.objective.ignores_shifts() {
                gradient[encoder.last_bias()].fill(0.0);
            }
        }
        value
    }
}

/// A run in progress.
pub struct Trainer {
    model: Model,
    pairs: Sample,
    batches: Batches,
    optimiser: AdamW,
    weights: Vec<f32>,
    gradient: Vec<f32>,
    steps_taken: u64,
    loss: Option<f32>,
}

impl Trainer {
    /// `fit`, before its first step.
    pub fn new(fit: &Fit) -> Self {
        let weights = fit.initial_weights();
        Self {
            model: Model::new(fit),
            pairs: fit.pairs(),
            batches: fit.repeated_batches(),
            optimiser: AdamW::new(&fit.settings, weights.len()),
            gradient: vec![0.0; weights.len()],
            weights,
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
            let loss = self.model.evaluate(
                &self.weights,
                &self.pairs,
                self.batches.draw(),
                &mut self.gradient,
            );
            self.optimiser.step(&mut self.weights, &self.gradient);
            self.steps_taken += 1;
            // Platforms disagree on what a NaN does next, so a run stops at its first.
            let is_finite =
                self.weights.iter().fold(loss.is_finite(), |all, weight| all & weight.is_finite());
            self.loss = Some(if is_finite { loss } else { f32::NAN });
            if !is_finite {
                self.weights.fill(f32::NAN);
            }
        }
    }

    /// The weights of both encoders; all NaN once the run has diverged.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The loss on the last step's batch, before that step; NaN once the run has diverged.
    pub fn loss(&self) -> Option<f32> {
        self.loss
    }

    /// The steps so far.
    pub fn steps_taken(&self) -> u64 {
        self.steps_taken
    }

    /// The share of the run that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.steps_taken as f64 / self.model.shape.steps() as f64 }
    }

    /// Whether it has taken its last step, or diverged.
    pub fn is_done(&self) -> bool {
        self.steps_taken == self.model.shape.steps() || self.loss.is_some_and(f32::is_nan)
    }
}
