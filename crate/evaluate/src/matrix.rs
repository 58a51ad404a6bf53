//! Rows of numbers, and their products.

use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

use crate::order::permute;

#[derive(Debug, Clone)]
pub(crate) struct Matrix {
    pub(crate) width: usize,
    pub(crate) values: Vec<f32>,
}

impl Matrix {
    pub(crate) fn zeros(height: usize, width: usize) -> Self {
        Self { width, values: vec![0.0; height * width] }
    }

    /// Some rows of several matrices, side by side.
    pub(crate) fn gather(sides: &[&Self], rows: &[usize]) -> Self {
        let width = sides.iter().map(|side| side.width).sum();
        let mut values = Vec::with_capacity(rows.len() * width);
        for &row in rows {
            sides.iter().for_each(|side| values.extend_from_slice(side.row(row)));
        }
        Self { width, values }
    }

    pub(crate) fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub(crate) fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.width..][..self.width]
    }

    pub(crate) fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }

    pub(crate) fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width)
    }

    /// The mean of some rows. It is zero if there are none.
    pub(crate) fn mean(&self, rows: &[usize]) -> Vec<f32> {
        let mut mean = vec![0.0; self.width];
        rows.iter().for_each(|&row| add(&mut mean, 1.0 / rows.len() as f32, self.row(row)));
        mean
    }

    /// Moves row `order[i]` to row i, in place. `order` must be a permutation of the rows.
    pub(crate) fn reorder(&mut self, order: &[usize]) {
        permute(order, &mut |a, b| {
            let (before, after) = self.values.split_at_mut(a.max(b) * self.width);
            before[a.min(b) * self.width..][..self.width].swap_with_slice(&mut after[..self.width]);
        });
    }

    /// self · otherᵀ: the dot product of each of its rows with each of the other's.
    pub(crate) fn dots(&self, other: &Self) -> Self {
        self.view().times(other.view().transposed())
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.part(0..self.height(), 0..self.width)
    }

    /// A rectangle of the matrix.
    pub(crate) fn part(&self, rows: Range<usize>, columns: Range<usize>) -> View<'_> {
        assert!(rows.end <= self.height() && columns.end <= self.width);
        View {
            values: self.values.get(rows.start * self.width + columns.start..).unwrap_or(&[]),
            shape: [rows.len(), columns.len()],
            strides: [self.width as isize, 1],
        }
    }

    /// Overwrites the rectangle whose top left corner is at `[row, column]`.
    pub(crate) fn paste(&mut self, [row, column]: [usize; 2], part: &Self) {
        for (to, from) in self.rows_mut().skip(row).zip(part.rows()) {
            to[column..][..part.width].copy_from_slice(from);
        }
    }

    /// Adds factor · left · right to the rectangle whose top left corner is at `[row, column]`.
    #[allow(unsafe_code)]
    pub(crate) fn add_product(
        &mut self,
        [row, column]: [usize; 2],
        factor: f32,
        left: View,
        right: View,
    ) {
        let ([height, depth], width) = (left.shape, right.shape[1]);
        assert!(row + height <= self.height() && column + width <= self.width);
        assert!(right.shape[0] == depth);
        if height == 0 || depth == 0 {
            return;
        }
        let ([left_row, left_column], [right_row, right_column]) = (left.strides, right.strides);
        let sum = self.values[row * self.width + column..].as_mut_ptr();
        // SAFETY: a view's shape and strides stay within its values, the assertions fit the three
        // shapes together, and `&mut self` keeps the sum apart from the views.
        unsafe {
            matrixmultiply::sgemm(
                height,
                depth,
                width,
                factor,
                left.values.as_ptr(),
                left_row,
                left_column,
                right.values.as_ptr(),
                right_row,
                right_column,
                1.0,
                sum,
                self.width as isize,
                1,
            );
        }
    }
}

/// A rectangle of a matrix, or its transpose.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [isize; 2],
}

impl View<'_> {
    pub(crate) fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    pub(crate) fn times(self, other: View) -> Matrix {
        let mut product = Matrix::zeros(self.shape[0], other.shape[1]);
        product.add_product([0, 0], 1.0, self, other);
        product
    }
}

pub(crate) fn add(sum: &mut [f32], factor: f32, term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums let the compiler use vectors.
    let ((chunks, rest), (others, other_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in chunks.iter().zip(others) {
        (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + rest.iter().zip(other_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// Scales a row to length 1. Fails, and leaves it alone, if it is zero or not finite.
pub(crate) fn normalise(row: &mut [f32]) -> bool {
    let square = dot(row, row);
    if (1e-20..1e30).contains(&square) {
        let scale = square.sqrt().recip();
        row.iter_mut().for_each(|value| *value *= scale);
        return true;
    }
    let length = row.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length.is_normal() {
        row.iter_mut().for_each(|value| *value = (f64::from(*value) / length) as f32);
    }
    length.is_normal()
}
