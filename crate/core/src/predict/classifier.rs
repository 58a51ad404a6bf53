//! The zero-shot rule (the paper's equation 1): name the class whose prompts' mean embedding has
//! the largest inner product with the image's.

use super::density::ln_sums;
use crate::kernel::{Columns, Finish, Weights, mix};
use crate::settings::{Settings, choice};
use crate::train::{Fit, Objective, STANDARDISING_FLOOR, Shape, to_unit_length};
use crate::world::{World, softmax};

choice! {
    /// How a class's prompts become its score.
    Pooling {
        /// The image is compared with their mean embedding, w.
        Mean = "mean",
        /// The same, with w scaled to length 1.
        UnitMean = "unit-mean",
        /// Their estimates of R are added up: CLIP's exponentials, or the spectral loss's inner products.
        Density = "density",
    }
}

/// Rows drawn and encoded at once, which bounds memory.
pub(super) const CHUNK: usize = 1024;

/// Trained encoders, and what prompts gave them.
#[derive(Debug, Clone)]
pub struct Classifier<'a> {
    shape: Shape,
    weights: [&'a [f32]; 2],
    /// w, a row for each class.
    pub class_vectors: Columns,
    /// How many prompts each class has. One with none is never named.
    counts: Vec<usize>,
    /// For Barlow Twins: each coordinate's mean and sd over the pre-training pairs, on each side.
    standards: Option<[Vec<[f32; 2]>; 2]>,
    /// For CLIP's density pooling: its scale, and the embeddings of each class's prompts.
    density: Option<(f32, Vec<Columns>)>,
}

impl<'a> Classifier<'a> {
    /// Pools the prompts that `settings` describe. Nothing, if the encoders have diverged.
    pub fn new(settings: &Settings, weights: &'a [f32]) -> Option<Self> {
        if !weights.iter().all(|weight| weight.is_finite()) {
            return None;
        }
        let (classes, width) = (settings.class_count(), settings.embedding_dim);
        let prompts = World::new(settings).prompts(settings.total_prompts(), settings.seed);
        let mut counts = vec![0; classes];
        prompts.labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
        let shape = Shape::of(settings);
        let mut classifier = Self {
            weights: shape.split(weights),
            shape,
            class_vectors: Columns::default(),
            counts,
            standards: None,
            density: None,
        };
        if settings.objective == Objective::Barlow {
            let pairs = Fit::new(settings).pairs();
            classifier.standards = Some([
                classifier.standard(0, &pairs.images)?,
                classifier.standard(1, &pairs.captions)?,
            ]);
        }

        let keeps = settings.pooling == Pooling::Density && settings.objective == Objective::Clip;
        let mut kept: Vec<Columns> = classifier
            .counts
            .iter()
            .map(|&count| Columns::zeros(if keeps { count } else { 0 }, width))
            .collect();
        let (mut sums, mut seen) = (vec![vec![0.0; width]; classes], vec![0; classes]);
        for (first, labels) in (0..).step_by(CHUNK).zip(prompts.labels.chunks(CHUNK)) {
            let embeddings =
                classifier.embed_captions(&prompts.captions.slice(first..first + labels.len()))?;
            for (row, class) in labels.iter().map(|&label| usize::from(label)).enumerate() {
                for (j, value) in embeddings.row(row).enumerate() {
                    sums[class][j] += f64::from(value);
                    if keeps {
                        kept[class][(seen[class], j)] = value;
                    }
                }
                seen[class] += 1;
            }
        }
        let is_sum = settings.pooling == Pooling::Density && !keeps;
        let count = |class: usize| if is_sum { prompts.labels.len() } else { seen[class] }.max(1);
        let mean = |class: usize, j: usize| (sums[class][j] / count(class) as f64) as f32;
        classifier.class_vectors = Columns::from_fn(classes, width, mean);
        classifier.density = keeps.then_some((settings.clip_scale as f32, kept));
        if settings.pooling == Pooling::UnitMean {
            to_unit_length(&mut classifier.class_vectors, &mut vec![0.0; classes]).then_some(())?;
        }
        Some(classifier)
    }

