//! Held-out tests of a classifier that learns from labels: on separate training images, or in folds.

use crate::Host;
use crate::classifier::{Classifier, Outcome, hits};
use crate::data::Data;
use crate::folds::FOLDS;
use crate::learner::Learner;
use crate::matrix::{Matrix, add};
use crate::outlook::{Sample, Trial};
use crate::report::Accuracy;
use crate::sampling::{LABEL_DRAWS, by_class, shuffled, stream};
use crate::scores::{mean_recall, tops};

/// The limits on the number of features, of image and caption together, and on features × classes.
const MAX_WIDTH: usize = 4096;
const MAX_WEIGHTS: u64 = 1 << 24;

/// The reason why nothing can be learned from `width` features, if there is one.
pub(crate) fn obstacle(data: &Data, width: usize, has_training: bool) -> Option<String> {
    if !has_training && data.labels.len() < (2 * data.present()).max(2 * FOLDS) {
        return Some(format!(
            "There are too few labels to learn from: that takes {} labelled images, and 2 per class on average.",
            2 * FOLDS
        ));
    }
    (width > MAX_WIDTH || width as u64 * data.classes as u64 > MAX_WEIGHTS).then(|| {
        format!("Nothing was learned from the labels: the limits are {MAX_WIDTH} features, and {MAX_WEIGHTS} features × classes.")
    })
}

/// The images that one learner may learn from, in a random order.
pub(crate) struct Lessons<'a> {
    sides: &'a [&'a Matrix],
    labels: &'a [usize],
    /// The rows of each class.
    members: Vec<Vec<usize>>,
    learner: Learner,
    /// How many rows of each class the learner has had.
    taught: usize,
}

impl<'a> Lessons<'a> {
    /// Each `draw` puts the `rows` in another order.
    pub(crate) fn new(
        sides: &'a [&'a Matrix],
        labels: &'a [usize],
        rows: Vec<usize>,
        classes: usize,
        (seed, draw): (u32, usize),
    ) -> Self {
        let rows = shuffled(rows, &mut stream(seed, LABEL_DRAWS + draw as u32));
        let learner = Learner::new(classes, sides.iter().map(|side| side.width).sum());
        Self { sides, labels, members: by_class(rows, labels, classes), learner, taught: 0 }
    }

    /// The classifier that has learned from up to `per_class` images of each class. That may only grow.
    pub(crate) fn up_to(&mut self, per_class: usize) -> Classifier {
        // The classes take turns, so that all of them shape the covariance.
        let (mut rows, mut open): (Vec<usize>, Vec<_>) =
            (Vec::new(), self.members.iter().collect());
        while self.taught < per_class && !open.is_empty() {
            open.retain(|own| own.len() > self.taught);
            rows.extend(open.iter().map(|own| own[self.taught]));
            self.taught += 1;
        }
        self.learner.add(self.sides, self.labels, &rows);
        self.learner.classifier()
    }
}

/// The rows outside one fold, and the rows in it.
pub(crate) fn split(folds: &[usize], fold: usize) -> (Vec<usize>, Vec<usize>) {
    (0..folds.len()).partition(|&row| folds[row] != fold)
}

/// The outcome of every labelled image under a probe, in one or two tests.
pub(crate) struct Probe(Vec<Vec<Outcome>>);

impl Probe {
    /// Takes the outcomes of each fold of each folding, in order.
    pub(crate) fn of_folds(foldings: &[Vec<usize>; 2], tested: Vec<Vec<Outcome>>) -> Self {
        let mut tested: Vec<_> = tested.into_iter().map(Vec::into_iter).collect();
        let merged = |(folds, tested): (&Vec<usize>, &mut [std::vec::IntoIter<Outcome>])| {
            folds.iter().filter_map(|&fold| tested[fold].next()).collect()
        };
        Self(foldings.iter().zip(tested.chunks_mut(FOLDS)).map(merged).collect())
    }

    pub(crate) fn of_one_test(outcomes: Vec<Outcome>) -> Self {
        Self(vec![outcomes])
    }

    /// Classifies each fold by a fit to the others, from the features of `sides`.
    pub(crate) fn cross_validated(
        sides: &[&Matrix],
        data: &Data,
        foldings: &[Vec<usize>; 2],
        host: Host,
    ) -> Self {
        let tested = host.map(2 * FOLDS, |run| {
            let (others, own) = split(&foldings[run / FOLDS], run % FOLDS);
            Lessons::new(sides, &data.labels, others, data.classes, (data.seed, run))
                .up_to(usize::MAX)
                .test(sides, &data.labels, &own, Host::ALONE)
        });
        Self::of_folds(foldings, tested)
    }

    /// The share of the tests in which each image was classified correctly.
    pub(crate) fn hits(&self) -> Vec<f32> {
        let mut shares = vec![0.0; self.0[0].len()];
        self.0.iter().for_each(|own| add(&mut shares, 1.0 / self.0.len() as f32, &hits(own)));
        shares
    }

    /// The mean over the tests, with an error that spans them.
    pub(crate) fn accuracy(&self, data: &Data) -> Accuracy {
        let sample = Sample::new(data, usize::MAX);
        let ends = [&self.0[0], &self.0[self.0.len() - 1]];
        let trial = Trial::between(ends.map(|outcomes| sample.hits(outcomes)));
        let (estimate, [first, last]) =
            (sample.estimate(&trial), ends.map(|own| tops(own, data.classes).1));
        Accuracy {
            top1: estimate.value,
            top5: first.zip(last).map(|(a, b)| (a + b) / 2.0),
            mean_per_class_recall: (mean_recall(ends[0], data) + mean_recall(ends[1], data)) / 2.0,
            standard_error: estimate.standard_error(),
            range: estimate.range(),
        }
    }
}
