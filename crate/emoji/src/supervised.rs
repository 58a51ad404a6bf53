//! The stand-in for the direct predictor: the image encoder's twin, trained on the labels of the
//! pre-training pictures.

use zeroshot_core::kernel::Columns;
use zeroshot_core::settings::Settings;
use zeroshot_core::train::{AdamW, Encoder};

use crate::batches::{BATCH, NoisyPictures};
use crate::features::{self, Features};
use crate::figure::{EmojiRow, EmojiSeries};
use crate::labels::names;
use crate::model::{accuracy, best};
use crate::pretraining::{HIDDEN, decay, recipe};
use crate::random::{Purpose, stream};
use crate::split::{Split, labelled};

/// A supervised run in progress.
pub struct Supervised {
    recipe: Settings,
    network: Encoder,
    pictures: NoisyPictures,
    labels: Vec<usize>,
    test: (Columns, Vec<usize>),
    optimiser: AdamW,
    weights: Vec<f32>,
    steps: usize,
    steps_taken: usize,
}

impl Supervised {
    /// Before its first step. The `features` must be those of the seed of `settings`.
    pub fn new(settings: &Settings, features: &Features) -> Self {
        let Settings { seed, emoji_labels, .. } = *settings;
        let (split, recipe) = (Split::new(seed), recipe());
        let [(pictures, labels), (tested, answers)] =
            [&split.pretraining, &split.test].map(|part| labelled(part, emoji_labels));
        let network = Encoder::new(&[features::WIDTH, HIDDEN, names(emoji_labels).len()]);
        Self {
            steps: pictures.len() / BATCH * settings.emoji_epochs,
            steps_taken: 0,
            pictures: NoisyPictures::new(features, pictures, seed),
            test: (features.of(&tested), answers),
            optimiser: AdamW::new(&recipe, network.weight_count()),
            weights: network.initial_weights(&mut stream(seed, Purpose::Weights)),
            recipe,
            network,
            labels,
        }
    }

    /// Takes `count` steps, or as many as are left, and gives the share of the run that is done.
    pub fn step(&mut self, count: usize) -> f64 {
        let (mut outputs, mut gradient) =
            (self.network.outputs(BATCH), vec![0.0; self.weights.len()]);
        for step in (self.steps_taken..self.steps).take(count) {
            let (rows, inputs) = self.pictures.draw();
            self.network.forward(&self.weights, &inputs, &mut outputs);
            let labels = rows.iter().map(|&row| self.labels[row]);
            cross_entropy_slopes(outputs.last_mut().expect("a layer"), labels);
            self.network.backward(&self.weights, &inputs, &mut outputs, &mut gradient);
            self.optimiser.scale_rate(&self.recipe, decay(step, self.steps));
            self.optimiser.step(&mut self.weights, &gradient);
            self.steps_taken += 1;
        }
        self.steps_taken as f64 / self.steps as f64
    }

    /// Its top-1 accuracy on the test pictures, as it stands.
    pub fn row(&self) -> EmojiRow {
        let (inputs, labels) = &self.test;
        let scores = self.network.encode(&self.weights, inputs);
        let guesses = (0..labels.len()).map(|i| Some(best(scores.row(i).enumerate())?.0));
        EmojiRow::level(EmojiSeries::Supervised, accuracy(guesses, labels))
    }
}

/// Replaces each row of scores by the mean cross-entropy's gradient in it: (softmax − one-hot) / n.
fn cross_entropy_slopes(scores: &mut Columns, labels: impl Iterator<Item = usize>) {
    // Smaller powers would lead to denormal numbers, which are slow.
    const FLOOR: f32 = -20.0;
    for (i, label) in labels.enumerate() {
        let largest = scores.row(i).fold(f32::MIN, f32::max);
        let power = |score: f32| libm::expf((score - largest).max(FLOOR));
        let powers: Vec<f32> = scores.row(i).map(power).collect();
        let total: f32 = powers.iter().sum();
        for (class, power) in powers.into_iter().enumerate() {
            scores[(i, class)] = (power / total - f32::from(class == label)) / BATCH as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slopes_match_finite_differences() {
        let score = |i: usize, class: usize| ((7 * i + 3 * class) % 11) as f32 / 3.0;
        let mut slopes = Columns::from_fn(BATCH, 4, score);
        cross_entropy_slopes(&mut slopes, (0..BATCH).map(|i| i % 4));
        for (i, class) in (0..BATCH).flat_map(|i| (0..4).map(move |class| (i, class))) {
            let loss = |nudge: f64| {
                let moved = |k| f64::from(score(i, k)) + if k == class { nudge } else { 0.0 };
                let total: f64 = (0..4).map(|k| libm::exp(moved(k))).sum();
                (libm::log(total) - moved(i % 4)) / BATCH as f64
            };
            let expected = (loss(1e-5) - loss(-1e-5)) / 2e-5;
            assert!((f64::from(slopes[(i, class)]) - expected).abs() < 1e-7);
        }
    }
}
