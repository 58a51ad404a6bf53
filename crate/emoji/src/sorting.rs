//! The test pictures, sorted by what the user typed.

use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;
use zeroshot_core::Problem;
use zeroshot_core::predict::{Side, ZeroShotRule};
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::EmojiPrompts;
use zeroshot_core::world::best;

use crate::catalogue::{EMOJI, Picture};
use crate::labels::{label, names};
use crate::model::{Model, unusable};
use crate::prompts::Typed;
use crate::split::pictures;

/// How many of a class's real captions are given as examples.
const EXAMPLES: usize = 5;

/// A class, as it was typed.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiClass {
    /// The class's name among the labels. A class that the user added has none.
    pub label: Option<String>,
    /// The typed names, separated by commas.
    pub text: String,
    /// The typed words that the encoder does not know, and so ignores.
    pub unknown: Vec<String>,
    /// Whether the class has a prompt that the encoder understands. If not, it gets no picture.
    pub is_usable: bool,
    /// How many such prompts the class uses.
    pub prompts: usize,
    /// A few of the class's held-out captions.
    pub captions: Vec<String>,
    /// How many held-out captions the class has.
    pub pool: usize,
}

/// A test picture, and its predicted class.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiPicture {
    /// The picture's position in the sheet, row by row.
    pub tile: usize,
    /// The emoji's name, which the encoders never saw.
    pub name: String,
    /// The picture's true class, unless it belongs to none.
    pub label: Option<usize>,
    /// The predicted class. It is absent if no class is usable.
    pub guess: Option<usize>,
    /// The cosine similarity of the picture and its predicted class.
    pub score: f32,
}

/// The test pictures, classified with some names and templates.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiSorting {
    /// The labels' classes, and then the user's own.
    pub classes: Vec<EmojiClass>,
    /// The words of the templates that the encoder does not know.
    pub unknown: Vec<String>,
    /// Every test picture that has a label, in a shuffled order that the seed fixes: any first few
    /// are a fair sample.
    pub pictures: Vec<EmojiPicture>,
    /// The test pictures that belong to no class, such as hearts and plants, in such an order too.
    pub unlabelled: Vec<EmojiPicture>,
    /// The accuracy on the pictures that have a label.
    pub accuracy: f64,
    /// The confusion matrix: counts by true label, then by predicted class.
    pub confusion: Vec<Vec<usize>>,
}

impl Model<'_> {
    /// Sorts the test pictures by the prompts of the model's settings. All typed prompts are used.
    pub fn sort(&self) -> Result<EmojiSorting, Problem> {
        let (settings, data) = (self.settings, &self.data);
        let (pretraining, pool, classes) =
            (&data.pretraining, &data.prompts, data.prompts.classes());
        let count = match settings.emoji_prompts {
            EmojiPrompts::Names => usize::MAX,
            EmojiPrompts::Captions => data.per_class,
        };
        let order = pool.orders(settings.seed).next().unwrap_or_default();
        let (rows, labels) = pool.first(&order, count);
        let prompts = [self.encoders.embed(Side::Captions, &pool.vectors.select(&rows))];
        let tested = pictures(&pretraining.split.test);
        let images = self.embed(Side::Images, &pretraining.features.of(&tested))?;
        let rule = ZeroShotRule::new(&self.encoders, settings.pooling, classes, &labels, prompts);
        let rule = rule.ok_or_else(unusable)?;
        let scores = rule.scores(&images).ok_or_else(unusable)?;

        let sorted = |(picture, scores): (&Picture, &[f64])| {
            let guess = Some(best(scores, 0.0)).filter(|&class| rule.counts[class] > 0);
            EmojiPicture {
                tile: picture.tile,
                name: EMOJI[picture.emoji].name.into(),
                label: label(data.labels, &EMOJI[picture.emoji]).map(usize::from),
                guess,
                score: guess.map_or(0.0, |class| scores[class] as f32),
            }
        };
        let (mut pictures, mut unlabelled): (Vec<_>, Vec<_>) =
            tested.iter().zip(scores.chunks(classes)).map(sorted).partition(|p| p.label.is_some());
        let labels = names(data.labels);
        let mut confusion = vec![vec![0; classes]; labels.len()];
        for (label, guess) in pictures.iter().filter_map(|each| each.label.zip(each.guess)) {
            confusion[label][guess] += 1;
        }
        let right = pictures.iter().filter(|each| each.label == each.guess).count();

        let (vocabulary, captions) =
            (&pretraining.vocabulary, pretraining.held_out_captions(data.labels));
        let mut generator = stream(settings.seed, Purpose::EmojiPrompts);
        pictures.shuffle(&mut generator);
        let class = |(class, text): (usize, &&str)| {
            let own = captions.get(class).map_or(&[][..], Vec::as_slice);
            let examples = own.sample(&mut generator, EXAMPLES).filter(|each| !each.is_empty());
            EmojiClass {
                label: labels.get(class).map(|&name| name.into()),
                text: (*text).into(),
                unknown: vocabulary.unknown(text),
                is_usable: rule.counts[class] > 0,
                prompts: rule.counts[class],
                captions: examples.map(|&caption| caption.into()).collect(),
                pool: own.len(),
            }
        };
        let typed = Typed::read(settings)?.names;
        let classes = typed.iter().take(classes).enumerate().map(class).collect();
        unlabelled.shuffle(&mut generator);
        Ok(EmojiSorting {
            classes,
            unknown: vocabulary.unknown(&settings.templates),
            accuracy: right as f64 / pictures.len() as f64,
            pictures,
            unlabelled,
            confusion,
        })
    }
}
