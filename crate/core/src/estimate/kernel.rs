//! Kernels, each approximated by a few functions: Gaussians at some centres, or the circle's harmonics.

use std::collections::BTreeSet;
use std::f64::consts::LOG2_E;
use std::ops::Range;

use nalgebra::DMatrix;

use super::harmonics::Harmonics;
use crate::kernel::{Columns, Finish, Weights, dots, mix, widened};

/// Rows that are taken at once, which bounds memory and the rounding of a sum.
const CHUNK: usize = 512;

pub(super) fn chunks(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows).step_by(CHUNK).map(move |first| first..rows.min(first + CHUNK))
}

/// The mean over `rows` of the outer product of two vectors, which `vectors` gives for some of them.
pub(super) fn mean_product(
    rows: usize,
    vectors: impl Fn(Range<usize>) -> [Columns; 2],
) -> DMatrix<f64> {
    let sums = chunks(rows).map(|chunk| product(&vectors(chunk)));
    sums.reduce(|sum, next| sum + next).expect("there is a row") / rows as f64
}

pub(super) fn product([left, right]: &[Columns; 2]) -> DMatrix<f64> {
    let mut products = vec![0.0; left.width() * right.width()];
    dots(left, right, &mut products);
    DMatrix::from_row_iterator(left.width(), right.width(), products.into_iter().map(f64::from))
}

/// The median distance between the first rows. Where most are the same point, it is the median of
/// the distances that are not 0; and where all are, 1.
pub fn median_distance(points: &Columns) -> f64 {
    let rows: Vec<Vec<f32>> =
        (0..points.rows().min(400)).map(|row| points.row(row).collect()).collect();
    let squared = |a: &[f32], b: &[f32]| {
        a.iter().zip(b).map(|(&a, &b)| f64::from(a - b) * f64::from(a - b)).sum()
    };
    let mut squares: Vec<f64> = (0..rows.len())
        .flat_map(|i| (0..i).map(move |j| (i, j)))
        .map(|(i, j)| squared(&rows[i], &rows[j]))
        .collect();
    let zeros = squares.iter().filter(|&&square| square == 0.0).count();
    let middle =
        if zeros > squares.len() / 2 { (zeros + squares.len()) / 2 } else { squares.len() / 2 };
    if middle == squares.len() {
        1.0
    } else {
        squares.select_nth_unstable_by(middle, f64::total_cmp).1.sqrt()
    }
}

/// The functions whose weighted sums a kernel estimator chooses among.
#[derive(Debug, Clone)]
pub(super) enum Kernel {
    Gaussian(Gaussians),
    Harmonic(Harmonics),
}

impl Kernel {
    /// The number of functions.
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Gaussian(own) => own.centres.rows(),
            Self::Harmonic(own) => own.len(),
        }
    }

    /// The factor of each function that depends on `coordinates`.
    pub(super) fn factor(&self, coordinates: Range<usize>) -> Self {
        match self {
            Self::Gaussian(own) => Self::Gaussian(own.factor(coordinates)),
            Self::Harmonic(own) => Self::Harmonic(own.factor(coordinates)),
        }
    }

    /// The functions' values, with a row for each point.
    pub(super) fn at(&self, points: &Columns) -> Columns {
        match self {
            Self::Gaussian(own) => own.at(points),
            Self::Harmonic(own) => own.at(points),
        }
    }
}

/// The Gaussian kernel exp(−Σ (u − c)² / 2h²) at a set of centres c.
#[derive(Debug, Clone)]
pub(super) struct Gaussians {
    pub(super) centres: Columns,
    /// For each coordinate, log₂ e / 2h².
    rates: Vec<f32>,
}

