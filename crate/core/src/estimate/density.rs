//! The information-density estimator of Theorem 3: R̂ = f_λ(Ĉ) μ̂, where μ̂ is the mean feature of
//! true pairs and Ĉ the second moment of independent ones. Then η̂_k(x) = (1/M) Σ_{j: y_j=k} R̂(x, z_j).

use nalgebra::{DMatrix, DVector};

use super::KernelSample;
use super::features::Features;
use super::filter::Filter;
use super::kernel::{Expansion, Kernel, chunks, mean_product, product};
use crate::kernel::Columns;
use crate::linear::leading;

/// The paper's form chooses its λ by cross-validation over this many parts of the pairs.
const FOLDS: usize = 5;

/// A rare pair may be among the true pairs and not among the shuffled ones. R̂ then grows there
/// without bound as λ falls, and cross-validation sees only a gain. So a λ is also checked on every
/// combination of this many images and captions.
const CHECKED_ROWS: usize = 400;

/// The mean of R² over those combinations equals the mean of R over true pairs, and regularisation
/// only lowers the first. For R̂, the first may be this many times the second.
const MAX_SECOND_MOMENT: f64 = 1.5;

/// The sum of φ over a fold's true pairs, and the sum of φφᵀ over its independent pairs.
#[derive(Clone)]
struct Fold {
    sums: [DMatrix<f64>; 2],
    counts: [f64; 2],
}

impl Fold {
    fn new(features: &Features, [joint, independent]: [&Columns; 2]) -> Self {
        let size = features.len();
        let mut sums = [DMatrix::zeros(size, 1), DMatrix::zeros(size, size)];
        for rows in chunks(joint.rows()) {
            sums[0] += product(&[
                features.at(joint, rows.clone()),
                Columns::from_fn(rows.len(), 1, |_, _| 1.0),
            ]);
        }
        for own in chunks(independent.rows()).map(|rows| features.at(independent, rows)) {
            sums[1] += product(&[own.clone(), own]);
        }
        Self { sums, counts: [joint.rows(), independent.rows()].map(|rows| rows as f64) }
    }

    /// This fold with the pairs of `other` added, or removed if `sign` is −1.
    fn plus(&self, sign: f64, other: &Self) -> Self {
        Self {
            sums: [0, 1].map(|i| &self.sums[i] + &other.sums[i] * sign),
            counts: [0, 1].map(|i| self.counts[i] + sign * other.counts[i]),
        }
    }

    fn ratio(&self) -> Ratio {
        let (moments, turn) = leading(&self.sums[1] / self.counts[1], 1e-12);
        let whole = &self.sums[0] / self.counts[0];
        let mean = turn.tr_mul(&whole);
        Ratio { unseen: whole - &turn * &mean, mean, moments, turn }
    }

    /// Estimates ‖R̂ − R‖² − ‖R‖² under Q_X ⊗ Q_Z, for R̂ = ⟨φ, θ⟩ that was fitted to other pairs.
    fn risk(&self, theta: &DMatrix<f64>) -> f64 {
        theta.dot(&(&self.sums[1] * theta)) / self.counts[1]
            - 2.0 * theta.dot(&self.sums[0]) / self.counts[0]
    }
}

/// The mean μ̂ and the second moment Ĉ, in the eigenbasis of Ĉ.
struct Ratio {
    turn: DMatrix<f64>,
    moments: DVector<f64>,
    mean: DMatrix<f64>,
    /// The part of μ̂ on which Ĉ is 0, as it is with fewer shuffled pairs than features.
    unseen: DMatrix<f64>,
}

impl Ratio {
    /// The coefficients of R̂, f_λ(Ĉ) μ̂.
    fn coefficients(&self, filter: Filter, lambda: f64) -> DMatrix<f64> {
        &self.turn
            * DMatrix::from_fn(self.moments.len(), 1, |i, _| {
                filter.of(lambda, self.moments[i]) * self.mean[i]
            })
            + &self.unseen * filter.of(lambda.max(1e-12), 0.0)
    }
}

/// The paper's form, with the product kernel on whole pairs.
pub(super) struct Split {
    /// The kernel's factors for images and for captions.
    factors: [Kernel; 2],
    /// The estimate R̂, as a weight for each centre.
    weights: DMatrix<f64>,
    lambda: f64,
}

