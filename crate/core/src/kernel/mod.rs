//! SIMD kernels with the same bits on every platform.
//!
//! A vector is always eight logical lanes, whatever the registers hold. Sums have a fixed order,
//! and no multiply is fused with an add. The instruction set, chosen at run time, changes only
//! how many vectors are in flight.

mod columns;
mod product;
mod softmax;

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

pub use columns::Columns;
pub(crate) use product::{Finish, Weights, dots, mix};
pub(crate) use softmax::exponentiate;

const LANES: usize = 8;

/// Vectors that a loop takes at once. Columns are padded to a multiple of them.
const UNROLL: usize = 4;

type Lanes = [f32; LANES];

static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// Runs plain element-wise loops with the widest instructions at hand. The compiler may not
/// reorder float arithmetic, so the bits are those of the scalar code.
#[inline(always)]
pub(crate) fn widened<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(*LEVEL, _simd => work())
}

/// The sum of a padded column.
pub(crate) fn sum(column: &[f32]) -> f32 {
    dispatch!(*LEVEL, simd => {
        let mut sums = [f32x8::splat(simd, 0.0); UNROLL];
        for group in groups(column) {
            for u in 0..UNROLL {
                sums[u] += load(simd, &group[u]);
            }
        }
        total(sums)
    })
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
fn total<S: Simd>([a, b, c, d]: [f32x8<S>; UNROLL]) -> f32 {
    ((a + b) + (c + d)).reduce_sum()
}

/// The larger of each lane, as x86 takes it. WebAssembly's own maximum is several times slower.
#[inline(always)]
fn larger<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(b, a)
}

#[inline(always)]
fn groups(column: &[f32]) -> &[[Lanes; UNROLL]] {
    column.as_chunks().0.as_chunks().0
}

#[inline(always)]
fn groups_mut(column: &mut [f32]) -> &mut [[Lanes; UNROLL]] {
    column.as_chunks_mut().0.as_chunks_mut().0
}
