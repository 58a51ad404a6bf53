//! Random draws. Each depends on the seed and its purpose alone.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// Stream 0 shuffles the images, and each later one is a draw of prompts.
pub(crate) fn stream(seed: u32, number: u32) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(number.into());
    generator
}

/// The images class by class, shuffled within each, so that any even selection keeps the classes' shares.
pub(crate) struct Strata(Vec<usize>);

impl Strata {
    pub(crate) fn new(labels: &[usize], classes: usize, seed: u32) -> Self {
        let mut rows: Vec<usize> = (0..labels.len()).collect();
        rows.shuffle(&mut stream(seed, 0));
        Self(by_class(rows, labels, classes).concat())
    }

    /// All the images, split into `count` stratified folds.
    pub(crate) fn split(&self, count: usize) -> Vec<Vec<usize>> {
        (0..count).map(|fold| self.0.iter().skip(fold).step_by(count).copied().collect()).collect()
    }

    /// A stratified sample of up to `count` images.
    pub(crate) fn sample(&self, count: usize) -> Vec<usize> {
        let (all, count) = (self.0.len() as u64, count.min(self.0.len()) as u64);
        (0..count).map(|at| self.0[(at * all / count) as usize]).collect()
    }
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
