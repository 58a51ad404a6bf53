//! Random draws. Each depends on the seed and its purpose alone.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// Stream 0 deals the images, and each later one is a draw of prompts.
pub(crate) fn stream(seed: u32, number: u32) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(number.into());
    generator
}

/// The images class by class, shuffled within each, so that any even selection keeps the classes' shares.
pub(crate) struct Deck(Vec<usize>);

impl Deck {
    pub(crate) fn new(labels: &[usize], classes: usize, seed: u32) -> Self {
        let mut rows: Vec<usize> = (0..labels.len()).collect();
        rows.shuffle(&mut stream(seed, 0));
        Self(by_class(rows, labels, classes).concat())
    }

    /// All the images, dealt into `count` hands.
    pub(crate) fn deal(&self, count: usize) -> Vec<Vec<usize>> {
        (0..count).map(|hand| self.0.iter().skip(hand).step_by(count).copied().collect()).collect()
    }

    /// Up to `count` of them.
    pub(crate) fn sample(&self, count: usize) -> Vec<usize> {
        let (all, count) = (self.0.len() as u64, count.min(self.0.len()) as u64);
        (0..count).map(|at| self.0[(at * all / count) as usize]).collect()
    }
}

/// Each class's own among `rows`.
pub(crate) fn by_class(
    rows: impl IntoIterator<Item = usize>,
    labels: &[usize],
    classes: usize,
) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); classes];
    rows.into_iter().for_each(|row| members[labels[row]].push(row));
    members
}
