//! Random draws. Each depends on the seed and its purpose alone.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::order::order_by;

/// The first stream of each purpose. Stream 0 shuffles the images, and the next 1,000 draw a curve's prompts.
pub(crate) const HALVES: u32 = 2000;
pub(crate) const FOLDINGS: u32 = 3000;
pub(crate) const LABEL_DRAWS: u32 = 4000;
pub(crate) const LABELLING: u32 = 5000;

pub(crate) fn stream(seed: u32, number: u32) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(number.into());
    generator
}

pub(crate) fn shuffled(mut rows: Vec<usize>, generator: &mut ChaCha8Rng) -> Vec<usize> {
    rows.shuffle(generator);
    rows
}

/// The images class by class, shuffled within each, so that any even selection keeps the classes' shares.
#[derive(Default)]
pub(crate) struct Strata(Vec<usize>);

impl Strata {
    pub(crate) fn new(labels: &[usize], classes: usize, seed: u32) -> Self {
        let rows = shuffled((0..labels.len()).collect(), &mut stream(seed, 0));
        Self(by_class(rows, labels, classes).concat())
    }

    /// All the images, split into `count` stratified folds.
    pub(crate) fn split(&self, count: usize) -> Vec<Vec<usize>> {
        (0..count).map(|fold| self.0.iter().skip(fold).step_by(count).copied().collect()).collect()
    }

    /// A stratified sample of up to `count` images.
    pub(crate) fn sample(&self, count: usize) -> Vec<usize> {
        evenly(&self.0, count)
    }
}

/// Up to `count` of some rows, evenly spaced.
pub(crate) fn evenly(rows: &[usize], count: usize) -> Vec<usize> {
    let (all, count) = (rows.len() as u64, count.min(rows.len()) as u64);
    (0..count).map(|at| rows[(at * all / count) as usize]).collect()
}

/// Groups `rows` by their labels.
pub(crate) fn by_class(
    rows: impl IntoIterator<Item = usize>,
    labels: &[usize],
    classes: usize,
) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); classes];
    rows.into_iter().for_each(|row| members[labels[row]].push(row));
    members
}

/// Numbers some names from 0 in sorted order, so that equal names share a number. An empty name gets its own.
pub(crate) fn numbered(names: &[String]) -> Vec<usize> {
    let order = order_by(names.len(), &|a, b| names[a].cmp(&names[b]));
    let mut numbers = vec![0; names.len()];
    let equals = order.chunk_by(|&a, &b| names[a] == names[b] && !names[a].is_empty());
    for (number, rows) in equals.enumerate() {
        rows.iter().for_each(|&row| numbers[row] = number);
    }
    numbers
}
