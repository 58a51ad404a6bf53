//! Dots and fields in the plane of a Gaussian world.

use std::sync::Arc;

use serde::Serialize;

use crate::Problem;
use crate::kernel::Columns;
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::theory::Lattice;
use crate::world::{
    GaussianParameters, GaussianWorld, Joint, Mixture, Point, Sample, Space, World,
    apportion_to_all, best, labels,
};

const SHOWN_PAIRS: usize = 180;

/// A drawn example.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dot {
    /// The example's position.
    pub at: Point,
    /// The example's class.
    pub label: u8,
}

/// A square plot of images or of captions.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    /// Half of the square's side.
    pub extent: f64,
    /// The sample that is drawn.
    pub dots: Vec<Dot>,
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

/// The part of a space that a panel shows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Window {
    pub(super) space: Space,
    pub(super) extent: f64,
    classes: usize,
    /// A typical distance from the plane, at which fields are drawn.
    beyond: f64,
}

impl Window {
    pub(super) fn on(law: &Mixture) -> Self {
        let Space { dim, span } = law.space;
        let hidden = ((dim - span) as f64).sqrt();
        let extents = law.normals().map(|class| {
            let distances = if span == 1 { class.sd() * hidden + 1.8 * class.sd() } else { 0.0 };
            distances.max(class.mean.squared().sqrt() + 2.3 * class.sd())
        });
        let [narrow, wide] = law.sd_range();
        let beyond = if span == 1 { 0.0 } else { hidden * 0.5 * (narrow + wide) };
        Self {
            space: law.space,
            extent: extents.fold(0.0, f64::max),
            classes: law.classes.len(),
            beyond,
        }
    }

    /// The window on the captions is that of θ = 1, so that it holds still while θ moves.
    pub(super) fn on_captions(world: &GaussianWorld) -> Self {
        Self::on(&Joint::new(GaussianParameters { theta: 1.0, ..world.parameters }).captions)
    }

    /// The point that a place in the panel stands for.
    pub(super) fn lift(self, Point { along, across, .. }: Point) -> Point {
        Point { along, across: if self.space.dim == 1 { 0.0 } else { across }, beyond: self.beyond }
    }

    /// Nodes along each side of a field. Many classes have borders with corners, which need more.
    pub(super) fn size(self) -> usize {
        if self.classes == 2 { 31 } else { 37 }
    }

    pub(super) fn nodes(self) -> Lattice {
        let at = |i: usize| self.extent * (2.0 * i as f64 / (self.size() - 1) as f64 - 1.0);
        let side: Vec<f64> = (0..self.size()).map(at).collect();
        Lattice::at(self.space, [side.clone(), side, vec![self.beyond]])
    }

    /// The nodes as vectors. An encoder, unlike a law, can tell the two sides of the diagonal apart.
    pub(super) fn node_vectors(self) -> Columns {
        let is_below = |node: usize| 2 * (node / self.size()) < self.size() - 1;
        let signed = |(node, at): (usize, Point)| Point {
            across: at.across.copysign(if is_below(node) { -1.0 } else { 1.0 }),
            ..at
        };
        self.space.vectors(&self.nodes().points().enumerate().map(signed).collect::<Vec<_>>())
    }

    /// In 2 dimensions, the same window with signed nodes.
    pub(super) fn unfolded(self) -> Self {
        Self { space: self.space.unfolded(), ..self }
    }

    /// A function of each node's `scores`, which come by node, then class.
    pub(super) fn field(self, scores: &[f64], f: impl Fn(&[f64]) -> f64) -> Field {
        Field { size: self.size(), values: scores.chunks(self.classes).map(f).collect() }
    }

    /// A class's score, less the best of the others'. It is positive where the class is predicted.
    pub(super) fn margin(self, scores: &[f64], class: usize) -> Field {
        self.field(scores, |scores| {
            let others = scores.iter().enumerate().filter(|&(k, _)| k != class);
            let margin = scores[class].max(f64::MIN)
                - others.fold(f64::MIN, |best, (_, &score)| best.max(score));
            // A tie goes to the lowest class, and a contour needs finite values.
            let tie = if best(scores, 0.0) == class { 1e-30 } else { -1e-30 };
            (margin + tie).clamp(-1e30, 1e30)
        })
    }

    /// The margin of each class.
    pub(super) fn regions(self, scores: &[f64]) -> Vec<Field> {
        (0..self.classes).map(|class| self.margin(scores, class)).collect()
    }

    pub(super) fn panel(self, vectors: &Columns, labels: &[u8]) -> Panel {
        let dots = self
            .space
            .points(vectors)
            .into_iter()
            .zip(labels)
            .map(|(at, &label)| Dot { at, label });
        Panel { extent: self.extent, dots: dots.collect() }
    }
}

/// The world of `settings`, if it has planes to draw.
pub(super) fn drawable(settings: &Settings) -> Result<Arc<GaussianWorld>, Problem> {
    match World::try_from(settings)? {
        World::Gaussian(world) => Ok(world),
        World::Finite(_) | World::Scenes(_) | World::Circle(_) => Err(Problem::new(
            "Images and captions can be plotted as points only in the Gaussian world.",
        )),
    }
}

pub(super) fn shown_pairs(law: &Joint, seed: u32) -> Sample {
    let labels = labels(&apportion_to_all(SHOWN_PAIRS, &law.images.shares()));
    law.sample(labels, &mut Normals::new(seed, Purpose::Display))
}
