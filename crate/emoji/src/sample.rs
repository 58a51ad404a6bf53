//! A model's held-out embeddings, as a researcher would export their own.

use serde::Serialize;
use zeroshot_core::kernel::Columns;
use zeroshot_core::predict::Side;
use zeroshot_core::train::{Input, SparseRow};

use crate::features::dot;
use crate::labels::names;
use crate::model::Model;
use crate::prompts::{PromptPool, TEMPLATES};
use crate::split::labelled;

/// Embeddings of length 1, one after another in flat lists. A caption with no known word has none,
/// so it is left out, and its picture with it.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiSample {
    /// The coordinates of an embedding.
    pub dim: usize,
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The test pictures.
    pub images: Vec<f32>,
    /// The class of each picture.
    pub labels: Vec<usize>,
    /// The caption of each picture.
    pub captions: Vec<f32>,
    /// Each class's name in each template, class by class. An unknown name gives zeros.
    pub templates: Vec<f32>,
    /// The templates' texts.
    pub template_texts: Vec<String>,
    /// The held-out captions, which serve as prompts.
    pub pool: Vec<f32>,
    /// The class of each held-out caption.
    pub pool_labels: Vec<usize>,
    /// The text of each held-out caption.
    pub pool_texts: Vec<String>,
}

impl Model<'_> {
    /// The model's embeddings of all that it has not trained on.
    pub fn sample(&self) -> EmojiSample {
        let (pretraining, labels) = (&self.data.pretraining, self.data.labels);
        let of_texts = |words: &[SparseRow]| {
            unit_rows(&self.encoders.outputs(Side::Captions, Input::Sparse(words)))
        };

        let (mut pictures, mut answers) = labelled(&pretraining.split.test, labels);
        let mut captions = pretraining.words_of(&pictures);
        let captioned = pictures.into_iter().zip(answers).zip(captions);
        ((pictures, answers), captions) = captioned.filter(|(_, words)| !words.is_empty()).unzip();

        let held_out = pretraining.held_out_captions(labels).into_iter().enumerate();
        let (pool_labels, pool_texts, pool): (_, _, Vec<_>) = held_out
            .flat_map(|(label, texts)| texts.into_iter().map(move |text| (label, text)))
            .map(|(label, text)| (label, text.to_owned(), pretraining.vocabulary.known(text)))
            .filter(|(.., words)| !words.is_empty())
            .collect();
        EmojiSample {
            dim: self.encoders.width(),
            classes: names(labels).into_iter().map(String::from).collect(),
            images: unit_rows(
                &self
                    .encoders
                    .outputs(Side::Images, Input::Dense(&pretraining.features.of(&pictures))),
            ),
            labels: answers.into_iter().map(usize::from).collect(),
            captions: of_texts(&captions),
            templates: of_texts(
                &PromptPool::of_names(pretraining, &names(labels), &TEMPLATES).words,
            ),
            template_texts: TEMPLATES.map(String::from).into(),
            pool: of_texts(&pool),
            pool_labels,
            pool_texts,
        }
    }
}

/// One row after another, each divided by its length. A row of zeros stays as it is.
fn unit_rows(matrix: &Columns) -> Vec<f32> {
    let unit = |row: usize| {
        let vector: Vec<f32> = matrix.row(row).collect();
        let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
        vector.into_iter().map(move |value| value / length)
    };
    (0..matrix.rows()).flat_map(unit).collect()
}
