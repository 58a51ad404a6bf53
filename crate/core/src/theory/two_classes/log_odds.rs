//! The mean of a posterior probability over a Gaussian, in any dimension, as one integral.
//!
//! The log odds L of two round Gaussians are quadratic, so M(s) = E exp(sL) has a closed form. And
//! σ(L)^p is the inverse Laplace transform of the beta function B(s, p − s), so
//!
//! ```text
//! E σ(L)^p = (1/π) ∫₀^∞ Re[M(τ + it) B(τ + it, p − τ − it)] dt,    0 < τ < p.
//! ```
//!
//! With τ at the saddle point nothing cancels, and the midpoint rule converges geometrically,
//! however sharp the sigmoid is.

use std::f64::consts::{PI, TAU};

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::Pair;
use crate::kernel::{Complex, LEVEL};
use crate::theory::gaussian::Precision;
use crate::world::Normal;

/// The logarithm of the relative error aimed at.
const LN_TOLERANCE: f64 = -16.0;

/// L = centre + slope · w₁ + curvature · ‖w‖², for a standard normal vector w.
#[derive(Debug, Clone, Copy)]
pub(super) struct LogOdds {
    centre: f64,
    slope_squared: f64,
    curvature: f64,
    dim: usize,
}

/// The power of the sigmoid to average.
#[derive(Debug, Clone, Copy)]
pub(super) enum Power {
    First = 1,
    Second = 2,
}

impl LogOdds {
    /// The log odds that `mixture` gives to class 1, at a point drawn from `law`.
    pub(super) fn of(mixture: &Pair, law: Normal) -> Self {
        let [zero, one] = mixture.classes;
        let gradient = |class: Normal| (law.mean - class.mean) * (1.0 / class.variance);
        Self {
            centre: mixture.log_odds(law.mean),
            slope_squared: law.variance * (gradient(zero) - gradient(one)).squared(),
            curvature: 0.5 * law.variance * (1.0 / zero.variance - 1.0 / one.variance),
            dim: mixture.dim,
        }
    }

    /// The log odds of `class`.
    pub(super) fn for_class(self, class: usize) -> Self {
        let sign = if class == 1 { 1.0 } else { -1.0 };
        Self { centre: sign * self.centre, curvature: sign * self.curvature, ..self }
    }

    /// The mean probability's margin over one half, E σ(L) − ½.
    pub(super) fn mean_margin(self) -> f64 {
        let Self { centre, slope_squared, curvature, dim } = self;
        let mean = centre + curvature * dim as f64;
        let variance = slope_squared + 2.0 * curvature * curvature * dim as f64;
        if mean * mean + variance < 0.003 {
            // Near even odds only a series keeps the sign right: σ(L) − ½ ≈ L/4 − L³/48.
            let skew = curvature * (6.0 * slope_squared + 8.0 * curvature * curvature * dim as f64);
            return mean / 4.0 - (mean * (mean * mean + 3.0 * variance) + skew) / 48.0;
        }
        let (rarer, sign) = if mean > 0.0 { (0, 1.0) } else { (1, -1.0) };
        let saddle = self.for_class(rarer).saddle(Power::First);
        let probability = if saddle.ln_bound() < -23.0 { 0.0 } else { libm::exp(saddle.ln_mean()) };
        sign * (0.5 - probability)
    }

    /// log E σ(L)^power, to a relative accuracy however small the mean is.
    pub(super) fn ln_mean(self, power: Power, precision: Precision) -> f64 {
        let p = f64::from(power as u8);
        let is_negligible =
            |log_odds: Self| log_odds.saddle(Power::First).ln_bound() < LN_TOLERANCE;
        if precision == Precision::Rough {
            self.saddle(power).ln_bound().min(0.0)
        } else if is_negligible(self.for_class(0)) {
            0.0
        } else if 2.0 * self.curvature * p < 1.0 && is_negligible(self.tilted(p)) {
            // σ(L) is e^L wherever it matters, and the contour would need very many nodes.
            self.ln_moment(p)
        } else {
            self.saddle(power).ln_mean()
        }
    }

    /// The best line to integrate E σ(L)^power along.
    pub(super) fn saddle(self, power: Power) -> Saddle {
        let Self { centre, slope_squared, curvature, dim } = self;
        let p = f64::from(power as u8);
        // M has a singularity at 1 / (2 · curvature).
        let end = if 2.0 * curvature * p > 1.0 { 0.5 / curvature } else { p };
        let (mut low, mut high) = (0.0, end);
        while high - low > 0.02 * low.min(end - high) && high - low > 1e-12 {
            let tau = 0.5 * (low + high);
            // The slope of the integrand's logarithm, times its denominators, which are positive.
            let shrink = 1.0 - 2.0 * curvature * tau;
            let moment = (centre * shrink + curvature * dim as f64) * shrink
                + slope_squared * tau * (1.0 - curvature * tau);
            let rise = moment * (tau * (p - tau)) + (2.0 * tau - p) * (shrink * shrink);
            (low, high) = if rise > 0.0 { (low, tau) } else { (tau, high) };
        }
        Saddle { log_odds: self, power, tau: 0.5 * (low + high), end }
    }

    /// The log of the moment-generating function, log M(τ).
    fn ln_moment(self, tau: f64) -> f64 {
        let shrink = 1.0 - 2.0 * self.curvature * tau;
        tau * self.centre
            + 0.5 * (tau * tau * self.slope_squared / shrink - self.dim as f64 * libm::log(shrink))
    }

