//! The two families of functions on an arc that the series are made of.

use std::f64::consts::PI;

use super::arc::Arc;
use crate::kernel::{Columns, widened};

/// Chebyshev's polynomials in the tangent of half the angle along an arc, and their nodes.
pub(super) struct Polynomials {
    /// T_0, T_1, … at each embedding.
    pub(super) values: Columns,
    /// The polynomials at each node, one node after another.
    at_nodes: Vec<f32>,
    centre: f64,
    /// The tangent at 0, and half of its range.
    middle: f64,
    pub(super) half: f64,
}

impl Polynomials {
    pub(super) fn new(rows: usize) -> Self {
        let values = Columns::zeros(rows, 0);
        Self { values, at_nodes: Vec::new(), centre: 0.0, middle: 0.0, half: 0.0 }
    }

    /// Evaluates the first `count` polynomials on `arc`, widened to `angle`.
    pub(super) fn fit(&mut self, arc: &Arc, count: usize, angle: f64) {
        if self.at_nodes.len() != count * count {
            // Every entry is the cosine of a whole multiple of one angle.
            let cosine = |multiple| libm::cos(PI * multiple as f64 / (2 * count) as f64) as f32;
            let cosines: Vec<f32> = (0..4 * count).map(cosine).collect();
            let entry = |at| cosines[at % count * (2 * (at / count) + 1) % (4 * count)];
            self.at_nodes = (0..count * count).map(entry).collect();
        }
        let [from, to] = arc.ends;
        (self.centre, self.middle) = (arc.centre, 0.5 * (from + to));
        self.half = (0.5 * (to - from)).max(libm::tan(0.25 * angle));

        let (values, middle, stretch) =
            (&mut self.values, self.middle as f32, self.half.recip() as f32);
        values.set_width(count);
        values.column_mut(0).fill(1.0);
        for (t, tangent) in values.column_mut(1).iter_mut().zip(arc.tangents()) {
            *t = (tangent - middle) * stretch;
        }
        widened(
            #[inline(always)]
            || {
                for k in 2..count {
                    let (earlier, [next]) = values.split_padded(k);
                    let terms = earlier(1).iter().zip(earlier(k - 1)).zip(earlier(k - 2));
                    for (next, ((t, last), before)) in next.iter_mut().zip(terms) {
                        *next = (t + t) * last - before;
                    }
                }
            },
        );
    }

    pub(super) fn at_nodes(&self) -> impl Iterator<Item = &[f32]> {
        self.at_nodes.chunks(self.values.width())
    }

    #[inline]
    pub(super) fn at_node(&self, node: usize, k: usize) -> f32 {
        self.at_nodes[node * self.values.width() + k]
    }

    /// The weight of T_k in the discrete transform.
    pub(super) fn norm(&self, k: usize) -> f32 {
        (if k == 0 { 1.0 } else { 2.0 }) / self.values.width() as f32
    }

    /// The unit vector at each of some `places` from −1 to 1.
    pub(super) fn vectors(&self, places: impl IntoIterator<Item = f32>) -> Vec<[f64; 2]> {
        let (sin, cos) = libm::sincos(self.centre);
        let vector = |place: f32| {
            let u = self.middle + self.half * f64::from(place);
            let [along, across] = [1.0 - u * u, 2.0 * u].map(|part| part / (1.0 + u * u));
            [along * cos - across * sin, along * sin + across * cos]
        };
        places.into_iter().map(vector).collect()
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = f32> {
        self.at_nodes().map(|values| values[1])
    }
}

/// The cosine and sine of m, 2m, … times each angle, for m `repeats`. Each harmonic is the last one
/// times the first, as complex numbers.
pub(super) fn fill_waves(waves: &mut Columns, units: &Columns, repeats: usize, harmonics: usize) {
    waves.set_width(2 * harmonics.max(2));
    widened(
        #[inline(always)]
        || {
            let unit = [units.padded(0), units.padded(1)];
            let [cos, sin, spare_cos, spare_sin] = waves.padded_mut(0);
            cos.copy_from_slice(unit[0]);
            sin.copy_from_slice(unit[1]);
            for _ in 1..repeats {
                multiply([cos, sin], unit, [spare_cos, spare_sin]);
                cos.copy_from_slice(spare_cos);
                sin.copy_from_slice(spare_sin);
            }
            for harmonic in 1..harmonics {
                let (earlier, [cos, sin]) = waves.split_padded(2 * harmonic);
                multiply(
                    [earlier(2 * harmonic - 2), earlier(2 * harmonic - 1)],
                    [earlier(0), earlier(1)],
                    [cos, sin],
                );
            }
        },
    );
    waves.set_width(2 * harmonics);
}

#[inline(always)]
fn multiply([a, b]: [&[f32]; 2], [c, d]: [&[f32]; 2], [real, imaginary]: [&mut [f32]; 2]) {
    let factors = a.iter().zip(b).zip(c.iter().zip(d));
    for (((a, b), (c, d)), (real, imaginary)) in factors.zip(real.iter_mut().zip(imaginary)) {
        (*real, *imaginary) = (a * c - b * d, a * d + b * c);
    }
}
