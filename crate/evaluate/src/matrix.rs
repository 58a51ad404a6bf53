//! Rows of numbers, and their products.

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

    /// Moves row `order[i]` to row i, in place. `order` must be a permutation of the rows.
    pub(crate) fn reorder(&mut self, order: &[usize]) {
        permute(order, &mut |a, b| {
            let (before, after) = self.values.split_at_mut(a.max(b) * self.width);
            before[a.min(b) * self.width..][..self.width].swap_with_slice(&mut after[..self.width]);
        });
    }

    /// self · otherᵀ: the dot product of each of its rows with each of the other's.
    pub(crate) fn dots(&self, other: &Self) -> Self {
        let mut dots = Self::zeros(self.height(), other.height());
        dots.add_product(1.0, self.plain(), other.transposed());
        dots
    }

    /// Adds factor · rowsᵀ · rows.
    pub(crate) fn add_outer_products(&mut self, factor: f32, rows: &Self) {
        self.add_product(factor, rows.transposed(), rows.plain());
    }

    fn plain(&self) -> Operand<'_> {
        Operand {
            values: &self.values,
            shape: [self.height(), self.width],
            strides: [self.width as isize, 1],
        }
    }

    fn transposed(&self) -> Operand<'_> {
        Operand {
            values: &self.values,
            shape: [self.width, self.height()],
            strides: [1, self.width as isize],
        }
    }

    #[allow(unsafe_code)]
    fn add_product(&mut self, factor: f32, left: Operand, right: Operand) {
        let ([height, depth], width) = (left.shape, self.width);
        assert!(height == self.height() && right.shape == [depth, width]);
        let ([left_row, left_column], [right_row, right_column]) = (left.strides, right.strides);
        let (left, right, sum) =
            (left.values.as_ptr(), right.values.as_ptr(), self.values.as_mut_ptr());
        // SAFETY: an operand's shape and strides stay within its values, the assertion fits the
        // three shapes together, and `&mut self` keeps the sum apart from the operands.
        unsafe {
            matrixmultiply::sgemm(
                height,
                depth,
                width,
                factor,
                left,
                left_row,
                left_column,
                right,
                right_row,
                right_column,
                1.0,
                sum,
                width as isize,
                1,
            );
        }
    }
}

/// A matrix or its transpose.
struct Operand<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [isize; 2],
}

pub(crate) fn add(sum: &mut [f32], factor: f32, term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Scales a row to length 1. Fails, and leaves it alone, if it is zero or not finite.
pub(crate) fn normalise(row: &mut [f32]) -> bool {
    // Separate sums let the compiler use vectors.
    let (chunks, rest) = row.as_chunks::<16>();
    let mut sums = [0.0; 16];
    for chunk in chunks {
        sums.iter_mut().zip(chunk).for_each(|(sum, value)| *sum += value * value);
    }
    let square = sums.iter().sum::<f32>() + rest.iter().map(|value| value * value).sum::<f32>();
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
