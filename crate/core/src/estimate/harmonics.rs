//! Kernels on the circle, given by their leading eigenfunctions and eigenvalues.

use std::ops::Range;

use crate::kernel::Columns;
use crate::order::sorted;
use crate::world::circle::{basis, decay};

/// Products of one Fourier basis function for each angle of a point. An angle takes two coordinates.
#[derive(Debug, Clone)]
pub(super) struct Harmonics {
    /// For each angle, the exponent of its eigenvalues, and its basis function in each product.
    angles: Vec<(f64, Vec<usize>)>,
}

impl Harmonics {
    /// The first basis functions of one angle: whole harmonics, and at most `most` functions.
    pub(super) fn of_angle(exponent: f64, most: usize) -> Self {
        Self { angles: vec![(exponent, (0..=(most - 1) / 2 * 2).collect())] }
    }

    /// The `most` products over two angles that have the largest eigenvalues.
    pub(super) fn of_pair(exponents: [f64; 2], most: usize) -> Self {
        // The product (i, j) comes after all (i + 1)(j + 1) products with no larger indices.
        let candidates = (0..most).flat_map(|i| (0..most / (i + 1)).map(move |j| [i, j]));
        let products =
            sorted(candidates, |&[i, j]| -decay(i, exponents[0]) * decay(j, exponents[1]));
        let of_side = |side: usize| products.iter().take(most).map(|own| own[side]).collect();
        Self { angles: [0, 1].map(|side| (exponents[side], of_side(side))).into() }
    }

    pub(super) fn len(&self) -> usize {
        self.angles[0].1.len()
    }

    /// Each product's basis function of one angle.
    pub(super) fn indices(&self, angle: usize) -> &[usize] {
        &self.angles[angle].1
    }

    pub(super) fn eigenvalue(&self, product: usize) -> f64 {
        self.angles.iter().map(|(exponent, indices)| decay(indices[product], *exponent)).product()
    }

    /// The factors that depend on `coordinates`.
    pub(super) fn factor(&self, coordinates: Range<usize>) -> Self {
        Self { angles: self.angles[coordinates.start / 2..coordinates.end / 2].to_vec() }
    }

    /// The products' values, with a row for each point.
    pub(super) fn at(&self, points: &Columns) -> Columns {
        let mut values = Columns::from_fn(points.rows(), self.len(), |_, _| 1.0);
        for (angle, (_, indices)) in self.angles.iter().enumerate() {
            let count = indices.iter().max().map_or(0, |last| last + 1);
            for row in 0..points.rows() {
                let vector = [0, 1].map(|j| f64::from(points[(row, 2 * angle + j)]));
                let own: Vec<f32> = basis(vector).take(count).map(|value| value as f32).collect();
                indices.iter().enumerate().for_each(|(j, &index)| values[(row, j)] *= own[index]);
            }
        }
        values
    }
}