    fn standard(&self, side: usize, inputs: &Columns) -> Option<Vec<[f32; 2]>> {
        let (n, mut moments) = (inputs.rows() as f64, Vec::new());
        for first in (0..inputs.rows()).step_by(CHUNK) {
            let embeddings =
                self.embed(side, &inputs.slice(first..inputs.rows().min(first + CHUNK)))?;
            moments.resize(embeddings.width(), [0.0; 2]);
            for (j, [sum, squares]) in moments.iter_mut().enumerate() {
                for value in embeddings.column(j).iter().map(|&value| f64::from(value)) {
                    (*sum, *squares) = (*sum + value, *squares + value * value);
                }
            }
        }
        let sd = |sum: f64, squares: f64| {
            ((squares - sum * sum / n).max(0.0) / n + f64::from(STANDARDISING_FLOOR)).sqrt()
        };
        Some(
            moments
                .into_iter()
                .map(|[sum, squares]| [(sum / n) as f32, sd(sum, squares) as f32])
                .collect(),
        )
    }

    /// α(x) for each row. Nothing, if one overflows.
    pub fn embed_images(&self, images: &Columns) -> Option<Columns> {
        self.embed(0, images)
    }

    /// β(z) for each row. Nothing, if one overflows.
    pub fn embed_captions(&self, captions: &Columns) -> Option<Columns> {
        self.embed(1, captions)
    }

    fn embed(&self, side: usize, input: &Columns) -> Option<Columns> {
        let mut embeddings = self.shape.encoders[side].encode(self.weights[side], input);
        for (j, [mean, sd]) in self.standards.iter().flat_map(|sides| &sides[side]).enumerate() {
            embeddings.column_mut(j).iter_mut().for_each(|value| *value = (*value - mean) / sd);
        }
        let is_finite = match self.shape.objective.is_spherical() {
            true => to_unit_length(&mut embeddings, &mut vec![0.0; input.rows()]),
            false => embeddings.is_finite(),
        };
        is_finite.then_some(embeddings)
    }

    /// With density pooling, its estimates of η̃: by image, then class. CLIP's are scaled to sum to 1.
    pub fn probabilities(&self, images: &Columns) -> Option<Vec<f64>> {
        let mut scores = self.scores(images)?;
        match self.density {
            Some(_) => scores.chunks_mut(self.counts.len()).for_each(softmax),
            None => {
                scores.iter_mut().filter(|score| score.is_infinite()).for_each(|score| *score = 0.0)
            }
        }
        Some(scores)
    }

    /// ⟨α(x), w_k⟩, or with CLIP's density pooling the logarithm of the class's sum: by image, then
    /// class. Nothing, if one overflows.
    pub fn scores(&self, images: &Columns) -> Option<Vec<f64>> {
        let (embeddings, classes) = (self.embed_images(images)?, self.counts.len());
        let by_class: Vec<Vec<f64>> = match &self.density {
            Some((scale, prompts)) => {
                prompts.iter().map(|class| ln_sums(&embeddings, class, *scale)).collect()
            }
            None => {
                let vectors: Vec<f32> =
                    (0..classes).flat_map(|k| self.class_vectors.row(k)).collect();
                let mut scores = Columns::zeros(images.rows(), classes);
                mix(
                    &embeddings,
                    Weights::by_output(&vectors, embeddings.width()),
                    &mut scores,
                    Finish::Store,
                );
                scores.is_finite().then_some(())?;
                (0..classes)
                    .map(|k| scores.column(k).iter().map(|&score| score.into()).collect())
                    .collect()
            }
        };
        let mut scores = vec![f64::NEG_INFINITY; images.rows() * classes];
        for (k, own) in by_class.into_iter().enumerate().filter(|&(k, _)| self.counts[k] > 0) {
            scores.chunks_exact_mut(classes).zip(own).for_each(|(row, score)| row[k] = score);
        }
        Some(scores)
    }
}
