//! The stand-in for the direct predictor: a network like the image encoder, trained on the labels
//! of the pre-training pictures.

use zeroshot_core::kernel::Columns;
use zeroshot_core::predict::test;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::Settings;
use zeroshot_core::train::{Decay, Encoder, Fit, Input, Loss, Recipe};

use crate::batches::{NoisyPairs, Targets};
use crate::split::{Split, labelled};
use crate::{Emoji, EmojiRow, EmojiSeries, features};

/// A supervised classifier, with the pictures that test it.
pub struct Supervised {
    /// The run that trains it.
    pub fit: Fit,
    test: (Columns, Vec<u8>),
}

impl Supervised {
    /// The classifier for the split and the labels of `settings`.
    pub fn new(emoji: &Emoji, settings: &Settings) -> Self {
        let (seed, classes) = (settings.seed, settings.class_count());
        let (split, features) = (Split::new(seed), emoji.features(seed));
        let [(pictures, labels), (tested, answers)] =
            [&split.pretraining, &split.test].map(|part| labelled(part, settings.emoji_labels));
        let is_of = |row: usize, class| f32::from(usize::from(labels[row]) == class);
        let one_hot = Targets::Labels(Columns::from_fn(labels.len(), classes, is_of));
        let recipe = Recipe { loss: Loss::CrossEntropy, ..settings.recipe() };
        let fit = recipe.fit(
            [
                Encoder::dense(&[features::WIDTH, recipe.hidden, classes]),
                Encoder::dense(&[classes]),
            ],
            NoisyPairs::new(&features, pictures, one_hot, seed),
            Decay::Cosine,
            stream(seed, Purpose::EmojiWeights),
        );
        Self { fit, test: (features.of(&tested), answers) }
    }

    /// The top-1 accuracy of the `weights` that an engine reached.
    pub fn row(&self, weights: &[f32]) -> EmojiRow {
        let network = &self.fit.shape.encoders[0];
        let scores = |images: &Columns| {
            let scores = network.encode(weights, Input::Dense(images));
            Some((0..images.rows()).flat_map(|row| scores.row(row).map(f64::from)).collect())
        };
        let tested = test([self.test.clone()], network.output_width(), 1, &scores);
        EmojiRow::level(EmojiSeries::Supervised, tested.map_or(f64::NAN, |tested| tested.accuracy))
    }
}
