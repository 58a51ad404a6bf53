//! What every engine trains from: pairs, starting weights, batches and the rate's schedule.

use std::f64::consts::PI;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Serialize;
use zeroshot_core::experiment::Experiment;
use zeroshot_core::settings::{EmojiCaptions, EmojiLabels, Settings};
use zeroshot_core::train::Encoder;

use crate::batches::{BATCH, Batches, NoisyPictures};
use crate::catalogue::{EMOJI, picture_count};
use crate::features::{self, Features};
use crate::figure::TEMPLATES;
use crate::labels::names;
use crate::random::{Purpose, stream};
use crate::sheet::ACROSS;
use crate::sorting::MAX_CLASSES;
use crate::split::{Split, pictures};
use crate::words::{Vocabulary, captions};

/// The coordinates of an embedding.
pub(crate) const DIM: usize = 32;

/// The width of the image encoder's hidden layer.
pub(crate) const HIDDEN: usize = 128;

/// The settings from which the core's loss and optimiser take the emoji's sizes and rates.
pub(crate) fn recipe() -> Settings {
    let mut recipe = Experiment::default().first();
    (recipe.batch, recipe.embedding_dim) = (BATCH, DIM);
    (recipe.clip_scale, recipe.learning_rate, recipe.weight_decay) = (2.5, 0.01, 0.3);
    recipe
}

/// The share of the learning rate that is left before step `step` of `steps`: a cosine decay.
pub(crate) fn decay(step: usize, steps: usize) -> f64 {
    0.5 + 0.5 * libm::cos(PI * step as f64 / steps as f64)
}

/// One run of pre-training. Its weights are the image encoder's, and then a vector for each word.
#[derive(Debug, Clone)]
pub struct Pretraining {
    /// The batch, the width of an embedding, CLIP's scale and AdamW's rates.
    pub recipe: Settings,
    /// α. The text encoder β is a weighted sum of a caption's word vectors.
    pub image_encoder: Encoder,
    pub(crate) seed: u32,
    epochs: usize,
    pub(crate) features: Features,
    pub(crate) split: Split,
    /// What is left of each emoji's caption, in all three parts.
    pub(crate) captions: Vec<String>,
    pub(crate) vocabulary: Vocabulary,
}

/// What a run learns from, and what it can be tested with.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiSummary {
    /// The pictures that it pre-trains on.
    pub pairs: usize,
    /// A few of them: a place in the sheet, and the caption that it is paired with.
    pub examples: Vec<(usize, String)>,
    /// The words that the text encoder knows.
    pub vocabulary: Vec<String>,
    /// The names of the labels `classes`. They are for testing alone.
    pub classes: Vec<String>,
    /// Those of the labels `groups`.
    pub groups: Vec<String>,
    /// The most classes that can be typed.
    pub max_classes: usize,
    /// The figure's templates.
    pub templates: Vec<String>,
    /// The pictures across the sheet, and down it.
    pub sheet: [usize; 2],
}

impl Pretraining {
    /// The run that `settings` describe. The `features` must be those of their seed.
    pub fn new(settings: &Settings, features: Features) -> Self {
        let Settings { seed, words_kept, emoji_epochs: epochs, .. } = *settings;
        let (split, mut captions) = (Split::new(seed), captions(seed, words_kept));
        if settings.emoji_captions == EmojiCaptions::Shuffled {
            let mut others: Vec<_> =
                split.pretraining.iter().map(|&i| captions[i].clone()).collect();
            others.shuffle(&mut stream(seed, Purpose::Mismatches));
            split.pretraining.iter().zip(others).for_each(|(&i, other)| captions[i] = other);
        }
        let vocabulary = Vocabulary::of(split.pretraining.iter().map(|&i| captions[i].as_str()));
        let image_encoder = Encoder::new(&[features::WIDTH, HIDDEN, DIM]);
        Self {
            recipe: recipe(),
            image_encoder,
            seed,
            epochs,
            features,
            split,
            captions,
            vocabulary,
        }
    }

    /// The word vectors. There is one even if no word is known, as a GPU has no empty buffers.
    pub fn word_count(&self) -> usize {
        self.vocabulary.spellings.len().max(1)
    }

    /// The number of weights of both encoders.
    pub fn weight_count(&self) -> usize {
        self.image_encoder.weight_count() + self.word_count() * DIM
    }

    /// The steps of the whole run.
    pub fn steps(&self) -> usize {
        self.pairs() / BATCH * self.epochs
    }

    /// The share of the recipe's learning rate that each step takes.
    pub fn rates(&self) -> Vec<f64> {
        let steps = self.steps();
        (0..steps).map(|step| decay(step, steps)).collect()
    }

    fn pairs(&self) -> usize {
        self.split.pretraining.iter().map(|&emoji| EMOJI[emoji].pictures.len()).sum()
    }

    /// The weights before the first step.
    pub fn initial_weights(&self) -> Vec<f32> {
        let mut generator = stream(self.seed, Purpose::Weights);
        let mut weights = self.image_encoder.initial_weights(&mut generator);
        weights.resize_with(self.weight_count(), || 2.0 * generator.random::<f32>() - 1.0);
        weights
    }

    /// The pairs of each step.
    pub fn batches(&self) -> Batches {
        let pictures = pictures(&self.split.pretraining);
        let known = pictures.iter().map(|each| self.vocabulary.known(&self.captions[each.emoji]));
        let captions = known.collect();
        Batches::new(NoisyPictures::new(&self.features, pictures, self.seed), captions, self.seed)
    }

    /// What it learns from.
    pub fn summary(&self) -> EmojiSummary {
        const EXAMPLES: usize = 6;
        let stride = self.split.pretraining.len().div_ceil(EXAMPLES);
        let shown = self.split.pretraining.iter().skip(stride / 4).step_by(stride);
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        EmojiSummary {
            pairs: self.pairs(),
            examples: shown.map(|&i| (EMOJI[i].pictures.start, self.captions[i].clone())).collect(),
            vocabulary: self.vocabulary.spellings.clone(),
            classes: owned(&names(EmojiLabels::Classes)),
            groups: owned(&names(EmojiLabels::Groups)),
            max_classes: MAX_CLASSES,
            templates: owned(&TEMPLATES),
            sheet: [ACROSS, picture_count().div_ceil(ACROSS)],
        }
    }
}
