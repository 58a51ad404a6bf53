//! Runs of one shape, training side by side. Their weights stay on the device.

use std::mem::discriminant;

use burn::tensor::{Device, Tensor, TensorData};
use zeroshot_core::Problem;
use zeroshot_core::train::{Batches, Fit, Input, Loss, Schedule, Shape};

use crate::adamw::AdamW;
use crate::encoders::Encoders;
use crate::{Objective, objective, per_run, read};

/// How many runs like `fit` can train side by side if no buffer may pass `buffer_bytes`. It may be
/// none. The runs' pairs, which stay in the host's memory, are held to the same limit.
pub fn capacity(
    Fit { shape, loss, source, initial_weights, .. }: &Fit,
    buffer_bytes: u64,
) -> usize {
    let widths = shape.encoders.each_ref().map(|encoder| encoder.widths());
    let widest = widths.concat().into_iter().max().unwrap_or(1);
    let logits = if matches!(loss, Loss::Clip { .. }) { shape.batch * shape.batch } else { 0 };
    let pairs = source.numbers_per_pair(shape) * source.pairs();
    let numbers = pairs.max(2 * widest * shape.batch).max(initial_weights.len()).max(logits);
    (buffer_bytes / (4 * numbers as u64)) as usize
}

/// Runs in progress.
pub struct Ensemble {
    shape: Shape,
    device: Device,
    /// The weights of each run, as [run, 1, weight].
    weights: Tensor<3>,
    batches: Vec<Box<dyn Batches>>,
    schedules: Vec<Schedule>,
    /// The last step's rates, and their copy on the device, which is updated only when they change.
    rates: Option<(Vec<[f64; 2]>, [Tensor<3>; 2])>,
    optimiser: AdamW,
    objective: Objective,
    ignores_shifts: bool,
    /// The losses of the last step, as [run, 1, 1].
    losses: Tensor<3>,
    steps_taken: u64,
}

impl Ensemble {
    /// Prepares `fits` for their first step. They must have one shape and one kind of loss.
    pub fn new(fits: &[Fit], device: &Device) -> Result<Self, Problem> {
        let kind = |fit: &Fit| (fit.shape.clone(), discriminant(&fit.loss));
        let Some(Fit { shape, loss, .. }) =
            fits.first().filter(|first| fits.iter().all(|fit| kind(fit) == kind(first)))
        else {
            return Err(Problem::new("an ensemble needs runs of one shape"));
        };
        let weights: Vec<f32> = fits.iter().flat_map(|fit| &fit.initial_weights).copied().collect();
        let sizes = [fits.len(), 1, weights.len() / fits.len()];
        let weights = Tensor::from_data(TensorData::new(weights, sizes), device);
        let losses: Vec<Loss> = fits.iter().map(|fit| fit.loss).collect();
        Ok(Self {
            shape: shape.clone(),
            device: device.clone(),
            batches: fits.iter().map(|fit| fit.source.batches(shape)).collect(),
            schedules: fits.iter().map(|fit| fit.schedule).collect(),
            rates: None,
            optimiser: AdamW::new(&weights),
            objective: objective(&losses, shape.batch, shape.encoders[0].output_width(), device),
            ignores_shifts: loss.ignores_shifts(),
            losses: Tensor::zeros([fits.len(), 1, 1], device),
            weights,
            steps_taken: 0,
        })
    }

    /// Queues `count` steps of every run, or as many as are left. A read waits for them.
    pub fn step(&mut self, count: usize) {
        let [runs, _, weight_count] = self.weights.dims();
        let (width, batch) = (self.shape.encoders[0].output_width(), self.shape.batch);
        for _ in 0..(count as u64).min(self.shape.steps - self.steps_taken) {
            let groups = self.groups();
            let embed = |(encoders, input): (&Encoders, Tensor<3>)| {
                encoders.forward(input).reshape([runs, 2 / groups.len(), width, batch])
            };
            let mut sides: Vec<_> = groups.iter().zip(self.next_inputs()).map(embed).collect();
            let embeddings = if sides.len() == 1 { sides.remove(0) } else { Tensor::cat(sides, 1) };
            let losses = (self.objective)(embeddings);

            // Runs share no weights, so the gradient of the losses' sum is each run's own.
            let gradients = losses.backward();
            let parts =
                groups.iter().flat_map(|each| each.gradient(&gradients, self.ignores_shifts));
            let gradient = Tensor::cat(parts.collect(), 2).reshape([runs, 1, weight_count]);
            let rates = self.next_rates();
            self.weights = self.optimiser.step(self.weights.clone(), gradient, rates);
            self.losses = losses.inner();
            self.steps_taken += 1;
        }
    }

    /// If both sides have the same widths, they form one group, which halves the encoders' dispatches.
    fn groups(&self) -> Vec<Encoders> {
        let ([images, captions], runs) = (&self.shape.encoders, self.batches.len());
        if images == captions {
            let weights = self.weights.clone().reshape([2 * runs, 1, images.weight_count()]);
            return vec![Encoders::new(images, &weights, 0)];
        }
        let sides = [(images, 0), (captions, images.weight_count())];
        sides.map(|(encoder, first)| Encoders::new(encoder, &self.weights, first)).into()
    }

    /// The next batch of every run, as [encoder, coordinate, pair] for each of [`Ensemble::groups`].
    fn next_inputs(&mut self) -> Vec<Tensor<3>> {
        let Shape { encoders, batch, .. } = &self.shape;
        let widths = encoders.each_ref().map(|encoder| encoder.widths()[0]);
        let mut groups = vec![Vec::new(); if encoders[0] == encoders[1] { 1 } else { 2 }];
        for run in &mut self.batches {
            for (side, input) in run.draw().into_iter().enumerate() {
                let (group, matrix) = (side % groups.len(), Input::to_dense(input, widths[side]));
                (0..widths[side]).for_each(|j| groups[group].extend_from_slice(matrix.column(j)));
            }
        }
        let send = |(values, width): (Vec<f32>, usize)| {
            let sizes = [values.len() / (width * batch), width, *batch];
            Tensor::from_data(TensorData::new(values, sizes), &self.device)
        };
        groups.into_iter().zip(widths).map(send).collect()
    }

    fn next_rates(&mut self) -> [Tensor<3>; 2] {
        let of_step = |schedule: &Schedule| schedule.at(self.steps_taken, self.shape.steps);
        let rates: Vec<[f64; 2]> = self.schedules.iter().map(of_step).collect();
        let send = |i: usize| per_run(rates.iter().map(|run| run[i]), &self.device);
        let kept = self.rates.take().filter(|(last, _)| *last == rates);
        let tensors = kept.map_or_else(|| [0, 1].map(send), |(_, tensors)| tensors);
        self.rates.insert((rates, tensors)).1.clone()
    }

    /// The share of the runs' steps that are queued, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.steps_taken as f64 / self.shape.steps as f64
    }

    /// Each run's loss on the last step's batch, before that step.
    pub async fn losses(&self) -> Result<Vec<f32>, Problem> {
        read(self.losses.clone()).await
    }

    /// Each run's weights, in the core's order. They are all NaN for a run that has diverged.
    pub async fn weights(&self) -> Result<Vec<Vec<f32>>, Problem> {
        let (weights, losses) = (read(self.weights.clone()).await?, self.losses().await?);
        let checked = |(run, loss): (&[f32], f32)| match loss.is_finite() {
            true => run.to_vec(),
            false => vec![f32::NAN; run.len()],
        };
        Ok(weights.chunks(self.weights.dims()[2]).zip(losses).map(checked).collect())
    }
}
