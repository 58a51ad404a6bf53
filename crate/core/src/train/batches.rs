//! Where the pairs of each step come from.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::{Input, Shape};
use crate::kernel::Columns;
use crate::random::{Purpose, Recent, stream};

/// The training data of a run. Every call of [`BatchSource::batches`] gives the same sequence.
pub trait BatchSource: Send + Sync {
    /// The number of pairs in an epoch, N.
    fn pairs(&self) -> usize;

    /// The batches of a run, from its first step.
    fn batches(&self, shape: &Shape) -> Box<dyn Batches>;

    /// The same batches, for an engine that trains one run after another. A source may then keep
    /// work that the next run on this thread is likely to repeat.
    fn repeated_batches(&self, shape: &Shape) -> Box<dyn Batches> {
        self.batches(shape)
    }
}

/// The batches of a run in progress.
pub trait Batches {
    /// The inputs of both encoders for the next step, with a row for each pair.
    fn draw(&mut self) -> [Input<'_>; 2];
}

/// The row numbers of each batch, reshuffled for every epoch.
#[derive(Debug)]
pub struct Epochs {
    order: Vec<u32>,
    used: usize,
    batch: usize,
}

impl Epochs {
    /// Epochs over `rows` rows, `batch` at a time.
    pub fn new(rows: usize, batch: usize) -> Self {
        Self { order: (0..rows as u32).collect(), used: rows, batch }
    }

    /// The rows of the next step.
    pub fn draw(&mut self, generator: &mut ChaCha8Rng) -> &[u32] {
        if self.used + self.batch > self.order.len() {
            shuffle(&mut self.order, generator);
            self.used = 0;
        }
        self.used += self.batch;
        &self.order[self.used - self.batch..self.used]
    }
}

/// Gives the same order as `rand`'s shuffle. Past 65,536 rows, that takes one draw for each row.
/// Making those draws ahead of their swaps lets the swaps wait for memory together.
fn shuffle(order: &mut [u32], generator: &mut ChaCha8Rng) {
    let cached = order.len().min(1 << 16);
    order[..cached].shuffle(generator);
    let mut partners = [0; 256];
    for first in (cached..order.len()).step_by(partners.len()) {
        let rows = first..order.len().min(first + partners.len());
        rows.clone()
            .zip(&mut partners)
            .for_each(|(row, to)| *to = generator.random_range(..row as u32 + 1));
        rows.zip(partners).for_each(|(row, partner)| order.swap(row, partner as usize));
    }
}

/// A fixed sample of pairs.
#[derive(Debug, Clone)]
pub struct Pairs {
    /// Each image is followed by its caption, so a pair from a large sample costs one cache miss.
    values: Arc<Vec<f32>>,
    widths: [usize; 2],
    seed: u32,
}

impl Pairs {
    /// The rows of `sides`, which are the images and the captions, shuffled by `seed`.
    pub fn new(sides: [&Columns; 2], seed: u32) -> Self {
        let widths = sides.map(Columns::width);
        let stride = widths[0] + widths[1];
        let mut values = vec![0.0; sides[0].rows() * stride];
        let columns = sides.iter().flat_map(|side| (0..side.width()).map(|j| side.column(j)));
        for (j, column) in columns.enumerate() {
            values.chunks_exact_mut(stride).zip(column).for_each(|(pair, &value)| pair[j] = value);
        }
        Self { values: values.into(), widths, seed }
    }

    fn start(&self, batch: usize) -> PairBatches {
        PairBatches {
            pairs: self.clone(),
            epochs: Epochs::new(self.pairs(), batch),
            generator: stream(self.seed, Purpose::Shuffles),
            recalled: None,
            inputs: self.widths.map(|width| Columns::zeros(batch, width)),
        }
    }
}

impl BatchSource for Pairs {
    fn pairs(&self) -> usize {
        self.values.len() / (self.widths[0] + self.widths[1])
    }

    fn batches(&self, shape: &Shape) -> Box<dyn Batches> {
        Box::new(self.start(shape.batch))
    }

    fn repeated_batches(&self, &Shape { batch, steps, .. }: &Shape) -> Box<dyn Batches> {
        thread_local!(static RECENT: Recent<u32> = const { Recent::new() });
        let mut batches = self.start(batch);
        let draw_all = || {
            let mut rows = Vec::with_capacity(steps as usize * batch);
            (0..steps).for_each(|_| rows.extend(batches.epochs.draw(&mut batches.generator)));
            rows
        };
        let key = [self.seed as usize, self.pairs(), batch, steps as usize];
        let recalled = RECENT.with(|recent| recent.recall(key, steps * batch as u64, draw_all));
        Box::new(PairBatches { recalled: recalled.map(|rows| (rows, 0)), ..batches })
    }
}

struct PairBatches {
    pairs: Pairs,
    epochs: Epochs,
    generator: ChaCha8Rng,
    /// The rows of the whole run and how many have been used, if this thread had them already.
    recalled: Option<(Arc<Vec<u32>>, usize)>,
    inputs: [Columns; 2],
}

impl Batches for PairBatches {
    fn draw(&mut self) -> [Input<'_>; 2] {
        let Self { pairs: Pairs { values, widths, .. }, epochs, generator, recalled, inputs } =
            self;
        let rows = match recalled {
            Some((rows, used)) => {
                *used += epochs.batch;
                &rows[*used - epochs.batch..*used]
            }
            None => epochs.draw(generator),
        };
        inputs[0].gather(values, widths[0] + widths[1], rows);
        inputs[1].gather(&values[widths[0]..], widths[0] + widths[1], rows);
        inputs.each_ref().map(Input::Dense)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shuffle_is_that_of_rand() {
        for rows in [5, 65_535, 65_536, 65_537, 100_003] {
            let [mut own, mut expected] = [(); 2].map(|()| Vec::from_iter(0..rows));
            let [mut first, mut second] = [(); 2].map(|()| stream(rows, Purpose::Shuffles));
            shuffle(&mut own, &mut first);
            expected.shuffle(&mut second);
            assert!(own == expected && first == second, "{rows}");
        }
    }
}
