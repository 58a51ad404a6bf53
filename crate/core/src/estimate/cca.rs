//! Kernel CCA: the spectrum, estimated from pairs (the paper's equations 94 to 96).

use nalgebra::DMatrix;

use super::kernel::mean_product;
use super::{KernelOptions, KernelSample};
use crate::kernel::Columns;
use crate::linear::{singular_values, whitening};
use crate::world::Simulation;

/// Estimates of σ_1, σ_2, …: the singular values of (Ĉ_XX + λ)^(−½) Ĉ_XZ (Ĉ_ZZ + λ)^(−½), on centred
/// features. If λ is given, they are exactly that. By default λ is 0.1 / N^¾, and what sampling noise
/// adds to them is taken away.
pub fn canonical_values(simulation: &Simulation, options: KernelOptions) -> Vec<f64> {
    let (data, n) = (KernelSample::new(simulation, options), simulation.pair_count);
    let [(of_images, image_moments), (of_captions, caption_moments)] = data.own_features();
    let (features, moments) = ([of_images, of_captions], [image_moments, caption_moments]);
    let lambda = match options.regularization {
        0.0 => 0.1 * libm::pow(n as f64, -0.75),
        given => given,
    };
    let ones = Columns::from_fn(n, 1, |_, _| 1.0);
    let means = [0, 1].map(|side| features[side].against(&data.sides[side], &ones));
    let [images, captions] = [0, 1].map(|side| {
        let second_moment = DMatrix::from_diagonal(&moments[side].add_scalar(lambda));
        whitening(second_moment - &means[side] * means[side].transpose(), 1e-12)
    });
    let products = mean_product(n, |rows| {
        [0, 1].map(|side| features[side].at(&data.sides[side], rows.clone()))
    });
    let covariance = products - &means[0] * means[1].transpose();
    let count = images.ncols().min(captions.ncols());
    let values = singular_values(&(images.tr_mul(&covariance) * &captions), count);
    let values = values.into_iter().map(|value| value.min(1.0));
    if options.regularization > 0.0 {
        return values.collect();
    }
    // A column w of a whitening gives a feature of variance 1 − λ ‖w‖², as λ makes up the rest.
    let [p, q]: [f64; 2] = [&images, &captions].map(|whitening| {
        whitening.column_iter().map(|column| (1.0 - lambda * column.norm_squared()).max(0.0)).sum()
    });
    // With p and q degrees of freedom, independent data give values up to about (√p + √q) / √N, by
    // Gordon's bound on a Gaussian matrix. A value must pass that by a margin to be evidence.
    let noise = (p.sqrt() + q.sqrt() + 1.0) / ((n - 1) as f64).sqrt();
    let values: Vec<f64> = values.take_while(|&value| value > noise).collect();

    // It must also pass without the pair that adds most to it, which may be an outlier on both sides.
    let whitened = images.tr_mul(&covariance) * &captions;
    let (_, right) = crate::linear::leading(whitened.tr_mul(&whitened), 0.0);
    let right = right.columns(0, values.len());
    let directions = [&images * (&whitened * right), &captions * right];
    let largest = largest_products(&features, &data.sides, &means, &directions);

    // To first order, the square of a value exceeds σ² by (1 − σ²) (p + q) / N.
    let excess = (p + q) / (n - 1) as f64;
    let kept = values.iter().zip(largest).filter(|&(value, product)| {
        // The images' direction is `value` times too long.
        value - product / (value * n as f64) > noise
    });
    let corrected = kept.map(|(value, _)| ((value * value - excess) / (1.0 - excess)).sqrt());
    corrected.chain(std::iter::repeat(0.0)).take(count).collect()
}

/// For each column of `directions`, the largest product that any pair has of its two sides'
/// centred features along that column.
fn largest_products(
    features: &[super::features::Features; 2],
    sides: &[Columns; 2],
    means: &[DMatrix<f64>; 2],
    directions: &[DMatrix<f64>; 2],
) -> Vec<f64> {
    let mut largest = vec![0.0_f64; directions[0].ncols()];
    if largest.is_empty() {
        return largest;
    }
    let functions = [0, 1].map(|side| features[side].combined(&directions[side]));
    let centres = [0, 1].map(|side| directions[side].tr_mul(&means[side]));
    for rows in super::kernel::chunks(sides[0].rows()) {
        let values = [0, 1].map(|side| functions[side].at(&sides[side].slice(rows.clone())));
        for (j, largest) in largest.iter_mut().enumerate() {
            let centred = |side: usize, row| f64::from(values[side][(row, j)]) - centres[side][j];
            *largest = (0..rows.len())
                .map(|row| centred(0, row) * centred(1, row))
                .fold(*largest, f64::max);
        }
    }
    largest
}
