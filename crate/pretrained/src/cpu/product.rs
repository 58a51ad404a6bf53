//! The product of two matrices of 16-bit integers, written once for every instruction set.
//!
//! Processors multiply 16-bit integers twice as fast as floats. Inputs of 8 bits would be faster
//! still on some, but a transformer has a few very large channels, which then round the rest away.

#![allow(unsafe_code)]

use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

use super::Matrix;
use crate::Rounded;
use crate::weights::rounded::{GROUP, INPUT_LENGTH, nearest};

/// A matrix whose rows are each a float scale times 16-bit integers.
pub(super) struct Integers {
    pub scales: Vec<f32>,
    /// The rows, each padded with a zero to a whole number of pairs.
    values: Vec<[i16; 2]>,
    pairs: usize,
}

impl Integers {
    pub fn round<'a>(rows: impl ExactSizeIterator<Item = &'a [f32]>, columns: usize) -> Self {
        let pairs = columns.div_ceil(2);
        let mut values = vec![[0; 2]; rows.len() * pairs];
        let round_row = |(row, integers): (&[f32], &mut [[i16; 2]])| {
            let scale = SumSquare::new(row).dispatch().sqrt() / INPUT_LENGTH;
            // The squares of smaller rows underflow, so those rows count as zero.
            let factor = if scale > 1e-20 { scale.recip() } else { 0.0 };
            for (integer, value) in integers.as_flattened_mut().iter_mut().zip(row) {
                *integer = nearest(value * factor);
            }
            scale
        };
        let scales = rows.zip(values.chunks_mut(pairs)).map(round_row).collect();
        Self { scales, values, pairs }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[[i16; 2]] {
        &self.values[row * self.pairs..][..self.pairs]
    }
}

/// One pair of values from each of a group's rows. It fills a cache line.
pub(super) type Line = [i16; 2 * GROUP];

/// The right operand of a product. It has a row for each column of the result.
#[derive(Clone, Copy)]
pub(super) enum Right<'a> {
    Weight(&'a Rounded),
    Integers(&'a Integers),
}

impl Right<'_> {
    fn height(self) -> usize {
        match self {
            Self::Weight(weight) => weight.shape()[0],
            Self::Integers(integers) => integers.scales.len(),
        }
    }

    /// Interleaves a group of rows into `lines`, and gives the rows' scales.
    #[inline(always)]
    fn pack(self, group: usize, lines: &mut [Line]) -> [f32; GROUP] {
        match self {
            Self::Weight(weight) => weight.widen(group, lines),
            Self::Integers(integers) => {
                let mut scales = [0.0; GROUP];
                for (slot, row) in (0..GROUP).zip(group * GROUP..self.height()) {
                    scales[slot] = integers.scales[row];
                    for (line, pair) in lines.iter_mut().zip(integers.row(row)) {
                        line[2 * slot..][..2].copy_from_slice(pair);
                    }
                }
                scales
            }
        }
    }
}

/// The vector instructions that a product needs. A vector holds `LANES` pairs of 16-bit integers.
///
/// # Safety
///
/// Each function needs a processor with the instruction set, and room for a vector at its pointer.
pub(super) trait Lanes {
    const LANES: usize;
    type Pairs: Copy;
    /// A 32-bit sum for each lane. All zero bits must mean sums of zero.
    type Sums: Copy;

    unsafe fn load(pairs: *const i16) -> Self::Pairs;
    /// Puts the pair with these bits in each lane.
    unsafe fn splat(pair: i32) -> Self::Pairs;
    /// Adds to each lane's sum the dot product of that lane's two pairs.
    unsafe fn add_dots(sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    unsafe fn store(sums: Self::Sums, target: *mut i32);
}

/// The task of computing left · rightᵀ + bias.
pub(super) struct Product<'a> {
    pub left: &'a Integers,
    pub right: Right<'a>,
    pub bias: Option<&'a [f32]>,
}

