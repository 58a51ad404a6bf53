//! The world as two planes, of images and of captions, and the cloud that links them.

use serde::Serialize;

use crate::Problem;
use crate::kernel::Columns;
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::theory::{direct, indirect, prompt_posterior};
use crate::world::{GaussianWorld, Mixture, Point, Sample, apportion, apportion_to_all, labels};

/// Nodes along each side of a [`Field`].
const NODES: usize = 31;
const SHOWN_PAIRS: usize = 180;
const CLOUD_CAPTIONS: usize = 160;

/// A drawn example.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dot {
    /// Where it is.
    pub at: Point,
    /// Its class.
    pub label: u8,
}

/// A function on a square grid of nodes from −extent to extent, row by row from the bottom.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Field {
    /// Nodes along each side.
    pub size: usize,
    /// The value at each node.
    pub values: Vec<f64>,
}

impl Field {
    pub(super) fn new(values: Vec<f64>) -> Self {
        Self { size: NODES, values }
    }

    pub(super) fn nodes(law: &Mixture) -> Vec<Point> {
        let extent = extent(law);
        let at = |i: usize| extent * (2.0 * i as f64 / (NODES - 1) as f64 - 1.0);
        let across = |i| if law.dim == 1 { 0.0 } else { at(i) };
        (0..NODES * NODES)
            .map(|node| Point { along: at(node % NODES), across: across(node / NODES) })
            .collect()
    }

    /// Population predictors are even in `across`, so half of the rows are mirrored.
    fn of_even(law: &Mixture, f: impl Fn(Point) -> f64) -> Self {
        let lower: Vec<f64> =
            Self::nodes(law).into_iter().take(NODES * NODES.div_ceil(2)).map(f).collect();
        let upper = lower.chunks(NODES).rev().skip(1).flatten();
        Self::new(lower.iter().chain(upper).copied().collect())
    }
}

/// One plane.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    /// Half of its side.
    pub extent: f64,
    /// A sample.
    pub dots: Vec<Dot>,
}

/// A world, for drawing. Every field is a probability of class 1.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// X.
    pub images: Panel,
    /// Z. Its extent is that of θ = 1, so that it holds still while θ moves.
    pub captions: Panel,
    /// η⋆, over the images.
    pub direct: Field,
    /// η, over the images.
    pub indirect: Field,
    /// g, over the captions.
    pub prompt_posterior: Field,
}

impl Scene {
    /// The scene of `settings`' world, with a sample from their seed.
    pub fn new(settings: &Settings) -> Self {
        let world = GaussianWorld::new(settings);
        let widest = GaussianWorld::new(&Settings { theta: 1.0, ..*settings }).captions;
        let sample = shown_pairs(settings);
        let panel = |law, vectors: &Columns| {
            let at = |row| Point::of(&vectors.row(row).map(f64::from).collect::<Vec<_>>());
            let dots =
                sample.labels.iter().enumerate().map(|(row, &label)| Dot { at: at(row), label });
            Panel { extent: extent(law), dots: dots.collect() }
        };
        Self {
            images: panel(&world.images, &sample.images),
            captions: panel(&widest, &sample.captions),
            direct: Field::of_even(&world.images, |image| direct(&world, image)),
            indirect: Field::of_even(&world.images, |image| indirect(&world, image)),
            prompt_posterior: Field::of_even(&widest, |caption| prompt_posterior(&world, caption)),
        }
    }
}

/// One image, taken along both routes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Probe {
    /// The image.
    pub image: Point,
    /// Captions that it might get.
    pub cloud: Vec<Point>,
    /// g at each of them.
    pub votes: Vec<f64>,
    /// η⋆(x).
    pub direct: f64,
    /// η(x): the mean of g over all captions that it might get, of which the cloud is a sample.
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
        let world = GaussianWorld::new(settings);
        let image = if settings.dim == 1 { Point { across: 0.0, ..image } } else { image };
        let captions = world.captions_given(image);
        let mut normals = Normals::new(0, Purpose::Display);
        let draw = |label: u8| {
            let class = captions.classes[usize::from(label)];
            let mean = class.mean.vector(settings.dim).into_iter();
            Point::of(&mean.map(|mean| mean + class.sd() * normals.draw()).collect::<Vec<_>>())
        };
        let cloud: Vec<Point> =
            labels(&apportion(CLOUD_CAPTIONS, &captions.shares())).into_iter().map(draw).collect();
        Ok(Self {
            image,
            votes: cloud.iter().map(|&caption| prompt_posterior(&world, caption)).collect(),
            cloud,
            direct: direct(&world, image),
            indirect: indirect(&world, image),
        })
    }
}

/// The pairs that every panel shows.
pub(super) fn shown_pairs(settings: &Settings) -> Sample {
    let world = GaussianWorld::new(settings);
    let labels = labels(&apportion_to_all(SHOWN_PAIRS, &world.shares));
    world.sample(labels, &mut Normals::new(settings.seed, Purpose::Display))
}

fn extent(law: &Mixture) -> f64 {
    let [zero, one] = law.classes.map(|class| {
        let across = class.sd() * ((law.dim - 1) as f64).sqrt() + 1.8 * class.sd();
        across.max(class.mean.along.abs() + 2.3 * class.sd())
    });
    zero.max(one)
}
