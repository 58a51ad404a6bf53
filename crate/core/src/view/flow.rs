//! A finite world as a flow from images, through captions, to labels.

use serde::Serialize;

use crate::Problem;
use crate::order::sorted;
use crate::settings::Settings;
use crate::theory::{FiniteSolution, Predictor};
use crate::world::World;

/// The most images that are shown, and the most captions.
const SHOWN: usize = 8;

/// An image of a [`Flow`].
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FlowImage {
    /// The image's index in the world.
    pub index: usize,
    /// The image's probability, P(x). If it is 0, the image has no prediction.
    pub share: f64,
    /// The probability P(z | x) of each caption that is shown.
    pub captions: Vec<f64>,
    /// The direct prediction, η⋆(x).
    pub direct: Vec<f64>,
    /// The indirect prediction, η(x).
    pub indirect: Vec<f64>,
    /// The labels that those two predictions choose.
    pub named: [usize; 2],
}

/// A caption of a [`Flow`].
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FlowCaption {
    /// The caption's index in the world.
    pub index: usize,
    /// The caption's share of pre-training, Q(z).
    pub share: f64,
    /// The caption's share of the prompts, ρ(z).
    pub prompt_share: f64,
    /// The prompts' posterior g(z) of each label, given this caption.
    pub votes: Vec<f64>,
    /// The caption's term P(z | x) g(z) of η(x), for the selected image.
    pub terms: Vec<f64>,
}

/// A finite world or, if it is large, the part of it around one image.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Flow {
    /// The names of all images, labels and captions.
    pub names: [Vec<String>; 3],
    /// The selected image.
    pub pointed_at: usize,
    /// The selected image, and its neighbours in the list.
    pub images: Vec<FlowImage>,
    /// The selected image's likeliest captions, in the order of the list.
    pub captions: Vec<FlowCaption>,
    /// The terms of all other captions, added up.
    pub other_terms: Vec<f64>,
}

impl Flow {
    /// The flow of `settings`' world. A position past its last image stands for the last.
    pub fn new(settings: &Settings, image: usize) -> Result<Self, Problem> {
        let world = World::try_from(settings)?;
        let world = world
            .table()
            .ok_or_else(|| Problem::new("This diagram can be drawn only for a finite world."))?;
        let ([images, labels, captions], solution) = (world.sizes(), FiniteSolution::new(world));
        let pointed_at = image.min(images - 1);
        let given = &solution.captions_given[pointed_at];
        let mut likeliest = sorted(0..captions, |&z| -given[z]);
        let others = likeliest.split_off(SHOWN.min(captions));
        let shown = sorted(likeliest, |&z| z as f64);

        let term = |z: usize, k: usize| given[z] * solution.votes[z][k];
        let prompt_shares = solution.prompt_captions();
        let caption = |&index: &usize| FlowCaption {
            index,
            share: solution.pretraining_captions[index],
            prompt_share: prompt_shares[index],
            votes: solution.votes[index].clone(),
            terms: (0..labels).map(|k| term(index, k)).collect(),
        };
        let routes = [Predictor::Direct, Predictor::Indirect];
        let ([direct, indirect], named) =
            (routes.map(|route| solution.scores(route)), routes.map(|route| solution.named(route)));
        let image = |index: usize| FlowImage {
            index,
            share: solution.images[index],
            captions: shown.iter().map(|&z| solution.captions_given[index][z]).collect(),
            direct: direct[index].clone(),
            indirect: indirect[index].clone(),
            named: named.each_ref().map(|named| named[index]),
        };
        let first = pointed_at / SHOWN * SHOWN;
        Ok(Self {
            names: world.names().map(<[String]>::to_vec),
            pointed_at,
            images: (first..images.min(first + SHOWN)).map(image).collect(),
            captions: shown.iter().map(caption).collect(),
            other_terms: (0..labels).map(|k| others.iter().map(|&z| term(z, k)).sum()).collect(),
        })
    }
}
