//! The accuracy of each predictor. An indicator converges slowly on a grid, so the decision boundary is
//! found on each line parallel to the diagonal, and the mass between crossings is exact.

use std::f64::consts::{SQRT_2, TAU};

use super::grid::{Grid, REACH};
use super::{Pair, TwoClasses};
use crate::order::sorted;
use crate::theory::Estimate;
use crate::theory::integrate::{Method, adaptive, monte_carlo};
use crate::world::Point;

impl TwoClasses<'_> {
    pub(in crate::theory) fn direct_accuracy(&self) -> Estimate {
        self.accuracy(&|image| self.images.log_odds(image))
    }

    pub(in crate::theory) fn indirect_accuracy(&self) -> Estimate {
        self.accuracy(&|image| self.indirect_margin(image))
    }

    /// The accuracy of predicting class 1 where `margin` is positive.
    fn accuracy(&self, margin: &dyn Fn(Point) -> f64) -> Estimate {
        let Method::MonteCarlo { draws } = self.method else {
            return Estimate::exact(by_lines(&self.images, margin));
        };
        monte_carlo(&self.joint.images, draws, |image| {
            let truth = self.images.posterior(image);
            [if margin(image) > 0.0 { truth } else { 1.0 - truth }]
        })[0]
    }
}

fn by_lines(images: &Pair, margin: &dyn Fn(Point) -> f64) -> f64 {
    let shares = images.shares();
    let scan = scan(images);
    // The accuracy gained on one line, over always predicting class 0.
    let gain = |across: f64| -> f64 {
        let named = positive_stretches(&|along| margin(Point::new(along, across)), &scan);
        let [lost, won] = [0, 1].map(|k| {
            let class = images.classes[k];
            let below =
                |along: f64| 0.5 * libm::erfc((class.mean.along - along) / (SQRT_2 * class.sd()));
            let line = match images.dim {
                1 => 1.0,
                _ => {
                    libm::exp(-0.5 * across * across / class.variance)
                        / (TAU * class.variance).sqrt()
                }
            };
            shares[k] * line * named.iter().map(|&[from, to]| below(to) - below(from)).sum::<f64>()
        });
        won - lost
    };
    if images.dim == 1 {
        return shares[0] + gain(0.0);
    }
    let [narrow, wide] = images.sd_range();
    let pieces = [[0.0, 2.5 * narrow], [2.5 * narrow, REACH * wide]];
    shares[0]
        + 2.0
            * pieces
                .into_iter()
                .map(|piece| adaptive(&|across| [gain(across)], piece, 2e-6, 10)[0])
                .sum::<f64>()
}

/// Places to look for a crossing: close together where the narrower class lies.
fn scan(images: &Pair) -> Vec<f64> {
    let [from, to] = Grid::over(images).along;
    let next = |&along: &f64| {
        let steps = images
            .classes
            .map(|class| (0.6 * class.sd()).max(0.2 * (along - class.mean.along).abs()));
        (along < to).then(|| along + steps[0].min(steps[1]))
    };
    std::iter::successors(Some(from), next).collect()
}

/// The intervals on which `f` is positive.
fn positive_stretches(f: &dyn Fn(f64) -> f64, scan: &[f64]) -> Vec<[f64; 2]> {
    let mut samples: Vec<[f64; 2]> = scan.iter().map(|&x| [x, f(x)]).collect();
    // A short stretch can hide between samples, at the tip of a bump.
    for _ in 0..3 {
        let tips: Vec<f64> =
            samples.windows(3).filter_map(|three| tip([three[0], three[1], three[2]])).collect();
        if tips.is_empty() {
            break;
        }
        samples =
            sorted(samples.into_iter().chain(tips.into_iter().map(|x| [x, f(x)])), |[x, _]| *x);
    }
    let crossings = samples.windows(2).filter(|two| (two[0][1] > 0.0) != (two[1][1] > 0.0));
    let mut ends: Vec<f64> = crossings.map(|two| root(f, two[0], two[1])).collect();
    if samples[0][1] > 0.0 {
        ends.insert(0, f64::NEG_INFINITY);
    }
    ends.push(f64::INFINITY);
    ends.as_chunks().0.to_vec()
}

/// The vertex of the parabola through three samples, if they turn back just short of zero.
fn tip([[x0, y0], [x1, y1], [x2, y2]]: [[f64; 2]; 3]) -> Option<f64> {
    let (left, right) = ((y1 - y0) / (x1 - x0), (y2 - y1) / (x2 - x1));
    let turns_back = left * y1 < 0.0 && right * y1 > 0.0;
    let is_near = y1.abs() < 4.0 * (y0 - y1).abs().max((y2 - y1).abs());
    (turns_back && is_near).then(|| 0.5 * (x0 + x1 + (x2 - x0) * left / (left - right)))
}

/// Where `f` crosses zero between two samples, by false position with the Illinois rule.
fn root(f: &dyn Fn(f64) -> f64, mut old: [f64; 2], mut new: [f64; 2]) -> f64 {
    for _ in 0..40 {
        let x = (old[0] * new[1] - new[0] * old[1]) / (new[1] - old[1]);
        if (x - new[0]).abs() < 1e-6 {
            return x;
        }
        let y = f(x);
        old = if (y > 0.0) == (new[1] > 0.0) { [old[0], 0.5 * old[1]] } else { new };
        new = [x, y];
    }
    new[0]
}
