//! How sums of exponentials become the weights of their softmaxes.

use std::f64::consts::LN_2;

use crate::kernel::widened;

pub(super) struct Shares {
    /// The smallest sum that is accurate enough to use.
    pub(super) least: f32,
    pub(super) gain: f32,
    /// The term to add to the logarithm of a sum to get the log-sum-exp.
    pub(super) ln_offset: f64,
}

impl Shares {
    /// Replaces each sum by `gain` / sum, and returns the total of the log-sum-exps. A sum below
    /// `least` becomes 0, and only those queries stay in `left`, which must start with them all.
    pub(super) fn take(&self, sums: &mut [f32], left: &mut Vec<u32>) -> f64 {
        let Self { least, gain, ln_offset } = *self;
        if sums.iter().fold(true, |all, &sum| all & (sum >= least)) {
            left.clear();
        }
        left.retain(|&row| sums[row as usize] < least);
        let logs = ln_product(sums, |sum| if sum >= least { sum } else { 1.0 });
        let total = logs + ln_offset * (sums.len() - left.len()) as f64;
        widened(
            #[inline(always)]
            || sums.iter_mut().for_each(|sum| *sum = if *sum >= least { gain / *sum } else { 0.0 }),
        );
        total
    }
}

/// The least sum of `rows` terms, each at most 1, that a series with an absolute error gets accurately.
pub(super) fn least_trusted(rows: usize) -> f32 {
    (rows as f32 / 250.0).max(0.5)
}

/// Mantissas multiply and exponents add, so that one logarithm serves hundreds of factors.
pub(super) fn ln_product(values: &[f32], factor: impl Fn(f32) -> f32) -> f64 {
    let ln_chunk = |values: &[f32]| {
        let (mut products, mut exponent) = ([1.0; 4], 0);
        for four in values.chunks(4) {
            for (product, &value) in products.iter_mut().zip(four) {
                let bits = factor(value).to_bits();
                *product *= f64::from(f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000));
                exponent += (bits >> 23) as i32 - 127;
            }
        }
        libm::log(products.iter().product()) + LN_2 * f64::from(exponent)
    };
    values.chunks(1000).map(ln_chunk).sum()
}
