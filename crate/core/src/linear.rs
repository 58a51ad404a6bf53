//! The small dense algebra that estimators and spectra share.

use nalgebra::{DMatrix, DVector};

use crate::order::sorted;

/// The eigenvalues of a symmetric matrix that exceed `floor` times the largest, in decreasing
/// order, and their eigenvectors as columns.
pub(crate) fn leading(symmetric: DMatrix<f64>, floor: f64) -> (DVector<f64>, DMatrix<f64>) {
    let size = symmetric.nrows();
    if size == 0 || !symmetric.iter().all(|entry| entry.is_finite()) {
        return (DVector::zeros(0), DMatrix::zeros(size, 0));
    }
    let eigen = symmetric.symmetric_eigen();
    let least = (floor * eigen.eigenvalues.max()).max(1e-200);
    let order =
        sorted((0..size).filter(|&i| eigen.eigenvalues[i] > least), |&i| -eigen.eigenvalues[i]);
    (eigen.eigenvalues.select_rows(&order), eigen.eigenvectors.select_columns(&order))
}

/// W, such that Wᵀ · `symmetric` · W is the identity. Directions under `floor` are left out.
pub(crate) fn whitening(symmetric: DMatrix<f64>, floor: f64) -> DMatrix<f64> {
    let (values, vectors) = leading(symmetric, floor);
    DMatrix::from_fn(vectors.nrows(), values.len(), |i, j| vectors[(i, j)] / values[j].sqrt())
}

/// The first `count` singular values, with zeros for those that are missing.
pub(crate) fn singular_values(matrix: &DMatrix<f64>, count: usize) -> Vec<f64> {
    let (squares, _) = leading(matrix.tr_mul(matrix), 1e-14);
    squares.iter().map(|square| square.sqrt()).chain(std::iter::repeat(0.0)).take(count).collect()
}
