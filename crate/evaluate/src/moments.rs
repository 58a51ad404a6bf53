//! Sums over each fold of the images. The probes and CCA need nothing else of them.

use std::ops::Range;

use nalgebra::DMatrix;

use crate::Host;
use crate::dataset::Data;
use crate::matrix::{Matrix, add};

pub(crate) const FOLDS: usize = 5;
const BLOCK_IMAGES: usize = 1024;

pub(crate) struct Folds {
    pub(crate) rows: Vec<Vec<usize>>,
    /// The mean row. It is subtracted first, as embeddings share a large mean that would swamp the sums.
    pub(crate) centre: Vec<f32>,
    moments: Vec<Moments>,
}

pub(crate) struct Moments {
    /// How many rows each class has.
    pub(crate) counts: Vec<usize>,
    /// The sum of each class's rows.
    pub(crate) sums: Matrix,
    /// The sum of the outer products of all the rows, Σ x xᵀ.
    pub(crate) products: Matrix,
}

impl Folds {
    /// The moments of each fold. A row's features are its rows in all the matrices `sides`, joined.
    pub(crate) fn new(sides: &[&Matrix], data: &Data, host: Host) -> Self {
        let mean = |side: &&Matrix| {
            let mut mean = vec![0.0; side.width];
            side.rows().for_each(|row| add(&mut mean, 1.0 / side.height() as f32, row));
            mean
        };
        let (centre, rows): (Vec<f32>, _) =
            (sides.iter().flat_map(mean).collect(), data.strata.split(FOLDS));
        let moments = host.map(FOLDS, |fold| {
            let mut moments = Moments::zeros(data.classes, centre.len());
            for block in rows[fold].chunks(BLOCK_IMAGES) {
                let mut features = Matrix::gather(sides, block);
                for (features, &row) in features.rows_mut().zip(block) {
                    add(features, -1.0, &centre);
                    add(moments.sums.row_mut(data.labels[row]), 1.0, features);
                    moments.counts[data.labels[row]] += 1;
                }
                moments.products.add_outer_products(1.0, &features);
            }
            moments
        });
        Self { rows, centre, moments }
    }

    /// The moments of some folds together, in some of the features.
    pub(crate) fn sum(&self, folds: impl Iterator<Item = usize>, columns: Range<usize>) -> Moments {
        let mut sum = Moments::zeros(self.moments[0].counts.len(), columns.len());
        for Moments { counts, sums, products } in folds.map(|fold| &self.moments[fold]) {
            sum.counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            let rows = sums.rows().chain(products.rows().skip(columns.start));
            for (sum, row) in sum.sums.rows_mut().chain(sum.products.rows_mut()).zip(rows) {
                add(sum, 1.0, &row[columns.clone()]);
            }
        }
        sum
    }
}

impl Moments {
    fn zeros(classes: usize, width: usize) -> Self {
        Self {
            counts: vec![0; classes],
            sums: Matrix::zeros(classes, width),
            products: Matrix::zeros(width, width),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The moments of the same rows, as if they were all of one class.
    pub(crate) fn unlabelled(self) -> Self {
        let mut sums = Matrix::zeros(1, self.sums.width);
        self.sums.rows().for_each(|row| add(&mut sums.values, 1.0, row));
        Self { counts: vec![self.count()], sums, ..self }
    }

    /// The within-class scatter Σ (x − μ)(x − μ)ᵀ, where μ is the mean of x's class.
    pub(crate) fn scatter(&self) -> DMatrix<f64> {
        let (mut scaled, mut scatter) = (self.sums.clone(), self.products.clone());
        for (sum, &count) in scaled.rows_mut().zip(&self.counts) {
            sum.iter_mut().for_each(|value| *value /= (count.max(1) as f32).sqrt());
        }
        scatter.add_outer_products(-1.0, &scaled);
        DMatrix::from_iterator(
            scatter.width,
            scatter.width,
            scatter.values.into_iter().map(f64::from),
        )
    }
}

/// The lower Cholesky factor of a scatter matrix that is shrunk towards a sphere, by its trace over
/// its degrees of `freedom`: much with few rows for its width, and hardly at all with many.
pub(crate) fn shrunk_root(scatter: DMatrix<f64>, freedom: usize) -> DMatrix<f64> {
    let mut ridge = (scatter.trace() / freedom.max(1) as f64).max(1e-9);
    // Rounding can leave a singular scatter slightly negative.
    loop {
        let mut shrunk = scatter.clone();
        (0..shrunk.nrows()).for_each(|i| shrunk[(i, i)] += ridge);
        match shrunk.cholesky() {
            Some(factor) => return factor.unpack(),
            None => ridge *= 10.0,
        }
    }
}
