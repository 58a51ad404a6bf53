//! The nodes of a lattice along one coordinate.

use std::f64::consts::PI;

use crate::world::Space;

/// What one coordinate of a point is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Coordinate {
    /// A signed coordinate, along which the classes' means differ.
    Line,
    /// The Euclidean norm of this many coordinates of a vector. The norm of none is 0.
    Length(usize),
}

impl Coordinate {
    pub(super) fn of(space: Space) -> [Self; 3] {
        [0, 1, 2].map(|i| match i {
            _ if i < space.span => Self::Line,
            _ if i == space.span => Self::Length(space.dim - space.span),
            _ => Self::Length(0),
        })
    }

    /// The factor by which Gaussian smoothing attenuates a spherical harmonic of this `degree`.
    /// `concentration` is the radius times the Gaussian's mean, divided by its variance.
    pub(super) fn attenuation(self, degree: usize, concentration: f64) -> f64 {
        match self {
            Self::Length(dim @ 1..) if degree > 0 => {
                let rising: f64 =
                    (0..degree).map(|i| concentration / (dim + 2 * i) as f64).product();
                rising
                    * libm::exp(
                        ln_directions(dim + 2 * degree, concentration)
                            - ln_directions(dim, concentration),
                    )
            }
            _ => 1.0,
        }
    }

    /// The log density at `at` of an isotropic Gaussian centred at `mean`, averaged over directions
    /// if the coordinate is a norm, and up to a term that does not depend on `at`.
    pub(super) fn ln_density(self, at: f64, mean: f64, variance: f64) -> f64 {
        let directions = match self {
            Self::Line => 0.0,
            Self::Length(dim) => ln_directions(dim, at * mean / variance),
        };
        directions - 0.5 * (at - mean) * (at - mean) / variance
    }
}

/// log E exp(y (cos φ − 1)), for the angle φ of a random direction in `dim` dimensions.
fn ln_directions(dim: usize, y: f64) -> f64 {
    if dim <= 1 {
        return libm::log(0.5 + 0.5 * libm::exp(-2.0 * y));
    }
    if y > 1000.0 {
        // The series below would take about y terms, so this is Hankel's expansion for large y.
        let order = 0.5 * dim as f64 - 1.0;
        let (mut term, mut sum) = (1.0, 1.0);
        for n in (1..12).map(f64::from) {
            term *= ((n - 0.5) * (n - 0.5) - order * order) / (2.0 * n * y);
            sum += term;
        }
        let ln_scale = libm::lgamma(order + 1.0) + order * libm::log(2.0 / y);
        return ln_scale + libm::log(sum / (2.0 * PI * y).sqrt());
    }
    // A Bessel series, rescaled before it can overflow.
    let (mut term, mut sum, mut ln_scale, mut n) = (1.0, 1.0, -y, 1.0);
    while term > 1e-12 * sum {
        term *= 0.25 * y * y / (n * (n - 1.0 + 0.5 * dim as f64));
        (sum, n) = (sum + term, n + 1.0);
        if sum > 1e200 {
            (term, ln_scale, sum) = (term / sum, ln_scale + libm::log(sum), 1.0);
        }
    }
    ln_scale + libm::log(sum)
}

/// Nodes at bend · sinh(t / bend), for evenly spaced t. The midpoint rule in t is as good as on an
/// even axis, and wide tails take few nodes.
#[derive(Debug, Clone)]
pub(super) struct Axis {
    pub(super) coordinate: Coordinate,
    pub(super) nodes: Vec<f64>,
    /// The logarithm of the volume that each node stands for.
    pub(super) ln_volumes: Vec<f64>,
    bend: f64,
    /// Where t starts, half a step before the first node.
    start: f64,
    pub(super) step: f64,
}

impl Axis {
    /// With a bend this large, the nodes are evenly spaced.
    pub(super) const EVEN: f64 = 1e9;

