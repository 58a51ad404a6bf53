//! The spectrum of images and captions, by linear CCA on their embeddings.

use nalgebra::{DMatrix, DVector};

use crate::moments::{FOLDS, Folds, shrunk_root};
use crate::order::order_by;
use crate::report::Correlation;

const FITTED_FOLDS: usize = 3;
const SHOWN: usize = 32;

/// The leading directions are found on some folds and tested on the others: with hundreds of
/// features, unrelated embeddings would correlate well on the pairs that chose the directions.
pub(crate) fn spectrum(folds: &Folds) -> Vec<Correlation> {
    let width = folds.centre.len() / 2;
    let [fitted, held_out] = [0..FITTED_FOLDS, FITTED_FOLDS..FOLDS]
        .map(|some| folds.sum(some, 0..2 * width).unlabelled());
    let freedom = fitted.count() - 1;
    let [fitted, held_out] = [fitted, held_out].map(|moments| Blocks::new(&moments.scatter()));
    let [images, captions] =
        [&fitted.images, &fitted.captions].map(|scatter| shrunk_root(scatter.clone(), freedom));

    // The singular vectors of L_X⁻¹ C_XZ L_Z⁻ᵀ, here transposed.
    let mut whitened = fitted.cross.clone();
    images.solve_lower_triangular_unchecked_mut(&mut whitened);
    whitened.transpose_mut();
    captions.solve_lower_triangular_unchecked_mut(&mut whitened);
    let eigen = whitened.tr_mul(&whitened).symmetric_eigen();
    let order = order_by(width, &|a, b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));

    let correlation = |index: usize| {
        let mut image: DVector<f64> = eigen.eigenvectors.column(index).into();
        let mut caption = &whitened * &image;
        images.tr_solve_lower_triangular_unchecked_mut(&mut image);
        captions.tr_solve_lower_triangular_unchecked_mut(&mut caption);
        Correlation {
            fitted: fitted.correlation(&image, &caption),
            held_out: held_out.correlation(&image, &caption),
        }
    };
    order.into_iter().take(SHOWN.min(freedom)).map(correlation).collect()
}

/// The parts of a joint scatter matrix.
struct Blocks {
    images: DMatrix<f64>,
    captions: DMatrix<f64>,
    cross: DMatrix<f64>,
}

impl Blocks {
    fn new(scatter: &DMatrix<f64>) -> Self {
        let width = scatter.nrows() / 2;
        let block = |row, column| scatter.view((row, column), (width, width)).into_owned();
        Self { images: block(0, 0), captions: block(width, width), cross: block(0, width) }
    }

    /// The correlation of two directions. It is 0 if the data is constant along either.
    fn correlation(&self, image: &DVector<f64>, caption: &DVector<f64>) -> f64 {
        let variances =
            image.dot(&(&self.images * image)) * caption.dot(&(&self.captions * caption));
        if variances > 0.0 {
            (image.dot(&(&self.cross * caption)) / variances.sqrt()).clamp(-1.0, 1.0)
        } else {
            0.0
        }
    }
}
