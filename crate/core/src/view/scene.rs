//! The world as two planes, of images and of captions, and the cloud that links them.

use serde::Serialize;

use super::plane::{Window, drawable, shown_pairs};
use super::{Field, Panel};
use crate::Problem;
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::theory::{Predictor, direct, indirect, ln_scores};
use crate::world::{Point, apportion, labels};

const CLOUD_CAPTIONS: usize = 160;

/// A world, for drawing. Every field is a probability of class 1.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// The plane of images, X.
    pub images: Panel,
    /// The plane of captions, Z. Its extent is that of θ = 1, so that it holds still while θ moves.
    pub captions: Panel,
    /// The direct predictor η⋆, over the images.
    pub direct: Field,
    /// The indirect predictor η, over the images.
    pub indirect: Field,
    /// The prompts' posterior g, over the captions.
    pub prompt_posterior: Field,
}

impl Scene {
    /// The scene of `settings`' world, with a sample from their seed.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        let world = drawable(settings)?;
        let (images, captions) =
            (Window::on(&world.evaluation.images), Window::on_captions(&world));
        let pairs = shown_pairs(&world.evaluation, settings.seed);
        let route = |predictor| {
            images.field(&ln_scores(&world, predictor, &images.nodes()), |ln| libm::exp(ln[1]))
        };
        let votes: Vec<f64> =
            captions.nodes().points().flat_map(|z| world.prompts.mixture.posterior(z)).collect();
        Ok(Self {
            images: images.panel(&pairs.images, &pairs.labels),
            captions: captions.panel(&pairs.captions, &pairs.labels),
            direct: route(Predictor::Direct),
            indirect: route(Predictor::Indirect),
            prompt_posterior: captions.field(&votes, |votes| votes[1]),
        })
    }
}

/// The direct and the indirect probability of class 1 for one image.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Probe {
    /// The image.
    pub image: Point,
    /// A sample of the image's captions.
    pub cloud: Vec<Point>,
    /// The prompts' posterior g at each of those captions.
    pub votes: Vec<f64>,
    /// The direct prediction, η⋆(x).
    pub direct: f64,
    /// The indirect prediction η(x): the mean of g over all captions that it might get, of which the cloud is a sample.
    pub indirect: f64,
}

impl Probe {
    /// The cloud is always made from the same noise, so that it moves smoothly with the image.
    pub fn new(settings: &Settings, image: Point) -> Result<Self, Problem> {
        const FARTHEST: f64 = 1000.0;
        if ![image.along, image.across].iter().all(|coordinate| coordinate.abs() <= FARTHEST) {
            return Err(Problem::new(format!(
                "An image's coordinates must be numbers from -{FARTHEST} to {FARTHEST}."
            )));
        }
        let world = drawable(settings)?;
        let (space, image) = (world.space(), Window::on(&world.evaluation.images).lift(image));
        let captions = world.evaluation.captions_given(image);
        let mut normals = Normals::new(0, Purpose::Display);
        let draw = |label: u8| {
            space.point(&captions.classes[usize::from(label)].normal.draw(space, &mut normals))
        };
        let cloud: Vec<Point> =
            labels(&apportion(CLOUD_CAPTIONS, &captions.shares())).into_iter().map(draw).collect();
        Ok(Self {
            image,
            votes: cloud
                .iter()
                .map(|&caption| world.prompts.mixture.posterior(caption)[1])
                .collect(),
            cloud,
            direct: direct(&world, image)[1],
            indirect: indirect(&world, image)[1],
        })
    }
}
