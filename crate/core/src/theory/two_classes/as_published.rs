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
use crate::theory::gaussian::{Precision, integral};
use crate::theory::integrate::Method;
use crate::world::Point;

/// How many standard deviations out the grid may reach.
const HORIZON: f64 = 300.0;

/// Rare captions would mislead Monte Carlo, so this is a sum in any dimension.
pub(in crate::theory) fn residual_as_published(
    world: &TwoClasses,
    as_defined: &dyn Fn() -> f64,
) -> Estimate {
    // So far out, only the growth in the square of the caption's length is left.
    if ln_rough_term(world, Point::new(1e8, 0.0)) > 0.0 {
        return Estimate::exact(f64::INFINITY);
    }
    let grid = (world.method == Method::Quadrature).then(|| covering_grid(world)).flatten();
    Estimate::finite(match grid {
        Some(grid) => {
            let [second] = grid.sum(|caption, ln_mass| [weighted(world, caption, ln_mass)]);
            second - 2.0 * as_defined() - 1.0
        }
        None => moment(world, Power::Second) - 2.0 * moment(world, Power::First) + 1.0,
    })
}

/// E S or E S², wherever its mass lies: the mean of Σ_k E[q_k^power | caption, Y=k] / γ_k^(power − 1).
fn moment(world: &TwoClasses, power: Power) -> f64 {
    let captions = &world.joint.captions;
    let term = |(k, j): (usize, usize)| {
        integral(captions, &|caption, precision| {
            let (log_odds, ln_gamma) = terms(world, caption)[k];
            captions.classes[j].ln_joint(caption) + log_odds.ln_mean(power, precision)
                - f64::from(power as u8 - 1) * ln_gamma
        })
    };
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(term).sum()
}

/// An upper bound on the logarithm of a caption's density times the larger term of E[S² | caption].
fn ln_rough_term(world: &TwoClasses, caption: Point) -> f64 {
    let [zero, one] = terms(world, caption)
        .map(|(log_odds, ln_gamma)| log_odds.ln_mean(Power::Second, Precision::Rough) - ln_gamma);
    world.captions.ln_density(caption) + zero.max(one)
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
/// There is none if captions past the horizon count, or if a term overflows.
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
            let ln_size =
                ln_rough_term(world, caption) + world.captions.dim as f64 * libm::log(narrow);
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
