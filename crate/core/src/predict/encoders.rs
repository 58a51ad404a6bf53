//! Trained encoders, which turn images and captions into the embeddings that predictions use.

use crate::kernel::Columns;
use crate::train::{Encoder, Input, Loss, Readout, Recipe, STANDARDISING_FLOOR, to_unit_length};
use crate::world::{CHUNK, Data};

/// One half of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The images, which the encoder α embeds.
    Images,
    /// The captions and prompts, which the encoder β embeds.
    Captions,
}

/// Both encoders, with their weights.
#[derive(Debug, Clone)]
pub struct Encoders<'a> {
    /// The objective that trained them.
    pub loss: Loss,
    encoders: [Encoder; 2],
    weights: [&'a [f32]; 2],
    /// Each coordinate's mean and standard deviation on each side, if embeddings are standardised.
    standards: [Vec<[f32; 2]>; 2],
}

impl<'a> Encoders<'a> {
    /// Takes the `weights` that an engine reached with `recipe` on `data`. Returns `None` if the
    /// run diverged, or if the weights belong to other encoders.
    pub fn new(data: &dyn Data, recipe: &Recipe, weights: &'a [f32]) -> Option<Self> {
        let encoders = data.encoders(recipe);
        let [of_images, of_captions] = encoders.each_ref().map(Encoder::weight_count);
        if weights.len() != of_images + of_captions || !weights.iter().all(|w| w.is_finite()) {
            return None;
        }
        let (weights, standards) = (weights.split_at(of_images).into(), Default::default());
        let mut new = Self { loss: recipe.loss, encoders, weights, standards };
        if new.loss.readout() == Readout::Standardised {
            new.standards = new.standards_on(data)?;
        }
        Some(new)
    }

    fn standards_on(&self, data: &dyn Data) -> Option<[Vec<[f32; 2]>; 2]> {
        let (mut n, mut moments) = (0.0, [(); 2].map(|()| vec![[0.0; 2]; self.width()]));
        for pairs in data.pairs_in_parts() {
            n += pairs.images.rows() as f64;
            for (side, inputs) in [(Side::Images, &pairs.images), (Side::Captions, &pairs.captions)]
            {
                for embeddings in self.embed_in_chunks(side, inputs) {
                    let embeddings = embeddings?;
                    for (j, [sum, squares]) in moments[side as usize].iter_mut().enumerate() {
                        for value in embeddings.column(j).iter().map(|&value| f64::from(value)) {
                            (*sum, *squares) = (*sum + value, *squares + value * value);
                        }
                    }
                }
            }
        }
        let standard = |[sum, squares]: [f64; 2]| {
            let variance = (squares - sum * sum / n).max(0.0) / n + f64::from(STANDARDISING_FLOOR);
            [(sum / n) as f32, variance.sqrt() as f32]
        };
        Some(moments.map(|side| side.into_iter().map(standard).collect()))
    }

    /// The number of coordinates of an embedding.
    pub fn width(&self) -> usize {
        self.encoders[0].output_width()
    }

    /// An encoder's output for each row, before it is scaled or standardised.
    pub fn outputs(&self, side: Side, input: Input) -> Columns {
        self.encoders[side as usize].encode(self.weights[side as usize], input)
    }

    /// The embedding of each row. Returns `None` if one overflows.
    pub fn embed(&self, side: Side, input: &Columns) -> Option<Columns> {
        let mut embeddings = self.outputs(side, Input::Dense(input));
        for (j, [mean, sd]) in self.standards[side as usize].iter().enumerate() {
            embeddings.column_mut(j).iter_mut().for_each(|value| *value = (*value - mean) / sd);
        }
        let is_finite = match self.loss.readout() {
            Readout::UnitLength => to_unit_length(&mut embeddings, &mut vec![0.0; input.rows()]),
            Readout::Raw | Readout::Standardised => embeddings.is_finite(),
        };
        is_finite.then_some(embeddings)
    }

    /// Like `embed`, a few rows at a time.
    pub(super) fn embed_in_chunks(
        &self,
        side: Side,
        inputs: &Columns,
    ) -> impl Iterator<Item = Option<Columns>> {
        let chunk = |first: usize| inputs.slice(first..inputs.rows().min(first + CHUNK));
        (0..inputs.rows()).step_by(CHUNK).map(move |first| self.embed(side, &chunk(first)))
    }
}
