//! The conditional-mean estimator of Theorem 2: two regressions, one after the other.

use std::cell::Cell;

use nalgebra::DMatrix;

use super::KernelSample;
use super::features::{Diagonalised, Features};
use super::filter::Filter;
use super::kernel::{Expansion, chunks, mean_product};
use crate::kernel::Columns;

/// With only a few targets, generalised cross-validation sometimes smooths far too little. Counting
/// each degree of freedom this many times curbs that.
const CAUTION: f64 = 1.4;

pub(super) struct ConditionalMean {
    data: KernelSample,
    images: Diagonalised,
}

impl ConditionalMean {
    pub(super) fn new(data: KernelSample) -> Self {
        Self { images: data.features(0, &data.sides[0]), data }
    }

    /// ĝ, the ridge regression of the labels on the prompts.
    pub(super) fn votes(&self, prompts: &Columns, labels: &Columns) -> Expansion {
        let features = self.data.features(1, prompts);
        let targets = Targets::new(&features.0, prompts, labels);
        self.regress(&features, targets, Filter::Tikhonov, self.data.options.prompt_regularization)
            .0
    }

    /// η̂, the regression of ĝ(z) on the images.
    pub(super) fn predictor(&self, prompts: &Columns, labels: &Columns) -> (Expansion, f64) {
        let ([images, captions], g) = (&self.data.sides, self.votes(prompts, labels));
        let mut votes = Columns::zeros(captions.rows(), labels.width());
        for rows in chunks(captions.rows()) {
            let part = g.at(&captions.slice(rows.clone()));
            (0..part.width())
                .for_each(|k| votes.column_mut(k)[rows.clone()].copy_from_slice(part.column(k)));
        }
        self.regress_on_images(Targets::new(&self.images.0, images, &votes))
    }

    /// F̂, the regression of the captions' features φ(z) on the images. With the same λ, η̂ is its
    /// inner product with ĝ.
    pub(super) fn operator(&self) -> Expansion {
        let [images, captions] = &self.data.sides;
        let features = Features::new(self.data.kernel_on_side(1, captions));
        let squares = Cell::new(0.0);
        let products = mean_product(images.rows(), |rows| {
            let targets = features.at(captions, rows.clone());
            squares.set(squares.get() + sum_of_squares(&targets));
            [self.images.0.at(images, rows), targets]
        });
        let n = images.rows() as f64;
        // The features are many targets, whose noise averages out, so they need no caution.
        self.regress_on_images(Targets { n, products, squares: squares.get() / n, caution: 1.0 }).0
    }

    fn regress_on_images(&self, targets: Targets) -> (Expansion, f64) {
        let options = self.data.options;
        self.regress(&self.images, targets, options.filter, options.regularization)
    }

    /// Fits ⟨φ(u), f_λ(Ĉ) · mean φ yᵀ⟩. Unless λ is given, generalised cross-validation picks it.
    fn regress(
        &self,
        (features, moments): &Diagonalised,
        Targets { n, products, squares, caution }: Targets,
        filter: Filter,
        given: f64,
    ) -> (Expansion, f64) {
        let norms: Vec<f64> = products.row_iter().map(|row| row.norm_squared()).collect();
        let lambda = self.data.grid().choose(given, |lambda| {
            let (mut residual, mut freedom) = (squares, 0.0);
            for (&t, norm) in moments.iter().zip(&norms) {
                let f = filter.of(lambda, t);
                residual -= f * (2.0 - t * f) * norm;
                freedom += t * f;
            }
            let left = (1.0 - caution * freedom / n).max(0.0);
            residual.max(1e-6 * squares) / (left * left)
        });
        let coefficient = |i, k| filter.of(lambda, moments[i]) * products[(i, k)];
        let coefficients = DMatrix::from_fn(products.nrows(), products.ncols(), coefficient);
        (features.combined(&coefficients), lambda)
    }
}

/// What a regression needs to know of its targets y.
struct Targets {
    n: f64,
    /// The mean of φ yᵀ.
    products: DMatrix<f64>,
    /// The mean of ‖y‖².
    squares: f64,
    /// How many times each degree of freedom counts when λ is chosen.
    caution: f64,
}

impl Targets {
    fn new(features: &Features, points: &Columns, targets: &Columns) -> Self {
        let n = points.rows() as f64;
        Self {
            n,
            products: features.against(points, targets),
            squares: sum_of_squares(targets) / n,
            caution: CAUTION,
        }
    }
}

fn sum_of_squares(values: &Columns) -> f64 {
    (0..values.width()).flat_map(|k| values.column(k)).map(|&y| f64::from(y * y)).sum()
}
