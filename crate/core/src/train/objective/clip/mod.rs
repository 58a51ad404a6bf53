//! CLIP: with s_ij = scale · cos(a_i, b_j), the mean over i of ½ (logsumexp_j s_ij + logsumexp_j
//! s_ji) − s_ii.
//!
//! The two log-sum-exps are one computation with the sides swapped: each *query* of one side
//! against all *keys* of the other. A fast method computes those that it can do accurately, and the
//! plain sum computes the rest.

mod arc;
mod basis;
mod chart;
mod chebyshev;
mod fourier;
mod grid;
mod plain;
mod shares;
mod sphere;
mod tile;

use arc::Arc;
use chebyshev::Chebyshev;
use fourier::Fourier;
use grid::Grid;
use plain::PlainSum;
use sphere::Sphere;

use super::LossKernel;
use crate::kernel::{Columns, sum, widened};

/// An embedding is divided by its length, or by this if it is shorter.
pub const MIN_NORM: f32 = 1e-12;

pub(super) struct Clip {
    scale: f32,
    /// One over each embedding's length.
    shrink: [Vec<f32>; 2],
    /// The gradient of the sum of all log-sum-exps in the unit vectors, over `scale`.
    gradients: [Columns; 2],
    cosines: Columns,
    arcs: [Arc; 2],
    fourier: Fourier,
    chebyshev: Chebyshev,
    sphere: Sphere,
    grid: Grid,
    plain_sum: PlainSum,
    /// For each side, the queries that are left to the plain sum.
    left: [Vec<u32>; 2],
}

impl Clip {
    pub(super) fn new(scale: f32, rows: usize, width: usize) -> Self {
        Self {
            scale,
            shrink: [(); 2].map(|()| vec![0.0; rows]),
            gradients: [(); 2].map(|()| Columns::zeros(rows, width)),
            cosines: Columns::zeros(rows, 1),
            arcs: [(); 2].map(|()| Arc::new(rows)),
            fourier: Fourier::new(rows, scale),
            chebyshev: Chebyshev::new(rows, scale),
            sphere: Sphere::new(rows, scale),
            grid: Grid::new(rows, width, scale),
            plain_sum: PlainSum::new(rows, width, scale),
            left: Default::default(),
        }
    }

    /// The sum of all log-sum-exps. Fills `gradients`.
    fn log_sum_exps(&mut self, [a, b]: [&Columns; 2]) -> f64 {
        self.gradients.iter_mut().for_each(Columns::clear);
        for left in &mut self.left {
            left.clear();
            left.extend(0..a.rows() as u32);
        }
        let by_series = self.by_series([a, b]);
        let [grad_a, grad_b] = &mut self.gradients;
        by_series.unwrap_or_else(|| self.grid.add([a, b], [grad_a, grad_b], &mut self.left))
            + self.plain_sum.add(&self.left[0], [a, b], [grad_a, grad_b])
            + self.plain_sum.add(&self.left[1], [b, a], [grad_b, grad_a])
    }

    /// On a circle or a sphere, a series takes time linear in the batch.
    fn by_series(&mut self, units: [&Columns; 2]) -> Option<f64> {
        let Self { arcs, fourier, chebyshev, gradients, left, .. } = self;
        // An embedding of length zero has no angle.
        let have_angles =
            |shrink: &Vec<f32>| shrink.iter().fold(true, |all, &x| all & (x < 0.5 / MIN_NORM));
        let width = units[0].width();
        if !matches!(width, 2 | 3) || !self.shrink.iter().all(have_angles) {
            return None;
        }
        if width == 3 {
            return self.sphere.add(units, gradients, left);
        }
        arcs.iter_mut().zip(units).for_each(|(arc, units)| arc.fit(units));
        let Some(nodes) = chebyshev.nodes_for(arcs) else {
            return fourier.add((units, arcs), gradients, left);
        };
        let [grad_a, grad_b] = gradients;
        Some(
            chebyshev.add(nodes, (units[0], &arcs[1]), [grad_a, grad_b], &mut left[0])
                + chebyshev.add(nodes, (units[1], &arcs[0]), [grad_b, grad_a], &mut left[1]),
        )
    }
}

impl LossKernel for Clip {
    fn evaluate(&mut self, [a, b]: [&mut Columns; 2]) -> f32 {
        let [shrink_a, shrink_b] = &mut self.shrink;
        if !(to_unit_length(a, shrink_a) & to_unit_length(b, shrink_b)) {
            return f32::NAN;
        }
        let n = a.rows() as f32;
        row_dots(a, b, self.cosines.column_mut(0));
        let matched = f64::from(self.scale) * f64::from(sum(&self.cosines, 0));
        let loss = (0.5 * self.log_sum_exps([a, b]) - matched) / f64::from(n);

        for (grad, other) in self.gradients.iter_mut().zip([&*b, &*a]) {
            for j in 0..grad.width() {
                let pairs = grad.column_mut(j).iter_mut().zip(other.column(j));
                pairs.for_each(|(grad, other)| *grad = self.scale / n * (0.5 * *grad - other));
            }
        }
        for (side, unit) in [a, b].into_iter().enumerate() {
            through_unit_length(
                unit,
                &self.gradients[side],
                &self.shrink[side],
                self.cosines.column_mut(0),
            );
        }
        loss as f32
    }
}

/// Scales each row to length 1, and records the factor. False if a length is not finite.
pub(crate) fn to_unit_length(vectors: &mut Columns, shrink: &mut [f32]) -> bool {
    row_dots(vectors, vectors, shrink);
    widened(
        #[inline(always)]
        || {
            let is_finite = shrink.iter().fold(true, |all, square| all & square.is_finite());
            for square in shrink.iter_mut() {
                let length = square.sqrt();
                *square = 1.0 / if length > MIN_NORM { length } else { MIN_NORM };
            }
            for j in 0..vectors.width() {
                vectors
                    .column_mut(j)
                    .iter_mut()
                    .zip(&*shrink)
                    .for_each(|(value, shrink)| *value *= shrink);
            }
            is_finite
        },
    )
}

/// Replaces each unit vector u by the gradient in its embedding, (g − ⟨g, u⟩ u) / length.
fn through_unit_length(units: &mut Columns, slopes: &Columns, shrink: &[f32], radial: &mut [f32]) {
    if units.width() == 1 {
        // The gradient is zero, and AdamW would take full steps along its rounding errors.
        return units.clear();
    }
    row_dots(units, slopes, radial);
    for j in 0..units.width() {
        let rows =
            units.column_mut(j).iter_mut().zip(slopes.column(j)).zip(radial.iter().zip(shrink));
        rows.for_each(|((unit, slope), (radial, shrink))| {
            *unit = (slope - radial * *unit) * shrink
        });
    }
}

fn row_dots(left: &Columns, right: &Columns, products: &mut [f32]) {
    products.fill(0.0);
    for j in 0..left.width() {
        let terms = left.column(j).iter().zip(right.column(j));
        products.iter_mut().zip(terms).for_each(|(product, (a, b))| *product += a * b);
    }
}