impl Split {
    /// Even rows stay true pairs. Each odd row takes the caption of the next odd row.
    pub(super) fn new(data: &KernelSample) -> Self {
        let ([images, captions], (n, width)) =
            (&data.sides, (data.sides[0].rows(), data.sides[0].width()));
        let partner = |row: usize| {
            if row.is_multiple_of(2) {
                row
            } else if row + 2 < n {
                row + 2
            } else {
                1
            }
        };
        let entry =
            |row, j| if j < width { images[(row, j)] } else { captions[(partner(row), j - width)] };
        let pairs = Columns::from_fn(n, 2 * width, entry);
        let [joint, independent] =
            [0, 1].map(|first| pairs.select(&(first..n as u32).step_by(2).collect::<Vec<_>>()));

        let features = Features::new(data.kernel_on_pairs(&pairs));

        let part = |pairs: &Columns, fold: usize| {
            pairs.slice(fold * pairs.rows() / FOLDS..(fold + 1) * pairs.rows() / FOLDS)
        };
        let folds: Vec<Fold> = (0..FOLDS)
            .map(|fold| Fold::new(&features, [&part(&joint, fold), &part(&independent, fold)]))
            .collect();
        let all = folds[1..].iter().fold(folds[0].clone(), |all, fold| all.plus(1.0, fold));
        // With too few pairs to fill every fold, all λ tie, and the largest is taken.
        let is_tested = data.options.regularization == 0.0 && independent.rows() >= FOLDS;
        let fits: Vec<_> = folds
            .iter()
            .filter(|_| is_tested)
            .map(|fold| (all.plus(-1.0, fold).ratio(), fold))
            .collect();
        let risk = |lambda| {
            let risks = fits.iter().map(|(ratio, held_out)| {
                held_out.risk(&ratio.coefficients(data.options.filter, lambda))
            });
            risks.sum()
        };
        let factors = [0..width, width..2 * width].map(|side| features.kernel.factor(side));
        let ratio = all.ratio();
        let first_rows =
            [0, 1].map(|side| factors[side].at(&data.sides[side].slice(0..n.min(CHECKED_ROWS))));
        let is_sound = |lambda| {
            let coefficients = ratio.coefficients(data.options.filter, lambda);
            let mean_of_true_pairs = coefficients.dot(&all.sums[0]) / all.counts[0];
            mean_square(&first_rows, &(&features.basis * coefficients))
                <= MAX_SECOND_MOMENT * mean_of_true_pairs
        };
        let lambda = data.grid().choose_sound(data.options.regularization, &risk, &is_sound);
        let weights = &features.basis * ratio.coefficients(data.options.filter, lambda);
        Self { factors, weights, lambda }
    }

    /// On the circle, R̂ as a weight for each product of two basis functions.
    pub(super) fn operator(&self) -> Option<DMatrix<f64>> {
        let [Kernel::Harmonic(images), Kernel::Harmonic(captions)] = &self.factors else {
            return None;
        };
        let [rows, columns] = [images, captions].map(|side| side.indices(0));
        let mut operator = DMatrix::zeros(rows.iter().max()? + 1, columns.iter().max()? + 1);
        for ((&row, &column), &weight) in rows.iter().zip(columns).zip(&self.weights) {
            operator[(row, column)] = weight;
        }
        Some(operator)
    }

    pub(super) fn predictor(&self, prompts: &Columns, labels: &Columns) -> (Expansion, f64) {
        let [images, captions] = &self.factors;
        let means = mean_product(prompts.rows(), |rows| {
            [captions.at(&prompts.slice(rows.clone())), labels.slice(rows)]
        });
        let weights =
            DMatrix::from_fn(means.nrows(), means.ncols(), |c, k| self.weights[c] * means[(c, k)]);
        (Expansion::new(images, &weights), self.lambda)
    }
}

/// The mean of R̂² over every combination of some images and captions. Each side is given by its
/// kernel, with a row for each point and a column for each centre.
fn mean_square([images, captions]: &[Columns; 2], weights: &DMatrix<f64>) -> f64 {
    let (centres, points) = (images.width(), images.rows());
    let values = product(&[
        Columns::from_fn(centres, points, |c, row| weights[c] as f32 * images[(row, c)]),
        Columns::from_fn(centres, points, |c, row| captions[(row, c)]),
    ]);
    values.norm_squared() / values.len() as f64
}
