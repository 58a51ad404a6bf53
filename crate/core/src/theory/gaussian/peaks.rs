//! Integrals of positive functions whose peak may lie anywhere, and be of any height and width.
//!
//! The logarithms of the lab's integrands are nearly quadratic, in pieces. So a few samples of a
//! logarithm show where the peak must be, even where the function itself underflows. Each coordinate
//! is searched in that way, and only the intervals that matter are integrated.

use std::f64::consts::PI;

use super::axis::Coordinate;
use crate::order::sorted;
use crate::theory::integrate::adaptive;
use crate::world::{Mixture, Point, Space};

/// An interval is left out if its logarithm stays this far under the highest one.
const LN_NEGLIGIBLE: f64 = 22.0;
/// A function whose logarithm passes this has an integral that overflows.
const LN_OVERFLOW: f64 = 900.0;
const TOLERANCE: f64 = 3e-6;

/// How precisely a logarithm must be computed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::theory) enum Precision {
    /// To within a few units, which is enough for the search.
    Rough,
    Full,
}

/// The integral of exp(`ln_integrand`) over all vectors of the space of `law`. The integrand may
/// change abruptly around the narrow classes of `law`. The result is infinite if it overflows.
pub(in crate::theory) fn integral(
    law: &Mixture,
    ln_integrand: &dyn Fn(Point, Precision) -> f64,
) -> f64 {
    let [_, widest] = law.sd_range();
    let narrow = law.normals().filter(|normal| normal.sd() < 0.4 * widest);
    let landmarks = narrow.map(|normal| normal.mean).collect();
    let integral = Integral { space: law.space, landmarks, ln_integrand };
    libm::exp(integral.over(3, [0.0; 3], Precision::Full))
}

struct Integral<'a> {
    space: Space,
    /// Points that the search must not step over.
    landmarks: Vec<Point>,
    ln_integrand: &'a dyn Fn(Point, Precision) -> f64,
}

impl Integral<'_> {
    /// The logarithm of the integral over the first `count` coordinates, with the others as in `at`.
    fn over(&self, count: usize, at: [f64; 3], precision: Precision) -> f64 {
        let Some(axis) = count.checked_sub(1) else {
            return (self.ln_integrand)(at.into(), precision);
        };
        let coordinate = Coordinate::of(self.space)[axis];
        if coordinate == Coordinate::Length(0) {
            return self.over(axis, at, precision);
        }
        let inner = |x: f64, precision| {
            let mut at = at;
            at[axis] = x;
            self.over(axis, at, precision)
        };
        let landmarks: Vec<f64> = self.landmarks.iter().map(|at| at.coordinates()[axis]).collect();
        let found = search(coordinate, &landmarks, &|x| inner(x, Precision::Rough));
        if precision == Precision::Rough || found.ln_top.abs() > LN_OVERFLOW {
            return found.ln_top;
        }

        let ln_value = |x: f64| inner(x, Precision::Full) + ln_shell(coordinate, x);
        let ln_top = ln_value(found.peak);
        let scaled = |x: f64| [libm::exp(ln_value(x) - ln_top)];
        let parts = found
            .intervals
            .iter()
            .map(|&interval| adaptive(&scaled, interval, TOLERANCE * found.width, 8)[0]);
        ln_top + libm::log(parts.sum())
    }
}

/// The logarithm of the area of the sphere that the length `x` stands for.
fn ln_shell(coordinate: Coordinate, x: f64) -> f64 {
    let Coordinate::Length(dim) = coordinate else { return 0.0 };
    let half = 0.5 * dim as f64;
    libm::log(2.0 / x) + half * libm::log(PI * x * x) - libm::lgamma(half)
}

/// The region in which a function of one coordinate is not negligible.
struct PeakRegion {
    /// The position of the highest sample, and its logarithm.
    peak: f64,
    ln_top: f64,
    /// Roughly the integral divided by the highest sample.
    width: f64,
    /// The function changes slowly enough within each of these for a quadrature rule.
    intervals: Vec<[f64; 2]>,
}

/// Halves intervals, and drops those in which a concave `ln_f` could not come near its highest sample.
fn search(coordinate: Coordinate, landmarks: &[f64], ln_f: &dyn Fn(f64) -> f64) -> PeakRegion {
    let is_line = coordinate == Coordinate::Line;
    let sample = |x: f64| [x, ln_f(x)];
    // Every class's mean lies within the first reach. Few integrands are still rising or level there.
    let has_fallen = |x: f64| ln_f(x) + 100.0 < ln_f(0.5 * x);
    let is_enough = |&reach: &f64| has_fallen(reach) && (!is_line || has_fallen(-reach));
    let reach = [1e3, 1e5, 1e7].into_iter().find(is_enough).unwrap_or(1e9);
    let inside = landmarks.iter().copied().filter(|x| is_line && x.abs() < reach);
    let cuts = sorted(inside.chain([if is_line { -reach } else { 0.0 }, reach]), |&x| x);
    let cuts: Vec<[f64; 2]> = cuts.into_iter().map(sample).collect();

    let mut open: Vec<[[f64; 2]; 2]> = cuts.windows(2).map(|two| [two[0], two[1]]).collect();
    let (mut peak, mut ln_top, mut smooth) = (1.0, f64::NEG_INFINITY, Vec::new());
    while !open.is_empty() && ln_top <= LN_OVERFLOW {
        let mut halved = Vec::new();
        for [left, right] in open.drain(..) {
            let (middle, length) = (sample(0.5 * (left[0] + right[0])), right[0] - left[0]);
            let [a, b, c] = [left, middle, right].map(|[x, ln]| {
                // A sphere's area vanishes at 0, which would hide the function's own size there.
                if !is_line && x == 0.0 {
                    return ln + ln_shell(coordinate, 0.25 * length);
                }
                let ln = ln + ln_shell(coordinate, x);
                if ln > ln_top {
                    (peak, ln_top) = (x, ln);
                }
                ln
            });
            let highest = a.max(b).max(c);
            if ((a - 2.0 * b + c).abs() < 8.0 && (a - c).abs() < 30.0) || length < 1e-6 {
                smooth.push(([left[0], right[0]], highest));
            } else {
                halved.push(([left, middle, right], highest.max(2.0 * b - a.min(c))));
            }
        }
        for ([left, middle, right], ceiling) in halved {
            if ceiling > ln_top - LN_NEGLIGIBLE {
                open.extend([[left, middle], [middle, right]]);
            }
        }
    }
    smooth.retain(|&(_, highest)| highest > ln_top - LN_NEGLIGIBLE);
    let width =
        smooth.iter().map(|([from, to], highest)| (to - from) * libm::exp(highest - ln_top));
    PeakRegion {
        peak,
        ln_top,
        width: width.sum(),
        intervals: smooth.iter().map(|each| each.0).collect(),
    }
}
