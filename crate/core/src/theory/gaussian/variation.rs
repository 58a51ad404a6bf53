//! The total variation between the tested images and those of pre-training.

use super::lattice::Bounds;
use super::regions::{ClassSet, masses};
use crate::theory::Estimate;
use crate::theory::integrate::{Method, monte_carlo};
use crate::world::{GaussianWorld, Point};

/// The mass of P is negligible past this many standard deviations.
const REACH: f64 = 17.0;

/// P(A) − Q(A), for the set A on which P has the higher density.
pub(super) fn total_variation(world: &GaussianWorld, method: Method) -> Estimate {
    if !world.is_shifted() {
        return Estimate::exact(0.0);
    }
    let (p, q) = (&world.evaluation.images, &world.pretraining.images);
    // The tilt is the same in every class.
    let ln_ratio = |image| q.classes[0].ln_joint(image) - p.classes[0].ln_joint(image);
    if let Method::MonteCarlo { draws } = method {
        return monte_carlo(p, draws, |image| [-libm::expm1(ln_ratio(image).min(0.0))])[0];
    }

    // Where P has no mass, Q has none within A either, so A can end there.
    let [from, to] = Bounds::around(p.space, p.normals(), REACH).ranges[0];
    let is_in_a = |image: Point| {
        ClassSet::from(from < image.along && image.along < to && ln_ratio(image) < 0.0)
    };
    // A's border is a sphere. The usual scan can miss one that is small or far out, but a line that
    // meets it does so around its centre.
    let [before, after] = [p, q].map(|law| law.classes[0].normal);
    let centre = (after.mean.along * before.variance - before.mean.along * after.variance)
        / (before.variance - after.variance);
    let may_be_missed = 4.0 * after.variance < before.variance || centre.abs() > 3.0 * before.sd();
    let centre = if may_be_missed && (from..to).contains(&centre) { centre } else { to };

    let pairs: Vec<_> = p.classes.iter().chain(&q.classes).map(|&class| (class, 0)).collect();
    let masses = masses(p, &pairs, &is_in_a, &[from, centre, to]);
    let (under_p, under_q) = masses.split_at(p.classes.len());
    Estimate::exact(under_p.iter().zip(under_q).map(|(p, q)| p - q).sum::<f64>().min(1.0))
}
