//! Residual dependence and the explained gap, for more than two classes.
//!
//! With a_k(z) = E[q_k | z, Y=k], they are E Σ_k a_k − 1 and the mean over k of E γ_k (a_k − γ_k).
//! So only probabilities are averaged, and nothing is divided by a small one.

use super::axis::Axis;
use super::lattice::{Lattice, add_times};
use crate::random::{Normals, Purpose};
use crate::theory::Estimate;
use crate::theory::integrate::{Method, monte_carlo};
use crate::world::{Channel, Joint, PerClass, Point, softmax};

/// The integrands are bounded and the weights sum to 1, so a short reach loses little.
const REACH: f64 = 4.8;
/// Spacings to try, in standard deviations, until two agree.
const STEPS: [f64; 6] = [0.95, 0.66, 0.46, 0.32, 0.22, 0.15];
/// No finer spacing is tried after a sum of more terms than this.
const MAX_TERMS: usize = 150_000_000;

pub(super) fn residual(joint: &Joint, method: Method) -> [Estimate; 2] {
    if let Method::MonteCarlo { draws } = method {
        return by_monte_carlo(joint, draws);
    }
    let mut last = [f64::NAN; 2];
    for step in STEPS {
        let (now, terms) = by_quadrature(joint, step);
        let is_stable = (0..2).all(|i| (now[i] - last[i]).abs() < 5e-5);
        last = now;
        if is_stable || terms > MAX_TERMS {
            break;
        }
    }
    last.map(Estimate::exact)
}

/// Both integrands at one caption.
fn integrands(a: &[f64], gamma: &[f64]) -> [f64; 2] {
    let gaps = a.iter().zip(gamma).map(|(a, gamma)| gamma * (a - gamma));
    [a.iter().sum::<f64>() - 1.0, gaps.sum::<f64>() / a.len() as f64]
}

fn channels(joint: &Joint) -> Vec<Channel> {
    (0..joint.images.classes.len()).map(|k| joint.to_images(k)).collect()
}

/// Residual dependence and the explained gap, and the number of terms summed.
fn by_quadrature(joint: &Joint, step: f64) -> ([f64; 2], usize) {
    let (law, channels) = (&joint.captions, channels(joint));
    let cover = Lattice::cover(law, REACH, |bounds, sd| {
        let steps = bounds.steepness(law).map(|slope| step * sd.min(2.6 / slope));
        Lattice::new(bounds, steps, Axis::EVEN, usize::MAX)
    });
    let (mut totals, mut terms) = ([0.0; 2], 0);
    for (lattice, classes) in cover {
        let [along, across] = [0, 1].map(|axis| -> Vec<Vec<Odds>> {
            let nodes = lattice.axes[axis].nodes.iter().enumerate();
            let odds = |(i, &z)| {
                (0..channels.len()).map(|k| Odds::new(&channels, k, axis, (i, z), step)).collect()
            };
            nodes.map(odds).collect()
        });
        let mut room = [0, 1].map(|_| vec![0.0; along[0][0].weights.len()]);
        let masses = lattice.masses(law, classes);
        let least = 1e-5 / masses.len() as f64;
        for (node, mass) in masses.into_iter().enumerate().filter(|&(_, mass)| mass > least) {
            let ([column, row, _], mut gamma) =
                (lattice.indices(node), law.ln_joint(lattice.point(node)));
            let a: PerClass = (0..gamma.len())
                .map(|k| mean_posterior(&along[column][k], &across[row][k], &gamma, k, &mut room))
                .collect();
            softmax(&mut gamma);
            add_times(&mut totals, mass, &integrands(&a, &gamma));
            terms += (a.len() * room[0].len()).pow(2);
        }
    }
    (totals, terms)
}

/// Along one coordinate, given the caption: nodes for class k's images, and at each node the ratio
/// of each class's density to that of class k.
struct Odds {
    weights: Vec<f64>,
    /// The ratios by class and then by node, divided by the class's largest.
    ratios: Vec<Vec<f64>>,
    /// The logarithm of each class's largest ratio.
    ln_tops: PerClass,
}

