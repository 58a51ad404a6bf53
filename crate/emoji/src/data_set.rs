//! The emoji as a data set of the core.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use zeroshot_core::Problem;
use zeroshot_core::kernel::Columns;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::{DataSet, EmojiCaptions, EmojiLabels, EmojiPrompts, Settings};
use zeroshot_core::train::{Decay, Encoder, Fit, Input, Recipe};
use zeroshot_core::world::{Data, PromptSet, Sample};

use crate::batches::{NoisyPairs, Targets};
use crate::descriptors::Descriptors;
use crate::features::{self, Features};
use crate::pretraining::{EmojiSummary, Pretraining};
use crate::prompts::{PromptPool, Typed};
use crate::split::{labelled, pictures};

/// The emoji. Preparing a split takes about a second, so the last few are kept.
pub struct Emoji {
    features_of: Box<dyn Fn(u32) -> Features + Send + Sync>,
    features: Recent<u32, Features>,
    pretrainings: Recent<(u32, f64, EmojiCaptions), Arc<Pretraining>>,
}

/// The features are computed from the pictures, which are decoded when they are first needed.
impl Default for Emoji {
    fn default() -> Self {
        let descriptors = LazyLock::new(Descriptors::of_sheet);
        Self::with_features(move |seed| Features::new(&descriptors, seed))
    }
}

impl Emoji {
    /// Takes each seed's features from elsewhere, which leaves the pictures out of the program.
    pub fn with_features(features_of: impl Fn(u32) -> Features + Send + Sync + 'static) -> Self {
        let (features, pretrainings) = (Recent(Mutex::default()), Recent(Mutex::default()));
        Self { features_of: Box::new(features_of), features, pretrainings }
    }

    /// What the image encoder sees of every picture, in the split of `seed`.
    pub fn features(&self, seed: u32) -> Features {
        self.features.get(seed, || (self.features_of)(seed))
    }

    /// Describes what the run of `settings` learns from.
    pub fn summary(&self, settings: &Settings) -> Result<EmojiSummary, Problem> {
        Ok(self.split(settings)?.pretraining.summary())
    }

    pub(crate) fn split(&self, settings: &Settings) -> Result<EmojiData, Problem> {
        let Settings { seed, words_kept, emoji_captions, emoji_labels: labels, .. } = *settings;
        let typed = Typed::read(settings)?;
        let pretraining = self.pretrainings.get((seed, words_kept, emoji_captions), || {
            Pretraining::new(seed, words_kept, emoji_captions, self.features(seed)).into()
        });
        let prompts = match settings.emoji_prompts {
            EmojiPrompts::Names => {
                PromptPool::of_names(&pretraining, &typed.names, &typed.templates)
            }
            EmojiPrompts::Captions => PromptPool::of_captions(&pretraining, labels),
        };
        let per_class = (settings.total_prompts() / settings.class_count()).max(1);
        Ok(EmojiData { pretraining, labels, prompts, per_class })
    }
}

impl DataSet for Emoji {
    fn check(&self, settings: &Settings) -> Result<(), Problem> {
        Typed::read(settings).map(drop)
    }

    fn data(&self, settings: &Settings) -> Result<Box<dyn Data>, Problem> {
        Ok(Box::new(self.split(settings)?))
    }
}

/// One split of the emoji, with the classes to sort them into and the prompts for those classes.
pub(crate) struct EmojiData {
    pub(crate) pretraining: Arc<Pretraining>,
    pub(crate) labels: EmojiLabels,
    pub(crate) prompts: PromptPool,
    /// The most prompts that a class uses.
    pub(crate) per_class: usize,
}

impl Data for EmojiData {
    fn classes(&self) -> usize {
        self.prompts.classes()
    }

    /// The text encoder is a weighted sum of a caption's word vectors.
    fn encoders(&self, &Recipe { hidden, embedding_dim, .. }: &Recipe) -> [Encoder; 2] {
        [
            Encoder::dense(&[features::WIDTH, hidden, embedding_dim]),
            Encoder::sparse(self.pretraining.vocabulary.width(), embedding_dim),
        ]
    }

    fn fit(&self, recipe: &Recipe) -> Fit {
        let Pretraining { seed, ref features, ref split, .. } = *self.pretraining;
        let pictures = pictures(&split.pretraining);
        let captions = Targets::Captions(self.pretraining.words_of(&pictures));
        let pairs = NoisyPairs::new(features, pictures, captions, seed);
        recipe.fit(self.encoders(recipe), pairs, Decay::Cosine, stream(seed, Purpose::EmojiWeights))
    }

    fn pairs(&self) -> Sample {
        let Pretraining { features, split, vocabulary, .. } = &*self.pretraining;
        let pictures = pictures(&split.pretraining);
        let words = self.pretraining.words_of(&pictures);
        Sample {
            images: features.of(&pictures),
            captions: Input::Sparse(&words).to_dense(vocabulary.width()),
            labels: Vec::new(),
            identities: pictures.iter().map(|picture| [picture.tile, picture.emoji]).collect(),
        }
    }

    fn prompts(&self) -> PromptSet {
        let order = self.prompts.orders(self.pretraining.seed).next().unwrap_or_default();
        let (rows, labels) = self.prompts.first(&order, self.per_class);
        PromptSet { captions: self.prompts.vectors.select(&rows), labels }
    }

    fn test_images(&self) -> Box<dyn Iterator<Item = (Columns, Vec<u8>)> + '_> {
        let (pictures, labels) = labelled(&self.pretraining.split.test, self.labels);
        Box::new([(self.pretraining.features.of(&pictures), labels)].into_iter())
    }
}

/// The values of the last few keys. Threads that want the same key share one computation.
struct Recent<K, V>(Mutex<Vec<(K, Arc<OnceLock<V>>)>>);

impl<K: PartialEq, V: Clone> Recent<K, V> {
    const KEPT: usize = 4;

    fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let position = entries.iter().position(|(other, _)| *other == key);
        let cell = position.map_or_else(Arc::default, |position| entries.remove(position).1);
        entries.insert(0, (key, Arc::clone(&cell)));
        entries.truncate(Self::KEPT);
        drop(entries);
        cell.get_or_init(compute).clone()
    }
}
