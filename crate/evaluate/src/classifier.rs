//! Linear classifiers, tested a block of images at a time, so that no images × classes matrix is kept.

use crate::Host;
use crate::matrix::{Matrix, add};

/// The most scores that a thread holds, and the most images.
const BLOCK_SCORES: usize = 1 << 20;
const BLOCK_IMAGES: usize = 1024;

pub(crate) struct Classifier {
    /// The weights have a row for each class.
    pub(crate) weights: Matrix,
    /// The bias is −∞ for a class without prompts or training images, which is then never predicted.
    pub(crate) biases: Vec<f32>,
}

/// How one image was classified. A tie goes to the lower class.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Outcome {
    /// How many classes scored higher than the image's true class.
    pub(crate) rank: u32,
    pub(crate) predicted: u32,
}

impl Classifier {
    /// Classifies some `rows`. A row's features are its rows in all the matrices `sides`, joined.
    pub(crate) fn test(
        &self,
        sides: &[&Matrix],
        labels: &[usize],
        rows: &[usize],
        host: Host,
    ) -> Vec<Outcome> {
        let blocks: Vec<&[usize]> =
            rows.chunks((BLOCK_SCORES / self.biases.len()).clamp(32, BLOCK_IMAGES)).collect();
        let test = |block: usize| {
            let mut scores = Matrix::gather(sides, blocks[block]).dots(&self.weights);
            let judge = |(scores, &row): (&mut [f32], &usize)| {
                add(scores, 1.0, &self.biases);
                Outcome::of(scores, labels[row])
            };
            scores.rows_mut().zip(blocks[block]).map(judge).collect::<Vec<_>>()
        };
        host.map(blocks.len(), test).concat()
    }
}

impl Outcome {
    fn of(scores: &[f32], label: usize) -> Self {
        let (own, (lower, higher)) = (scores[label], scores.split_at(label));
        let rank = lower.iter().map(|&score| u32::from(score >= own)).sum::<u32>()
            + higher.iter().map(|&score| u32::from(score > own)).sum::<u32>();
        if rank == 0 && own.is_finite() {
            return Self { rank, predicted: label as u32 };
        }
        let first = |best: (f32, u32), next: (&f32, u32)| {
            if *next.0 > best.0 { (*next.0, next.1) } else { best }
        };
        let (_, predicted) = scores.iter().zip(0..).fold((f32::NEG_INFINITY, 0), first);
        Self { rank: if own.is_finite() { rank } else { u32::MAX }, predicted }
    }

    pub(crate) fn is_right(self) -> bool {
        self.rank == 0
    }
}
