//! The two routes from an image to its label. Each gives the probability of class 1.

use super::log_odds::LogOdds;
use crate::world::{GaussianWorld, Point};

/// η⋆(x) = P(Y=1 | X=x): the best possible prediction.
pub fn direct(world: &GaussianWorld, image: Point) -> f64 {
    world.images.posterior(image)
}

/// g(z) = ρ(Y=1 | Z=z): what the prompts make of a caption.
pub fn prompt_posterior(world: &GaussianWorld, caption: Point) -> f64 {
    world.captions.posterior(caption)
}

/// η(x) = E[g(Z) | X=x]: the limit of zero-shot prediction with unlimited data.
pub fn indirect(world: &GaussianWorld, image: Point) -> f64 {
    0.5 + indirect_margin(world, image)
}

/// η(x) − ½, which keeps its sign where captions say almost nothing.
pub(super) fn indirect_margin(world: &GaussianWorld, image: Point) -> f64 {
    let captions = world.captions_given(image);
    let classes = captions.shares().into_iter().zip(captions.classes);
    classes
        .filter(|&(share, _)| share > 1e-12)
        .map(|(share, class)| share * LogOdds::of(&world.captions, class).mean_margin())
        .sum()
}
