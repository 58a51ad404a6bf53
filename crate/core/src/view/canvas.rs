//! Where a function of images or of captions is drawn, in either kind of world.

use serde::Serialize;

use super::Panel;
use super::plane::{Window, shown_pairs};
use crate::kernel::Columns;
use crate::settings::Settings;
use crate::theory::{FiniteSolution, Lattice, Predictor, ln_scores};
use crate::world::World;

/// The places at which a function's values are given.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Canvas {
    /// The nodes of a field over a Gaussian world's plane.
    Plane {
        /// Its extent, and a sample under Q.
        panel: Panel,
        /// Nodes along each side.
        size: usize,
    },
    /// The images or the captions of a finite world.
    List {
        /// Their names.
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
    /// Those of the images (side 0) or of the captions (side 1).
    pub(super) fn of(settings: &Settings, side: usize) -> Self {
        match World::new(settings) {
            World::Finite(world) => {
                let names = world.names()[2 * side].to_vec();
                Self {
                    vectors: world.one_hot(0..names.len()),
                    canvas: Canvas::List { names },
                    lattice: None,
                }
            }
            World::Gaussian(world) => {
                let window = if side == 0 {
                    Window::on(&world.evaluation.images)
                } else {
                    Window::on_captions(settings)
                };
                let pairs = shown_pairs(&world.pretraining, settings.seed);
                let panel = window
                    .panel(if side == 0 { &pairs.images } else { &pairs.captions }, &pairs.labels);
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
pub(super) fn drawn_class(settings: &Settings) -> (usize, Option<String>) {
    let class = 1.min(settings.class_count() - 1);
    (class, settings.world.finite().map(|world| world.names()[1][class].clone()))
}

/// η of that class, at each of the images' places.
pub(super) fn exact_indirect(settings: &Settings) -> Vec<f64> {
    let (class, _) = drawn_class(settings);
    match World::new(settings) {
        World::Finite(world) => {
            let scores = FiniteSolution::new(&world).scores(Predictor::Indirect);
            scores.iter().map(|row| row[class]).collect()
        }
        World::Gaussian(world) => {
            let nodes = Window::on(&world.evaluation.images).nodes();
            let scores = ln_scores(&world, Predictor::Indirect, &nodes);
            scores.chunks(settings.classes).map(|row| libm::exp(row[class])).collect()
        }
    }
}
