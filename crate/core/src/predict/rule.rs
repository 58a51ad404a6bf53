//! The zero-shot rule (the paper's equation 1): predict the class whose prompts' mean embedding has
//! the largest inner product with the image's.

use super::density::ln_sums;
use super::{Encoders, Side};
use crate::choice::choice;
use crate::kernel::{Columns, Finish, Weights, mix};
use crate::train::{Loss, Objective, Recipe, to_unit_length};
use crate::world::{Data, softmax};

choice! {
    /// How a class's prompts become its score.
    Pooling {
        /// The image is compared with the prompts' mean embedding, w.
        Mean = "mean",
        /// The image is compared with the prompts' mean embedding, scaled to length 1.
        UnitMean = "unit-mean",
        /// The prompts' estimates of R are summed: CLIP's exponentials, or spectral inner products.
        Density = "density",
    }
}

impl Pooling {
    /// Whether embeddings that were trained with `objective` can be pooled in this way.
    pub fn suits(self, objective: Objective) -> bool {
        self != Self::Density || objective.estimates_density()
    }
}

/// The pooled prompts of every class, which score an image's embedding.
#[derive(Debug, Clone)]
pub struct ZeroShotRule {
    /// The vector w of each class, as a row.
    pub class_vectors: Columns,
    /// How many prompts each class has. A class with none is never predicted.
    pub counts: Vec<usize>,
    /// For CLIP's density pooling: its scale, and the embeddings of each class's prompts.
    density: Option<(f32, Vec<Columns>)>,
}

impl ZeroShotRule {
    /// Pools prompts of the given `labels`, whose embeddings by `encoders` come a few rows at a time.
    /// Returns `None` if an embedding overflows.
    pub fn new(
        encoders: &Encoders,
        pooling: Pooling,
        classes: usize,
        labels: &[u8],
        embeddings: impl IntoIterator<Item = Option<Columns>>,
    ) -> Option<Self> {
        Self::pool((encoders.loss, encoders.width()), pooling, classes, labels, embeddings)
    }

    /// Like `new`, for any embeddings of this width that are used as those of this loss are.
    pub(crate) fn pool(
        (loss, width): (Loss, usize),
        pooling: Pooling,
        classes: usize,
        labels: &[u8],
        embeddings: impl IntoIterator<Item = Option<Columns>>,
    ) -> Option<Self> {
        let mut counts = vec![0; classes];
        labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
        let mut density = match (pooling, loss) {
            (Pooling::Density, Loss::Clip { scale }) => {
                let room = counts.iter().map(|&count| Columns::zeros(count, width));
                Some((scale as f32, room.collect::<Vec<_>>()))
            }
            _ => None,
        };
        let (mut sums, mut seen) = (vec![vec![0.0; width]; classes], vec![0; classes]);
        let mut classes_of_rows = labels.iter().map(|&label| usize::from(label));
        for chunk in embeddings {
            let chunk = chunk?;
            for (row, class) in (0..chunk.rows()).zip(&mut classes_of_rows) {
                for (j, value) in chunk.row(row).enumerate() {
                    sums[class][j] += f64::from(value);
                    density.iter_mut().for_each(|(_, kept)| kept[class][(seen[class], j)] = value);
                }
                seen[class] += 1;
            }
        }
        // Inner products that estimate R are averaged over all prompts, and not over the class's.
        let is_linear_density = pooling == Pooling::Density && density.is_none();
        let divisor = |k: usize| if is_linear_density { labels.len() } else { counts[k] }.max(1);
        let mut class_vectors =
            Columns::from_fn(classes, width, |k, j| (sums[k][j] / divisor(k) as f64) as f32);
        if pooling == Pooling::UnitMean {
            to_unit_length(&mut class_vectors, &mut vec![0.0; classes]).then_some(())?;
        }
        Some(Self { class_vectors, counts, density })
    }

    /// The scores ⟨α(x), w_k⟩ by image and then by class. With CLIP's density pooling, a score is the
    /// logarithm of the class's sum. Returns `None` if one overflows.
    pub fn scores(&self, images: &Columns) -> Option<Vec<f64>> {
        let classes = self.counts.len();
        let by_class: Vec<Vec<f64>> = match &self.density {
            Some((scale, prompts)) => {
                prompts.iter().map(|class| ln_sums(images, class, *scale)).collect()
            }
            None => {
                let vectors: Vec<f32> =
                    (0..classes).flat_map(|k| self.class_vectors.row(k)).collect();
                let mut scores = Columns::zeros(images.rows(), classes);
                mix(
                    images,
                    Weights::by_output(&vectors, images.width()),
                    &mut scores,
                    Finish::Store,
                );
                scores.is_finite().then_some(())?;
                let column = |k| scores.column(k).iter().map(|&score| score.into()).collect();
                (0..classes).map(column).collect()
            }
        };
        let mut scores = vec![f64::NEG_INFINITY; images.rows() * classes];
        for (k, own) in by_class.into_iter().enumerate().filter(|&(k, _)| self.counts[k] > 0) {
            scores.chunks_exact_mut(classes).zip(own).for_each(|(row, score)| row[k] = score);
        }
        Some(scores)
    }

    /// With density pooling, the estimates of η̃ in the same order. CLIP's are scaled to sum to 1.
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
}

/// Trained encoders with their pooled prompts, which together classify images.
#[derive(Debug, Clone)]
pub struct Classifier<'a> {
    /// The trained encoders.
    pub encoders: Encoders<'a>,
    /// The pooled prompts.
    pub rule: ZeroShotRule,
}

impl<'a> Classifier<'a> {
    /// Pools the prompts of `data`. Returns `None` if the encoders have diverged.
    pub fn new(
        data: &dyn Data,
        recipe: &Recipe,
        weights: &'a [f32],
        pooling: Pooling,
    ) -> Option<Self> {
        let (encoders, prompts) = (Encoders::new(data, recipe, weights)?, data.prompts());
        let embeddings = encoders.embed_in_chunks(Side::Captions, &prompts.captions);
        let rule =
            ZeroShotRule::new(&encoders, pooling, data.classes(), &prompts.labels, embeddings)?;
        Some(Self { encoders, rule })
    }

    /// The rule's scores for some images, by image and then by class.
    pub fn scores(&self, images: &Columns) -> Option<Vec<f64>> {
        self.rule.scores(&self.encoders.embed(Side::Images, images)?)
    }

    /// The rule's probabilities for some images, in the same order.
    pub fn probabilities(&self, images: &Columns) -> Option<Vec<f64>> {
        self.rule.probabilities(&self.encoders.embed(Side::Images, images)?)
    }
}
