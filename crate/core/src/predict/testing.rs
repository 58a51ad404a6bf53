//! Trained encoders, on test images from P.

use super::classifier::CHUNK;
use super::{Classifier, Confusion, best, rank};
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::world::{Law, World};

/// How a classifier did.
#[derive(Debug, Clone)]
pub struct Tested {
    /// The share of the images whose class is among its `top_k`.
    pub accuracy: f64,
    /// Its first choices.
    pub confusion: Confusion,
}

impl Classifier<'_> {
    /// Names the test images that `settings` describe. Nothing, if a score overflows.
    pub fn test(&self, settings: &Settings) -> Option<Tested> {
        let (world, classes) = (World::new(settings), settings.class_count());
        let draws = world.draws() * settings.test_images;
        let mut normals = Normals::repeated(settings.seed, Purpose::TestImages, draws);
        let (mut right, mut confusion) = (0, Confusion::zeros(classes));
        for labels in world.labels(Law::Evaluation, settings.test_images).chunks(CHUNK) {
            let images = world.sample(Law::Evaluation, labels.to_vec(), &mut normals).images;
            for (scores, &label) in self.scores(&images)?.chunks_exact(classes).zip(labels) {
                right += usize::from(rank(scores, label.into(), 0.0) < settings.top_k);
                confusion.add(label.into(), best(scores, 0.0), 1.0);
            }
        }
        Some(Tested {
            accuracy: right as f64 / settings.test_images as f64,
            confusion: confusion.by_class(),
        })
    }
}

/// The zero-shot accuracy of trained `weights`; NaN if they have diverged.
pub fn accuracy(settings: &Settings, weights: &[f32]) -> f64 {
    let tested =
        Classifier::new(settings, weights).and_then(|classifier| classifier.test(settings));
    tested.map_or(f64::NAN, |tested| tested.accuracy)
}
