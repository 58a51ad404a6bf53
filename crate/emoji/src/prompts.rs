//! The prompts that classes can use: real captions, or names in templates.

use rand::seq::SliceRandom;
use zeroshot_core::Problem;
use zeroshot_core::kernel::Columns;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::{EmojiLabels, Settings};
use zeroshot_core::train::{Input, SparseRow};

use crate::labels::names;
use crate::pretraining::Pretraining;

/// The templates that the figure compares with real captions.
pub const TEMPLATES: [&str; 7] = [
    "a photo of a {}",
    "a picture of the {}",
    "an emoji of a {}",
    "a small drawing of a {}",
    "a {} icon",
    "a cartoon {}",
    "art of the {}",
];

/// The most classes that `class_names` may list.
pub const MAX_CLASSES: usize = 16;

/// The most prompts, over all classes, that names and templates may make.
pub const MAX_PROMPTS: usize = 2000;

/// The most text that those prompts may hold.
const MAX_CHARACTERS: u64 = 500_000;

/// The class names and templates that the user typed.
pub(crate) struct Typed<'a> {
    /// Each class's names, separated by commas. Classes past the last typed one keep their own.
    pub(crate) names: Vec<&'a str>,
    pub(crate) templates: Vec<&'a str>,
}

impl<'a> Typed<'a> {
    pub(crate) fn read(settings: &'a Settings) -> Result<Self, Problem> {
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
        // The length is counted without filling the templates, as each `{}` repeats a name.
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
        Ok(Self { names: texts, templates })
    }
}

fn listed(text: &str, separator: char) -> Vec<&str> {
    text.split(separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// All the prompts that classes can draw from, class by class.
pub(crate) struct PromptPool {
    /// The known words of each prompt. A prompt with none is never used.
    pub(crate) words: Vec<SparseRow>,
    /// The prompts' words as a dense matrix.
    pub(crate) vectors: Columns,
    /// The rows of each class.
    by_class: Vec<Vec<u32>>,
    /// Drawing templates class by class would invent a gain from more prompts.
    shares_draws: bool,
}

impl PromptPool {
    pub(crate) fn of_captions(pretraining: &Pretraining, labels: EmojiLabels) -> Self {
        let known =
            |texts: Vec<&str>| texts.iter().map(|z| pretraining.vocabulary.known(z)).collect();
        let by_class = pretraining.held_out_captions(labels).into_iter().map(known);
        Self::new(pretraining, by_class.collect(), false)
    }

    /// Every name in every template: in the place of `{}`, or else at the end.
    pub(crate) fn of_names(pretraining: &Pretraining, names: &[&str], templates: &[&str]) -> Self {
        let known = |text: &str| pretraining.vocabulary.known(text);
        let fill = |name: &str, template: &str| match template.contains("{}") {
            // A template's own words say nothing of the class, so an unknown name gives no prompt.
            _ if known(name).is_empty() => Vec::new(),
            true => known(&template.replace("{}", name)),
            false => known(&format!("{template} {name}")),
        };
        let of_name = |name| templates.iter().map(move |template| fill(name, template));
        let by_class =
            names.iter().map(|text| listed(text, ',').into_iter().flat_map(of_name).collect());
        Self::new(pretraining, by_class.collect(), true)
    }

    fn new(pretraining: &Pretraining, classes: Vec<Vec<SparseRow>>, shares_draws: bool) -> Self {
        let mut rows = 0..;
        let by_class = classes.iter().map(|class| rows.by_ref().take(class.len()).collect());
        let words = classes.concat();
        let vectors = Input::Sparse(&words).to_dense(pretraining.vocabulary.width());
        Self { by_class: by_class.collect(), words, vectors, shares_draws }
    }

    pub(crate) fn classes(&self) -> usize {
        self.by_class.len()
    }

    /// Endless random permutations of each class's rows, for drawing without replacement.
    pub(crate) fn orders(&self, seed: u32) -> impl Iterator<Item = Vec<Vec<u32>>> {
        let (mut generator, mut order) =
            (stream(seed, Purpose::EmojiPrompts), self.by_class.clone());
        (0..).map(move |draw| {
            for class in &mut order {
                if self.shares_draws {
                    generator.set_word_pos(draw * 1024);
                }
                class.shuffle(&mut generator);
            }
            order.clone()
        })
    }

    /// The usable rows among the first `count` of each class, and their labels.
    pub(crate) fn first(&self, order: &[Vec<u32>], count: usize) -> (Vec<u32>, Vec<u8>) {
        let drawn = order
            .iter()
            .zip(0..)
            .flat_map(|(rows, class)| rows.iter().take(count).map(move |&row| (row, class)));
        drawn.filter(|&(row, _)| !self.words[row as usize].is_empty()).unzip()
    }
}
