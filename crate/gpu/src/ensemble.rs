//! Runs of one shape, training side by side. Pairs and weights stay on the device.

use burn::tensor::{Device, Int, Tensor, TensorData};
use zeroshot_core::Problem;
use zeroshot_core::train::{Batches, Fit, Shape};

use crate::adamw::AdamW;
use crate::encoders::Encoders;
use crate::{Loss, loss, read};

/// How many runs of `shape` fit side by side if no buffer may pass `buffer_bytes`. It may be none.
pub fn capacity(shape: &Shape, buffer_bytes: u64) -> usize {
    let layers = shape.encoders[0].layers();
    let widest = layers.iter().map(|layer| layer.inputs.max(layer.outputs)).max().unwrap_or(1);
    let logits = if shape.objective.is_spherical() { shape.batch * shape.batch } else { 0 };
    let numbers = [
        2 * layers[0].inputs * shape.pairs,
        2 * widest * shape.batch.max(widest),
        shape.weight_count(),
        logits,
    ];
    (buffer_bytes / (4 * numbers.into_iter().max().unwrap_or(1) as u64)) as usize
}

/// Runs in progress. Each run has two encoders, which lie next to each other on the leading axis.
pub struct Ensemble {
    shape: Shape,
    device: Device,
    /// [encoder, coordinate, pair].
    pairs: Tensor<3>,
    /// [encoder, 1, weight].
    weights: Tensor<3>,
    batches: Vec<Batches>,
    optimiser: AdamW,
    loss: Box<dyn Loss>,
    /// [run, 1, 1], from the last step.
    losses: Tensor<3>,
    steps_taken: u64,
}

impl Ensemble {
    /// `fits`, before their first step.
    pub fn new(fits: &[Fit], device: &Device) -> Result<Self, Problem> {
        let shape = match fits {
            [first, rest @ ..] if rest.iter().all(|fit| fit.shape == first.shape) => {
                first.shape.clone()
            }
            _ => return Err(Problem::new("an ensemble needs runs of one shape")),
        };
        let [encoder, caption_encoder] = &shape.encoders;
        if encoder != caption_encoder {
            return Err(Problem::new(
                "it trains only encoders whose two sides have the same widths",
            ));
        }
        let (count, dim) = (2 * fits.len(), encoder.layers()[0].inputs);
        let mut pairs = Vec::with_capacity(count * dim * shape.pairs);
        for sample in fits.iter().map(Fit::pairs) {
            for side in [&sample.images, &sample.captions] {
                (0..dim).for_each(|column| pairs.extend_from_slice(side.column(column)));
            }
        }
        let weights: Vec<f32> = fits.iter().flat_map(Fit::initial_weights).collect();
        let weights =
            Tensor::from_data(TensorData::new(weights, [count, 1, encoder.weight_count()]), device);
        let each_encoder: Vec<Fit> =
            fits.iter().flat_map(|fit| [fit.clone(), fit.clone()]).collect();
        Ok(Self {
            pairs: Tensor::from_data(TensorData::new(pairs, [count, dim, shape.pairs]), device),
            batches: fits.iter().map(Fit::batches).collect(),
            optimiser: AdamW::new(&each_encoder, &weights, device),
            loss: loss(fits, device),
            losses: Tensor::zeros([fits.len(), 1, 1], device),
            device: device.clone(),
            weights,
            shape,
            steps_taken: 0,
        })
    }

    /// Queues `count` steps of every run, or as many as are left. A read waits for them.
    pub fn step(&mut self, count: usize) {
        for _ in 0..(count as u64).min(self.shape.steps() - self.steps_taken) {
            let batch = self.next_batch();
            let encoders = Encoders::new(&self.shape.encoders[0], &self.weights);
            let embeddings = encoders.forward(batch);
            let [count, width, batch] = embeddings.dims();
            let losses = self.loss.evaluate(embeddings.reshape([count / 2, 2, width, batch]));
            // Runs share no weights, so the gradient of the losses' sum is each run's own.
            let mut gradient = encoders.gradient(&losses.backward());
            if self.shape.objective.ignores_shifts() {
                let bias = self.shape.encoders[0].last_bias();
                gradient = gradient.slice_fill([0..count, 0..1, bias], 0.0);
            }
            self.weights = self.optimiser.step(self.weights.clone(), gradient);
            self.losses = losses.inner();
            self.steps_taken += 1;
        }
    }

    fn next_batch(&mut self) -> Tensor<3> {
        let ([count, dim, pairs], runs, batch) =
            (self.pairs.dims(), self.batches.len(), self.shape.batch);
        let rows: Vec<i32> = self
            .batches
            .iter_mut()
            .flat_map(|run| run.draw().iter().map(|&row| row as i32))
            .collect();
        let rows =
            Tensor::<3, Int>::from_data(TensorData::new(rows, [runs, 1, batch]), &self.device);
        let by_run = self.pairs.clone().reshape([runs, 2 * dim, pairs]);
        by_run.gather(2, rows.expand([runs, 2 * dim, batch])).reshape([count, dim, batch])
    }

    /// The share of the runs' steps that are queued, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.steps_taken as f64 / self.shape.steps() as f64
    }

    /// Each run's loss on the last step's batch, before that step.
    pub async fn losses(&self) -> Result<Vec<f32>, Problem> {
        read(self.losses.clone()).await
    }

    /// Each run's weights, in the core's order; all NaN for a run that has diverged.
    pub async fn weights(&self) -> Result<Vec<Vec<f32>>, Problem> {
        let (weights, losses) = (read(self.weights.clone()).await?, self.losses().await?);
        let runs = weights.chunks(self.shape.weight_count()).zip(losses);
        Ok(runs
            .map(
                |(run, loss)| {
                    if loss.is_finite() { run.to_vec() } else { vec![f32::NAN; run.len()] }
                },
            )
            .collect())
    }
}
