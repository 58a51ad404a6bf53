//! The features of a kernel: Nyström's for a Gaussian one, and scaled harmonics on the circle.

use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use super::kernel::{Expansion, Kernel, mean_product};
use crate::kernel::Columns;
use crate::linear::{leading, whitening};

/// Eigenvalues below this fraction of the largest are rounding error in an `f32` Gram matrix.
/// Dropping them also handles a singular matrix.
const RESOLUTION: f64 = 1e-7;

/// Features, and the diagonal of their second moment.
pub(super) type Diagonalised = (Features, DVector<f64>);

/// A feature map φ, where ⟨φ(u), φ(u′)⟩ approximates the kernel.
pub(super) struct Features {
    pub(super) kernel: Kernel,
    /// The matrix that maps the values of the kernel's functions to φ.
    pub(super) basis: DMatrix<f64>,
    functions: Expansion,
}

impl Features {
    pub(super) fn new(kernel: Kernel) -> Self {
        let size = kernel.len();
        let basis = match &kernel {
            Kernel::Gaussian(own) => {
                let gram = kernel.at(&own.centres);
                whitening(DMatrix::from_fn(size, size, |i, j| gram[(i, j)].into()), RESOLUTION)
            }
            Kernel::Harmonic(own) => {
                DMatrix::from_diagonal(&DVector::from_fn(size, |i, _| own.eigenvalue(i).sqrt()))
            }
        };
        Self { functions: Expansion::new(&kernel, &basis), kernel, basis }
    }

    /// Rotates the features so that the mean of φφᵀ over `points` is diagonal. Also returns that
    /// diagonal, which holds the eigenvalues that a filter acts on.
    pub(super) fn diagonalised(self, points: &Columns) -> Diagonalised {
        let second_moment = mean_product(points.rows(), |rows| {
            let features = self.at(points, rows);
            [features.clone(), features]
        });
        let (moments, turn) = leading(second_moment, 1e-3 * RESOLUTION);
        (
            Self { functions: self.combined(&turn), basis: self.basis * turn, kernel: self.kernel },
            moments,
        )
    }

    pub(super) fn len(&self) -> usize {
        self.basis.ncols()
    }

    pub(super) fn at(&self, points: &Columns, rows: Range<usize>) -> Columns {
        self.functions.at(&points.slice(rows))
    }

    /// The mean of φ(point) · targetᵀ: a row for each feature, and a column for each of `targets`.
    pub(super) fn against(&self, points: &Columns, targets: &Columns) -> DMatrix<f64> {
        mean_product(points.rows(), |rows| [self.at(points, rows.clone()), targets.slice(rows)])
    }

    /// The functions ⟨φ, θ⟩, for each column θ of `coefficients`.
    pub(super) fn combined(&self, coefficients: &DMatrix<f64>) -> Expansion {
        Expansion::new(&self.kernel, &(&self.basis * coefficients))
    }
}
