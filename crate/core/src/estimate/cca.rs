//! Kernel CCA: the spectrum, estimated from pairs (the paper's equations 94 to 96).

use nalgebra::DMatrix;

use super::Data;
use super::kernel::mean_product;
use crate::kernel::Columns;
use crate::linear::{singular_values, whitening};
use crate::settings::Settings;

/// Estimates of σ_1, σ_2, …: the singular values of (Ĉ_XX + λ)^(−½) Ĉ_XZ (Ĉ_ZZ + λ)^(−½), on centred
/// features. Unless it is given, λ is 0.1 / N^¾.
pub fn canonical_values(settings: &Settings) -> Vec<f64> {
    let (data, n) = (Data::new(settings), settings.pairs);
    let [(of_images, image_moments), (of_captions, caption_moments)] = data.own_features();
    let (features, moments) = ([of_images, of_captions], [image_moments, caption_moments]);
    let lambda = match settings.regularization {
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
    singular_values(&(images.tr_mul(&covariance) * captions), count)
        .into_iter()
        .map(|value| value.min(1.0))
        .collect()
}
