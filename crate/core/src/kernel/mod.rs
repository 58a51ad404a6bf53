//! SIMD kernels with the same bits on every platform.
//!
//! A vector is always sixteen logical lanes, whatever the registers hold. Sums have a fixed order,
//! and no multiply is fused with an add. The instruction set, chosen at run time, changes only
//! how many vectors are in flight.

// Indices run over several arrays at once, and must unroll into registers.
#![allow(clippy::needless_range_loop)]

mod columns;
mod complex;
mod dots;
mod mix;
mod row;
mod softmax;

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x16};

pub use columns::Columns;
pub(crate) use complex::Complex;
pub use dots::dots;
pub use mix::{Finish, Weights, mix};
pub(crate) use row::{ROW, Row};
pub(crate) use softmax::{Powers, largest};

const LANES: usize = 16;

/// The most vectors that a loop takes at once. Columns are padded to a multiple of them.
const UNROLL: usize = 4;

/// A vector in memory. It fills one cache line, as a load across two takes twice as long.
#[derive(Debug, Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Lanes([f32; LANES]);

pub(crate) static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// Runs plain element-wise loops with the widest instructions at hand. The compiler may not
/// reorder float arithmetic, so the bits are those of the scalar code.
#[inline(always)]
pub(crate) fn widened<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(*LEVEL, _simd => work())
}

pub(crate) fn sum(matrix: &Columns, column: usize) -> f32 {
    dispatch!(*LEVEL, simd => {
        let [mut even, mut odd] = [f32x16::splat(simd, 0.0); 2];
        for [first, second] in matrix.lanes(column).as_chunks().0 {
            even += load(simd, first);
            odd += load(simd, second);
        }
        total(simd, even + odd)
    })
}

/// The lanes of one register.
#[inline(always)]
fn register<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::load_array_ref(simd, &lanes.0)
}

/// The sum of the lanes, by halves.
#[inline(always)]
fn total<S: Simd>(simd: S, vector: f32x16<S>) -> f32 {
    let (low, high) = simd.split_f32x16(vector);
    let (low, high): (f32x4<S>, _) = simd.split_f32x8(low + high);
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}

/// The larger of each lane, as x86 takes it. WebAssembly's own maximum is several times slower.
#[inline(always)]
fn larger<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_lt(b).select(b, a)
}
