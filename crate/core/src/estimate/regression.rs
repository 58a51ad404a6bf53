//! The conditional-mean estimator of Theorem 2: two regressions, one after the other.

use nalgebra::DMatrix;

use super::KernelSample;
use super::features::Diagonalised;
use super::filter::{Filter, choose};
use super::kernel::{Expansion, chunks};
use crate::kernel::Columns;

/// Generalised cross-validation sometimes smooths far too little, and this factor curbs that.
const CAUTION: f64 = 1.4;

pub(super) struct ConditionalMean {
    data: KernelSample,
    images: Diagonalised,
}

impl ConditionalMean {
    pub(super) fn new(data: KernelSample) -> Self {
        Self { images: data.features(0, &data.sides[0]), data }
    }

    /// ĝ regresses the labels on the prompts, and η̂ regresses ĝ(z) on the images.
    pub(super) fn predictor(&self, prompts: &Columns, labels: &Columns) -> (Expansion, f64) {
        let [images, captions] = &self.data.sides;
        let features = self.data.features(1, prompts);
        let (g, _) = regress(
            &features,
            prompts,
            labels,
            Filter::Tikhonov,
            self.data.options.prompt_regularization,
        );
        let mut votes = Columns::zeros(captions.rows(), labels.width());
        for rows in chunks(captions.rows()) {
            let part = g.at(&captions.slice(rows.clone()));
            (0..part.width())
                .for_each(|k| votes.column_mut(k)[rows.clone()].copy_from_slice(part.column(k)));
        }
        regress(
            &self.images,
            images,
            &votes,
            self.data.options.filter,
            self.data.options.regularization,
        )
    }
}

/// Fits ⟨φ(u), f_λ(Ĉ) · mean φ yᵀ⟩. Unless λ is given, generalised cross-validation picks it.
fn regress(
    (features, moments): &Diagonalised,
    points: &Columns,
    targets: &Columns,
    filter: Filter,
    given: f64,
) -> (Expansion, f64) {
    let (n, products) = (points.rows() as f64, features.against(points, targets));
    let squares = (0..targets.width())
        .flat_map(|k| targets.column(k))
        .map(|&y| f64::from(y * y))
        .sum::<f64>()
        / n;
    let lambda = choose(given, |lambda| {
        let (mut residual, mut freedom) = (squares, 0.0);
        for (&t, row) in moments.iter().zip(products.row_iter()) {
            let f = filter.of(lambda, t);
            residual -= f * (2.0 - t * f) * row.norm_squared();
            freedom += t * f;
        }
        let left = (1.0 - CAUTION * freedom / n).max(0.0);
        residual.max(1e-6 * squares) / (left * left)
    });
    let coefficient = |i, k| filter.of(lambda, moments[i]) * products[(i, k)];
    (features.combined(&DMatrix::from_fn(products.nrows(), products.ncols(), coefficient)), lambda)
}
