//! The error of the density predictor. Unlike a sum on a lattice, it keeps its relative accuracy however
//! far the prompts lie from the captions.

use super::Pair;
use super::log_odds::{LogOdds, Power};
use crate::theory::gaussian::{Precision, described, integral};
use crate::world::{GaussianWorld, Point};

/// The logarithm of the part of η̃_k that passes through class j of Q.
fn ln_term(world: &GaussianWorld, [k, j]: [usize; 2], image: Point, precision: Precision) -> f64 {
    let (q, prompts) = (&world.pretraining, world.prompts.mixture.classes[k]);
    let (images, channel) = described(world, prompts.normal, j);
    let log_odds = LogOdds::of(&Pair::of(&q.captions), channel.at(image)).for_class(j);
    prompts.ln_share + images.ln_peak(world.space().dim) - images.fall(image)
        + log_odds.ln_mean(Power::First, precision)
        - q.images.ln_density(image)
}

/// ‖η̃ − η⋆‖². Each product in the square of η̃_k − η⋆_k has a peak of its own, and is integrated alone.
pub(in crate::theory) fn density_mse(world: &GaussianWorld) -> f64 {
    /// The index of η⋆'s term, after the terms of Q's two classes.
    const DIRECT: usize = 2;
    const PRODUCTS: [(usize, usize, f64); 6] = [
        (0, 0, 1.0),
        (0, 1, 2.0),
        (1, 1, 1.0),
        (0, DIRECT, -2.0),
        (1, DIRECT, -2.0),
        (DIRECT, DIRECT, 1.0),
    ];
    let p = &world.evaluation.images;
    let mut total = 0.0;
    for k in 0..2 {
        for (first, second, factor) in PRODUCTS {
            let product = integral(p, &|image, precision| {
                let ln_density = p.ln_density(image);
                let ln_part = |part| match part {
                    DIRECT => p.classes[k].ln_joint(image) - ln_density,
                    j => ln_term(world, [k, j], image, precision),
                };
                let ln_first = ln_part(first);
                ln_density + ln_first + if first == second { ln_first } else { ln_part(second) }
            });
            total += 0.5 * factor * product;
            if total.is_infinite() {
                return total;
            }
        }
    }
    total
}
