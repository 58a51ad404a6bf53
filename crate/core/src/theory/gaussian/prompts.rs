//! How far the prompts are from the captions.

use super::axis::Axis;
use super::lattice::{Bounds, Lattice, sum_with_tails};
use super::peaks::integral;
use super::posterior::Posterior;
use crate::theory::Estimate;
use crate::theory::integrate::{Method, monte_carlo};
use crate::world::{Channel, GaussianWorld, Mixture, Normal, PerClass, Prompts, ln_sum_exp};

const REACH: f64 = 5.6;

pub(crate) fn prompt_shares(world: &GaussianWorld) -> PerClass {
    let prompts = &world.prompts.mixture;
    let mut shares = prompts.shares();
    if world.prompts.strategy == Prompts::PosteriorMatching && world.is_shifted() {
        shares.fill(0.0);
        for_rows(&world.pretraining.captions, [prompts], |masses, [gamma]| {
            for (share, gamma) in shares.iter_mut().zip(gamma) {
                *share += masses.iter().zip(gamma).map(|(mass, gamma)| mass * gamma).sum::<f64>();
            }
        });
    }
    shares
}

pub(super) fn prompt_bias(world: &GaussianWorld, method: Method) -> Estimate {
    let (captions, prompts) = (&world.evaluation.captions, &world.prompts.mixture);
    let classes = captions.classes.len() as f64;
    if let Method::MonteCarlo { draws } = method {
        let squares =
            |z| [squared_distance(&prompts.posterior(z), &captions.posterior(z)) / classes];
        return monte_carlo(captions, draws, squares)[0];
    }
    let mut total = 0.0;
    for_rows(captions, [prompts, captions], |masses, [g, gamma]| {
        for (g, gamma) in g.iter().zip(gamma) {
            let terms = masses.iter().zip(g).zip(gamma);
            total += terms.map(|((mass, g), gamma)| mass * (g - gamma) * (g - gamma)).sum::<f64>();
        }
    });
    Estimate::exact(total / classes)
}

pub(super) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Gives `visit` each row of nodes under `law`: their masses, and the posteriors of some mixtures.
fn for_rows<const N: usize>(
    law: &Mixture,
    mixtures: [&Mixture; N],
    mut visit: impl FnMut(&[f64], [&[Vec<f64>]; N]),
) {
    for (lattice, classes) in
        Lattice::cover(law, REACH, |bounds, sd| Lattice::resolving(bounds, sd, &mixtures))
    {
        let mut posteriors = mixtures.map(|mixture| Posterior::new(mixture, &lattice));
        for (row, masses) in lattice.masses(law, classes).chunks(lattice.axes[0].len()).enumerate()
        {
            visit(masses, posteriors.each_mut().map(|posterior| posterior.row(row)));
        }
    }
}

/// χ²(ρ_Z ‖ Q_Z) = Σ_kl ∫ ρ(k, z) ρ(l, z) / Q_Z(z) − 1. Its integrand is unbounded, which would
/// mislead Monte Carlo, so it is a sum in any dimension.
pub(super) fn caption_mismatch(world: &GaussianWorld) -> Estimate {
    let (prompts, captions) = (&world.prompts.mixture, &world.pretraining.captions);
    let widest = |law: &Mixture| law.normals().map(|normal| normal.variance).fold(0.0, f64::max);
    // The test has some slack, as √2 has no exact float.
    if widest(prompts) >= (2.0 - 1e-12) * widest(captions) {
        return Estimate::exact(f64::INFINITY);
    }
    // A sum on lattices that are coarser than they should be stands only if finer ones agree.
    let is_confirmed = |&(sum, is_coarse): &(f64, bool)| {
        let agrees = |(finer, _): (f64, bool)| (finer - sum).abs() < 3e-5 * finer.max(1.0);
        !is_coarse || mismatch_on_lattices(prompts, captions, [190, 53]).is_some_and(agrees)
    };
    Estimate::finite(
        match mismatch_on_lattices(prompts, captions, [140, 40]).filter(is_confirmed) {
            Some((sum, _)) => sum,
            None => mismatch_at_peaks(prompts, captions),
        },
    )
}

/// The fast method, with a limit on the nodes per axis of a 2-D lattice and of a 3-D one. Also
/// returns whether the limit left a lattice too coarse. Returns `None` if the tails never end.
fn mismatch_on_lattices(
    prompts: &Mixture,
    captions: &Mixture,
    most: [usize; 2],
) -> Option<(f64, bool)> {
    let (mut total, mut is_coarse) = (-1.0, false);
    for (k, one) in prompts.classes.iter().enumerate() {
        for (l, other) in prompts.classes[..=k].iter().enumerate() {
            let overlap = product(one.normal, other.normal);
            let start = Bounds::around(prompts.space, [overlap].into_iter(), 8.0);
            let mut coarseness = 0.0;
            let term = sum_with_tails(start, 18, |bounds| {
                let steps = bounds.steps(overlap.sd(), &[captions]);
                let most = most[usize::from(bounds.is_solid())];
                let lattice = Lattice::new(bounds, steps, Axis::EVEN, most);
                coarseness = lattice.coarseness(steps);
                let ln_term = |(node, z)| {
                    lattice.ln_volume(node) + one.ln_joint(z) + other.ln_joint(z)
                        - captions.ln_density(z)
                };
                let terms = lattice.points().enumerate().map(ln_term).map(libm::exp).collect();
                (lattice, terms)
            })?;
            is_coarse |= coarseness > 1.1;
            total += if k == l { term } else { 2.0 * term };
        }
    }
    total.is_finite().then_some((total, is_coarse))
}

/// Each product of two classes goes with the narrower one, near which its peak lies.
fn mismatch_at_peaks(prompts: &Mixture, captions: &Mixture) -> f64 {
    let width = |k: usize| (prompts.classes[k].normal.variance, k);
    let mut total = -1.0;
    for (k, own) in prompts.classes.iter().enumerate() {
        total += integral(captions, &|z, _| {
            let ln_own = own.ln_joint(z);
            let wider = (0..prompts.classes.len()).filter(|&l| width(l) > width(k));
            let twice = wider.map(|l| prompts.classes[l].ln_joint(z) + std::f64::consts::LN_2);
            ln_own + ln_sum_exp(&twice.chain([ln_own]).collect::<PerClass>())
                - captions.ln_density(z)
        });
        if total.is_infinite() {
            break;
        }
    }
    total
}

/// The normal whose density is in proportion to the product of two.
fn product(one: Normal, other: Normal) -> Normal {
    let noisy = Normal { variance: one.variance + other.variance, ..one };
    Channel::between(noisy, one, one.variance).at(other.mean)
}
