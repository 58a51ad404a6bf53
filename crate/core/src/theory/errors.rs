//! How far a learner's probabilities are from the exact predictors'.

use serde::Serialize;

use super::truth::{against_truth, largest_density_ratio};
use super::{Population, Quantity, Withheld};
use crate::world::{Law, Scores, Simulation};

/// The errors of learned scores f. All are NaN if a score overflows.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Errors {
    /// The total error, ‖f − η⋆‖².
    pub mse: f64,
    /// The part that more data could remove, ‖f − η‖².
    pub estimation_error: f64,
    /// The estimation error under Q_X, where Theorems 2 and 3 bound it.
    pub pretraining_error: f64,
    /// Lemma 14's first bound: `pretraining_error` + sup (f − η)² · `total_variation`.
    pub shift_bound: f64,
    /// Lemma 14's second bound: `pretraining_error` · sup P_X / Q_X.
    pub ratio_bound: f64,
    /// Why `ratio_bound` is NaN, if the density ratio could not be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<String>"))]
    pub ratio_withheld: Option<Withheld>,
}

impl Errors {
    /// Sums over a finite world's images, integrals over the circle, or means over the Gaussian world's test images.
    pub fn of(simulation: &Simulation, population: &Population, probabilities: Scores) -> Self {
        let (variation, ratio) = (
            population.get(Quantity::TotalVariation).value,
            largest_density_ratio(&simulation.world),
        );
        let [mse, estimation_error, mut largest] =
            under(Law::Evaluation, simulation, probabilities);
        let mut pretraining_error = estimation_error;
        if ratio.value != 1.0 {
            let [_, error, its_largest] = under(Law::Pretraining, simulation, probabilities);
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
fn under(law: Law, simulation: &Simulation, probabilities: Scores) -> [f64; 3] {
    let classes = simulation.world.classes();
    let [mut total, mut estimation, mut largest] = [0.0_f64; 3];
    against_truth(simulation, law, &mut |truth| {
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
