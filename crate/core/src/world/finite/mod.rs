//! Finite worlds: a table of weights over named images, labels and captions.

mod json;
mod read;
mod variants;
mod write;

pub use read::{MAX_FILE_BYTES, MAX_LABELS, MAX_NAMES, MAX_WEIGHTS};

use super::{Law, PromptSet, Sample, labels};
use crate::kernel::Columns;
use crate::random::Normals;

/// A checked finite world. It keeps its weights as they were given, so that it saves as it loaded.
#[derive(Debug, Clone, PartialEq)]
pub struct FiniteWorld {
    images: Vec<String>,
    labels: Vec<String>,
    captions: Vec<String>,
    /// The joint weights, by image, then label, then caption.
    joint: Vec<f64>,
    /// The prompts' weights, by label, then caption.
    prompts: Option<Vec<f64>>,
    pretraining_images: Option<Vec<f64>>,
    /// The author's title, description and other notes, as keys and their JSON. No result reads them.
    notes: Vec<(String, String)>,
}

impl FiniteWorld {
    /// A world whose tables the caller has made to match its `names` of images, labels and captions.
    pub(super) fn new(names: [Vec<String>; 3], joint: Vec<f64>, prompts: Vec<f64>) -> Self {
        let ([images, labels, captions], prompts) = (names, Some(prompts));
        Self { images, labels, captions, joint, prompts, pretraining_images: None, notes: vec![] }
    }

    /// The names of the world's images, labels and captions.
    pub fn names(&self) -> [&[String]; 3] {
        [&self.images, &self.labels, &self.captions]
    }

    /// The numbers of images, labels and captions.
    pub fn sizes(&self) -> [usize; 3] {
        self.names().map(<[String]>::len)
    }

    /// The length of the one-hot vectors that encoders see, which is that of the longer list.
    pub fn width(&self) -> usize {
        self.images.len().max(self.captions.len())
    }

    /// The probabilities under `law`, by image, then label, then caption.
    pub fn probabilities(&self, law: Law) -> Vec<f64> {
        let mut joint = normalised(&self.joint);
        if let (Law::Pretraining, Some(weights)) = (law, &self.pretraining_images) {
            let rows = joint.chunks_mut(self.labels.len() * self.captions.len());
            for (row, share) in rows.zip(normalised(weights)) {
                let given = normalised(row);
                row.iter_mut().zip(given).for_each(|(cell, given)| *cell = share * given);
            }
        }
        joint
    }

    /// Whether pre-training has its own law of images.
    pub(crate) fn is_shifted(&self) -> bool {
        self.pretraining_images.is_some()
    }

    /// The law of prompts ρ, by label, then caption.
    pub fn prompt_probabilities(&self) -> Vec<f64> {
        self.prompts.as_deref().map_or_else(|| self.without_images(Law::Evaluation), normalised)
    }

    /// The law of (Y, Z), by label, then caption.
    fn without_images(&self, law: Law) -> Vec<f64> {
        let mut sums = vec![0.0; self.labels.len() * self.captions.len()];
        for row in self.probabilities(law).chunks(sums.len()) {
            sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
        }
        sums
    }

    pub(super) fn shares(&self, law: Law) -> Vec<f64> {
        self.without_images(law).chunks(self.captions.len()).map(|row| row.iter().sum()).collect()
    }

    pub(super) fn sample(&self, law: Law, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        let (joint, [_, classes, captions]) = (self.probabilities(law), self.sizes());
        let pairs = draw_by_class(&labels, normals, |class| {
            joint.chunks(captions).skip(class).step_by(classes).flatten().copied().collect()
        });
        Sample {
            images: self.one_hot(pairs.iter().map(|pair| pair / captions)),
            captions: self.one_hot(pairs.iter().map(|pair| pair % captions)),
            labels,
            identities: pairs.iter().map(|pair| [pair / captions, pair % captions]).collect(),
        }
    }

    /// Each class's share of the prompts, ρ(Y).
    pub(crate) fn prompt_shares(&self) -> Vec<f64> {
        self.prompt_probabilities()
            .chunks(self.captions.len())
            .map(|row| row.iter().sum())
            .collect()
    }

    pub(super) fn prompt_set(&self, counts: &[usize], mut normals: Normals) -> PromptSet {
        let (prompts, labels) = (self.prompt_probabilities(), labels(counts));
        let rows: Vec<&[f64]> = prompts.chunks(self.captions.len()).collect();
        let captions = draw_by_class(&labels, &mut normals, |class| rows[class].to_vec());
        PromptSet { captions: self.one_hot(captions.into_iter()), labels }
    }

    /// A one-hot row for each of `positions`.
    pub fn one_hot(&self, positions: impl ExactSizeIterator<Item = usize>) -> Columns {
        let mut vectors = Columns::zeros(positions.len(), self.width());
        positions.enumerate().for_each(|(row, position)| vectors[(row, position)] = 1.0);
        vectors
    }
}

/// For each label, a position that is drawn by its class's `weights`.
pub(super) fn draw_by_class(
    labels: &[u8],
    normals: &mut Normals,
    weights: impl Fn(usize) -> Vec<f64>,
) -> Vec<usize> {
    let mut positions = Vec::with_capacity(labels.len());
    for class in labels.chunk_by(u8::eq) {
        let mut ends = normalised(&weights(class[0].into()));
        (1..ends.len()).for_each(|i| ends[i] += ends[i - 1]);
        positions.extend(class.iter().map(|_| {
            let at = normals.uniform() * ends[ends.len() - 1];
            ends.partition_point(|&end| end < at)
        }));
    }
    positions
}

/// Scales weights to sum to 1, unless all are 0. Dividing by the largest first keeps the sum finite.
pub(crate) fn normalised(weights: &[f64]) -> Vec<f64> {
    // Most weights of a large table are 0, and need no arithmetic.
    let mut scaled = weights.to_vec();
    let nonzero: Vec<&mut f64> = scaled.iter_mut().filter(|weight| **weight != 0.0).collect();
    let largest = nonzero.iter().map(|weight| **weight).fold(f64::MIN_POSITIVE, f64::max);
    let total = nonzero.iter().map(|weight| **weight / largest).sum::<f64>().max(f64::MIN_POSITIVE);
    nonzero.into_iter().for_each(|weight| *weight = *weight / largest / total);
    scaled
}
