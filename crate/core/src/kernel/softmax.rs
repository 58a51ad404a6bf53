//! The exponentials of a softmax.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::{Columns, LEVEL, UNROLL, groups, groups_mut, larger, load, total};

/// Powers below this count as this. They are far under the rounding of a sum that is at least 1,
/// and their products stay clear of denormals, which are slow.
const FLOOR: f32 = -50.0;

/// Replaces each x of a column by 2^(x − max). Gives that maximum, and the sum of the powers.
pub(crate) fn exponentiate(matrix: &mut Columns, column: usize) -> (f32, f32) {
    let rows = matrix.rows();
    let [column] = matrix.padded_mut(column);
    column[rows..].fill(f32::MIN);
    let result = dispatch!(*LEVEL, simd => {
        let mut maxima = [f32x8::splat(simd, f32::MIN); UNROLL];
        for group in groups(column) {
            for u in 0..UNROLL {
                maxima[u] = larger(maxima[u], load(simd, &group[u]));
            }
        }
        let max = larger(larger(maxima[0], maxima[1]), larger(maxima[2], maxima[3])).reduce_max();

        let mut sums = [f32x8::splat(simd, 0.0); UNROLL];
        for group in groups_mut(column) {
            for u in 0..UNROLL {
                let power = exp2(larger(load(simd, &group[u]) - max, f32x8::splat(simd, FLOOR)));
                power.store_array(&mut group[u]);
                sums[u] += power;
            }
        }
        (max, total(sums))
    });
    column[rows..].fill(0.0);
    result
}

/// 2^x for |x| < 126, to a relative error of 3e-7.
#[inline(always)]
fn exp2<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    // Adding 1.5 · 2²³ rounds x, and leaves the integer in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The minimax polynomial on [−½, ½] that is 1 at 0.
    const C: [f32; 5] = [0.693_147, 0.240_222_42, 0.055_507_336, 0.009_671_513, 0.001_326_472_7];
    let rounded = x + ROUNDER;
    let f = x - (rounded - ROUNDER);
    let power = ((((f * C[4] + C[3]) * f + C[2]) * f + C[1]) * f + C[0]) * f + 1.0;
    f32x8::from_bits(power.to_bits() + (rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_accurate_and_the_padding_stays_out() {
        let mut column = Columns::from_fn(1001, 1, |row, _| -7.0 - row as f32 / 32.0);
        let (max, sum) = exponentiate(&mut column, 0);
        assert_eq!(max, -7.0);
        let exact = |row: usize| libm::exp2(row as f64 / -32.0);
        for (row, &power) in column.column(0).iter().enumerate() {
            assert!((f64::from(power) / exact(row) - 1.0).abs() < 3e-7);
        }
        assert!((f64::from(sum) / (0..1001).map(exact).sum::<f64>() - 1.0).abs() < 1e-6);
        assert!(column.padded(0)[1001..].iter().all(|&value| value == 0.0));
    }
}
