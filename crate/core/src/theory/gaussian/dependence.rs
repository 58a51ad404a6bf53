//! The mean square contingency of images and captions.

use super::axis::Axis;
use super::lattice::{Bounds, Lattice};
use super::posterior::MeanPosterior;
use crate::world::{Channel, Joint, Mixture, Normal};

/// I(X; Z) = Σ_jl ∫ Q(x, z, j) Q(x, z, l) / Q_X Q_Z − 1. A term is the integral of
/// Q(j | x) Q(l | z) · Q(z | x, j) Q(x | z, l), whose last two factors make a Gaussian. So only
/// probabilities are averaged, although R is unbounded.
pub(super) fn dependence(q: &Joint) -> f64 {
    let (space, classes) = (q.images.space, q.images.classes.len());
    let term = |j: usize, l: usize| {
        let (forth, back) = (q.to_captions(j), q.to_images(l));
        // X and Z each depend on the other, and that feedback multiplies their noise by this gain.
        let gain = 1.0 / (1.0 - forth.slope * back.slope);
        let side = |own: Channel, other: Channel| Normal {
            mean: own.at(other.offset).mean * gain,
            variance: gain * gain * (own.variance + own.slope * own.slope * other.variance),
        };
        let (images, captions) = (side(back, forth), side(forth, back));
        let covariance = gain * gain * (back.slope * forth.variance + forth.slope * back.variance);
        let channel = Channel::between(images, captions, covariance);

        let blur = (channel.variance.sqrt() / channel.slope).min(images.sd());
        let bounds = Bounds::around(space, [images].into_iter(), 5.8);
        let lattice = Lattice::new(
            bounds,
            bounds.steps(blur, &[&q.images]),
            Axis::EVEN,
            if bounds.is_solid() { 48 } else { 200 },
        );
        let votes = MeanPosterior {
            law: &q.captions,
            channel,
            classes: l..l + 1,
            negligible: 1e-14,
            within: Some(captions),
        };
        let masses = lattice.masses(&Mixture::weighted(space, &[0.0], [images].into_iter()), 0..1);
        let terms = lattice.points().zip(masses).zip(votes.on(&lattice).remove(0));
        let mean: f64 =
            terms.map(|((image, mass), vote)| mass * vote * q.images.posterior(image)[j]).sum();
        mean * libm::pow(gain, space.dim as f64)
    };
    let slopes = |j, l| q.to_captions(j).slope * q.to_images(l).slope;
    let pairs = (0..classes).flat_map(|j| (0..=j).map(move |l| (j, l)));
    // Terms (j, l) and (l, j) are equal, and for one of the two the feedback is a contraction.
    let terms = pairs.map(|(j, l)| match (j == l, slopes(j, l) < slopes(l, j)) {
        (true, _) => term(j, j),
        (_, true) => 2.0 * term(j, l),
        _ => 2.0 * term(l, j),
    });
    terms.sum::<f64>() - 1.0
}
