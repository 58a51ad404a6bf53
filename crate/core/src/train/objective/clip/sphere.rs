//! CLIP's log-sum-exps in time linear in the batch, for embeddings of three coordinates.
//!
//! The sphere is rotated so that both sides' means lie on one meridian, either side of the equator.
//! A logit then depends on two latitudes and on a *difference* of longitudes. So the kernel is a
//! Fourier series in longitude, whose coefficients are interpolated between Chebyshev nodes in
//! latitude. Where the sides lie apart, the kernel climbs steeply towards the other side; that
//! climb is taken out of it, and put into a weight on each key.

use std::f64::consts::{LOG2_E, PI, TAU};

use super::chart::{Chart, Frame};
use super::shares::{Shares, least_trusted};
use crate::kernel::{Columns, Finish, Powers, ROW, Row, Weights, mix, sum};

/// Under this scale, slopes are too small beside the rounding of the series that they come from.
const LEAST_SCALE: f64 = 20.0;
/// The logarithm of the kernel values and relative coefficients that are dropped.
const LN_NEGLIGIBLE: f64 = -14.0;
/// Nearer the poles, longitudes crowd together.
const MAX_LATITUDE: f64 = 1.15;

pub(super) struct Sphere {
    scale: f64,
    charts: [Chart; 2],
    /// For each node of the images and each of the captions, the kernel's share of each wave.
    kernel: Vec<Row>,
    /// The keys' weights, and the queries' shares.
    weights: [Columns; 2],
}

impl Sphere {
    pub(super) fn new(rows: usize, scale: f32) -> Self {
        Self {
            scale: scale.into(),
            charts: [(); 2].map(|()| Chart::new(rows)),
            kernel: Vec::new(),
            weights: [(); 2].map(|()| Columns::zeros(rows, 1)),
        }
    }

    /// Returns the sum of the log-sum-exps that the series computes accurately, if it is faster.
    /// Adds the gradient over `scale` to `gradients`. Only the other queries stay in `left`.
    pub(super) fn add(
        &mut self,
        units: [&Columns; 2],
        gradients: &mut [Columns; 2],
        left: &mut [Vec<u32>; 2],
    ) -> Option<f64> {
        let frame = Frame::between(units).filter(|_| self.scale >= LEAST_SCALE)?;
        self.charts.iter_mut().zip(units).for_each(|(chart, units)| chart.place(units, &frame));
        let reach = self.choose_sizes()?;
        // A logit's slope in each side's place from −1 to 1.
        let rise = 2.0
            * self.scale
            * libm::sin(self.charts[1].latitudes.centre - self.charts[0].latitudes.centre);
        let climbs =
            [rise * self.charts[0].polynomials.half, -rise * self.charts[1].polynomials.half];
        let ln_offset = self.fill_kernel(reach, climbs);

        let mut total = 0.0;
        for (queries, keys) in [(0, 1), (1, 0)] {
            let places = self.charts[keys].polynomials.values.column(1);
            let climb = (climbs[keys] * LOG2_E) as f32;
            self.weights[0]
                .column_mut(0)
                .iter_mut()
                .zip(places)
                .for_each(|(weight, place)| *weight = climb * place);
            let powers = Powers::new(climb.abs(), 0.0, -60.0);
            powers.replace(&mut self.weights[0], 0);
            // The series' error is absolute, so a query with little weight nearby is skipped.
            let heaviest =
                self.weights[0].column(0).iter().fold(0, |most, weight| weight.to_bits().max(most));
            let least = f32::from_bits(heaviest) * Powers::ONE * least_trusted(places.len());
            let shares = Shares { least, gain: 1.0, ln_offset: ln_offset + powers.ln_offset() };

            self.spread(0, keys, queries);
            let (chart, left) = (&mut self.charts[queries], &mut left[queries]);
            self.weights[1].column_mut(0).copy_from_slice(chart.sums());
            total += shares.take(self.weights[1].column_mut(0), left);
            let places = &chart.polynomials.values;
            let skipped: f32 = left.iter().map(|&row| places[(row as usize, 1)]).sum();
            total += climbs[queries] * f64::from(sum(places, 1) - skipped);
            chart.add_slopes(&self.weights[1], climbs[queries]);

            self.spread(1, queries, keys);
            self.charts[keys].add_slopes(&self.weights[0], climbs[keys]);
        }
        for (chart, gradients) in self.charts.iter_mut().zip(gradients) {
            chart.add_gradients(&frame, self.scale, gradients);
        }
        Some(total)
    }

