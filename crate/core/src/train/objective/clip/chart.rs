//! One side of a batch on a sphere, and the transforms between its points and a series.
//!
//! A `Row` holds a number for each Fourier term in longitude: the cosine and sine of each harmonic,
//! and then the constant.

use nalgebra::Vector3;

use super::arc::Arc;
use super::basis::{Polynomials, fill_waves};
use crate::kernel::{Columns, Finish, ROW, Row, Weights, dots, mix, sum, widened};

/// A sphere's axes: to where the prime meridian meets the equator, to the east, and to the north.
pub(super) struct Frame([[f32; 3]; 3]);

impl Frame {
    /// The sphere on whose prime meridian both sides' means lie, equally far from the equator.
    pub(super) fn between(units: [&Columns; 2]) -> Option<Self> {
        let unit = |vector: Vector3<f64>| vector.try_normalize(1e-7);
        let [a, b] = units.map(|side| unit(Vector3::from_fn(|j, _| sum(side, j).into())));
        let (prime, north) = (unit(a? + b?)?, unit(b? - a?)?);
        Some(Self([prime, north.cross(&prime), north].map(|axis| axis.cast::<f32>().into())))
    }
}

pub(super) struct Chart {
    pub(super) longitudes: Arc,
    pub(super) latitudes: Arc,
    pub(super) polynomials: Polynomials,
    /// Each point's coordinates in the frame, and later its gradient.
    rotated: Columns,
    /// The cosine and sine of each point's longitude, and of its latitude.
    angles: [Columns; 2],
    repeats: usize,
    waves: Columns,
    /// A series summed over the polynomials, and its slope: a column for each wave.
    partial: [Columns; 2],
    /// A series at each point, and its slopes in longitude and in the place from −1 to 1.
    series: Columns,
    /// The derivatives of the sum of all log-sum-exps in those two coordinates.
    slopes: Columns,
}

impl Chart {
    pub(super) fn new(rows: usize) -> Self {
        let zeros = |width| Columns::zeros(rows, width);
        Self {
            longitudes: Arc::new(rows),
            latitudes: Arc::new(rows),
            polynomials: Polynomials::new(rows),
            rotated: zeros(3),
            angles: [2, 2].map(zeros),
            repeats: 1,
            waves: zeros(0),
            partial: [0, 0].map(zeros),
            series: zeros(3),
            slopes: zeros(2),
        }
    }

    /// Finds where `units` lie.
    pub(super) fn place(&mut self, units: &Columns, frame: &Frame) {
        mix(units, Weights::by_output(frame.0.as_flattened(), 3), &mut self.rotated, Finish::Store);
        let [longitude, latitude] = &mut self.angles;
        let ([cos, sin], [ring, height]) = (longitude.padded_mut(0), latitude.padded_mut(0));
        height.copy_from_slice(self.rotated.padded(2));
        let points = self.rotated.padded(0).iter().zip(self.rotated.padded(1));
        for ((x, y), (ring, (cos, sin))) in points.zip(ring.iter_mut().zip(cos.iter_mut().zip(sin)))
        {
            *ring = (x * x + y * y).sqrt();
            // The padding, and a point on a pole, have no longitude.
            let shrink = 1.0 / (*ring + 1e-20);
            (*cos, *sin) = (x * shrink, y * shrink);
        }
        self.longitudes.fit(longitude);
        self.latitudes.fit(latitude);
    }

    pub(super) fn fit(&mut self, nodes: usize, height: f64, repeats: usize, harmonics: usize) {
        self.polynomials.fit(&self.latitudes, nodes, height);
        self.repeats = repeats;
        fill_waves(&mut self.waves, &self.angles[0], repeats, harmonics);
        self.waves.set_width(2 * harmonics + 1);
        self.waves.column_mut(2 * harmonics).fill(1.0);
        self.slopes.clear();
    }

    /// What an even kernel's values at ± `angle` add to its weight on each wave, over a `share` of the circle.
    pub(super) fn cosines(&self, angle: f64, share: f64) -> Row {
        let (constant, first) = (self.waves.width() - 1, libm::cos(self.repeats as f64 * angle));
        let (mut row, [mut before, mut cos]) = (Row::default(), [1.0, first]);
        let share = share * self.repeats as f64;
        for pair in row.values_mut()[..constant].as_chunks_mut().0 {
            *pair = [(2.0 * share * cos) as f32; 2];
            [before, cos] = [cos, 2.0 * first * cos - before];
        }
        row.values_mut()[constant] = share as f32;
        row
    }

    /// The waves of points with `weights`, moved onto the nodes in latitude.
    pub(super) fn gather(&mut self, weights: &Columns) -> Vec<Row> {
        let (waves, weighted) = (&self.waves, &mut self.partial[0]);
        weighted.set_width(waves.width());
        widened(
            #[inline(always)]
            || {
                for wave in 0..waves.width() {
                    let ([to], from) = (weighted.padded_mut(wave), waves.padded(wave));
                    to.iter_mut()
                        .zip(from.iter().zip(weights.padded(0)))
                        .for_each(|(to, (a, b))| *to = a * b);
                }
            },
        );
        let polynomials = &self.polynomials;
        let mut products = vec![0.0; polynomials.values.width() * waves.width()];
        dots(&polynomials.values, weighted, &mut products);
        let mut moments = vec![Row::default(); polynomials.values.width()];
        for (k, (moment, sums)) in
            moments.iter_mut().zip(products.chunks(waves.width())).enumerate()
        {
            let norm = polynomials.norm(k);
            moment.values_mut().iter_mut().zip(sums).for_each(|(moment, sum)| *moment = norm * sum);
        }
        Row::combine(moments.len(), &moments, |node, k| polynomials.at_node(node, k))
    }

