//! A learner, on test images.

use super::classifier::CHUNK;
use super::{Classifier, Confusion, best, rank};
use crate::kernel::Columns;
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::world::{Law, Sample, World};

/// How a classifier did.
#[derive(Debug, Clone)]
pub struct Tested {
    /// The share of the images whose class is among its `top_k`.
    pub accuracy: f64,
    /// Its first choices.
    pub confusion: Confusion,
}

/// A learner: its scores for some images, by image, then class. Nothing, if one overflows.
pub type Scores<'a> = &'a dyn Fn(&Columns) -> Option<Vec<f64>>;

/// The seed's test images under a law, a part at a time.
pub(crate) fn test_images(settings: &Settings, law: Law) -> impl Iterator<Item = Sample> {
    let world = World::new(settings);
    let labels = world.labels(law, settings.test_images);
    let mut normals =
        Normals::repeated(settings.seed, Purpose::TestImages, world.draws() * labels.len());
    (0..labels.len()).step_by(CHUNK).map(move |first| {
        world.sample(law, labels[first..labels.len().min(first + CHUNK)].to_vec(), &mut normals)
    })
}

/// Names the test images of P. Nothing, if a score overflows.
pub fn test(settings: &Settings, scores: Scores) -> Option<Tested> {
    let classes = settings.class_count();
    let (mut right, mut confusion) = (0, Confusion::zeros(classes));
    for Sample { images, labels, .. } in test_images(settings, Law::Evaluation) {
        for (scores, label) in scores(&images)?.chunks_exact(classes).zip(labels) {
            right += usize::from(rank(scores, label.into(), 0.0) < settings.top_k);
            confusion.add(label.into(), best(scores, 0.0), 1.0);
        }
    }
    Some(Tested {
        accuracy: right as f64 / settings.test_images as f64,
        confusion: confusion.by_class(),
    })
}

impl Classifier<'_> {
    /// [`test`], with its scores.
    pub fn test(&self, settings: &Settings) -> Option<Tested> {
        test(settings, &|images| self.scores(images))
    }
}

/// The zero-shot accuracy of trained `weights`; NaN if they have diverged.
pub fn accuracy(settings: &Settings, weights: &[f32]) -> f64 {
    let tested =
        Classifier::new(settings, weights).and_then(|classifier| classifier.test(settings));
    tested.map_or(f64::NAN, |tested| tested.accuracy)
}
