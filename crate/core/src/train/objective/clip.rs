//! CLIP: with s_ij = scale · cos(a_i, b_j), the mean over i of
//! ½ (logsumexp_j s_ij + logsumexp_j s_ji) − s_ii.
//!
//! The two log-sum-exps are one computation with the sides swapped: each *query* of one side
//! against all *keys* of the other.

use super::Loss;
use super::clip_series::Series;
use super::clip_sum::PlainSum;
use crate::kernel::{Columns, sum, widened};
use crate::settings::Settings;

/// An embedding is divided by its length, or by this if it is shorter.
pub const MIN_NORM: f32 = 1e-12;

pub(super) struct Clip {
    scale: f32,
    /// One over each embedding's length.
    shrink: [Vec<f32>; 2],
    /// The gradient of the sum of all log-sum-exps in the unit vectors, over `scale`.
    pulls: [Columns; 2],
    cosines: Columns,
    series: Option<Series>,
    plain_sum: PlainSum,
    /// For each side, the queries that the series has left to the plain sum.
    left: [Vec<u32>; 2],
}

impl Clip {
    pub(super) fn new(settings: &Settings) -> Self {
        let (rows, width, scale) =
            (settings.batch, settings.embedding_dim, settings.clip_scale as f32);
        Self {
            scale,
            shrink: [(); 2].map(|()| vec![0.0; rows]),
            pulls: [(); 2].map(|()| Columns::zeros(rows, width)),
            cosines: Columns::zeros(rows, 1),
            series: (width == 2).then(|| Series::new(rows, scale)),
            plain_sum: PlainSum::new(rows, width, scale),
            left: Default::default(),
        }
    }

    /// The sum of all log-sum-exps. Fills `pulls`.
    fn log_sum_exps(&mut self, units: [&Columns; 2]) -> f64 {
        self.pulls.iter_mut().for_each(Columns::clear);
        for left in &mut self.left {
            left.clear();
            left.extend(0..units[0].rows() as u32);
        }
        // An embedding of length zero has no angle.
        let has_angles =
            self.shrink.iter().flatten().fold(true, |all, &shrink| all & (shrink < 0.5 / MIN_NORM));
        let series = self.series.as_mut().filter(|_| has_angles);
        let by_series =
            series.map_or(0.0, |series| series.add(units, &mut self.pulls, &mut self.left));
        let ([a, b], [pull_a, pull_b]) = (units, &mut self.pulls);
        by_series
            + self.plain_sum.add(&self.left[0], [a, b], [pull_a, pull_b])
            + self.plain_sum.add(&self.left[1], [b, a], [pull_b, pull_a])
    }
}

impl Loss for Clip {
    fn evaluate(&mut self, [a, b]: [&mut Columns; 2]) -> f32 {
        let [shrink_a, shrink_b] = &mut self.shrink;
        if !(to_unit_length(a, shrink_a) & to_unit_length(b, shrink_b)) {
            return f32::NAN;
        }
        let n = a.rows() as f32;
        row_dots(a, b, self.cosines.column_mut(0));
        let matched = f64::from(self.scale) * f64::from(sum(self.cosines.padded(0)));
        let loss = (0.5 * self.log_sum_exps([a, b]) - matched) / f64::from(n);

        for (pull, other) in self.pulls.iter_mut().zip([&*b, &*a]) {
            for j in 0..pull.width() {
                let pairs = pull.column_mut(j).iter_mut().zip(other.column(j));
                pairs.for_each(|(pull, other)| *pull = self.scale / n * (0.5 * *pull - other));
            }
        }
        for (side, unit) in [a, b].into_iter().enumerate() {
            through_unit_length(
                unit,
                &self.pulls[side],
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
