//! Product grids. Every class is an isotropic Gaussian, so sums over a lattice factorise by axis.

use std::array;
use std::ops::Range;

use super::axis::{Axis, Coordinate};
use crate::world::{Mixture, Normal, PerClass, Point, Space};

/// A range for each coordinate of a point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    pub(super) space: Space,
    pub(super) ranges: [[f64; 2]; 3],
}

impl Bounds {
    /// Bounds that contain `normals`, each out to `reach` standard deviations.
    pub(super) fn around(space: Space, normals: impl Iterator<Item = Normal>, reach: f64) -> Self {
        let mut ranges = [[f64::INFINITY, f64::NEG_INFINITY]; 3];
        for normal in normals {
            let sides = Coordinate::of(space).into_iter().zip(normal.mean.coordinates());
            for ([low, high], (coordinate, mean)) in ranges.iter_mut().zip(sides) {
                let [from, to] = match coordinate {
                    Coordinate::Line => [-reach, reach].map(|z| mean + z * normal.sd()),
                    Coordinate::Length(0) => [0.0; 2],
                    Coordinate::Length(dim) => {
                        [0.0, mean.abs() + ((dim as f64).sqrt() + reach - 1.0) * normal.sd()]
                    }
                };
                [*low, *high] = [low.min(from), high.max(to)];
            }
        }
        Self { space, ranges }
    }

    /// Whether all three coordinates vary, so that far fewer nodes can be afforded along each.
    pub(super) fn is_solid(self) -> bool {
        self.space.dim > 2 && self.space.span == 2
    }

    /// Along each coordinate, the steepest slope of the log odds of any two of `law`'s classes, on
    /// a boundary between them that comes within these bounds.
    pub(super) fn steepness(self, law: &Mixture) -> [f64; 3] {
        let is_line = Coordinate::of(self.space).map(|coordinate| coordinate == Coordinate::Line);
        let middle = array::from_fn(|i| {
            if is_line[i] { 0.5 * (self.ranges[i][0] + self.ranges[i][1]) } else { 0.0 }
        });
        let halves: [f64; 3] = array::from_fn(|i| self.ranges[i][1] - middle[i]);
        let (middle, radius) = (Point::from(middle), halves.into_iter().fold(0.0, f64::max));
        let mut steepest = [0.0_f64; 3];
        for (k, one) in law.classes.iter().enumerate() {
            for other in &law.classes[..k] {
                let gradient = |normal: Normal| (normal.mean - middle) * (1.0 / normal.variance);
                let (odds, slope) = (
                    one.ln_joint(middle) - other.ln_joint(middle),
                    gradient(one.normal) - gradient(other.normal),
                );
                let bend = 1.0 / other.normal.variance - 1.0 / one.normal.variance;
                // The boundary is a sphere, on which the slope is the same everywhere.
                let crossing = (slope.squared() - 2.0 * bend * odds).max(0.0).sqrt();
                if crossing > 0.0 && 2.0 * odds.abs() > radius * (slope.squared().sqrt() + crossing)
                {
                    continue;
                }
                for ((steepest, slope), half) in
                    steepest.iter_mut().zip(slope.coordinates()).zip(halves)
                {
                    let along = crossing.min(slope.abs() + bend.abs() * half);
                    *steepest = steepest.max((along * along + 4.0 * bend.abs()).sqrt());
                }
            }
        }
        steepest
    }

    /// Steps that resolve a normal of this `sd`, times the posteriors of some `laws`.
    pub(super) fn steps(self, sd: f64, laws: &[&Mixture]) -> [f64; 3] {
        let slopes = laws.iter().map(|law| self.steepness(law));
        let slopes = slopes.fold([0.0_f64; 3], |a, b| array::from_fn(|i| a[i].max(b[i])));
        let coordinates = Coordinate::of(self.space);
        array::from_fn(|i| {
            // The midpoint rule is less exact on the length of an even number of coordinates.
            let smooth =
                if matches!(coordinates[i], Coordinate::Length(2 | 4)) { 0.5 } else { 0.85 };
            1.0 / libm::hypot(1.0 / (smooth * sd), slopes[i] / 1.6)
        })
    }
}

/// A product grid, whose nodes are ordered by `along`, then `across`, then `beyond`.
#[derive(Debug, Clone)]
pub(crate) struct Lattice {
    pub(super) space: Space,
    pub(super) axes: [Axis; 3],
}

impl Lattice {
    pub(super) fn new(bounds: Bounds, steps: [f64; 3], bend: f64, most: usize) -> Self {
        let coordinates = Coordinate::of(bounds.space);
        let axis = |i: usize| Axis::new(coordinates[i], bounds.ranges[i], steps[i], bend, most);
        Self { space: bounds.space, axes: array::from_fn(axis) }
    }

    /// A uniform lattice that resolves a Gaussian of this `sd` times the posteriors of `laws`.
    /// Where the posteriors are nearly step functions, its size is capped to keep the sum fast.
    pub(super) fn resolving(bounds: Bounds, sd: f64, laws: &[&Mixture]) -> Self {
        const MAX_NODES: f64 = 180_000.0;
        let mut steps = bounds.steps(sd, laws);
        let nodes = |steps: &[f64; 3]| -> f64 {
            bounds
                .ranges
                .iter()
                .zip(steps)
                .map(|([from, to], step)| ((to - from) / step).max(1.0))
                .product()
        };
        // The finest steps are coarsened first.
        let mut finest = steps.into_iter().fold(sd, f64::min);
        while nodes(&steps) > MAX_NODES && finest < sd {
            finest = sd.min(1.1 * finest);
            steps = steps.map(|step| step.max(finest));
        }
        Self::new(bounds, steps, Axis::EVEN, usize::MAX)
    }

