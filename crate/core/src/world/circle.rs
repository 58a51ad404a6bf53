//! The circle, a world in which the assumptions of Theorems 2 and 3 hold and their exponents are known.
//!
//! An image X is a uniform angle, and its caption is Z = X + G − G′ for two Gamma variables. Every
//! operator then has the Fourier basis: index 0 is the constant, 2i − 1 is √2 cos iu, and 2i is √2 sin iu.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2, TAU};

use super::{PromptSet, Sample, labels};
use crate::kernel::Columns;
use crate::random::Normals;

/// The label's Fourier series ends at this harmonic.
const HARMONICS: usize = 256;

/// The number of basis functions up to that harmonic.
pub const BASIS_SIZE: usize = 2 * HARMONICS + 1;

/// A Gamma draw is rejected under 5% of the time, so this many attempts fail under twice in 1e8.
const GAMMA_ATTEMPTS: usize = 6;

/// What describes a circle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CircleParameters {
    /// The exponent γ of the singular values, σ_i = (1 + i²)^(−γ/2).
    pub pair_decay: f64,
    /// The exponent of the Fourier coefficients of P(Y=1 | z).
    pub label_decay: f64,
    /// From 0 to 1, how much of a half circle is mirrored in the images and in the labels' pattern.
    pub misalignment: f64,
}

/// A circle with two equally likely classes. Images and captions are given as (cos u, sin u).
#[derive(Debug, Clone, PartialEq)]
pub struct CircleWorld {
    /// What the world was made from.
    pub parameters: CircleParameters,
    /// The coefficients of P(Y=1 | z) before it is mirrored.
    pattern: Vec<f64>,
    /// The integral of cos ku over half of the mirrored arc, for each k.
    arc_integrals: Vec<f64>,
}

/// The factor (1 + i²)^(−exponent/2) of the basis function at `index`, whose harmonic is i.
pub fn decay(index: usize, exponent: f64) -> f64 {
    let harmonic = index.div_ceil(2) as f64;
    libm::pow(1.0 + harmonic * harmonic, -0.5 * exponent)
}

/// The sum of [`decay`] over the whole basis, for an exponent above 1.
pub fn total_decay(exponent: f64) -> f64 {
    const TERMS: usize = 4000;
    // The rest of the series is close to the integral of i^(−exponent) from half a step on.
    let rest = libm::pow(TERMS as f64 + 0.5, 1.0 - exponent) / (exponent - 1.0);
    1.0 + 2.0 * (1..=TERMS).rev().fold(rest, |sum, harmonic| sum + decay(2 * harmonic, exponent))
}

/// The basis functions at the direction of a vector, in order and without end.
pub fn basis([x, y]: [f64; 2]) -> impl Iterator<Item = f64> {
    let length = (x * x + y * y).sqrt();
    let (cos, sin) = (x / length, y / length);
    let turned = move |&[c, s]: &[f64; 2]| Some([c * cos - s * sin, s * cos + c * sin]);
    let harmonics = std::iter::successors(Some([SQRT_2 * cos, SQRT_2 * sin]), turned);
    std::iter::once(1.0).chain(harmonics.flatten())
}

/// The value at an angle of the function with these coefficients.
pub(crate) fn value_at(coefficients: &[f64], angle: f64) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    coefficients.iter().zip(basis([cos, sin])).map(|(coefficient, value)| coefficient * value).sum()
}

/// So many evenly spaced angles, over which a mean is an integral.
pub fn even_angles(count: usize) -> Vec<f64> {
    (0..count).map(|i| TAU * (i as f64 + 0.5) / count as f64 - PI).collect()
}

/// The vector (cos u, sin u) of each angle, as a row.
pub fn vectors(angles: &[f64]) -> Columns {
    let coordinate = [libm::cos, libm::sin];
    Columns::from_fn(angles.len(), 2, |row, j| coordinate[j](angles[row]) as f32)
}

impl CircleWorld {
    /// The most random numbers that make one pair.
    pub(super) const DRAWS: usize = 4 + 2 * GAMMA_ATTEMPTS;

    /// The label's pattern has odd harmonics only, and runs from 0 at −π/2 to 1 at π/2.
    pub fn new(parameters: CircleParameters) -> Self {
        let sign = |index: usize| [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0, 0.0][index % 8];
        let mut pattern: Vec<f64> = (0..BASIS_SIZE)
            .map(|index| sign(index) * decay(index, parameters.label_decay))
            .collect();
        let peak = value_at(&pattern, FRAC_PI_2);
        pattern.iter_mut().for_each(|coefficient| *coefficient *= 0.5 / peak);
        pattern[0] = 0.5;
        let reach = FRAC_PI_2 * parameters.misalignment;
        let integral =
            |k: usize| if k == 0 { reach } else { libm::sin(k as f64 * reach) / k as f64 };
        Self { parameters, pattern, arc_integrals: (0..4 * HARMONICS).map(integral).collect() }
    }

