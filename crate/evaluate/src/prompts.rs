//! A set of prompts, and the zero-shot classifier that it makes.

use std::sync::Arc;

use crate::classifier::{Classifier, Outcome};
use crate::data::Data;
use crate::matrix::{Matrix, add, normalise};
use crate::report::SetOutline;
use crate::sampling::by_class;
use crate::{Host, Kind};

pub(crate) struct Ensemble {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// The embeddings of the prompts, each of length 1.
    pub(crate) vectors: Arc<Matrix>,
    /// Usually one pool classifies all the images. Held-out captions make two, each for the other's images.
    pub(crate) pools: Vec<Pool>,
    pub(crate) texts: Option<Texts>,
}

/// For each class, the rows of `vectors` that are its prompts.
pub(crate) type Pool = Vec<Vec<usize>>;

pub(crate) enum Texts {
    /// A text for each position within a class.
    PerTemplate(Vec<String>),
    /// A text for each row of the vectors.
    PerPrompt(Vec<String>),
}

impl Ensemble {
    /// The images' own captions as unbiased prompts: each half's classify the other half's images.
    pub(crate) fn held_out(captions: Arc<Matrix>, data: &Data) -> Self {
        let pools = data
            .strata
            .split(2)
            .into_iter()
            .map(|half| by_class(half, &data.labels, data.classes))
            .collect();
        Self {
            name: "held-out captions".into(),
            kind: Kind::RealCaptions,
            vectors: captions,
            pools,
            texts: None,
        }
    }

    pub(crate) fn outline(&self) -> SetOutline {
        let texts = self.texts.as_ref().map(|texts| match texts {
            Texts::PerTemplate(texts) => texts.clone(),
            Texts::PerPrompt(texts) => {
                self.pools[0].iter().flatten().map(|&row| texts[row].clone()).collect()
            }
        });
        let fewest = self.counts().min().unwrap_or(0);
        SetOutline { name: self.name.clone(), kind: self.kind, fewest, most: self.most(), texts }
    }

    /// The most prompts that a class has.
    pub(crate) fn most(&self) -> usize {
        self.counts().max().unwrap_or(0)
    }

    fn counts(&self) -> impl Iterator<Item = usize> {
        self.pools.iter().flatten().map(Vec::len)
    }

    /// Whether its prompts are the images' own captions.
    pub(crate) fn is_held_out(&self) -> bool {
        self.pools.len() > 1
    }

    /// The text of the prompt at a `position` of a class, or of a template if there is no class.
    pub(crate) fn text(&self, class: Option<usize>, position: usize) -> String {
        match (&self.texts, self.kind) {
            (Some(Texts::PerTemplate(texts)), _) => texts[position].clone(),
            (Some(Texts::PerPrompt(texts)), _) => {
                texts[self.pools[0][class.unwrap_or(0)][position]].clone()
            }
            (None, Kind::Templates) => format!("template {position}"),
            (None, _) => format!("prompt {position}"),
        }
    }

    /// The texts of some `rows` of the vectors, which belong to one class.
    pub(crate) fn texts_of(&self, class: Option<usize>, rows: &[usize]) -> Vec<String> {
        let own = &self.pools[0][class.unwrap_or(0)];
        rows.iter().map(|row| self.text(class, own.partition_point(|other| other < row))).collect()
    }

    /// Classifies the images `rows`, with the prompts that `choose` selects from those of each class.
    pub(crate) fn test(
        &self,
        data: &Data,
        rows: &[usize],
        mut choose: impl FnMut(&[usize]) -> Vec<usize>,
        host: Host,
    ) -> Vec<Outcome> {
        let chosen = |pool: &Pool| pool.iter().map(|own| choose(own)).collect();
        self.test_pools(&self.pools.iter().map(chosen).collect::<Vec<_>>(), data, rows, host)
    }

    /// Classifies the images `rows` with a choice from each of its pools.
    fn test_pools(&self, pools: &[Pool], data: &Data, rows: &[usize], host: Host) -> Vec<Outcome> {
        let test = |pool: &Pool, rows: &[usize], host| {
            self.classifier(pool).test(&[&data.images], &data.labels, rows, host)
        };
        let [first, second] = pools else { return test(&pools[0], rows, host) };
        let mut is_first = vec![false; data.inputs.len()];
        self.pools[0].iter().flatten().for_each(|&row| is_first[row] = true);
        let (of_first, of_second): (Vec<usize>, Vec<usize>) =
            rows.iter().partition(|&&row| is_first[row]);
        let mut outcomes =
            [test(first, &of_second, host.part(0, 2)), test(second, &of_first, host.part(1, 2))]
                .map(Vec::into_iter);
        rows.iter().filter_map(|&row| outcomes[usize::from(is_first[row])].next()).collect()
    }

    /// `unit-mean` pooling, as in CLIP Benchmark: the mean of a class's unit prompts, at length 1.
    pub(crate) fn classifier(&self, pool: &Pool) -> Classifier {
        let (mut weights, mut biases) = (Matrix::zeros(pool.len(), self.vectors.width), Vec::new());
        for (sum, rows) in weights.rows_mut().zip(pool) {
            rows.iter().for_each(|&row| add(sum, 1.0, self.vectors.row(row)));
            normalise(sum);
            biases.push(if rows.is_empty() { f32::NEG_INFINITY } else { 0.0 });
        }
        Classifier { weights, biases }
    }
}
