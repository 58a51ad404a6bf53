//! CLIP's log-sum-exps in time linear in the batch, for embeddings on a circle.
//!
//! Between angles δ apart, exp(s (cos δ − 1)) = Σ_k c_k cos kδ, with c_k = e^(−s) I_k(s). So the sum
//! over all keys at any query comes from a few Fourier moments of the keys, and so does its slope.
//! When the batch lies in a narrow arc, the kernel may repeat m times around the circle without
//! reaching any pair, and then only every m-th harmonic is left.

use std::f64::consts::{PI, TAU};

use super::arc::Arc;
use super::basis::fill_waves;
use super::shares::{Shares, least_trusted};
use crate::kernel::{Columns, Finish, Weights, dots, mix, sum};

/// The logarithm of the kernel values and relative coefficients that are dropped.
const LN_NEGLIGIBLE: f64 = -18.0;

pub(super) struct Fourier {
    scale: f32,
    /// The Fourier coefficients c_0, c_1, …, until they are negligible.
    coefficients: Vec<f32>,
    /// The angle past which the kernel is negligible.
    reach: f64,
    /// The number m of times that the kernel repeats around the circle.
    repeats: usize,
    /// For each side, cos and sin of m, 2m, … times its angles.
    waves: [Columns; 2],
    /// At each query, the sum over keys, and its slope in the angle.
    sums: Columns,
    /// One over each query's sum, or 0 where the series is not trusted.
    shares: Columns,
    key_slopes: Columns,
    moments: Vec<f32>,
    weights: Vec<f32>,
}

impl Fourier {
    pub(super) fn new(rows: usize, scale: f32) -> Self {
        let cosine = 1.0 + LN_NEGLIGIBLE / f64::from(scale);
        Self {
            scale,
            coefficients: coefficients(scale.into()),
            reach: if cosine > -1.0 { libm::acos(cosine) } else { TAU },
            repeats: 1,
            waves: [(); 2].map(|()| Columns::zeros(rows, 0)),
            sums: Columns::zeros(rows, 2),
            shares: Columns::zeros(rows, 1),
            key_slopes: Columns::zeros(rows, 1),
            moments: Vec::new(),
            weights: Vec::new(),
        }
    }

    /// Returns the sum of the log-sum-exps that the series computes accurately. Adds its gradient,
    /// divided by `scale`, to `gradients`. Only the other queries stay in `left`.
    pub(super) fn add(
        &mut self,
        (units, [a, b]): ([&Columns; 2], &[Arc; 2]),
        gradients: &mut [Columns; 2],
        left: &mut [Vec<u32>; 2],
    ) -> Option<f64> {
        let [least, most] = a.angles_to(b);
        self.repeats = ((TAU / (most.max(-least).min(PI) + self.reach)) as usize).max(1);
        let harmonics = (self.coefficients.len() - 1) / self.repeats;
        if !(1..=units[0].rows()).contains(&harmonics) {
            return None;
        }
        for (waves, units) in self.waves.iter_mut().zip(units) {
            fill_waves(waves, units, self.repeats, harmonics);
        }
        // The series' error is absolute, so a query with few keys near it is left to the plain sum.
        let least = least_trusted(units[0].rows());
        let shares = Shares { least, gain: 1.0, ln_offset: self.scale.into() };
        let mut total = 0.0;
        for (queries, keys) in [(0, 1), (1, 0)] {
            self.sum_over(keys, queries);
            self.shares.column_mut(0).copy_from_slice(self.sums.column(0));
            total += shares.take(self.shares.column_mut(0), &mut left[queries]);
            let slopes = self.sums.column(1).iter().zip(self.shares.column(0));
            turn(
                &mut gradients[queries],
                units[queries],
                slopes.map(|(slope, share)| slope * share),
            );
            self.spread_shares(queries, keys);
            turn(&mut gradients[keys], units[keys], self.key_slopes.column(0).iter().copied());
        }
        Some(total)
    }

    /// Fills `sums` with Σ_keys kernel(query − key), and its slope.
    fn sum_over(&mut self, keys: usize, queries: usize) {
        let waves = &self.waves[keys];
        self.moments.clear();
        self.moments.extend((0..waves.width()).map(|column| sum(waves, column)));
        let bias = [self.repeats as f32 * self.coefficients[0] * waves.rows() as f32, 0.0];
        self.smooth_moments();
        let weights = Weights::by_output(&self.weights, self.moments.len()).with_bias(&bias);
        mix(&self.waves[queries], weights, &mut self.sums, Finish::Store);
    }

    /// Fills `key_slopes` with the slope of Σ_queries share · kernel(key − query).
    fn spread_shares(&mut self, queries: usize, keys: usize) {
        dots(&self.waves[queries], &self.shares, &mut self.moments);
        self.smooth_moments();
        let width = self.moments.len();
        mix(
            &self.waves[keys],
            Weights::by_output(&self.weights[width..], width),
            &mut self.key_slopes,
            Finish::Store,
        );
    }

    /// Turns moments into the weights of each wave in the kernel's sum, then in its slope over `scale`.
    fn smooth_moments(&mut self) {
        let width = self.moments.len();
        self.weights.resize(2 * width, 0.0);
        for (i, &[cos, sin]) in self.moments.as_chunks().0.iter().enumerate() {
            let k = (i + 1) * self.repeats;
            let value = 2.0 * self.repeats as f32 * self.coefficients[k];
            let slope = value * k as f32 / self.scale;
            self.weights[2 * i..][..2].copy_from_slice(&[value * cos, value * sin]);
            self.weights[width + 2 * i..][..2].copy_from_slice(&[slope * sin, -slope * cos]);
        }
    }
}

/// e^(−s) I_k(s), by Miller's recurrence for the ratios I_k / I_(k−1). Over all integers they sum to 1.
fn coefficients(scale: f64) -> Vec<f32> {
    let mut ratios = vec![0.0; 30 + 12 * scale.sqrt() as usize];
    for k in (1..ratios.len()).rev() {
        ratios[k - 1] = 1.0 / (2.0 * k as f64 / scale + ratios[k]);
    }
    let mut relative = vec![1.0];
    for ratio in ratios {
        relative.push(relative[relative.len() - 1] * ratio);
    }
    let total = 2.0 * relative.iter().sum::<f64>() - 1.0;
    let matters = |&&value: &&f64| value > libm::exp(LN_NEGLIGIBLE);
    relative.iter().take_while(matters).map(|value| (value / total) as f32).collect()
}

/// Adds slopes in the angle to `gradients`, along each unit vector's tangent.
fn turn(gradients: &mut Columns, units: &Columns, slopes: impl Iterator<Item = f32>) {
    let [grad_x, grad_y] = gradients.padded_mut(0);
    let units = units.column(0).iter().zip(units.column(1));
    for (((grad_x, grad_y), (x, y)), slope) in grad_x.iter_mut().zip(grad_y).zip(units).zip(slopes)
    {
        *grad_x -= slope * y;
        *grad_y += slope * x;
    }
}
