//! Residual dependence as the paper's Figure 2 draws it: (S − 1)², for S = q_Y / γ_Y, averaged under
//! the joint law. The definition averages under the product law.
//!
//! As E S = 1 + residual dependence, only E S² is new. It is unbounded: captions that almost never
//! occur can carry most of it, or make it infinite.

use std::f64::consts::PI;

use super::grid::{Grid, LN_NEGLIGIBLE};
use super::log_odds::{LogOdds, Power, Saddle};
use super::{TwoClasses, ln_sigmoid};
use crate::theory::Estimate;
use crate::theory::integrate::{Method, monte_carlo};
use crate::world::Point;

/// How many standard deviations out a caption must still count for the integral to be infinite.
const HORIZON: f64 = 300.0;

pub(in crate::theory) fn residual_as_published(
    world: &TwoClasses,
    as_defined: Estimate,
) -> Estimate {
    let Some(grid) = covering_grid(world) else { return Estimate::exact(f64::INFINITY) };
    let second_moment = match world.method {
        Method::Quadrature => {
            Estimate::exact(grid.sum(|caption, ln_mass| [weighted(world, caption, ln_mass)])[0])
        }
        Method::MonteCarlo { draws } => {
            monte_carlo(&world.joint.captions, draws, |caption| [weighted(world, caption, 0.0)])[0]
        }
    };
    let errors = second_moment.standard_error.zip(as_defined.standard_error);
    Estimate {
        value: second_moment.value - 2.0 * as_defined.value - 1.0,
        // The two means share their draws, and this holds however they are correlated.
        standard_error: errors.map(|(second, first)| second + 2.0 * first),
    }
}

/// E[S² | caption] = Σ_k E[q_k² | caption, Y=k] / γ_k. For each class, the mean and log γ_k.
fn terms(world: &TwoClasses, caption: Point) -> [(LogOdds, f64); 2] {
    let images = world.images_given(caption);
    let ln_gamma = [-images.prior_log_odds, images.prior_log_odds].map(ln_sigmoid);
    [0, 1].map(|k| (LogOdds::of(&images, images.classes[k]).for_class(k), ln_gamma[k]))
}

/// E[S² | caption] times a mass, which may be as small as the mean is large.
fn weighted(world: &TwoClasses, caption: Point, ln_mass: f64) -> f64 {
    let term = |(log_odds, ln_gamma): (LogOdds, f64)| {
        let ln_factor = ln_mass - ln_gamma;
        let matters = |saddle: &Saddle| ln_factor + saddle.ln_bound().min(0.0) > LN_NEGLIGIBLE;
        let Some(saddle) = Some(log_odds.saddle(Power::Second)).filter(matters) else { return 0.0 };
        let is_certain = log_odds.for_class(0).saddle(Power::First).ln_bound() < LN_NEGLIGIBLE;
        libm::exp(ln_factor + if is_certain { 0.0 } else { saddle.ln_mean() })
    };
    terms(world, caption).into_iter().map(term).sum()
}

/// A grid that holds every caption that counts, found by Chernoff's bound on widening half circles.
/// There is none if the integral is infinite, or too large for a float.
fn covering_grid<'a>(world: &'a TwoClasses) -> Option<Grid<'a>> {
    let mut grid = Grid::over(&world.captions);
    let [narrow, wide] = world.captions.sd_range();
    let horizon = HORIZON * wide + (grid.along[1] - grid.along[0]);
    let turns: u32 = if world.captions.dim == 1 { 1 } else { 12 };
    let mut radius = 3.0 * narrow;
    while radius < 1.5 * horizon {
        let margin = 0.3 * radius;
        for turn in 0..=turns {
            let (sin, cos) = libm::sincos(PI * f64::from(turn) / f64::from(turns));
            let caption = Point::new(cos, sin) * radius;
            let [zero, one] = terms(world, caption).map(|(log_odds, ln_gamma)| {
                log_odds.saddle(Power::Second).ln_bound().min(0.0) - ln_gamma
            });
            let ln_size = grid.ln_mass(caption) + zero.max(one);
            if ln_size > 750.0 || (ln_size > LN_NEGLIGIBLE && radius > horizon) {
                return None;
            } else if ln_size > LN_NEGLIGIBLE {
                grid.along = [
                    grid.along[0].min(caption.along - margin),
                    grid.along[1].max(caption.along + margin),
                ];
                grid.across = grid.across.max(caption.across + margin);
            }
        }
        radius *= 1.15;
    }
    Some(grid)
}