    /// Evaluates at each point the series that has these waves at the nodes.
    pub(super) fn scatter(&mut self, at_nodes: &[Row]) {
        let Self { polynomials, waves, partial, series, repeats, .. } = self;
        let count = at_nodes.len();
        let mut values = Row::combine(count, at_nodes, |k, node| polynomials.at_node(node, k));
        // The recurrence for a Chebyshev series' derivative, from the top down.
        let mut slopes = vec![Row::default(); count + 1];
        for (k, value) in values.iter_mut().enumerate().rev() {
            let (norm, mut slope) = (polynomials.norm(k), slopes[k + 1]);
            for (value, slope) in value.values_mut().iter_mut().zip(slope.values_mut()) {
                *value *= norm;
                *slope += 2.0 * k as f32 * *value;
            }
            if k > 0 {
                slopes[k - 1] = slope;
            }
        }
        slopes[0].values_mut().iter_mut().for_each(|slope| *slope *= 0.5);
        for (partial, coefficients) in partial.iter_mut().zip([values, slopes]) {
            partial.set_width(waves.width());
            let weights = Weights::by_input(bytemuck::cast_slice(&coefficients), ROW);
            mix(&polynomials.values, weights, partial, Finish::Store);
        }

        let ([value, east, north], constant) = (series.padded_mut(0), waves.width() - 1);
        value.copy_from_slice(partial[0].padded(constant));
        north.copy_from_slice(partial[1].padded(constant));
        east.fill(0.0);
        widened(
            #[inline(always)]
            || {
                for first in (0..constant).step_by(2) {
                    let [waves, values, slopes] = [&*waves, &partial[0], &partial[1]]
                        .map(|matrix| [matrix.padded(first), matrix.padded(first + 1)]);
                    let k = (*repeats * (first / 2 + 1)) as f32;
                    add_harmonic(value, waves, values, |[cos, sin], [a, b]| a * cos + b * sin);
                    add_harmonic(north, waves, slopes, |[cos, sin], [a, b]| a * cos + b * sin);
                    add_harmonic(east, waves, values, |[cos, sin], [a, b]| k * (b * cos - a * sin));
                }
            },
        );
    }

    /// The last series, at each point.
    pub(super) fn sums(&self) -> &[f32] {
        self.series.column(0)
    }

    /// Adds the slopes of the last series times e^(climb · place), over that factor, times `weights`.
    pub(super) fn add_slopes(&mut self, weights: &Columns, climb: f64) {
        let ([east, north], weights) = (self.slopes.padded_mut(0), weights.padded(0));
        let series = [0, 1, 2].map(|column| &self.series.padded(column)[..weights.len()]);
        for (row, ((east, north), weight)) in east.iter_mut().zip(north).zip(weights).enumerate() {
            *east += weight * series[1][row];
            *north += weight * (series[2][row] + climb as f32 * series[0][row]);
        }
    }

    /// Adds the derivatives, divided by `scale`, to `gradients`, as tangent vectors.
    pub(super) fn add_gradients(&mut self, frame: &Frame, scale: f64, gradients: &mut Columns) {
        let tangents = self.latitudes.tangents();
        let rows = tangents.len();
        let [[cos, sin], [ring, height], [east, north]] =
            [&self.angles[0], &self.angles[1], &self.slopes]
                .map(|pair| [0, 1].map(|j| &pair.padded(j)[..rows]));
        let [x, y, z] = self.rotated.padded_mut(0).map(|column| &mut column[..rows]);
        let [per_longitude, per_place] =
            [scale, 2.0 * scale * self.polynomials.half].map(|x| x.recip() as f32);
        for row in 0..rows {
            let east = east[row] * per_longitude / ring[row];
            let north = north[row] * per_place * (1.0 + tangents[row] * tangents[row]);
            x[row] = -east * sin[row] - north * height[row] * cos[row];
            y[row] = east * cos[row] - north * height[row] * sin[row];
            z[row] = north * ring[row];
        }
        mix(&self.rotated, Weights::by_input(frame.0.as_flattened(), 3), gradients, Finish::Add);
    }
}

#[inline(always)]
fn add_harmonic(
    sums: &mut [f32],
    [cos, sin]: [&[f32]; 2],
    [a, b]: [&[f32]; 2],
    term: impl Fn([f32; 2], [f32; 2]) -> f32,
) {
    for (sum, ((&cos, &sin), (&a, &b))) in
        sums.iter_mut().zip(cos.iter().zip(sin).zip(a.iter().zip(b)))
    {
        *sum += term([cos, sin], [a, b]);
    }
}
