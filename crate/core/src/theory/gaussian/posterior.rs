//! A mixture's posterior on a lattice, and its mean over the captions that each image might get.

use std::ops::Range;

use super::axis::Axis;
use super::lattice::{Bounds, Lattice, add_times};
use crate::world::{Channel, Mixture, Normal, PerClass, Point};

/// Log factors below this count as 0, so that their products avoid slow denormal numbers.
const LN_SMALLEST: f64 = -340.0;

/// P(Y | node), a row of nodes at a time. Densities split into a factor for the row and one for the
/// place in it, so a node takes no exponential.
pub(super) struct Posterior<'a> {
    law: &'a Mixture,
    lattice: &'a Lattice,
    /// Each class's factor at each position in a row.
    factors: Vec<Vec<f64>>,
    row: Vec<Vec<f64>>,
    totals: Vec<f64>,
}

impl<'a> Posterior<'a> {
    pub(super) fn new(law: &'a Mixture, lattice: &'a Lattice) -> Self {
        let places = &lattice.axes[0].nodes;
        let mut factors = vec![Vec::new(); law.classes.len()];
        for &along in places {
            let ln_factors =
                law.normals().map(|normal| -normal.fall(Point { along, ..normal.mean }));
            factors.iter_mut().zip(relative(ln_factors)).for_each(|(row, factor)| row.push(factor));
        }
        Self { law, lattice, row: factors.clone(), factors, totals: vec![0.0; places.len()] }
    }

    /// The posterior along one row, by class and then by position.
    pub(super) fn row(&mut self, row: usize) -> &[Vec<f64>] {
        let first = row * self.totals.len();
        let start = self.lattice.point(first);
        let classes = self.law.classes.iter();
        let shared = relative(
            classes.map(|class| class.ln_joint(Point { along: class.normal.mean.along, ..start })),
        );
        self.totals.fill(0.0);
        self.factors
            .iter()
            .zip(&shared)
            .for_each(|(own, &shared)| add_times(&mut self.totals, shared, own));
        self.totals.iter_mut().for_each(|total| *total = 1.0 / *total);
        for ((values, own), shared) in self.row.iter_mut().zip(&self.factors).zip(shared) {
            for ((value, own), scale) in values.iter_mut().zip(own).zip(&self.totals) {
                *value = shared * own * scale;
            }
        }
        // Between classes that lie far apart, one factor or the other vanishes for each.
        for (place, _) in self.totals.iter().enumerate().filter(|(_, scale)| **scale > 1e120) {
            let posterior = self.law.posterior(self.lattice.point(first + place));
            self.row.iter_mut().zip(posterior).for_each(|(values, value)| values[place] = value);
        }
        &self.row
    }
}

/// The exponentials of `ln_values`, divided by the largest.
fn relative(ln_values: impl Iterator<Item = f64>) -> PerClass {
    let ln_values: PerClass = ln_values.collect();
    let top = ln_values.iter().copied().fold(f64::MIN, f64::max);
    ln_values
        .iter()
        .map(|ln| if ln - top < LN_SMALLEST { 0.0 } else { libm::exp(ln - top) })
        .collect()
}

/// The mean posterior E[P(Y=k | Z)], where a channel draws the caption Z from an image.
pub(super) struct MeanPosterior<'a> {
    /// The mixture whose posterior is averaged.
    pub(super) law: &'a Mixture,
    pub(super) channel: Channel,
    /// The classes k to compute.
    pub(super) classes: Range<usize>,
    /// Probabilities up to this count as 0. Where the posterior is sharp, most do.
    pub(super) negligible: f64,
    /// If set, only the images whose captions fall within this Gaussian matter.
    pub(super) within: Option<Normal>,
}

impl MeanPosterior<'_> {
    /// The mean posterior, by class and then by node of `images`.
    pub(super) fn on(&self, images: &Lattice) -> Vec<Vec<f64>> {
        let captions = self.captions(images);
        let [along, across, beyond] = Kernel::between(&captions, images, self.channel, 0);
        let (rows, width) = (captions.len() / captions.axes[0].len(), along.outputs);
        let mut posterior = Posterior::new(self.law, &captions);
        let mut sums = vec![vec![0.0; rows * width]; self.classes.len()];
        for row in 0..rows {
            for (sums, values) in sums.iter_mut().zip(&posterior.row(row)[self.classes.clone()]) {
                let sums = &mut sums[row * width..][..width];
                for (&value, (first, weights)) in values.iter().zip(&along.by_input) {
                    if value > self.negligible {
                        add_times(&mut sums[*first..], value, weights);
                    }
                }
            }
        }
        sums.iter()
            .map(|sums| beyond.apply(&across.apply(sums, width), width * across.outputs))
            .collect()
    }

    /// A lattice that holds the captions of all of `images`.
    fn captions(&self, images: &Lattice) -> Lattice {
        let corner = |pick: fn(f64, f64) -> f64| {
            let end = |axis: &Axis| axis.nodes.iter().copied().reduce(pick).unwrap_or_default();
            self.channel.at(images.axes.each_ref().map(end).into())
        };
        let mut bounds =
            Bounds::around(images.space, [corner(f64::min), corner(f64::max)].into_iter(), 6.0);
        if let Some(within) = self.within {
            bounds = Bounds::around(images.space, [within].into_iter(), 6.0);
        }
        Lattice::resolving(bounds, self.channel.variance.sqrt(), &[self.law])
    }
}

/// A channel along one coordinate: each caption node's weights on a range of image nodes.
pub(super) struct Kernel {
    /// For each caption node, the first image node of its range, and the weights.
    by_input: Vec<(usize, Vec<f64>)>,
    pub(super) outputs: usize,
}

impl Kernel {
    /// A kernel for each coordinate, for functions whose spherical harmonic has this `degree`.
    pub(super) fn between(
        inputs: &Lattice,
        outputs: &Lattice,
        channel: Channel,
        degree: usize,
    ) -> [Self; 3] {
        let offsets = channel.offset.coordinates();
        std::array::from_fn(|i| {
            Self::new(&inputs.axes[i], &outputs.axes[i], offsets[i], channel, degree)
        })
    }

    fn new(captions: &Axis, images: &Axis, offset: f64, channel: Channel, degree: usize) -> Self {
        let mut by_input = vec![(0, Vec::new()); captions.len()];
        for (output, image) in images.nodes.iter().enumerate() {
            let (first, weights) =
                captions.weights(offset + channel.slope * image, channel.variance);
            let inputs = by_input[first..].iter_mut().zip(&captions.nodes[first..]);
            for (((start, run), node), weight) in inputs.zip(weights) {
                let concentration = node * channel.slope * image / channel.variance;
                *start = if run.is_empty() { output } else { *start };
                run.resize(output - *start, 0.0);
                run.push(weight * captions.coordinate.attenuation(degree, concentration));
            }
        }
        Self { by_input, outputs: images.len() }
    }

    /// Sums over this coordinate, in a table where each of its nodes has `width` values in a row.
    pub(super) fn apply(&self, table: &[f64], width: usize) -> Vec<f64> {
        let blocks = table.chunks(self.by_input.len() * width);
        let mut sums = vec![0.0; blocks.len() * self.outputs * width];
        for (block, sums) in blocks.zip(sums.chunks_mut(self.outputs * width)) {
            for (values, (first, weights)) in block.chunks(width).zip(&self.by_input) {
                for (sums, &weight) in sums[first * width..].chunks_mut(width).zip(weights) {
                    add_times(sums, weight, values);
                }
            }
        }
        sums
    }
}