    /// Covers `range` with at most `most` nodes, which are `step` apart near 0 if that allows.
    pub(super) fn new(
        coordinate: Coordinate,
        range: [f64; 2],
        step: f64,
        bend: f64,
        most: usize,
    ) -> Self {
        if coordinate == Coordinate::Length(0) {
            return Self::at(coordinate, vec![0.0]);
        }
        let [start, end] = range.map(|x| bend * libm::asinh(x / bend));
        let count = (((end - start) / step).ceil() as usize).clamp(4, most);
        let step = (end - start) / count as f64;
        let nodes: Vec<f64> = (0..count)
            .map(|i| bend * libm::sinh((start + (i as f64 + 0.5) * step) / bend))
            .collect();
        let ln_volume = |(i, &x): (usize, &f64)| {
            let ln_shell = match coordinate {
                Coordinate::Line => 0.0,
                Coordinate::Length(dim) => {
                    // With an even number of coordinates the integrand is not smooth at 0. These
                    // weights of the first nodes are three terms of the Euler–Maclaurin formula.
                    let corner = match (dim, i) {
                        (2, ..3) => [0.891_373_18, 1.009_695_35, 0.999_241_48][i],
                        (4, ..3) => [1.092_899_51, 0.998_499_45, 1.000_047_59][i],
                        _ => 1.0,
                    };
                    let half = 0.5 * dim as f64;
                    libm::log(2.0 * corner / x) + half * libm::log(PI * x * x) - libm::lgamma(half)
                }
            };
            ln_shell + libm::log(step * libm::hypot(1.0, x / bend))
        };
        let ln_volumes = nodes.iter().enumerate().map(ln_volume).collect();
        Self { coordinate, nodes, ln_volumes, bend, start, step }
    }

    /// An axis with the given nodes, for evaluation but not for integration.
    pub(super) fn at(coordinate: Coordinate, mut nodes: Vec<f64>) -> Self {
        if let Coordinate::Length(dim) = coordinate {
            nodes.iter_mut().for_each(|node| *node = if dim == 0 { 0.0 } else { node.abs() });
        }
        let ln_volumes = vec![0.0; nodes.len()];
        Self { coordinate, nodes, ln_volumes, bend: Self::EVEN, start: 0.0, step: 1.0 }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The first node within reach of an isotropic Gaussian, and the Gaussian's weights from there
    /// on. They sum to 1. A Gaussian that lies off the axis gets the nearest end.
    pub(super) fn weights(&self, mean: f64, variance: f64) -> (usize, Vec<f64>) {
        const REACH: f64 = 6.5;
        let (first, last) = (self.nodes[0], self.nodes[self.len() - 1]);
        let (mean, peak) = match self.coordinate {
            Coordinate::Line => (mean.clamp(first, last), mean),
            Coordinate::Length(dim) => (
                mean.abs().min(last),
                (mean * mean + dim.saturating_sub(1) as f64 * variance).sqrt(),
            ),
        };
        let [from, to] = [-REACH, REACH].map(|z| {
            self.nodes.partition_point(|&node| node < peak.clamp(first, last) + z * variance.sqrt())
        });
        let band = from.min(self.len() - 1)..to.max(from + 1).min(self.len());
        let ln_weight = |i: usize| {
            self.ln_volumes[i] + self.coordinate.ln_density(self.nodes[i], mean, variance)
        };
        let mut weights: Vec<f64> = band.clone().map(ln_weight).collect();
        crate::world::softmax(&mut weights);
        (band.start, weights)
    }

    /// The nodes and weights of cubic interpolation at `x`, which is constant past the ends.
    pub(super) fn stencil(&self, x: f64) -> arrayvec::ArrayVec<(usize, f64), 4> {
        if self.len() == 1 {
            return [(0, 1.0)].into_iter().collect();
        }
        // A function of a length is even, so its first nodes are mirrored.
        let (x, lowest) =
            if self.coordinate == Coordinate::Line { (x, 0.0) } else { (x.abs(), -2.0) };
        let last = (self.len() - 1) as f64;
        let at = ((self.bend * libm::asinh(x / self.bend) - self.start) / self.step - 0.5)
            .clamp(lowest, last);
        let first = (at.floor() - 1.0).clamp(lowest, last - 3.0);
        let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|node| at - first - node);
        let weights = [-b * c * d / 6.0, a * c * d / 2.0, -a * b * d / 2.0, a * b * c / 6.0];
        let node = |i: usize| (first + i as f64 + 0.5).abs() as usize;
        weights.into_iter().enumerate().map(|(i, weight)| (node(i), weight)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::ln_directions;

    #[test]
    fn the_series_and_the_expansion_meet() {
        for dim in 2..=42 {
            let gap = ln_directions(dim, 1000.0) - ln_directions(dim, 1000.0_f64.next_up());
            assert!(gap.abs() < 1e-9, "{dim}: {gap}");
        }
    }
}
