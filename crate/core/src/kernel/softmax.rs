//! The exponentials of a softmax.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{Columns, LEVEL, larger, load, total};

/// Adding 1.5 · 2²³ rounds a number, and leaves the integer in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The minimax quartic for 2^x on [−½, ½], to a relative error of 3e-6: less than the rounding of
/// a logit of 100. A softmax ignores a common factor, so it is two monic quadratics, multiplied.
const QUARTIC: [f32; 4] = [0.798_861_44, 13.094_683, 5.044_113, 7.979_73];
/// The logarithm of that factor.
const LN_FACTOR: f64 = 4.649_111_479;

/// A logit below every real one.
const NEVER: f32 = -1e5;

/// Powers of 2, times a factor that keeps them within a float.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Powers {
    /// The shift of the logits. It is an integer, so subtracting it costs nothing.
    shift: f32,
    floor: f32,
}

impl Powers {
    /// The power of a logit that is moved to 0.
    pub(crate) const ONE: f32 = QUARTIC[1] * QUARTIC[3];

    /// Shifts logits so that `top` lands near `peak`. Shifted logits are clamped at `floor`, which
    /// avoids slow denormal numbers.
    pub(crate) fn new(top: f32, peak: f32, floor: f32) -> Self {
        Self { shift: (top - peak + ROUNDER) - ROUNDER, floor }
    }

    /// What to add to the logarithm of a sum of these powers, to get that of the true sum.
    pub(crate) fn ln_offset(self) -> f64 {
        LN_2 * f64::from(self.shift) - LN_FACTOR
    }

    /// Replaces a column's logits by their powers, and gives their sum.
    pub(crate) fn replace(self, tile: &mut Columns, column: usize) -> f32 {
        dispatch!(*LEVEL, simd => {
            let power_of = self.function(simd);
            tile.fill_padding(simd, column, NEVER);
            let ([logits], mut sum) = (tile.lanes_mut(column), f32x16::splat(simd, 0.0));
            for lanes in logits {
                let power = power_of(load(simd, lanes));
                power.store_array(&mut lanes.0);
                sum += power;
            }
            total(simd, sum)
        })
    }

    /// Sums a tile's powers both ways: each column's into `column_sums`, and each row's onto `row_sums`.
    pub(crate) fn sum(self, tile: &mut Columns, column_sums: &mut [f32], row_sums: &mut Columns) {
        let [row_sums] = row_sums.lanes_mut(0);
        dispatch!(*LEVEL, simd => {
            let power_of = self.function(simd);
            for (column, column_sum) in column_sums.iter_mut().enumerate() {
                tile.fill_padding(simd, column, NEVER);
                let mut sum = f32x16::splat(simd, 0.0);
                for (logits, row_sums) in tile.lanes(column).iter().zip(&mut *row_sums) {
                    let power = power_of(load(simd, logits));
                    (load(simd, row_sums) + power).store_array(&mut row_sums.0);
                    sum += power;
                }
                *column_sum = total(simd, sum);
            }
        });
    }

    /// Replaces each logit of a tile by its power times (its column's share + its row's share).
    pub(crate) fn weigh(self, tile: &mut Columns, column_shares: &[f32], row_shares: &Columns) {
        dispatch!(*LEVEL, simd => {
            let power_of = self.function(simd);
            for (column, &share) in column_shares.iter().enumerate() {
                tile.fill_padding(simd, column, NEVER);
                let [logits] = tile.lanes_mut(column);
                for (lanes, row_shares) in logits.iter_mut().zip(row_shares.lanes(0)) {
                    let power = power_of(load(simd, lanes));
                    (power * (load(simd, row_shares) + share)).store_array(&mut lanes.0);
                }
            }
        });
    }

    /// The power function, with its constants made once so that they stay in registers.
    #[inline(always)]
    fn function<S: Simd>(self, simd: S) -> impl Fn(f32x16<S>) -> f32x16<S> {
        let rounder = f32x16::splat(simd, ROUNDER - self.shift);
        let floor = f32x16::splat(simd, ROUNDER + self.floor).to_bits();
        #[inline(always)]
        move |x| {
            let rounded = x + rounder;
            let f = x - (rounded - rounder);
            let fraction =
                ((f + QUARTIC[0]) * f + QUARTIC[1]) * ((f + QUARTIC[2]) * f + QUARTIC[3]);
            f32x16::from_bits(fraction.to_bits() + (rounded.to_bits().max(floor) << 23))
        }
    }
}

/// The largest entry of a column. It overwrites the padding.
pub(crate) fn largest(matrix: &mut Columns, column: usize) -> f32 {
    dispatch!(*LEVEL, simd => {
        matrix.fill_padding(simd, column, NEVER);
        let [mut even, mut odd] = [f32x16::splat(simd, NEVER); 2];
        for [first, second] in matrix.lanes(column).as_chunks().0 {
            even = larger(even, load(simd, first));
            odd = larger(odd, load(simd, second));
        }
        larger(even, odd).reduce_max()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_accurate_and_the_padding_stays_out() {
        let logit = |row: usize| -70.25 - row as f32 / 32.0;
        let mut column = Columns::from_fn(1001, 1, |row, _| logit(row));
        assert_eq!(largest(&mut column, 0), -70.25);
        let powers = Powers::new(-70.25, 0.0, -50.0);
        let sum = powers.replace(&mut column, 0);
        let error = |found: f32, exact: f64| {
            (f64::from(found) * libm::exp(powers.ln_offset()) / exact - 1.0).abs()
        };
        let exact = |row: usize| libm::exp2(logit(row).into());
        assert!((0..1001).all(|row| error(column[(row, 0)], exact(row)) < 3e-6));
        assert!(error(sum, (0..1001).map(exact).sum()) < 3e-6);
    }
}
