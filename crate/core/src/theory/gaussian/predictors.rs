//! The population predictors, on a lattice of images.

use super::lattice::{Bounds, Lattice};
use super::posterior::MeanPosterior;
use super::prompts::prompt_shares;
use crate::theory::Predictor;
use crate::world::{Channel, GaussianWorld, Law, Normal, PerClass, Point, ln_sum_exp};

/// How many standard deviations of the images a table covers.
pub(super) const REACH: f64 = 5.8;

/// The indirect predictor's probabilities are not resolved below this value.
const FLOOR: f64 = 1e-12;

/// η⋆(x) = P(Y | X=x): the best possible prediction.
pub fn direct(world: &GaussianWorld, image: Point) -> PerClass {
    world.evaluation.images.posterior(image)
}

/// η(x) = E[g(Z) | X=x]: the limit of zero-shot prediction with unlimited data.
pub fn indirect(world: &GaussianWorld, image: Point) -> PerClass {
    let lattice = Lattice::at(world.space(), image.coordinates().map(|x| vec![x]));
    ln_indirect(world, &lattice, false).into_iter().map(|ln| libm::exp(ln).min(1.0)).collect()
}

/// The indirect predictor η for many images of a law, by interpolation.
pub(in crate::theory) fn tabulated_indirect(
    world: &GaussianWorld,
    law: Law,
) -> impl Fn(Point) -> PerClass {
    // An image gets the same captions under either law, so η is the same.
    let world = GaussianWorld { evaluation: world.joint(law).clone(), ..world.clone() };
    let lattice = image_lattice(
        &world,
        Bounds::around(world.space(), world.evaluation.images.normals(), REACH),
        false,
        1,
    );
    let table = ln_indirect(&world, &lattice, true);
    move |image| lattice.interpolate(&table, image).into_iter().map(libm::exp).collect()
}

/// The logarithm of a predictor's scores, by node of `images`, then class.
pub(crate) fn ln_scores(world: &GaussianWorld, predictor: Predictor, images: &Lattice) -> Vec<f64> {
    let law = &world.evaluation.images;
    match predictor {
        Predictor::Direct => {
            let ln_posterior = |x| {
                let total = law.ln_density(x);
                law.ln_joint(x).into_iter().map(move |ln| ln - total)
            };
            images.points().flat_map(ln_posterior).collect()
        }
        Predictor::Density if !world.is_matched() => ln_density(world, images),
        Predictor::Indirect | Predictor::Density => ln_indirect(world, images, false),
        Predictor::Rule => ln_rule(world, ln_scores(world, Predictor::Density, images)),
    }
}

/// η_k(x) = Σ_j η⋆_j(x) E[g_k(Z) | x, Y=j]. With `is_for_means`, it may be wrong where P has no mass.
pub(super) fn ln_indirect(world: &GaussianWorld, images: &Lattice, is_for_means: bool) -> Vec<f64> {
    let joint = &world.evaluation;
    let classes = joint.images.classes.len();
    let direct: Vec<PerClass> = images.points().map(|image| direct(world, image)).collect();
    let mut scores = vec![FLOOR; images.len() * classes];
    for (j, captions) in joint.captions.normals().enumerate() {
        let votes = MeanPosterior {
            law: &world.prompts.mixture,
            channel: joint.to_captions(j),
            classes: 0..classes,
            negligible: 0.01 * FLOOR,
            within: is_for_means.then_some(captions),
        };
        for (k, votes) in votes.on(images).into_iter().enumerate() {
            for ((scores, direct), vote) in scores.chunks_mut(classes).zip(&direct).zip(votes) {
                scores[k] += direct[j] * vote;
            }
        }
    }
    scores.into_iter().map(libm::log).collect()
}

/// Class k's prompts, sent through class j's channel of Q: the images that they describe, and the
/// channel back from such an image to its prompt.
pub(in crate::theory) fn described(
    world: &GaussianWorld,
    prompts: Normal,
    j: usize,
) -> (Normal, Channel) {
    let (images, covariance) = world.pretraining.to_images(j).carry(prompts);
    (images, Channel::between(images, prompts, covariance))
}

/// η̃_k(x) = ρ(k) E[Q(x | Z) | Y=k] / Q(x), where Q(x | z) = Σ_j Q(j | z) Q(x | z, j). The Gaussian
/// factors have a closed form, which leaves the mean of a probability although R is unbounded.
pub(super) fn ln_density(world: &GaussianWorld, images: &Lattice) -> Vec<f64> {
    let (q, dim) = (&world.pretraining, world.space().dim);
    let classes = q.images.classes.len();
    let points: Vec<Point> = images.points().collect();
    let mut scores: Vec<f64> =
        points.iter().flat_map(|&x| [-q.images.ln_density(x)].repeat(classes)).collect();
    for (k, prompts) in world.prompts.mixture.classes.iter().enumerate() {
        let ln_terms = |j: usize| -> Vec<f64> {
            let (law, channel) = described(world, prompts.normal, j);
            let mean = MeanPosterior {
                law: &q.captions,
                channel,
                classes: j..j + 1,
                negligible: 0.0,
                within: None,
            };
            let (means, peak) = (mean.on(images).remove(0), prompts.ln_share + law.ln_peak(dim));
            points
                .iter()
                .zip(means)
                .map(|(&x, mean)| peak - law.fall(x) + libm::log(mean))
                .collect()
        };
        let ln_terms: Vec<Vec<f64>> = (0..classes).map(ln_terms).collect();
        for (node, scores) in scores.chunks_mut(classes).enumerate() {
            scores[k] +=
                ln_sum_exp(&ln_terms.iter().map(|terms| terms[node]).collect::<PerClass>());
        }
    }
    scores
}

/// The zero-shot rule averages over each class's prompts, and so divides η̃_k by ρ(k).
pub(super) fn ln_rule(world: &GaussianWorld, mut ln_density: Vec<f64>) -> Vec<f64> {
    let ln_shares: PerClass =
        prompt_shares(world).into_iter().map(|share| libm::log(share.max(FLOOR))).collect();
    ln_density.iter_mut().zip(ln_shares.iter().cycle()).for_each(|(score, share)| *score -= share);
    ln_density
}

/// A lattice within `bounds` on which η, or else η̃, can be summed and interpolated. Its usual
/// steps are divided by `fineness`.
pub(super) fn image_lattice(
    world: &GaussianWorld,
    bounds: Bounds,
    is_for_density: bool,
    fineness: usize,
) -> Lattice {
    let law = &world.evaluation.images;
    let [narrow, _] = law.sd_range();
    // The width, among the images, over which a channel smooths.
    let blur = |channel: Channel| channel.variance.sqrt() / channel.slope;
    let blurs = (0..law.classes.len()).flat_map(|j| {
        let prompts = world.prompts.mixture.normals().filter(move |_| is_for_density);
        let density = prompts.map(move |prompts| described(world, prompts, j));
        let density = density.map(move |(images, channel)| images.sd().min(blur(channel)));
        density.chain([blur(world.evaluation.to_captions(j))])
    });
    let finest = 0.45 * blurs.fold(narrow, f64::min);
    let steps = bounds.steepness(law).map(|slope| finest.min(0.8 / slope) / fineness as f64);
    let bend =
        law.normals().map(|normal| normal.mean.along.abs()).fold(0.0, f64::max) + 4.0 * narrow;
    Lattice::new(bounds, steps, bend, if bounds.is_solid() { 48 } else { 150 * fineness.min(2) })
}
