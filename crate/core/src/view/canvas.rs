//! Where a function of images or of captions is drawn, in each kind of world.

use serde::Serialize;

use super::Panel;
use super::plane::{Window, shown_pairs};
use crate::kernel::Columns;
use crate::predict::Side;
use crate::theory::{FiniteSolution, Lattice, Predictor, ln_scores};
use crate::world::circle::{even_angles, vectors};
use crate::world::{Laws, World};

/// How many of the circle's angles are listed.
const LISTED_ANGLES: usize = 18;

/// The places at which a function's values are given.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Canvas {
    /// The nodes of a field over a Gaussian world's plane.
    Plane {
        /// The plane's extent, and a sample under Q.
        panel: Panel,
        /// Nodes along each side.
        size: usize,
    },
    /// The images or the captions of a finite world.
    List {
        /// The names of the images or captions.
        names: Vec<String>,
    },
}

/// A canvas, with its places as vectors, and in a plane as a lattice too.
pub(super) struct Places {
    pub(super) canvas: Canvas,
    pub(super) vectors: Columns,
    pub(super) lattice: Option<Lattice>,
}

impl Places {
    /// The places of a world's images or of its captions. The seed picks the dots of a plane.
    pub(super) fn of(world: &World, seed: u32, side: Side) -> Self {
        match world.laws() {
            Laws::Table(table) => {
                let names = table.names()[2 * side as usize].to_vec();
                Self {
                    vectors: [World::listed_images, World::listed_captions][side as usize](world),
                    canvas: Canvas::List { names },
                    lattice: None,
                }
            }
            Laws::Circle(_) => {
                let angles = even_angles(LISTED_ANGLES);
                let names = angles.iter().map(|own| format!("{:.0}°", own.to_degrees())).collect();
                Self { vectors: vectors(&angles), canvas: Canvas::List { names }, lattice: None }
            }
            Laws::Gaussian(world) => {
                let pairs = shown_pairs(&world.pretraining, seed);
                let (window, dots) = match side {
                    Side::Images => (Window::on(&world.evaluation.images), &pairs.images),
                    Side::Captions => (Window::on_captions(world), &pairs.captions),
                };
                let panel = window.panel(dots, &pairs.labels);
                let canvas = Canvas::Plane { panel, size: window.size() };
                Self {
                    canvas,
                    vectors: window.node_vectors(),
                    lattice: Some(window.unfolded().nodes()),
                }
            }
        }
    }
}

/// The class whose probability is drawn, and its name if the world has one.
pub(super) fn drawn_class(world: &World) -> (usize, Option<String>) {
    let class = 1.min(world.classes() - 1);
    (class, world.table().map(|table| table.names()[1][class].clone()))
}

/// The indirect predictor of that class, at each of the images' places.
pub(super) fn exact_indirect(world: &World) -> Vec<f64> {
    let (class, _) = drawn_class(world);
    match world.laws() {
        Laws::Table(table) => {
            let scores = FiniteSolution::shared(world, table).scores(Predictor::Indirect);
            scores.iter().map(|row| row[class]).collect()
        }
        Laws::Circle(world) => world.posteriors(&even_angles(LISTED_ANGLES)),
        Laws::Gaussian(world) => {
            let nodes = Window::on(&world.evaluation.images).nodes();
            let scores = ln_scores(world, Predictor::Indirect, &nodes);
            scores.chunks(world.parameters.classes).map(|row| libm::exp(row[class])).collect()
        }
    }
}
