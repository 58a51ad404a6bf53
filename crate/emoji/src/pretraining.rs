//! The pictures and captions of one split, and the words that the text encoder learns from them.

use rand::seq::SliceRandom;
use serde::Serialize;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::{EmojiCaptions, EmojiLabels};
use zeroshot_core::train::SparseRow;

use crate::catalogue::{EMOJI, Picture};
use crate::features::Features;
use crate::labels::{label, names};
use crate::prompts::{MAX_CLASSES, TEMPLATES};
use crate::split::{Split, pictures};
use crate::words::{Vocabulary, captions};

pub(crate) struct Pretraining {
    pub(crate) seed: u32,
    pub(crate) features: Features,
    pub(crate) split: Split,
    /// What is left of each emoji's caption, in all three parts of the split.
    pub(crate) captions: Vec<String>,
    pub(crate) vocabulary: Vocabulary,
}

/// What a run learns from, and what it can be tested with.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiSummary {
    /// The number of pre-training pictures.
    pub pairs: usize,
    /// A few pre-training pairs, each as a position in the sheet and its caption.
    pub examples: Vec<(usize, String)>,
    /// The words that the text encoder knows.
    pub vocabulary: Vec<String>,
    /// The class names of the label set `classes`, which is used only for testing.
    pub classes: Vec<String>,
    /// The class names of the label set `groups`.
    pub groups: Vec<String>,
    /// The most classes that can be typed.
    pub max_classes: usize,
    /// The figure's templates.
    pub templates: Vec<String>,
}

impl Pretraining {
    /// The `features` must be those of `seed`.
    pub(crate) fn new(seed: u32, kept: f64, pairing: EmojiCaptions, features: Features) -> Self {
        let (split, mut captions) = (Split::new(seed), captions(seed, kept));
        if pairing == EmojiCaptions::Shuffled {
            let mut others: Vec<_> =
                split.pretraining.iter().map(|&i| captions[i].clone()).collect();
            others.shuffle(&mut stream(seed, Purpose::EmojiShuffledCaptions));
            split.pretraining.iter().zip(others).for_each(|(&i, other)| captions[i] = other);
        }
        let vocabulary = Vocabulary::of(split.pretraining.iter().map(|&i| captions[i].as_str()));
        Self { seed, features, split, captions, vocabulary }
    }

    pub(crate) fn words_of(&self, pictures: &[Picture]) -> Vec<SparseRow> {
        pictures
            .iter()
            .map(|picture| self.vocabulary.known(&self.captions[picture.emoji]))
            .collect()
    }

    /// Each class's real captions, from the part of the split that is neither trained nor tested on.
    pub(crate) fn held_out_captions(&self, labels: EmojiLabels) -> Vec<Vec<&str>> {
        let mut by_class = vec![Vec::new(); names(labels).len()];
        for &emoji in &self.split.pool {
            if let Some(class) = label(labels, &EMOJI[emoji]) {
                by_class[usize::from(class)].push(self.captions[emoji].as_str());
            }
        }
        by_class
    }

    pub(crate) fn summary(&self) -> EmojiSummary {
        const EXAMPLES: usize = 6;
        let stride = self.split.pretraining.len().div_ceil(EXAMPLES);
        let shown = self.split.pretraining.iter().skip(stride / 4).step_by(stride);
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        EmojiSummary {
            pairs: pictures(&self.split.pretraining).len(),
            examples: shown.map(|&i| (EMOJI[i].pictures.start, self.captions[i].clone())).collect(),
            vocabulary: self.vocabulary.spellings.clone(),
            classes: owned(&names(EmojiLabels::Classes)),
            groups: owned(&names(EmojiLabels::Groups)),
            max_classes: MAX_CLASSES,
            templates: owned(&TEMPLATES),
        }
    }
}
