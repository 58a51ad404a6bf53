//! How far a learner's probabilities are from the exact predictors'.

use serde::Serialize;

use super::Scores;
use crate::settings::Settings;
use crate::theory::{Population, Quantity, Withheld, against_truth, largest_density_ratio};
use crate::world::Law;

/// The errors of learned scores f. All are NaN if a score overflows.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Errors {
    /// ‖f − η⋆‖²: the total.
    pub mse: f64,
    /// ‖f − η‖²: what more data could remove.
    pub estimation_error: f64,
    /// The same under Q_X, where Theorems 2 and 3 bound it.
    pub pretraining_error: f64,
    /// Lemma 14's first bound on `estimation_error`: that, plus sup (f − η)² · `total_variation`.
    pub shift_bound: f64,
    /// Its second: that, times sup P_X / Q_X.
    pub ratio_bound: f64,
    /// Why that bound alone is NaN, if the ratio could not be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<String>"))]
    pub ratio_withheld: Option<Withheld>,
}

impl Errors {
    /// Sums over a finite world's images, or means over the Gaussian world's test images.
    pub fn of(settings: &Settings, probabilities: Scores) -> Self {
        let population = Population::of(settings).expect("its world was checked");
        let (variation, ratio) =
            (population.get(Quantity::TotalVariation).value, largest_density_ratio(settings));
        let [mse, estimation_error, mut largest] = under(Law::Evaluation, settings, probabilities);
        let mut pretraining_error = estimation_error;
        if ratio.value != 1.0 {
            let [_, error, its_largest] = under(Law::Pretraining, settings, probabilities);
            (pretraining_error, largest) = (error, largest.max(its_largest));
        }
        Self {
            mse,
            estimation_error,
            pretraining_error,
            shift_bound: pretraining_error + largest * variation,
            ratio_bound: if pretraining_error == 0.0 {
                0.0
            } else {
                ratio.value * pretraining_error
            },
            ratio_withheld: ratio.withheld.filter(|_| pretraining_error > 0.0),
        }
    }
}

/// ‖f − η⋆‖², ‖f − η‖², and the largest term of the second.
fn under(law: Law, settings: &Settings, probabilities: Scores) -> [f64; 3] {
    let classes = settings.class_count();
    let [mut total, mut estimation, mut largest] = [0.0_f64; 3];
    against_truth(settings, law, &mut |truth| {
        let scores =
            probabilities(&truth.images).unwrap_or_else(|| vec![f64::NAN; truth.direct.len()]);
        for (row, mass) in truth.masses.iter().enumerate().filter(|(_, mass)| **mass > 0.0) {
            let [to_direct, to_indirect] = [&truth.direct, &truth.indirect].map(|exact| {
                let gaps = (row * classes..(row + 1) * classes).map(|at| scores[at] - exact[at]);
                gaps.map(|gap| gap * gap).sum::<f64>() / classes as f64
            });
            total += mass * to_direct;
            estimation += mass * to_indirect;
            largest = largest.max(to_indirect);
        }
    });
    [total, estimation, largest]
}
