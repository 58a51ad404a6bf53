//! The one matrix layout of the CPU engine.

use std::array;
use std::ops::{Index, IndexMut};

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::{LANES, Lanes, UNROLL, load};

/// A matrix with a row for each example, stored column by column so that lanes run over examples.
/// Each column is padded with zeros to whole groups of vectors.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Columns {
    rows: usize,
    width: usize,
    /// The vectors of a column, and one more. At a power of two, columns would evict each other.
    stride: usize,
    values: Vec<Lanes>,
}

impl Columns {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, width: usize) -> Self {
        let stride = rows.div_ceil(LANES).next_multiple_of(UNROLL) + 1;
        Self { rows, width, stride, values: vec![Lanes::default(); stride * width] }
    }

    /// The matrix whose entries `entry` gives by row and column.
    pub fn from_fn(rows: usize, width: usize, mut entry: impl FnMut(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, width);
        for column in 0..width {
            for row in 0..rows {
                matrix[(row, column)] = entry(row, column);
            }
        }
        matrix
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One column.
    #[inline]
    pub fn column(&self, column: usize) -> &[f32] {
        &self.padded(column)[..self.rows]
    }

    /// One row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        (0..self.width).map(move |column| self[(row, column)])
    }

    #[inline]
    pub(crate) fn column_mut(&mut self, column: usize) -> &mut [f32] {
        &mut cast_slice_mut(&mut self.values[column * self.stride..])[..self.rows]
    }

    /// One column with its padding, on which a loop needs no scalar tail.
    #[inline]
    pub(crate) fn padded(&self, column: usize) -> &[f32] {
        cast_slice(self.lanes(column))
    }

    /// Columns from `first` on, with their padding, which must be left zero.
    #[inline]
    pub(crate) fn padded_mut<const N: usize>(&mut self, first: usize) -> [&mut [f32]; N] {
        self.lanes_mut(first).map(cast_slice_mut)
    }

    /// As [`Columns::padded_mut`], beside a way to read the columns before `first`.
    #[inline]
    pub(crate) fn split_padded<'a, const N: usize>(
        &'a mut self,
        first: usize,
    ) -> (impl Fn(usize) -> &'a [f32], [&'a mut [f32]; N]) {
        let stride = self.stride;
        let (earlier, later) = self.values.split_at_mut(first * stride);
        let earlier = &*earlier;
        let read = move |column: usize| cast_slice(&earlier[column * stride..][..stride - 1]);
        (read, first_columns(later, stride).map(cast_slice_mut))
    }

    #[inline]
    pub(super) fn lanes(&self, column: usize) -> &[Lanes] {
        &self.values[column * self.stride..][..self.stride - 1]
    }

    #[inline]
    pub(super) fn lanes_mut<const N: usize>(&mut self, first: usize) -> [&mut [Lanes]; N] {
        first_columns(&mut self.values[first * self.stride..], self.stride)
    }

    /// Keeps its memory, so that a step allocates nothing. Columns that come back hold old values.
    pub(crate) fn set_width(&mut self, width: usize) {
        self.width = width;
        self.values.resize(self.values.len().max(self.stride * width), Lanes::default());
    }

    pub(crate) fn clear(&mut self) {
        self.values.fill(Lanes::default());
    }

    /// By vectors, as a short `fill` is a slow call in WebAssembly.
    #[inline(always)]
    pub(super) fn fill_padding<S: Simd>(&mut self, simd: S, column: usize, value: f32) {
        let (whole, mut rows_left) = (self.rows / LANES, (self.rows % LANES) as f32);
        let (lane, value) = (f32x16::from_fn(simd, |i| i as f32), f32x16::splat(simd, value));
        let [column] = self.lanes_mut(column);
        for lanes in &mut column[whole..] {
            lane.simd_lt(rows_left).select(load(simd, lanes), value).store_array(&mut lanes.0);
            rows_left = 0.0;
        }
    }

    /// A copy of some of its rows.
    pub(crate) fn slice(&self, rows: std::ops::Range<usize>) -> Self {
        let mut slice = Self::zeros(rows.len(), self.width);
        (0..self.width)
            .for_each(|j| slice.column_mut(j).copy_from_slice(&self.column(j)[rows.clone()]));
        slice
    }

    /// A copy of the given rows, in their order.
    pub fn select(&self, rows: &[u32]) -> Self {
        Self::from_fn(rows.len(), self.width, |row, column| self[(rows[row] as usize, column)])
    }

    /// Fills the matrix with the given rows of `source`, in which a row starts every `stride` values.
    pub(crate) fn gather(&mut self, source: &[f32], stride: usize, rows: &[u32]) {
        // Two columns share the reading and the checking of a row's number.
        for first in (0..self.width - 1).step_by(2) {
            let [to_x, to_y] = self.padded_mut(first);
            for ((x, y), &row) in to_x.iter_mut().zip(to_y).zip(rows) {
                let at = row as usize * stride + first;
                (*y, *x) = (source[at + 1], source[at]);
            }
        }
        if self.width % 2 == 1 {
            let last = self.width - 1;
            for (value, &row) in self.column_mut(last).iter_mut().zip(rows) {
                *value = source[row as usize * stride + last];
            }
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        (0..self.width).flat_map(|column| self.column(column)).all(|value| value.is_finite())
    }
}

#[inline]
fn first_columns<const N: usize>(mut values: &mut [Lanes], stride: usize) -> [&mut [Lanes]; N] {
    array::from_fn(|_| {
        &mut values.split_off_mut(..stride).expect("the columns exist")[..stride - 1]
    })
}

impl Index<(usize, usize)> for Columns {
    type Output = f32;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &f32 {
        &cast_slice(&self.values)[column * self.stride * LANES + row]
    }
}

impl IndexMut<(usize, usize)> for Columns {
    #[inline]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f32 {
        &mut cast_slice_mut(&mut self.values)[column * self.stride * LANES + row]
    }
}
