//! The accuracy of a learner on test images.

use crate::kernel::Columns;
use crate::world::{Confusion, Scores, best, rank};

/// How well a learner classified the test images.
#[derive(Debug, Clone)]
pub struct Tested {
    /// The share of the images whose class is among the learner's `top_k` choices.
    pub accuracy: f64,
    /// The confusion matrix of the learner's top-1 predictions.
    pub confusion: Confusion,
}

/// Classifies labelled images, which come a part at a time. Returns `None` if a score overflows.
pub fn test(
    images: impl IntoIterator<Item = (Columns, Vec<u8>)>,
    classes: usize,
    top_k: usize,
    scores: Scores,
) -> Option<Tested> {
    let (mut right, mut count, mut confusion) = (0, 0, Confusion::zeros(classes));
    for (images, labels) in images {
        count += labels.len();
        for (scores, label) in scores(&images)?.chunks_exact(classes).zip(labels) {
            // A class with no prompt scores minus infinity, and is never among the choices.
            let is_chosen = |class: usize| scores[class] > f64::NEG_INFINITY;
            let (label, first) = (usize::from(label), best(scores, 0.0));
            right += usize::from(is_chosen(label) && rank(scores, label, 0.0) < top_k);
            confusion.add(label, first, f64::from(is_chosen(first)));
        }
    }
    Some(Tested { accuracy: right as f64 / count as f64, confusion: confusion.by_class() })
}
