//! A model's held-out embeddings, as a researcher would export their own.

use serde::Serialize;
use zeroshot_core::settings::EmojiLabels;

use crate::figure::TEMPLATES;
use crate::labels::names;
use crate::model::Model;
use crate::pretraining::DIM;

/// Embeddings of length 1, one after another in flat lists. A caption with no known word has none,
/// so it is left out, and its picture with it.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EmojiSample {
    /// The coordinates of an embedding.
    pub dim: usize,
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The test pictures.
    pub images: Vec<f32>,
    /// The class of each.
    pub labels: Vec<usize>,
    /// The caption of each.
    pub captions: Vec<f32>,
    /// By class, and then by template. One with no known word is zero.
    pub templates: Vec<f32>,
    /// The templates' texts.
    pub template_texts: Vec<String>,
    /// The captions of the pool.
    pub pool: Vec<f32>,
    /// The class of each.
    pub pool_labels: Vec<usize>,
    /// The text of each.
    pub pool_texts: Vec<String>,
}

impl Model {
    /// Its embeddings of all that it has not trained on.
    pub fn sample(&self, labels: EmojiLabels) -> EmojiSample {
        let templates = self.templates(labels).concat();
        let mut sample = EmojiSample {
            dim: DIM,
            classes: names(labels).into_iter().map(String::from).collect(),
            templates: templates.into_iter().flat_map(Option::unwrap_or_default).collect(),
            template_texts: TEMPLATES.map(String::from).into(),
            ..EmojiSample::default()
        };
        let test = self.test(labels);
        for ((picture, label), image) in test.pictures.iter().zip(test.labels).zip(test.embeddings)
        {
            if let Some(caption) = self.embed(&self.pretraining.captions[picture.emoji]) {
                sample.images.extend(image);
                sample.labels.push(label);
                sample.captions.extend(caption);
            }
        }
        for (label, pool) in self.pools(labels).into_iter().enumerate() {
            for (text, caption) in
                pool.into_iter().filter_map(|text| Some((text, self.embed(text)?)))
            {
                sample.pool.extend(caption);
                sample.pool_labels.push(label);
                sample.pool_texts.push(text.into());
            }
        }
        sample
    }
}