impl Odds {
    fn new(
        channels: &[Channel],
        k: usize,
        axis: usize,
        (index, caption): (usize, f64),
        step: f64,
    ) -> Self {
        // Each caption shifts the nodes by another part of a step, so that their errors cancel.
        let shift = (index as f64 * 0.618_033_988_749_895).fract() - 0.5;
        let count = (2.0 * REACH / step).ceil();
        let nodes: Vec<f64> =
            (0..count as usize).map(|i| (i as f64 + shift - 0.5 * (count - 1.0)) * step).collect();
        let mut weights: Vec<f64> = nodes.iter().map(|w| -0.5 * w * w).collect();
        softmax(&mut weights);

        let mean = |channel: &Channel| channel.offset.coordinates()[axis] + channel.slope * caption;
        let own = &channels[k];
        let (ratios, ln_tops) = (channels.iter().map(|other| {
            let width = (own.variance / other.variance).sqrt();
            let (apart, ln_width) =
                ((mean(own) - mean(other)) / other.variance.sqrt(), libm::log(width));
            let ln_ratios = nodes
                .iter()
                .map(|w| ln_width + 0.5 * (w * w - (apart + width * w) * (apart + width * w)));
            let top = ln_ratios.clone().fold(f64::MIN, f64::max);
            (ln_ratios.map(|ln| libm::exp((ln - top).max(-300.0))).collect(), top)
        }))
        .unzip();
        Self { weights, ratios, ln_tops }
    }
}

/// a_k(z), as the mean of 1 / Σ_j P(j | x, z) / P(k | x, z).
fn mean_posterior(
    along: &Odds,
    across: &Odds,
    ln_joint: &[f64],
    k: usize,
    room: &mut [Vec<f64>; 2],
) -> f64 {
    let ln_factor = |j: usize| ln_joint[j] - ln_joint[k] + along.ln_tops[j] + across.ln_tops[j];
    let rivals: arrayvec::ArrayVec<(usize, f64), { crate::world::MAX_CLASSES }> = (0..ln_joint
        .len())
        .filter(|&j| j != k && ln_factor(j) > -20.0)
        .map(|j| (j, libm::exp(ln_factor(j).min(690.0))))
        .collect();
    if rivals.is_empty() {
        return 1.0;
    }
    let [odds, sums] = room;
    sums.fill(0.0);
    for (row, weight) in across.weights.iter().enumerate() {
        odds.fill(1.0);
        for &(j, factor) in &rivals {
            add_times(odds, factor * across.ratios[j][row], &along.ratios[j]);
        }
        sums.iter_mut().zip(&*odds).for_each(|(sum, odds)| *sum += weight / odds);
    }
    sums.iter().zip(&along.weights).map(|(sum, weight)| sum * weight).sum()
}

/// For each caption, each class draws an antithetic pair of images.
fn by_monte_carlo(joint: &Joint, draws: usize) -> [Estimate; 2] {
    let (law, channels) = (&joint.captions, channels(joint));
    let (dim, mut normals) = (law.space.dim, Normals::new(1, Purpose::MonteCarlo));
    let ln_peaks: PerClass =
        channels.iter().map(|channel| channel.at(Point::default()).ln_peak(dim)).collect();
    let means = monte_carlo(law, draws, |caption| {
        // Every class's mean lies in the caption's three coordinates. The others only add length.
        let noise = Point::from([0; 3].map(|_| normals.draw()));
        let others: f64 = (3..dim).map(|_| normals.draw()).map(|w| w * w).sum();
        let mut gamma = law.ln_joint(caption);
        let q = |k: usize, side: f64| {
            let own = channels[k].at(caption);
            let image = own.mean + noise * (side * own.sd());
            let ln_joint = |(j, other): (usize, &Channel)| {
                gamma[j] + ln_peaks[j]
                    - other.at(caption).fall(image)
                    - 0.5 * others * own.variance / other.variance
            };
            let mut q: PerClass = channels.iter().enumerate().map(ln_joint).collect();
            softmax(&mut q);
            q[k]
        };
        let a: PerClass = (0..channels.len()).map(|k| 0.5 * (q(k, 1.0) + q(k, -1.0))).collect();
        softmax(&mut gamma);
        integrands(&a, &gamma)
    });
    [means[0], means[1]]
}