    /// Fits both charts' bases, if they are small enough to save time. Returns the difference of
    /// longitudes past which the kernel is negligible.
    fn choose_sizes(&mut self) -> Option<f64> {
        let [a, b] = &self.charts;
        let farthest = [a, b].map(|chart| chart.latitudes.farthest());
        let cosine =
            1.0 + LN_NEGLIGIBLE / (self.scale * libm::cos(farthest[0]) * libm::cos(farthest[1]));
        let [least, most] = a.longitudes.angles_to(&b.longitudes);
        let reach = libm::acos(cosine.max(-1.0));
        let repeats = (TAU / (most.max(-least) + reach)) as usize;
        let harmonics = self.highest_harmonic() as usize / repeats.max(1);
        // A series' slope is least accurate at its ends, so those lie beyond the points.
        let deviation = self.scale.sqrt().recip();
        let heights = [a, b].map(|chart| (1.12 * chart.latitudes.width()).max(deviation));
        // The number of nodes that a Gaussian needs grows with the range in standard deviations.
        let nodes = heights.map(|height| 8 + (2.2 * height / deviation) as usize);
        let is_sound = farthest[0].max(farthest[1]) < MAX_LATITUDE && cosine > -1.0 && repeats > 0;
        let terms = (2 * harmonics + 1) * (nodes[0] + nodes[1]) / 2;
        if !is_sound || 2 * harmonics >= ROW || 2 * terms > 3 * self.weights[0].rows() {
            return None;
        }
        for (side, chart) in self.charts.iter_mut().enumerate() {
            chart.fit(nodes[side], heights[side], repeats, harmonics.max(1));
        }
        Some(reach)
    }

    fn highest_harmonic(&self) -> f64 {
        (-2.0 * LN_NEGLIGIBLE * self.scale).sqrt() + 1.0
    }

    /// Integrates the kernel against each wave, by the midpoint rule. Gives the logarithm of the
    /// factor that it was divided by.
    fn fill_kernel(&mut self, reach: f64, climbs: [f64; 2]) -> f64 {
        let [a, b] = self.charts.each_ref().map(|Chart { polynomials, .. }| {
            polynomials
                .vectors(polynomials.nodes())
                .into_iter()
                .zip(polynomials.nodes())
                .collect::<Vec<_>>()
        });
        // A logit is what it would be on one meridian, plus a weight times (cos Δλ − 1).
        let parts = |at: usize| {
            let (([ring_a, height_a], place_a), ([ring_b, height_b], place_b)) =
                (a[at / b.len()], b[at % b.len()]);
            let climb = climbs[0] * f64::from(place_a) + climbs[1] * f64::from(place_b);
            [
                self.scale * (ring_a * ring_b + height_a * height_b) - climb,
                self.scale * ring_a * ring_b,
            ]
        };
        let parts: Vec<[f64; 2]> = (0..a.len() * b.len()).map(parts).collect();
        let top =
            parts.iter().fold(f64::MIN, |top, [level, _]| if *level > top { *level } else { top });
        let parts = Columns::from_fn(parts.len(), 2, |at, j| {
            (LOG2_E * (parts[at][j] - [top, 0.0][j])) as f32
        });

        let step = PI / self.highest_harmonic();
        let angles: Vec<f64> =
            (0..(reach / step) as usize + 1).map(|i| (i as f64 + 0.5) * step).collect();
        let drops: Vec<[f32; 2]> =
            angles.iter().map(|&angle| [1.0, (libm::cos(angle) - 1.0) as f32]).collect();
        let mut values = Columns::zeros(parts.rows(), angles.len());
        mix(&parts, Weights::by_output(drops.as_flattened(), 2), &mut values, Finish::Store);
        let powers = Powers::new(0.0, 0.0, -40.0);
        for column in 0..angles.len() {
            powers.replace(&mut values, column);
        }
        let waves: Vec<Row> =
            angles.iter().map(|&angle| self.charts[0].cosines(angle, step / PI)).collect();
        self.kernel = Row::combine(parts.rows(), &waves, |nodes, angle| values[(nodes, angle)]);
        top + powers.ln_offset()
    }

    /// Sums the kernel over the side `from`, with one of the sets of weights, at each point of `to`.
    fn spread(&mut self, weights: usize, from: usize, to: usize) {
        let sources = self.charts[from].gather(&self.weights[weights]);
        let count = self.kernel.len() / sources.len();
        let [to_stride, from_stride] = if to == 0 { [sources.len(), 1] } else { [1, count] };
        let kernel = |node, other| &self.kernel[node * to_stride + other * from_stride];
        let at_nodes = Row::combine_by_rows(count, &sources, kernel);
        self.charts[to].scatter(&at_nodes);
    }
}
