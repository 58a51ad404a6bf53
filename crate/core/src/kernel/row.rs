//! Short rows of a fixed length, for small matrices that are not worth storing by column.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{LANES, LEVEL, Lanes, load};

pub(crate) const ROW: usize = 2 * LANES;

#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Row([Lanes; 2]);

impl Row {
    pub(crate) fn values_mut(&mut self) -> &mut [f32; ROW] {
        bytemuck::cast_mut(self)
    }

    /// For each of `count` results, Σ_i factor(result, i) · rows_i.
    pub(crate) fn combine(
        count: usize,
        rows: &[Self],
        factor: impl Fn(usize, usize) -> f32,
    ) -> Vec<Self> {
        let mut results = vec![Self::default(); count];
        dispatch!(*LEVEL, simd => {
            for (at, result) in results.iter_mut().enumerate() {
                result.accumulate(simd, rows, |i| [f32x16::splat(simd, factor(at, i)); 2]);
            }
        });
        results
    }

    /// Like `combine`, with a separate factor for each entry of a row.
    pub(crate) fn combine_by_rows<'a>(
        count: usize,
        rows: &[Self],
        factors: impl Fn(usize, usize) -> &'a Self,
    ) -> Vec<Self> {
        let mut results = vec![Self::default(); count];
        dispatch!(*LEVEL, simd => {
            for (at, result) in results.iter_mut().enumerate() {
                result.accumulate(simd, rows, |i| [load(simd, &factors(at, i).0[0]), load(simd, &factors(at, i).0[1])]);
            }
        });
        results
    }

    #[inline(always)]
    fn accumulate<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Self],
        factors: impl Fn(usize) -> [f32x16<S>; 2],
    ) {
        let [mut low, mut high] = [f32x16::splat(simd, 0.0); 2];
        for (i, Self([first, second])) in rows.iter().enumerate() {
            let factors = factors(i);
            low += factors[0] * load(simd, first);
            high += factors[1] * load(simd, second);
        }
        low.store_array(&mut self.0[0].0);
        high.store_array(&mut self.0[1].0);
    }
}
