//! Where the pairs of each step come from.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::{Input, Shape};
use crate::kernel::Columns;
use crate::random::{Purpose, Recent, stream};

/// A sample with more rows than this no longer fits the processor's nearest caches.
const CACHED_ROWS: usize = 1 << 16;

/// The training data of a run. Every call of [`BatchSource::batches`] gives the same sequence.
pub trait BatchSource: Send + Sync {
    /// The number of pairs in an epoch, N.
    fn pairs(&self) -> usize;

    /// How many numbers the source keeps in memory for each pair.
    fn numbers_per_pair(&self, shape: &Shape) -> usize {
        shape.encoders.iter().map(|encoder| encoder.widths()[0]).sum()
    }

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

/// The rows of each batch, reshuffled for every epoch. A row is usually given by its number.
#[derive(Debug)]
pub struct Epochs<Row = u32> {
    order: Vec<Row>,
    used: usize,
    batch: usize,
}

impl<Row> Epochs<Row> {
    /// Epochs over `rows`, `batch` at a time.
    pub fn new(rows: impl IntoIterator<Item = Row>, batch: usize) -> Self {
        let order = Vec::from_iter(rows);
        Self { used: order.len(), order, batch }
    }

    /// The rows of the next step.
    pub fn draw(&mut self, generator: &mut ChaCha8Rng) -> &[Row] {
        if self.used + self.batch > self.order.len() {
            shuffle(&mut self.order, generator);
            self.used = 0;
        }
        self.used += self.batch;
        &self.order[self.used - self.batch..self.used]
    }
}

/// Gives the same order as `rand`'s shuffle. Past [`CACHED_ROWS`], that takes one draw for each row.
/// Making those draws ahead of their swaps lets the swaps wait for memory together.
fn shuffle<Row>(order: &mut [Row], generator: &mut ChaCha8Rng) {
    let cached = order.len().min(CACHED_ROWS);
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
            epochs: Epochs::new(0..self.pairs() as u32, batch),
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
        if self.widths == [2, 2] && self.pairs() > CACHED_ROWS {
            return Box::new(PlaneBatches {
                epochs: Epochs::new(self.values.as_chunks().0.iter().copied(), batch),
                generator: stream(self.seed, Purpose::Shuffles),
                inputs: self.widths.map(|width| Columns::zeros(batch, width)),
            });
        }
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

/// A large sample in the paper's two dimensions. A step takes so little arithmetic that fetching
/// scattered pairs would dominate it, so the pairs themselves are shuffled, and then read in order.
struct PlaneBatches {
    epochs: Epochs<[f32; 4]>,
    generator: ChaCha8Rng,
    inputs: [Columns; 2],
}

impl Batches for PlaneBatches {
    fn draw(&mut self) -> [Input<'_>; 2] {
        let pairs = self.epochs.draw(&mut self.generator);
        for j in 0..4 {
            let column = self.inputs[j / 2].column_mut(j % 2);
            column.iter_mut().zip(pairs).for_each(|(value, pair)| *value = pair[j]);
        }
        self.inputs.each_ref().map(Input::Dense)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffled_pairs_give_the_batches_of_shuffled_row_numbers() {
        let sides =
            [0, 2].map(|first| Columns::from_fn(70_001, 2, |row, j| (4 * row + first + j) as f32));
        let pairs = Pairs::new(sides.each_ref(), 3);
        let encoders = [(); 2].map(|()| crate::train::Encoder::dense(&[2]));
        let shape = Shape { encoders, batch: 4000, steps: 40 };
        let [mut found, mut expected] = [pairs.repeated_batches(&shape), pairs.batches(&shape)];
        for _ in 0..shape.steps {
            let [found, expected] =
                [found.draw(), expected.draw()].map(|both| both.map(|side| side.to_dense(2)));
            assert!(found == expected);
        }
    }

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
