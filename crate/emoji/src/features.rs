//! What the image encoder sees: descriptors, cut down by the principal components of the
//! pre-training pictures alone.

use std::sync::Arc;

use rand::RngExt;
use zeroshot_core::Problem;
use zeroshot_core::kernel::{Columns, Finish, Weights, dots, mix};
use zeroshot_core::random::{Purpose, stream};

use crate::catalogue::{Picture, picture_count};
use crate::descriptors::{self, Descriptors};
use crate::split::{Split, pictures};

pub(crate) const WIDTH: usize = 128;

const DESCRIPTORS: usize = descriptors::WIDTH;

/// Rows multiplied at once, which keeps them in the cache.
const CHUNK: usize = 256;

/// Rounds of orthogonal iteration. The encoder needs the leading subspace, and not its exact axes.
const ROUNDS: usize = 5;

/// The features of every picture, for one split. Over its pre-training pictures, their mean square is 1.
#[derive(Debug, Clone)]
pub struct Features(Arc<[f32]>);

impl Features {
    pub(crate) fn new(descriptors: &Descriptors, seed: u32) -> Self {
        let seen: Vec<usize> =
            pictures(&Split::new(seed).pretraining).iter().map(|picture| picture.tile).collect();
        let mut mean = [0.0; DESCRIPTORS];
        for row in seen.iter().map(|&tile| descriptors.row(tile)) {
            mean.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / seen.len() as f32);
        }
        let centred = |tiles: &[usize]| {
            Columns::from_fn(tiles.len(), DESCRIPTORS, |i, j| {
                descriptors.row(tiles[i])[j] - mean[j]
            })
        };
        let axes = leading_axes(&scatter(seen.chunks(CHUNK).map(centred)), seed);

        let mut values = Vec::with_capacity(picture_count() * WIDTH);
        for tiles in Vec::from_iter(0..picture_count()).chunks(CHUNK) {
            let projected = product(&centred(tiles), &axes);
            values.extend((0..tiles.len()).flat_map(|row| projected.row(row)));
        }
        let rows = seen.iter().map(|&tile| &values[tile * WIDTH..][..WIDTH]);
        let squares: f32 = rows.map(|row| dot(row, row)).sum();
        let gain = ((seen.len() * WIDTH) as f32 / squares).sqrt();
        Self(values.iter().map(|value| gain * value).collect())
    }

    /// Rebuilds the features from [`Features::values`], in another WebAssembly module.
    pub fn from_values(values: &[f32]) -> Result<Self, Problem> {
        match values.len() == picture_count() * WIDTH {
            true => Ok(Self(values.into())),
            false => Err(Problem::new("The emoji's features come from another release.")),
        }
    }

    /// The features as a flat list, one picture after another.
    pub fn values(&self) -> &[f32] {
        &self.0
    }

    pub(crate) fn row(&self, picture: Picture) -> &[f32] {
        &self.0[picture.tile * WIDTH..][..WIDTH]
    }

    pub(crate) fn of(&self, pictures: &[Picture]) -> Columns {
        Columns::from_fn(pictures.len(), WIDTH, |i, j| self.row(pictures[i])[j])
    }
}

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The scatter matrix XᵀX, from X's rows in chunks.
fn scatter(chunks: impl Iterator<Item = Columns>) -> Columns {
    let (mut sums, mut products) =
        (vec![0.0; DESCRIPTORS * DESCRIPTORS], vec![0.0; DESCRIPTORS * DESCRIPTORS]);
    for chunk in chunks {
        dots(&chunk, &chunk, &mut products);
        sums.iter_mut().zip(&products).for_each(|(sum, product)| *sum += product);
    }
    Columns::from_fn(DESCRIPTORS, DESCRIPTORS, |i, j| sums[j * DESCRIPTORS + i])
}

/// Each row's component along each of `axes`.
fn product(rows: &Columns, axes: &[[f32; DESCRIPTORS]]) -> Columns {
    let mut product = Columns::zeros(rows.rows(), axes.len());
    mix(rows, Weights::by_output(axes.as_flattened(), DESCRIPTORS), &mut product, Finish::Store);
    product
}

/// Orthonormal vectors near the leading eigenvectors of a symmetric matrix.
fn leading_axes(symmetric: &Columns, seed: u32) -> Vec<[f32; DESCRIPTORS]> {
    let mut generator = stream(seed, Purpose::EmojiComponents);
    let mut axes = vec![[0.0; DESCRIPTORS]; WIDTH];
    axes.as_flattened_mut().fill_with(|| generator.random::<f32>() - 0.5);
    for _ in 0..ROUNDS {
        let stretched = product(symmetric, &axes);
        for j in 0..WIDTH {
            let (earlier, [axis, ..]) = axes.split_at_mut(j) else { break };
            axis.copy_from_slice(stretched.column(j));
            for other in earlier {
                let along = dot(axis, other);
                axis.iter_mut().zip(other).for_each(|(value, other)| *value -= along * *other);
            }
            let length = dot(axis, axis).sqrt();
            axis.iter_mut().for_each(|value| *value /= length);
        }
    }
    axes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_are_orthonormal_and_span_the_largest_eigenvalues() {
        let is_large = |i: usize| i % 3 == 1 && i < 3 * WIDTH;
        let eigenvalue = |i: usize| if is_large(i) { 20.0 + i as f32 / 10.0 } else { 1.0 };
        let matrix =
            Columns::from_fn(
                DESCRIPTORS,
                DESCRIPTORS,
                |i, j| if i == j { eigenvalue(i) } else { 0.0 },
            );
        let axes = leading_axes(&matrix, 0);
        for (i, axis) in axes.iter().enumerate() {
            assert!((0..DESCRIPTORS).all(|at| is_large(at) || axis[at].abs() < 1e-3));
            for (j, other) in axes.iter().enumerate() {
                assert!((dot(axis, other) - f32::from(i == j)).abs() < 1e-4);
            }
        }
    }
}
