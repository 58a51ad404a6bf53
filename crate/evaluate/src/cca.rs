//! The spectrum of images and captions, by linear CCA on their embeddings.

use nalgebra::DMatrix;

use crate::Host;
use crate::cholesky::Cholesky;
use crate::folds::FOLDS;
use crate::learner::{Learner, trace};
use crate::matrix::{Matrix, dot};
use crate::order::order_by;
use crate::report::Correlation;

const FITTED_FOLDS: usize = 3;
const SHOWN: usize = 32;

/// The leading directions are found on some `folds` and tested on the others: with hundreds of
/// features, unrelated embeddings would correlate well on the pairs that chose the directions.
pub(crate) fn spectrum(sides: &[&Matrix], folds: &[Vec<usize>], host: Host) -> Vec<Correlation> {
    let rows = [folds[..FITTED_FOLDS].concat(), folds[FITTED_FOLDS..FOLDS].concat()];
    let blocks = host.map(2, |part| Blocks::new(sides, &rows[part]));
    let (fitted, held_out) = (&blocks[0], &blocks[1]);
    let (width, freedom) = (sides[0].width, rows[0].len() - 1);
    // Each scatter is shrunk towards a sphere: much with few rows for its width, and hardly at all with many.
    let [images, captions] = [&fitted.images, &fitted.captions]
        .map(|own| Cholesky::new(own.clone(), (trace(own) / freedom as f32).max(1e-9)));

    // The directions are the singular vectors of L_X⁻¹ C_XZ L_Z⁻ᵀ.
    let mut whitened = fitted.cross.clone();
    images.forward(&mut whitened);
    let mut whitened = square(width, &|i, j| whitened.row(j)[i]);
    captions.forward(&mut whitened);
    let gram = whitened.dots(&whitened).values.into_iter().map(f64::from);
    let eigen = DMatrix::from_iterator(width, width, gram).symmetric_eigen();
    let mut order = order_by(width, &|a, b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    order.truncate(SHOWN.min(freedom));

    let vectors = square(width, &|i, j| eigen.eigenvectors[(j, i)] as f32);
    let mut of_images = Matrix::gather(&[&vectors], &order);
    let mut of_captions = of_images.view().times(whitened.view());
    images.backward(&mut of_images);
    captions.backward(&mut of_captions);
    let [fitted, held_out] =
        [fitted, held_out].map(|own| own.correlations(&of_images, &of_captions));
    fitted
        .into_iter()
        .zip(held_out)
        .map(|(fitted, held_out)| Correlation { fitted, held_out })
        .collect()
}

fn square(width: usize, entry: &dyn Fn(usize, usize) -> f32) -> Matrix {
    Matrix { width, values: (0..width * width).map(|at| entry(at / width, at % width)).collect() }
}

/// The parts of a joint scatter matrix.
struct Blocks {
    images: Matrix,
    captions: Matrix,
    /// It has a row for each feature of the captions.
    cross: Matrix,
}

impl Blocks {
    fn new(sides: &[&Matrix], rows: &[usize]) -> Self {
        let width = sides[0].width;
        let mut learner = Learner::new(1, 2 * width);
        learner.most_freedom = usize::MAX;
        learner.add(sides, &vec![0; sides[0].height()], rows);
        let entry = |i: usize, j: usize| learner.scatter.row(i.max(j))[i.min(j)];
        let block = |top, left| square(width, &|i, j| entry(top + i, left + j));
        Self { images: block(0, 0), captions: block(width, width), cross: block(width, 0) }
    }

    /// The correlation of each pair of directions. It is 0 if the data is constant along either.
    fn correlations(&self, images: &Matrix, captions: &Matrix) -> Vec<f64> {
        let forms = |left: &Matrix, block: &Matrix, right: &Matrix| -> Vec<f64> {
            left.rows().zip(right.dots(block).rows()).map(|(a, b)| dot(a, b).into()).collect()
        };
        let of_images = forms(images, &self.images, images);
        let of_captions = forms(captions, &self.captions, captions);
        let correlation = |(at, covariance): (usize, f64)| match of_images[at] * of_captions[at] {
            variances if variances > 0.0 => (covariance / variances.sqrt()).clamp(-1.0, 1.0),
            _ => 0.0,
        };
        forms(captions, &self.cross, images).into_iter().enumerate().map(correlation).collect()
    }
}