impl Product<'_> {
    /// Computes the result in tiles of `ROWS` rows and `VECTORS` vectors, whose sums stay in
    /// registers. A tile is `WIDTH` columns wide, and `WIDTH` divides 16 or is 32.
    ///
    /// # Safety
    ///
    /// The processor must have the instructions of `L`.
    #[inline(always)]
    pub unsafe fn compute<L: Lanes, const ROWS: usize, const VECTORS: usize, const WIDTH: usize>(
        self,
    ) -> Matrix {
        const { assert!(WIDTH == VECTORS * L::LANES && (2 * GROUP).is_multiple_of(WIDTH)) };
        let Self { left, right, bias } = self;
        let (height, columns, pairs) = (left.scales.len(), right.height(), left.pairs);
        let mut result = Matrix::zeros(height, columns);

        // The panel holds the groups that one tile reads. Its lines are aligned with the cache's.
        let span = WIDTH.max(GROUP);
        let mut buffer = vec![0_i16; (span / GROUP * pairs + 1) * 2 * GROUP];
        let skipped = buffer.as_ptr().addr().wrapping_neg() % size_of::<Line>() / 2;
        let panel: &mut [Line] = &mut buffer[skipped..].as_chunks_mut().0[..span / GROUP * pairs];
        let mut panel_scales = [[0.0; GROUP]; 2];

        for first in (0..columns).step_by(WIDTH) {
            if first % span == 0 {
                let groups = first / GROUP..columns.div_ceil(GROUP);
                for ((group, lines), scales) in
                    groups.zip(panel.chunks_mut(pairs)).zip(&mut panel_scales)
                {
                    *scales = right.pack(group, lines);
                }
            }
            let (within, width) = (first % span, WIDTH.min(columns - first));
            let scales: [f32; WIDTH] =
                std::array::from_fn(|index| panel_scales.as_flattened()[within + index]);
            let mut biases = [0.0; WIDTH];
            if let Some(bias) = bias {
                biases[..width].copy_from_slice(&bias[first..][..width]);
            }
            let vectors: [*const i16; VECTORS] = std::array::from_fn(|vector| {
                let column = within + vector * L::LANES;
                panel[column / GROUP * pairs..][..pairs].as_flattened()[2 * (column % GROUP)..]
                    .as_ptr()
            });

            for top in (0..height).step_by(ROWS) {
                // A tile that passes the last row repeats that row, and drops the repeats.
                let rows =
                    std::array::from_fn(|row| left.row((top + row).min(height - 1)).as_ptr());
                // SAFETY: each row has `pairs` pairs, and each vector lies in the first of `pairs` lines.
                let sums = unsafe { tile::<L, ROWS, VECTORS, WIDTH>(rows, vectors, pairs) };
                for (row, sums) in (top..height).zip(&sums) {
                    let row_scale = left.scales[row];
                    let value = |index: usize| {
                        sums[index] as f32 * row_scale * scales[index] + biases[index]
                    };
                    let target = &mut result.values[row * columns + first..][..width];
                    // A loop of a constant length is unrolled into a few vector instructions.
                    match target.first_chunk_mut::<WIDTH>() {
                        Some(whole) => (0..WIDTH).for_each(|index| whole[index] = value(index)),
                        None => (0..width).for_each(|index| target[index] = value(index)),
                    }
                }
            }
        }
        result
    }
}

/// The dot products of `ROWS` rows with `WIDTH` interleaved rows. Nearly all time is spent here.
#[inline(always)]
unsafe fn tile<L: Lanes, const ROWS: usize, const VECTORS: usize, const WIDTH: usize>(
    rows: [*const [i16; 2]; ROWS],
    vectors: [*const i16; VECTORS],
    pairs: usize,
) -> [[i32; WIDTH]; ROWS] {
    // SAFETY: the caller vouches for the instructions, and for `pairs` steps from each pointer.
    unsafe {
        let mut sums: [[L::Sums; VECTORS]; ROWS] = std::mem::zeroed();
        for pair in 0..pairs {
            let mut right = [L::splat(0); VECTORS];
            for vector in 0..VECTORS {
                right[vector] = L::load(vectors[vector].add(pair * 2 * GROUP));
            }
            for row in 0..ROWS {
                let left = L::splat(rows[row].add(pair).cast::<i32>().read_unaligned());
                for vector in 0..VECTORS {
                    sums[row][vector] = L::add_dots(sums[row][vector], left, right[vector]);
                }
            }
        }
        let mut result = [[0; WIDTH]; ROWS];
        for (sums, result) in sums.into_iter().zip(&mut result) {
            for (vector, sums) in sums.into_iter().enumerate() {
                L::store(sums, result.as_mut_ptr().add(vector * L::LANES));
            }
        }
        result
    }
}