impl Gaussians {
    /// The centres are the first distinct `points`. Each coordinate has its own bandwidth.
    pub(super) fn new(points: &Columns, bandwidths: &[f64], most: usize) -> Self {
        let mut seen = BTreeSet::new();
        let is_new = |&row: &u32| {
            seen.insert(points.row(row as usize).map(f32::to_bits).collect::<Vec<_>>())
        };
        let rows: Vec<u32> = (0..points.rows() as u32).filter(is_new).take(most).collect();
        let rates = bandwidths.iter().map(|h| (0.5 * LOG2_E / (h * h)) as f32).collect();
        Self { centres: points.select(&rows), rates }
    }

    fn factor(&self, coordinates: Range<usize>) -> Self {
        let entry = |row, j| self.centres[(row, coordinates.start + j)];
        let centres = Columns::from_fn(self.centres.rows(), coordinates.len(), entry);
        Self { centres, rates: self.rates[coordinates].to_vec() }
    }

    fn at(&self, points: &Columns) -> Columns {
        let mut values = Columns::zeros(points.rows(), self.centres.rows());
        widened(|| {
            for centre in 0..self.centres.rows() {
                let column = values.column_mut(centre);
                for (j, (c, rate)) in self.centres.row(centre).zip(&self.rates).enumerate() {
                    column
                        .iter_mut()
                        .zip(points.column(j))
                        .for_each(|(sum, u)| *sum += rate * (u - c) * (u - c));
                }
                column.iter_mut().for_each(|value| *value = halved(*value));
            }
        });
        values
    }
}

/// 2^(−times), to a float's precision: Gram matrices are nearly singular, and magnify any error.
/// It stops at 2⁻⁴⁰, so that no product is a denormal.
#[inline(always)]
fn halved(times: f32) -> f32 {
    /// Adding 1.5 · 2²³ rounds a number, and leaves the integer in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    const TAYLOR: [f32; 7] = [
        1.525_273_4e-5,
        1.540_353e-4,
        1.333_355_8e-3,
        9.618_129e-3,
        5.550_411e-2,
        0.240_226_5,
        std::f32::consts::LN_2,
    ];
    let power = if times < 40.0 { -times } else { -40.0 };
    let rounded = power + ROUNDER;
    let fraction = power - (rounded - ROUNDER);
    let value = 1.0 + TAYLOR.iter().fold(0.0, |sum, term| (sum + term) * fraction);
    f32::from_bits(value.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Weighted sums of a kernel's functions.
#[derive(Debug, Clone)]
pub struct Expansion {
    kernel: Kernel,
    /// The centres' weights, one function after another.
    weights: Vec<f32>,
}

impl Expansion {
    /// `weights` has a row for each centre, and a column for each function.
    pub(super) fn new(kernel: &Kernel, weights: &DMatrix<f64>) -> Self {
        Self {
            kernel: kernel.clone(),
            weights: weights.iter().map(|&weight| weight as f32).collect(),
        }
    }

    /// The functions' values, with a row for each point and a column for each function.
    pub fn at(&self, points: &Columns) -> Columns {
        let centres = self.kernel.len();
        let mut values = Columns::zeros(points.rows(), self.weights.len() / centres);
        mix(
            &self.kernel.at(points),
            Weights::by_output(&self.weights, centres),
            &mut values,
            Finish::Store,
        );
        values
    }

    /// The weights, with a row for each of the kernel's functions and a column for each sum.
    pub(super) fn weights(&self) -> DMatrix<f64> {
        let (rows, weights) = (self.kernel.len(), self.weights.iter().copied().map(f64::from));
        DMatrix::from_iterator(rows, self.weights.len() / rows, weights)
    }

    /// The functions' values as a flat list, by point and then by function.
    pub fn scores(&self, points: &Columns) -> Vec<f64> {
        let values = self.at(points);
        (0..values.rows()).flat_map(|row| values.row(row)).map(f64::from).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn halving_is_accurate() {
        for times in (0..4000).map(|i| i as f32 / 100.3) {
            let ratio = f64::from(super::halved(times)) / libm::exp2(-f64::from(times));
            assert!((ratio - 1.0).abs() < 1.5e-7, "{times}");
        }
    }
}