    /// Every combination of the given coordinates, to evaluate at.
    pub(crate) fn at(space: Space, coordinates: [Vec<f64>; 3]) -> Self {
        let kinds = Coordinate::of(space);
        Self { space, axes: array::from_fn(|i| Axis::at(kinds[i], coordinates[i].clone())) }
    }

    /// Lattices for a mean under `law`, with the classes that each stands for. Classes that overlap
    /// share one, and otherwise each has its own. `make` is given bounds and the narrowest sd in them.
    pub(super) fn cover(
        law: &Mixture,
        reach: f64,
        make: impl Fn(Bounds, f64) -> Self,
    ) -> Vec<(Self, Range<usize>)> {
        let around = |classes: Range<usize>| {
            let normals = law.normals().take(classes.end).skip(classes.start);
            let sd = normals.clone().map(Normal::sd).fold(f64::INFINITY, f64::min);
            (make(Bounds::around(law.space, normals, reach), sd), classes)
        };
        let own: Vec<_> = (0..law.classes.len()).map(|k| around(k..k + 1)).collect();
        let shared = around(0..own.len());
        if shared.0.len() < own.iter().map(|(lattice, _)| lattice.len()).sum() {
            vec![shared]
        } else {
            own
        }
    }

    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).fold(1, usize::saturating_mul)
    }

    /// The largest ratio, over the axes, of the node spacing to the wanted `steps`.
    pub(super) fn coarseness(&self, steps: [f64; 3]) -> f64 {
        let axes = self.axes.iter().zip(steps).filter(|(axis, _)| axis.len() > 1);
        axes.map(|(axis, wanted)| axis.step / wanted).fold(0.0, f64::max)
    }

    pub(super) fn indices(&self, node: usize) -> [usize; 3] {
        let [along, across, _] = self.axes.each_ref().map(Axis::len);
        [node % along, node / along % across, node / (along * across)]
    }

    pub(super) fn point(&self, node: usize) -> Point {
        let indices = self.indices(node);
        array::from_fn(|i| self.axes[i].nodes[indices[i]]).into()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.len()).map(|node| self.point(node))
    }

    /// The logarithm of the volume that a node stands for.
    pub(super) fn ln_volume(&self, node: usize) -> f64 {
        self.axes.iter().zip(self.indices(node)).map(|(axis, i)| axis.ln_volumes[i]).sum()
    }

    /// The mass that some of `law`'s classes put on each node.
    pub(super) fn masses(&self, law: &Mixture, classes: Range<usize>) -> Vec<f64> {
        let mut masses = vec![0.0; self.len()];
        let [columns, rows, _] = self.axes.each_ref().map(Axis::len);
        for class in &law.classes[classes] {
            let Normal { mean, variance } = class.normal;
            let [along, across, beyond] =
                array::from_fn(|i| self.axes[i].weights(mean.coordinates()[i], variance));
            for (layer, outer) in (beyond.0..).zip(&beyond.1) {
                for (row, inner) in (across.0..).zip(&across.1) {
                    let start = (layer * rows + row) * columns + along.0;
                    add_times(&mut masses[start..], class.share * outer * inner, &along.1);
                }
            }
        }
        masses
    }

    /// A table of the nodes, with a column for each class, interpolated at `point`.
    pub(super) fn interpolate(&self, table: &[f64], point: Point) -> PerClass {
        let ([columns, rows, _], classes) =
            (self.axes.each_ref().map(Axis::len), table.len() / self.len());
        let [along, across, beyond] =
            array::from_fn(|i| self.axes[i].stencil(point.coordinates()[i]));
        let mut values: PerClass = (0..classes).map(|_| 0.0).collect();
        for &(layer, outer) in &beyond {
            for &(row, inner) in &across {
                for &(column, weight) in &along {
                    let node = (layer * rows + row) * columns + column;
                    add_times(&mut values, outer * inner * weight, &table[node * classes..]);
                }
            }
        }
        values
    }
}

#[inline]
pub(super) fn add_times(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Sums a positive integrand whose tails may carry most of its mass. `terms` gives a lattice for
/// some bounds, and each node's term. A bound moves outwards while its edge still contributes.
/// Returns `None` if one still does after `widenings` moves.
pub(super) fn sum_with_tails(
    mut bounds: Bounds,
    widenings: usize,
    mut terms: impl FnMut(Bounds) -> (Lattice, Vec<f64>),
) -> Option<f64> {
    for _ in 0..=widenings {
        let (lattice, terms) = terms(bounds);
        let total: f64 = terms.iter().sum();
        let mut sides = [[0.0; 2]; 3];
        for (node, term) in terms.iter().enumerate() {
            for (([low, high], axis), i) in
                sides.iter_mut().zip(&lattice.axes).zip(lattice.indices(node))
            {
                *low += if i == 0 && axis.coordinate == Coordinate::Line { *term } else { 0.0 };
                *high += if i > 0 && i + 1 == axis.len() { *term } else { 0.0 };
            }
        }
        let counts = sides.map(|side| side.map(|sum| sum > 1e-6 * total.max(0.1)));
        if !counts.as_flattened().contains(&true) {
            return Some(total);
        }
        for ([from, to], [low, high]) in bounds.ranges.iter_mut().zip(counts) {
            let room = 0.6 * (*to - *from);
            [*from, *to] = [*from - room * f64::from(low), *to + room * f64::from(high)];
        }
    }
    None
}
