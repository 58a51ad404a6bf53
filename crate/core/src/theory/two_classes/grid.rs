//! Integrals over two classes, on a grid that is refined until it is stable.

use std::array;

use super::Pair;
use crate::world::Point;

/// A class is negligible past this many standard deviations from its mean.
pub(super) const REACH: f64 = 6.0;

/// A cell of the first grid is skipped if its log mass is below this.
pub(super) const LN_NEGLIGIBLE: f64 = -19.0;

/// A grid over half of the plane, fine enough for the narrower class and wide enough for both.
pub(super) struct Grid<'a> {
    law: &'a Pair,
    /// The first spacing.
    unit: f64,
    pub(super) along: [f64; 2],
    pub(super) across: f64,
}

impl<'a> Grid<'a> {
    pub(super) fn over(law: &'a Pair) -> Self {
        let [narrow, wide] = law.sd_range();
        let [zero, one] =
            law.classes.map(|class| [-REACH, REACH].map(|z| class.mean.along + z * class.sd()));
        Self {
            law,
            unit: narrow,
            along: [zero[0].min(one[0]), zero[1].max(one[1])],
            across: REACH * wide,
        }
    }

    /// The logarithm of the mass of a cell of the first grid.
    pub(super) fn ln_mass(&self, point: Point) -> f64 {
        self.law.ln_density(point) + self.law.dim as f64 * libm::log(self.unit)
    }

    /// The mean of an `f` that is smooth, bounded and even in `across`.
    pub(super) fn mean<const N: usize>(&self, f: impl Fn(Point) -> [f64; N]) -> [f64; N] {
        self.sum(|point, ln_mass| match ln_mass {
            ..LN_NEGLIGIBLE => [0.0; N],
            _ => f(point).map(|value| value * libm::exp(ln_mass)),
        })
    }

    /// The trapezoid rule, with the spacing halved until it changes nothing. `weighted` gets a
    /// point and its [`Grid::ln_mass`], and gives the integrand times that mass.
    pub(super) fn sum<const N: usize>(
        &self,
        weighted: impl Fn(Point, f64) -> [f64; N],
    ) -> [f64; N] {
        let mut sums = [0.0; N];
        let mut last = [f64::NAN; N];
        for level in 0..7 {
            let split = f64::from(1 << level);
            let step = self.unit / split;
            let columns = ((self.along[1] - self.along[0]) / step) as usize;
            let rows = if self.law.dim == 1 { 0 } else { (self.across / step) as usize };
            for row in 0..=rows {
                let mirrored = if row == 0 { 1.0 } else { 2.0 };
                // Nodes that are even both ways were in the grid before.
                for column in (0..=columns).filter(|column| level == 0 || (row | column) & 1 == 1) {
                    let point = Point::new(self.along[0] + column as f64 * step, row as f64 * step);
                    let values = weighted(point, self.ln_mass(point));
                    sums = array::from_fn(|i| sums[i] + mirrored * values[i]);
                }
            }
            let cells = if self.law.dim == 1 { split } else { split * split };
            let now = sums.map(|sum| sum / cells);
            // Halving the spacing about squares the error, so the newer sum is far better than this.
            let stable = (0..N).all(|i| (now[i] - last[i]).abs() <= 2e-5 * now[i].abs().max(1.0));
            last = now;
            if stable || now.iter().any(|value| value.is_infinite()) {
                break;
            }
        }
        last
    }
}