    /// The map T, which reverses an arc around the angle 0. It keeps angles uniform.
    fn mirrored(&self, angle: f64) -> f64 {
        let angle = libm::remainder(angle, TAU);
        if angle.abs() < FRAC_PI_2 * self.parameters.misalignment { -angle } else { angle }
    }

    /// The inner product of one basis function with the mirror image of another. Cosines are even,
    /// so only sines change.
    pub fn overlap(&self, first: usize, second: usize) -> f64 {
        let is_sine = |index: usize| index > 0 && index.is_multiple_of(2);
        let unmirrored = f64::from(first == second);
        if !is_sine(first) || !is_sine(second) {
            return unmirrored;
        }
        let (i, j) = (first / 2, second / 2);
        unmirrored - (self.arc_integrals[i.abs_diff(j)] - self.arc_integrals[i + j]) / FRAC_PI_2
    }

    /// The singular value of the basis function at `index`.
    pub fn strength(&self, index: usize) -> f64 {
        decay(index, self.parameters.pair_decay)
    }

    /// The posterior g(z) = P(Y=1 | z) of a caption's angle.
    pub fn vote(&self, angle: f64) -> f64 {
        value_at(&self.pattern, self.mirrored(angle)).clamp(0.0, 1.0)
    }

    /// The first [`BASIS_SIZE`] coefficients of g, and the sum of the squares of all the others.
    pub fn vote_coefficients(&self) -> (Vec<f64>, f64) {
        let coefficient = |index| {
            let terms = self.pattern.iter().enumerate().filter(|(_, own)| **own != 0.0);
            terms.map(|(other, own)| own * self.overlap(index, other)).sum()
        };
        let coefficients: Vec<f64> = (0..BASIS_SIZE).map(coefficient).collect();
        let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
        let rest = squares(&self.pattern) - squares(&coefficients);
        (coefficients, rest.max(0.0))
    }

    /// P(Y=1 | x) at the images' angles. It is both the direct and the indirect predictor.
    pub fn posteriors(&self, angles: &[f64]) -> Vec<f64> {
        let (mut coefficients, _) = self.vote_coefficients();
        coefficients.iter_mut().enumerate().for_each(|(index, own)| *own *= self.strength(index));
        angles.iter().map(|&angle| value_at(&coefficients, self.mirrored(angle))).collect()
    }

    /// The information density R(x, z), summed over the first [`BASIS_SIZE`] terms.
    pub fn information_density(&self, image: f64, caption: f64) -> f64 {
        let gap = caption - self.mirrored(image);
        let term = |i: usize| 2.0 * self.strength(2 * i) * libm::cos(i as f64 * gap);
        1.0 + (1..=HARMONICS).map(term).sum::<f64>()
    }

    /// As g(−z) = 1 − g(z), a caption that draws the other label is reflected, and none is rejected.
    fn draw_caption(&self, label: u8, normals: &mut Normals) -> f64 {
        let angle = TAU * normals.uniform();
        if u8::from(normals.uniform() <= self.vote(angle)) == label { angle } else { -angle }
    }

    pub(super) fn sample(&self, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        let (mut images, mut captions) = (Vec::new(), Vec::new());
        for &label in &labels {
            let caption = self.draw_caption(label, normals);
            // The difference of two Gamma variables is a normal one whose variance is twice a third.
            let variance = 2.0 * gamma(0.5 * self.parameters.pair_decay, normals);
            images.push(self.mirrored(caption + variance.sqrt() * normals.draw()));
            captions.push(caption);
        }
        let [images, captions] = [images, captions].map(|angles| vectors(&angles));
        Sample { images, captions, labels, identities: Vec::new() }
    }

    pub(super) fn prompt_set(&self, counts: &[usize], mut normals: Normals) -> PromptSet {
        let labels = labels(counts);
        let angles = labels.iter().map(|&label| self.draw_caption(label, &mut normals));
        PromptSet { captions: vectors(&angles.collect::<Vec<_>>()), labels }
    }
}

/// A Gamma variable of scale 1, by Marsaglia and Tsang's method for `shape` + 1, scaled down.
/// `rand_distr` would call the platform's logarithm.
fn gamma(shape: f64, normals: &mut Normals) -> f64 {
    let d = shape + 2.0 / 3.0;
    let attempt = |_| {
        let (x, u) = (normals.draw(), normals.uniform());
        let root = 1.0 + x / (9.0 * d).sqrt();
        let v = root * root * root;
        (v > 0.0 && libm::log(u) < 0.5 * x * x + d - d * v + d * libm::log(v)).then_some(d * v)
    };
    let larger = (0..GAMMA_ATTEMPTS).find_map(attempt).unwrap_or(d);
    larger * libm::pow(normals.uniform(), 1.0 / shape)
}

/// The angle of each row.
pub fn angles(vectors: &Columns) -> Vec<f64> {
    let angle = |row| libm::atan2(vectors[(row, 1)].into(), vectors[(row, 0)].into());
    (0..vectors.rows()).map(angle).collect()
}