    /// L under the law that is tilted by exp(τL), where it is again of this form.
    fn tilted(self, tau: f64) -> Self {
        let stretch = 1.0 / (1.0 - 2.0 * self.curvature * tau);
        let spread = self.slope_squared * stretch * stretch;
        Self {
            centre: self.centre + spread * tau * (1.0 - self.curvature * tau),
            slope_squared: spread * stretch,
            curvature: self.curvature * stretch,
            dim: self.dim,
        }
    }

    /// M(it), the characteristic function.
    #[inline(always)]
    fn wave<S: Simd>(self, simd: S, t: f64x8<S>) -> Complex<S> {
        let inverse =
            Complex { re: f64x8::splat(simd, 1.0), im: t * (-2.0 * self.curvature) }.recip();
        let damping = t * t * (-0.5 * self.slope_squared);
        let exponent =
            Complex { re: inverse.re * damping, im: inverse.im * damping + t * self.centre };
        let mut wave = exponent.exp();
        for _ in 0..self.dim / 2 {
            wave = wave * inverse;
        }
        if self.dim.is_multiple_of(2) { wave } else { wave * inverse.sqrt() }
    }
}

/// The line Re s = τ, in a strip 0 < Re s < end that is free of singularities.
pub(super) struct Saddle {
    log_odds: LogOdds,
    power: Power,
    tau: f64,
    end: f64,
}

impl Saddle {
    /// Chernoff's upper bound on [`Saddle::ln_mean`], which is far cheaper.
    pub(super) fn ln_bound(&self) -> f64 {
        self.log_odds.ln_moment(self.tau)
    }

    /// log E σ(L)^power.
    pub(super) fn ln_mean(&self) -> f64 {
        let (step, tilted) = (self.step(), self.log_odds.tilted(self.tau));
        let (sin, cos) = libm::sincos(PI * self.tau);
        // e^(πt) at the first eight nodes, and then what takes them to the next eight.
        let mut growths = [libm::exp(0.5 * PI * step); 8];
        for node in 1..8 {
            growths[node] = growths[node - 1] * (growths[0] * growths[0]);
        }
        let ratio = growths[7] * growths[0];
        let sum = dispatch!(*LEVEL, simd => {
            let mut t = f64x8::from_fn(simd, |node| (node as f64 + 0.5) * step);
            let (mut growth, mut sum) = (f64x8::load_array(simd, growths), 0.0);
            loop {
                // B(s, 1 − s) = π / sin πs, and B(s, 2 − s) is 1 − s times that.
                let decay = 1.0 / growth;
                let sine = Complex { re: (growth + decay) * sin, im: (growth - decay) * cos };
                let mut terms = tilted.wave(simd, t) * sine.recip();
                if let Power::Second = self.power {
                    terms = terms * Complex { re: f64x8::splat(simd, 1.0 - self.tau), im: -t };
                }
                sum += terms.re.to_array().iter().sum::<f64>();
                if terms.norm_squared()[7] <= 1e-15 * sum * sum || !sum.is_finite() {
                    break sum;
                }
                t += 8.0 * step;
                growth *= ratio;
            }
        });
        self.ln_bound() + libm::log(2.0 * step * sum)
    }

    /// The rule's error is about exp(−2πδ / step) times the integrand at τ ± δ, for any δ in the strip.
    fn step(&self) -> f64 {
        let p = f64::from(self.power as u8);
        let ln_height = |tau: f64| self.log_odds.ln_moment(tau) - libm::log(tau * (p - tau));
        let floor = ln_height(self.tau) + LN_TOLERANCE;
        let towards = |room: f64| {
            // A smaller δ is worth trying only where the integrand climbs steeply.
            let mut best = 0.0;
            for delta in [0.92, 0.5, 0.1, 0.01].map(|part| part * room) {
                let rise = ln_height(self.tau + delta) - floor;
                best = f64::max(best, TAU * delta.abs() / rise.max(1.0));
                if rise < -2.0 * LN_TOLERANCE {
                    break;
                }
            }
            best
        };
        towards(-self.tau).min(towards(self.end - self.tau))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plain sum over a fine grid of w₁ and the length of the other coordinates.
    fn brute_force(l: LogOdds, power: i32) -> f64 {
        let step = 0.01;
        let radii = if l.dim == 1 { 1 } else { 900 };
        let (mut sum, mut mass) = (0.0, 0.0);
        for w in (-1200..1200).map(|i| f64::from(i) * step) {
            for r in (0..radii).map(|i| if l.dim == 1 { 0.0 } else { (f64::from(i) + 0.5) * step })
            {
                let shell = if l.dim > 2 { libm::pow(r, l.dim as f64 - 2.0) } else { 1.0 };
                let weight = shell * libm::exp(-0.5 * (w * w + r * r));
                let value = l.centre + l.slope_squared.sqrt() * w + l.curvature * (w * w + r * r);
                sum += weight * libm::pow(1.0 + libm::exp(-value), (-power).into());
                mass += weight;
            }
        }
        sum / mass
    }

    #[test]
    fn agrees_with_a_plain_sum_even_when_sharp_or_tiny() {
        for (centre, slope_squared, curvature, dim) in [
            (0.3, 1.5, 0.05, 2),
            (0.01, 0.001, -0.004, 2),
            (-6.0, 30.0, 20.0, 2),
            (8.0, 4.0, -12.0, 1),
            (-40.0, 9.0, 0.1, 1),
            (2.0, 0.0, 0.0, 1),
            (-1.0, 2.0, 0.3, 5),
        ] {
            let l = LogOdds { centre, slope_squared, curvature, dim };
            assert!((0.5 + l.mean_margin() - brute_force(l, 1)).abs() < 1e-7, "{l:?}");
            let ratio = libm::exp(l.saddle(Power::Second).ln_mean()) / brute_force(l, 2);
            assert!((ratio - 1.0).abs() < 1e-5, "{l:?}: {ratio}");
        }
    }
}
