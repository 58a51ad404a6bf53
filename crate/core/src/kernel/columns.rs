//! The one matrix layout of the CPU engine.

use std::ops::{Index, IndexMut};

use super::{LANES, Lanes, UNROLL};

/// A matrix with a row for each example, stored column by column so that lanes run over examples.
/// Each column is padded with zeros to whole groups of vectors.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Columns {
    rows: usize,
    width: usize,
    stride: usize,
    values: Vec<f32>,
}

impl Columns {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, width: usize) -> Self {
        let stride = rows.next_multiple_of(LANES * UNROLL);
        Self { rows, width, stride, values: vec![0.0; stride * width] }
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
        &self.values[column * self.stride..][..self.rows]
    }

    /// One row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        (0..self.width).map(move |column| self[(row, column)])
    }

    #[inline]
    pub(crate) fn column_mut(&mut self, column: usize) -> &mut [f32] {
        &mut self.values[column * self.stride..][..self.rows]
    }

    /// One column with its padding.
    #[inline]
    pub(crate) fn padded(&self, column: usize) -> &[f32] {
        &self.values[column * self.stride..][..self.stride]
    }

    /// Columns from `first` on, with their padding, which must be left zero.
    #[inline]
    pub(crate) fn padded_mut<const N: usize>(&mut self, first: usize) -> [&mut [f32]; N] {
        self.split_padded(first).1
    }

    /// As [`Columns::padded_mut`], beside a way to read the columns before `first`.
    #[inline]
    pub(crate) fn split_padded<'a, const N: usize>(
        &'a mut self,
        first: usize,
    ) -> (impl Fn(usize) -> &'a [f32], [&'a mut [f32]; N]) {
        let stride = self.stride;
        let (earlier, later) = self.values.split_at_mut(first * stride);
        let (earlier, mut later) = (&*earlier, later.chunks_exact_mut(stride));
        let read = move |column: usize| &earlier[column * stride..][..stride];
        (read, std::array::from_fn(|_| later.next().expect("the columns exist")))
    }

    /// One column after another, `V` vectors at a time.
    #[inline]
    pub(super) fn tiles<const V: usize>(&self) -> &[[Lanes; V]] {
        self.values.as_chunks().0.as_chunks().0
    }

    /// Keeps its memory, so that a step allocates nothing. Columns that come back hold old values.
    pub(crate) fn set_width(&mut self, width: usize) {
        self.width = width;
        self.values.resize(self.values.len().max(self.stride * width), 0.0);
    }

    pub(crate) fn clear(&mut self) {
        self.values.fill(0.0);
    }

    pub(super) fn clear_padding(&mut self) {
        for column in self.values.chunks_exact_mut(self.stride) {
            column[self.rows..].fill(0.0);
        }
    }

    /// Becomes the given rows of `source`.
    pub(crate) fn gather(&mut self, source: &Self, rows: &[u32]) {
        for column in 0..self.width {
            let source = source.column(column);
            for (value, &row) in self.column_mut(column).iter_mut().zip(rows) {
                *value = source[row as usize];
            }
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        (0..self.width).flat_map(|column| self.column(column)).all(|value| value.is_finite())
    }
}

impl Index<(usize, usize)> for Columns {
    type Output = f32;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &f32 {
        &self.values[column * self.stride + row]
    }
}

impl IndexMut<(usize, usize)> for Columns {
    #[inline]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f32 {
        &mut self.values[column * self.stride + row]
    }
}
