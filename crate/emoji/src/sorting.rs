//! The test pictures, sorted by what the user typed.

use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;
use zeroshot_core::Problem;
use zeroshot_core::settings::Settings;

use crate::catalogue::EMOJI;
use crate::labels::names;
use crate::model::{Model, pooled};
use crate::random::{Purpose, stream};

/// The most classes that `class_names` may list.
pub const MAX_CLASSES: usize = 16;

/// The most prompts, over all classes, that names and templates may make.
pub const MAX_PROMPTS: usize = 2000;

/// The most text that those prompts may hold.
const MAX_CHARACTERS: u64 = 500_000;

/// The real captions that are offered as a class's names.
const OFFERED: usize = 5;

/// A class, as it was typed.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiClass {
    /// Its name among the labels; nothing for one that the user added, where no picture belongs.
    pub label: Option<String>,
    /// Its names, parted by commas.
    pub text: String,
    /// Those of their words that the encoder does not know, and so ignores.
    pub unknown: Vec<String>,
    /// Whether any word of its prompts is known. If not, it gets no picture.
    pub is_usable: bool,
    /// A few real captions of it, from the pool.
    pub captions: Vec<String>,
    /// How many the pool holds.
    pub pool: usize,
}

/// A test picture, and where it went.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiPicture {
    /// Its place in the sheet, row by row.
    pub tile: usize,
    /// Its emoji's name, which the encoders never saw.
    pub name: String,
    /// Its true class.
    pub label: usize,
    /// The class that it was given; nothing if none is usable.
    pub guess: Option<usize>,
    /// Its cosine with that class.
    pub score: f32,
}

/// What some names and templates make of the test pictures.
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
    /// The share of them that got their own class.
    pub accuracy: f64,
    /// How many of each label went to each class.
    pub confusion: Vec<Vec<usize>>,
}

/// `name` in the place of `{}`, or else after the template.
pub(crate) fn fill(template: &str, name: &str) -> String {
    if template.contains("{}") {
        template.replace("{}", name)
    } else {
        format!("{template} {name}")
    }
}

fn listed(text: &str, separator: char) -> Vec<&str> {
    text.split(separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// Each class's text, and the templates. Classes past the last that is typed keep their own names.
fn typed(settings: &Settings) -> Result<(Vec<&str>, Vec<&str>), Problem> {
    let mut texts = match settings.class_names.as_str() {
        "" => Vec::new(),
        text => text.split(';').collect(),
    };
    texts.extend(names(settings.emoji_labels).into_iter().skip(texts.len()));
    let mut templates = listed(&settings.templates, ';');
    if templates.is_empty() {
        templates.push("{}");
    }
    let names: Vec<&str> = texts.iter().flat_map(|text| listed(text, ',')).collect();
    let letters: u64 = names.iter().map(|name| name.len() as u64).sum();
    // Counted without filling the templates, as each gap multiplies a name.
    let filled = |template: &&str| {
        (template.len() * names.len()) as u64
            + template.matches("{}").count().max(1) as u64 * letters
    };
    for (count, what, limit) in [
        (texts.len() as u64, "classes", MAX_CLASSES as u64),
        ((templates.len() * names.len()) as u64, "prompts", MAX_PROMPTS as u64),
        (templates.iter().map(filled).sum(), "characters of prompts", MAX_CHARACTERS),
    ] {
        if count > limit {
            return Err(Problem::new(format!(
                "The class names and templates make {count} {what}, but the limit is {limit}."
            )));
        }
    }
    Ok((texts, templates))
}

impl Model {
    /// Sorts by the `class_names` and `templates` of `settings`: every name goes into every template.
    pub fn sort(&self, settings: &Settings) -> Result<EmojiSorting, Problem> {
        let (texts, templates) = typed(settings)?;
        let vector = |text: &&str| {
            let prompts = |name| templates.iter().map(move |each| self.embed(&fill(each, name)));
            pooled(&listed(text, ',').into_iter().flat_map(prompts).collect::<Vec<_>>())
        };
        let vectors: Vec<_> = texts.iter().map(vector).collect();

        let (test, labels) = (self.test(settings.emoji_labels), names(settings.emoji_labels));
        let mut confusion = vec![vec![0; texts.len()]; labels.len()];
        let mut pictures = Vec::new();
        for ((picture, &label), guess) in
            test.pictures.iter().zip(&test.labels).zip(test.guesses(&vectors))
        {
            let (emoji, (guess, score)) = (&EMOJI[picture.emoji], guess.unzip());
            guess.inspect(|&guess| confusion[label][guess] += 1);
            pictures.push(EmojiPicture {
                tile: picture.tile,
                name: emoji.name.into(),
                label,
                guess,
                score: score.unwrap_or_default(),
            });
        }

        let (vocabulary, pools) = (&self.pretraining.vocabulary, self.pools(settings.emoji_labels));
        let mut generator = stream(settings.seed, Purpose::Prompts);
        pictures.shuffle(&mut generator);
        let class = |(class, text): (usize, &&str)| {
            let pool = pools.get(class).map_or(&[][..], Vec::as_slice);
            let offered = pool.sample(&mut generator, OFFERED).filter(|each| !each.is_empty());
            EmojiClass {
                label: labels.get(class).map(|&name| name.into()),
                text: (*text).into(),
                unknown: vocabulary.unknown(text),
                is_usable: vectors[class].is_some(),
                captions: offered.map(|&caption| caption.into()).collect(),
                pool: pool.len(),
            }
        };
        Ok(EmojiSorting {
            classes: texts.iter().enumerate().map(class).collect(),
            unknown: vocabulary.unknown(&settings.templates),
            accuracy: test.accuracy(&vectors),
            pictures,
            confusion,
        })
    }
}
