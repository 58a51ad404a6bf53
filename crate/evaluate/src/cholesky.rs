//! Cholesky factors, a block of columns at a time, so that nearly all the work is matrix products.

use std::ops::Range;

use crate::matrix::{Matrix, add, dot};

const BLOCK: usize = 32;

/// The lower triangular L for which L Lᵀ is a given symmetric matrix plus a multiple of the identity.
pub(crate) struct Cholesky {
    /// Each block on the diagonal holds the inverse of L's block there.
    factor: Matrix,
}

fn blocks(width: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..width.div_ceil(BLOCK)).map(move |block| block * BLOCK..width.min((block + 1) * BLOCK))
}

/// A copy of a matrix's `columns`, from the row `first` on.
fn panel(matrix: &Matrix, first: usize, columns: &Range<usize>) -> Matrix {
    let mut values = Vec::new();
    matrix.rows().skip(first).for_each(|row| values.extend_from_slice(&row[columns.clone()]));
    Matrix { width: columns.len(), values }
}

impl Cholesky {
    /// Factors `matrix` + `ridge` · I. Only the lower triangle is read.
    pub(crate) fn new(mut matrix: Matrix, ridge: f32) -> Self {
        let width = matrix.width;
        for own in blocks(width) {
            let (mut columns, done) = (panel(&matrix, own.start, &own), 0..own.start);
            let above = matrix.part(own.clone(), done.clone()).transposed();
            columns.add_product([0, 0], -1.0, matrix.part(own.start..width, done), above);
            let inverse = inverse_factor(&columns, ridge);
            matrix.paste([own.start; 2], &columns.dots(&inverse));
            matrix.paste([own.start; 2], &inverse);
        }
        Self { factor: matrix }
    }

    /// Replaces each row x with L⁻¹ x.
    pub(crate) fn forward(&self, rows: &mut Matrix) {
        for own in blocks(rows.width) {
            self.substitute(rows, 0..own.start, own, true);
        }
    }

    /// Replaces each row x with L⁻ᵀ x.
    pub(crate) fn backward(&self, rows: &mut Matrix) {
        for own in blocks(rows.width).rev() {
            self.substitute(rows, own.end..rows.width, own, false);
        }
    }

    /// Solves for the columns `own`, given the columns that are `done`.
    fn substitute(&self, rows: &mut Matrix, done: Range<usize>, own: Range<usize>, forward: bool) {
        let block = |from: Range<usize>| match forward {
            true => self.factor.part(own.clone(), from).transposed(),
            false => self.factor.part(from, own.clone()),
        };
        let mut columns = panel(rows, 0, &own);
        columns.add_product([0, 0], -1.0, rows.part(0..rows.height(), done.clone()), block(done));
        rows.paste([0, own.start], &columns.view().times(block(own.clone())));
    }
}

/// The inverse of the Cholesky factor of the square at the top of `columns`, plus `ridge` · I.
fn inverse_factor(columns: &Matrix, ridge: f32) -> Matrix {
    let width = columns.width;
    let mut inverse = Matrix::zeros(width, width);
    for i in 0..width {
        let row = &columns.row(i)[..i];
        let solved: Vec<f32> = (0..i).map(|j| dot(&inverse.row(j)[..i], row)).collect();
        // Only rounding could take a pivot below the ridge.
        let scale = ((columns.row(i)[i] - dot(&solved, &solved)).max(0.0) + ridge).sqrt().recip();
        let mut row = vec![0.0; width];
        row[i] = scale;
        solved.iter().zip(inverse.rows()).for_each(|(l, above)| add(&mut row, -scale * l, above));
        inverse.row_mut(i).copy_from_slice(&row);
    }
    inverse
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sampling::stream;

    #[test]
    fn solving_undoes_the_product() {
        let mut random = stream(0, 0);
        for width in [1, 5, BLOCK, 2 * BLOCK + 7] {
            let [root, truth] = [width, 3].map(|height| Matrix {
                width,
                values: (0..height * width).map(|_| random.random_range(-1.0..1.0)).collect(),
            });
            let matrix = root.dots(&root);
            let mut rows = truth.dots(&matrix);
            add(&mut rows.values, 0.5, &truth.values);
            let factor = Cholesky::new(matrix, 0.5);
            factor.forward(&mut rows);
            factor.backward(&mut rows);
            assert!(rows.values.iter().zip(&truth.values).all(|(a, b)| (a - b).abs() < 1e-3));
        }
    }
}
