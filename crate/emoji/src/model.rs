//! Trained encoders, and the zero-shot rule with CLIP Benchmark's pooling.

use zeroshot_core::Problem;
use zeroshot_core::settings::EmojiLabels;

use crate::catalogue::{EMOJI, Picture};
use crate::features::dot;
use crate::labels::{label, names};
use crate::pretraining::{DIM, Pretraining};
use crate::split::labelled;
use crate::words::Word;

pub(crate) type Embedding = [f32; DIM];

/// β before its scaling: the weighted sum of the vectors of `words`.
pub(crate) fn word_sum(vectors: &[f32], words: &[Word]) -> Embedding {
    sum(words.iter().map(|&(word, weight)| vectors.as_chunks().0[word].map(|x| weight * x)))
}

fn sum(terms: impl Iterator<Item = Embedding>) -> Embedding {
    terms.fold([0.0; DIM], |sum, term| std::array::from_fn(|j| sum[j] + term[j]))
}

/// Nothing, if it has no direction.
fn unit(vector: Embedding) -> Option<Embedding> {
    let length = dot(&vector, &vector).sqrt();
    (length > 0.0).then(|| vector.map(|value| value / length))
}

/// w: the mean of a class's prompts, at length 1. Nothing, if none of them has a known word.
pub(crate) fn pooled(prompts: &[Option<Embedding>]) -> Option<Embedding> {
    unit(sum(prompts.iter().flatten().copied()))
}

/// The class of the largest score, and that score. A tie goes to the first.
pub(crate) fn best(scores: impl Iterator<Item = (usize, f32)>) -> Option<(usize, f32)> {
    scores.reduce(|best, other| if other.1 > best.1 { other } else { best })
}

/// The share of `labels` that `guesses` get right.
pub(crate) fn accuracy(guesses: impl Iterator<Item = Option<usize>>, labels: &[usize]) -> f64 {
    let right = guesses.zip(labels).filter(|&(guess, &label)| guess == Some(label));
    right.count() as f64 / labels.len() as f64
}

/// The test pictures that have a class.
pub(crate) struct Test {
    pub(crate) pictures: Vec<Picture>,
    pub(crate) labels: Vec<usize>,
    pub(crate) embeddings: Vec<Embedding>,
}

impl Test {
    /// For each picture, the nearest of the classes that have a vector, and its cosine.
    pub(crate) fn guesses(
        &self,
        classes: &[Option<Embedding>],
    ) -> impl Iterator<Item = Option<(usize, f32)>> {
        self.embeddings.iter().map(|image| {
            let vectors = classes.iter().enumerate();
            best(vectors.filter_map(|(class, vector)| Some((class, dot(image, vector.as_ref()?)))))
        })
    }

    pub(crate) fn accuracy(&self, classes: &[Option<Embedding>]) -> f64 {
        accuracy(self.guesses(classes).map(|guess| Some(guess?.0)), &self.labels)
    }
}

/// Both encoders, after pre-training on either engine.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) pretraining: Pretraining,
    weights: Vec<f32>,
}

impl Model {
    /// Takes the weights that an engine ended `pretraining` with.
    pub fn new(pretraining: &Pretraining, weights: Vec<f32>) -> Result<Self, Problem> {
        if weights.len() != pretraining.weight_count() || !weights.iter().all(|w| w.is_finite()) {
            return Err(Problem::new("These weights do not come from that run of the emoji."));
        }
        Ok(Self { pretraining: pretraining.clone(), weights })
    }

    /// β(z), at length 1. Nothing, if it knows none of the words.
    pub(crate) fn embed(&self, text: &str) -> Option<Embedding> {
        let vectors = &self.weights[self.pretraining.image_encoder.weight_count()..];
        unit(word_sum(vectors, &self.pretraining.vocabulary.known(text)))
    }

    pub(crate) fn test(&self, labels: EmojiLabels) -> Test {
        let Pretraining { split, features, image_encoder, .. } = &self.pretraining;
        let (pictures, labels) = labelled(&split.test, labels);
        let outputs = image_encoder.encode(&self.weights, &features.of(&pictures));
        let embedding = |i| unit(std::array::from_fn(|j| outputs[(i, j)])).unwrap_or_default();
        Test { embeddings: (0..pictures.len()).map(embedding).collect(), pictures, labels }
    }

    /// Each class's real captions: those of the pool, which were neither trained nor tested on.
    pub(crate) fn pools(&self, labels: EmojiLabels) -> Vec<Vec<&str>> {
        let mut pools = vec![Vec::new(); names(labels).len()];
        for &emoji in &self.pretraining.split.pool {
            if let Some(class) = label(labels, &EMOJI[emoji]) {
                pools[class].push(self.pretraining.captions[emoji].as_str());
            }
        }
        pools
    }
}
