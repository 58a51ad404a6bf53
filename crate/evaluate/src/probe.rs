//! A held-out linear probe: linear discriminant analysis, which needs no tuning and one pass over
//! the images. Each fold is classified by a fit to the others.

use std::ops::Range;

use nalgebra::DMatrix;

use crate::Host;
use crate::classifier::{Classifier, Outcome};
use crate::dataset::Data;
use crate::matrix::Matrix;
use crate::moments::{FOLDS, Folds, Moments, shrunk_root};

/// The limits on the number of features, of image and caption together, and on features × classes.
const MAX_WIDTH: usize = 4096;
const MAX_WEIGHTS: u64 = 1 << 24;

/// The reason why no probe of `width` features can be fitted, if there is one.
pub(crate) fn obstacle(data: &Data, width: usize) -> Option<String> {
    let images = data.labels.len();
    if images < (2 * data.present()).max(2 * FOLDS) {
        return Some(format!(
            "There is no probe: it needs {} images, and 2 a class on average.",
            2 * FOLDS
        ));
    }
    (width > MAX_WIDTH || width as u64 * data.classes as u64 > MAX_WEIGHTS).then(|| {
        format!("There is no probe: its limits are {MAX_WIDTH} features, and {MAX_WEIGHTS} features × classes.")
    })
}

/// Each image's outcome, from the features of `sides`, which are the folds' `columns`.
pub(crate) fn probe(
    folds: &Folds,
    sides: &[&Matrix],
    columns: Range<usize>,
    data: &Data,
    host: Host,
) -> Vec<Outcome> {
    let tested = host.map(FOLDS, |fold| {
        let others = folds.sum((0..FOLDS).filter(|&other| other != fold), columns.clone());
        fit(&others, &folds.centre[columns.clone()]).test(
            sides,
            &data.labels,
            &folds.rows[fold],
            Host::ALONE,
        )
    });
    let mut outcomes = vec![Outcome::default(); data.labels.len()];
    for (&row, &outcome) in folds.rows.iter().flatten().zip(tested.iter().flatten()) {
        outcomes[row] = outcome;
    }
    outcomes
}

/// score_k(x) = ⟨x − centre − μ_k / 2, Σ⁻¹ μ_k⟩ + log n_k.
fn fit(moments: &Moments, centre: &[f32]) -> Classifier {
    let (Moments { counts, sums, .. }, width) = (moments, centre.len());
    let freedom = moments.count() - counts.iter().filter(|&&count| count > 0).count();
    let root = shrunk_root(moments.scatter(), freedom);
    let means = DMatrix::from_fn(width, counts.len(), |i, class| {
        f64::from(sums.row(class)[i]) / counts[class].max(1) as f64
    });
    // Shrinking adds as much to the trace as `width` more rows would.
    let mut weights = &means * (freedom + width) as f64;
    root.solve_lower_triangular_unchecked_mut(&mut weights);
    root.tr_solve_lower_triangular_unchecked_mut(&mut weights);
    let bias = |class: usize| {
        let midway = |i: usize| f64::from(centre[i]) + means[(i, class)] / 2.0;
        let threshold: f64 = (0..width).map(|i| midway(i) * weights[(i, class)]).sum();
        ((counts[class] as f64).ln() - threshold) as f32
    };
    Classifier {
        biases: (0..counts.len()).map(bias).collect(),
        weights: Matrix { width, values: weights.iter().map(|&weight| weight as f32).collect() },
    }
}
