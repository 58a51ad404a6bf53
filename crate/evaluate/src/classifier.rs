//! Linear classifiers, tested a block of images at a time, so that no images × classes matrix is kept.

use crate::Host;
use crate::matrix::{Matrix, View, add};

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
    /// How many classes scored higher than the image's true class. It is `u32::MAX` without a label.
    pub(crate) rank: u32,
    pub(crate) predicted: u32,
    pub(crate) runner_up: u32,
    /// The scores of those two classes.
    pub(crate) scores: [f32; 2],
}

impl Classifier {
    /// Some rows, in blocks whose scores are few enough to hold.
    pub(crate) fn blocks<'a>(&self, rows: &'a [usize]) -> Vec<&'a [usize]> {
        rows.chunks((BLOCK_SCORES / self.biases.len()).clamp(32, BLOCK_IMAGES)).collect()
    }

    /// Each class's score for each row of `features`.
    pub(crate) fn scores(&self, features: View) -> Matrix {
        let mut scores = features.times(self.weights.view().transposed());
        scores.rows_mut().for_each(|row| add(row, 1.0, &self.biases));
        scores
    }

    /// Classifies some `rows`. A row's features are its rows in all the matrices `sides`, joined. Rows
    /// past the end of `labels` are unlabelled.
    pub(crate) fn test(
        &self,
        sides: &[&Matrix],
        labels: &[usize],
        rows: &[usize],
        host: Host,
    ) -> Vec<Outcome> {
        let blocks = self.blocks(rows);
        let test = |block: usize| {
            let own = blocks[block];
            let scores = match sides {
                // Consecutive rows need no copy.
                [side] if own.is_sorted_by(|a, b| a + 1 == *b) => {
                    self.scores(side.part(own[0]..own[0] + own.len(), 0..side.width))
                }
                _ => self.scores(Matrix::gather(sides, own).view()),
            };
            let judge = |(scores, &row)| Outcome::of(scores, <[usize]>::get(labels, row).copied());
            scores.rows().zip(own).map(judge).collect::<Vec<_>>()
        };
        host.map(blocks.len(), test).concat()
    }
}

impl Outcome {
    fn of(scores: &[f32], label: Option<usize>) -> Self {
        let (mut classes, mut best) = ([0, 0], [f32::NEG_INFINITY; 2]);
        for (class, &score) in scores.iter().enumerate() {
            if score > best[1] {
                (classes[1], best[1]) = (class, score);
                if score > best[0] {
                    classes.reverse();
                    best.reverse();
                }
            }
        }
        let rank = match label.filter(|&label| scores[label].is_finite()) {
            None => u32::MAX,
            Some(label) if label == classes[0] => 0,
            Some(label) => {
                let (own, (lower, higher)) = (scores[label], scores.split_at(label));
                lower.iter().map(|&score| u32::from(score >= own)).sum::<u32>()
                    + higher.iter().map(|&score| u32::from(score > own)).sum::<u32>()
            }
        };
        Self { rank, predicted: classes[0] as u32, runner_up: classes[1] as u32, scores: best }
    }

    pub(crate) fn is_right(self) -> bool {
        self.rank == 0
    }

    /// How far the predicted class is ahead of the runner-up.
    pub(crate) fn margin(self) -> f32 {
        self.scores[0] - self.scores[1]
    }
}

/// 1 for each image that was classified correctly, and 0 for each other.
pub(crate) fn hits(outcomes: &[Outcome]) -> Vec<f32> {
    outcomes.iter().map(|outcome| f32::from(outcome.is_right())).collect()
}
