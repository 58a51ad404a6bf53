//! The paper's own case. With two classes, a posterior is the sigmoid of a quadratic, whose mean
//! is one contour integral. That is faster than a lattice, and holds in any dimension.

mod accuracy;
mod as_published;
mod density;
mod grid;
mod log_odds;
mod theorem_1;

pub(super) use as_published::residual_as_published;
pub(super) use density::density_mse;

use super::Estimate;
use super::integrate::{Method, monte_carlo};
use crate::world::{Channel, GaussianWorld, Joint, Mixture, Normal, Point};
use grid::Grid;
use log_odds::LogOdds;

/// A Gaussian world of two classes, under P.
pub(super) struct TwoClasses<'a> {
    joint: &'a Joint,
    method: Method,
    images: Pair,
    captions: Pair,
    /// The mixture whose posterior is the prompts' posterior g.
    prompts: Pair,
    to_images: [Channel; 2],
    to_captions: [Channel; 2],
}

impl<'a> TwoClasses<'a> {
    /// Returns `None` if `world` has more than two classes.
    pub(super) fn of(world: &'a GaussianWorld, method: Method) -> Option<Self> {
        let joint = &world.evaluation;
        (joint.images.classes.len() == 2).then(|| Self {
            joint,
            method,
            images: Pair::of(&joint.images),
            captions: Pair::of(&joint.captions),
            prompts: Pair::of(&world.prompts.mixture),
            to_images: [0, 1].map(|k| joint.to_images(k)),
            to_captions: [0, 1].map(|k| joint.to_captions(k)),
        })
    }

    fn images_given(&self, caption: Point) -> Pair {
        self.captions.through(self.to_images, caption)
    }

    /// η_1(x) − ½, which keeps its sign where captions say almost nothing.
    fn indirect_margin(&self, image: Point) -> f64 {
        let captions = self.images.through(self.to_captions, image);
        let classes = captions.shares().into_iter().zip(captions.classes);
        classes
            .filter(|&(share, _)| share > 1e-12)
            .map(|(share, class)| share * LogOdds::of(&self.prompts, class).mean_margin())
            .sum()
    }

    fn mean<const N: usize>(&self, law: &Mixture, f: impl Fn(Point) -> [f64; N]) -> [Estimate; N] {
        match self.method {
            Method::Quadrature => Grid::over(&Pair::of(law)).mean(f).map(Estimate::exact),
            Method::MonteCarlo { draws } => {
                let means = monte_carlo(law, draws, f);
                std::array::from_fn(|i| means[i])
            }
        }
    }
}

/// A mixture of two classes, by its log odds. It is made afresh at every node, so it allocates nothing.
#[derive(Debug, Clone, Copy)]
struct Pair {
    dim: usize,
    /// The prior log odds, log P(Y=1) / P(Y=0).
    prior_log_odds: f64,
    classes: [Normal; 2],
}

impl Pair {
    fn of(mixture: &Mixture) -> Self {
        let [zero, one] = [0, 1].map(|k| mixture.classes[k]);
        let prior_log_odds = one.ln_share - zero.ln_share;
        Self { dim: mixture.space.dim, prior_log_odds, classes: [zero.normal, one.normal] }
    }

    /// The law of the other side, given that this side is at `point`.
    fn through(&self, channels: [Channel; 2], point: Point) -> Self {
        let classes = channels.map(|channel| channel.at(point));
        Self { dim: self.dim, prior_log_odds: self.log_odds(point), classes }
    }

    fn shares(&self) -> [f64; 2] {
        [sigmoid(-self.prior_log_odds), sigmoid(self.prior_log_odds)]
    }

    /// The posterior log odds, log P(Y=1 | point) / P(Y=0 | point).
    fn log_odds(&self, point: Point) -> f64 {
        let [zero, one] = self.classes;
        let volumes = 0.5 * self.dim as f64 * libm::log(zero.variance / one.variance);
        self.prior_log_odds + (zero.fall(point) - one.fall(point) + volumes)
    }

    fn posterior(&self, point: Point) -> f64 {
        sigmoid(self.log_odds(point))
    }

    fn ln_density(&self, point: Point) -> f64 {
        // Bayes' rule, for class 0.
        let [zero, _] = self.classes;
        zero.ln_peak(self.dim) - zero.fall(point) + ln_sigmoid(-self.prior_log_odds)
            - ln_sigmoid(-self.log_odds(point))
    }

    fn sd_range(&self) -> [f64; 2] {
        let [zero, one] = self.classes.map(Normal::sd);
        [zero.min(one), zero.max(one)]
    }
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

fn ln_sigmoid(log_odds: f64) -> f64 {
    log_odds.min(0.0) - libm::log1p(libm::exp(-log_odds.abs()))
}
