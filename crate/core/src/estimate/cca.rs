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
    let freedoms = [images, captions].map(|whitening| {
        whitening.column_iter().map(|column| (1.0 - lambda * column.norm_squared()).max(0.0)).sum()
    });
    values.map(|value| without_noise(value, freedoms, n)).collect()
}

/// Corrects a canonical correlation of `pairs` pairs, whose sides have p and q degrees of freedom.
///
/// Independent data give values up to about (√p + √q) / √N (Gordon's bound on a Gaussian matrix),
/// so a value that does not pass that by a margin is no evidence of dependence. To first order, the
/// square of a larger one exceeds σ² by (1 − σ²) (p + q) / N.
fn without_noise(value: f64, [p, q]: [f64; 2], pairs: usize) -> f64 {
    let n = (pairs - 1) as f64;
    if value <= (p.sqrt() + q.sqrt() + 1.0) / n.sqrt() {
        return 0.0;
    }
    let excess = (p + q) / n;
    ((value * value - excess) / (1.0 - excess)).sqrt()
}
