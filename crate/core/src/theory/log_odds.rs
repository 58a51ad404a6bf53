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

use std::f64::consts::PI;

use nalgebra::Complex;

use crate::world::{Mixture, Normal};

/// The logarithm of the relative error aimed at.
const LN_TOLERANCE: f64 = -17.0;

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
    pub(super) fn of(mixture: &Mixture, law: Normal) -> Self {
        let [zero, one] = mixture.classes;
        let pull = |class: Normal| (law.mean - class.mean) * (1.0 / class.variance);
        Self {
            centre: mixture.log_odds(law.mean),
            slope_squared: law.variance * (pull(zero) - pull(one)).squared(),
            curvature: 0.5 * law.variance * (1.0 / zero.variance - 1.0 / one.variance),
            dim: mixture.dim,
        }
    }

    /// The log odds of `class`.
    pub(super) fn for_class(self, class: usize) -> Self {
        let sign = if class == 1 { 1.0 } else { -1.0 };
        Self { centre: sign * self.centre, curvature: sign * self.curvature, ..self }
    }

    /// E σ(L) − ½.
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

    /// The best line to integrate E σ(L)^power along.
    pub(super) fn saddle(self, power: Power) -> Saddle {
        let Self { centre, slope_squared, curvature, dim } = self;
        let p = f64::from(power as u8);
        // M has a singularity at 1 / (2 · curvature).
        let end = if 2.0 * curvature * p > 1.0 { 0.5 / curvature } else { p };
        let (mut low, mut high) = (0.0, end);
        while high - low > 0.02 * low.min(end - high) && high - low > 1e-12 {
            let tau = 0.5 * (low + high);
            let stretch = 1.0 / (1.0 - 2.0 * curvature * tau);
            let spread = slope_squared * tau * (1.0 - curvature * tau) * stretch;
            let rise = centre
                + (curvature * dim as f64 + spread) * stretch
                + (2.0 * tau - p) / (tau * (p - tau));
            if rise > 0.0 { high = tau } else { low = tau }
        }
        Saddle { log_odds: self, power, tau: 0.5 * (low + high), end }
    }

    /// log M(τ).
    fn ln_moment(self, tau: f64) -> f64 {
        let shrink = 1.0 - 2.0 * self.curvature * tau;
        tau * self.centre
            + 0.5 * (tau * tau * self.slope_squared / shrink - self.dim as f64 * libm::log(shrink))
    }

    /// M(τ + it) / M(τ). Under the tilt by τ, L is again of this form.
    fn tilted_moment(self, tau: f64) -> impl Fn(f64) -> Complex<f64> {
        let stretch = 1.0 / (1.0 - 2.0 * self.curvature * tau);
        let centre = self.centre
            + self.slope_squared * tau * (1.0 - self.curvature * tau) * stretch * stretch;
        let slope_squared = self.slope_squared * stretch * stretch * stretch;
        move |t| {
            let inverse = Complex::new(1.0, -2.0 * self.curvature * stretch * t).inv();
            let exponent = inverse * (-0.5 * slope_squared * t * t);
            let (sin, cos) = libm::sincos(exponent.im + centre * t);
            let even =
                Complex::new(cos, sin) * libm::exp(exponent.re) * inverse.powu(self.dim as u32 / 2);
            if self.dim.is_multiple_of(2) { even } else { even * square_root(inverse) }
        }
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
        let step = self.step();
        let moment = self.log_odds.tilted_moment(self.tau);
        let (sin, cos) = libm::sincos(PI * self.tau);
        let ratio = libm::exp(PI * step);
        let (mut t, mut growth, mut sum) = (0.5 * step, ratio.sqrt(), 0.0);
        loop {
            // B(s, 1 − s) = π / sin πs, and B(s, 2 − s) is 1 − s times that.
            let sine = Complex::new(sin * (growth + 1.0 / growth), cos * (growth - 1.0 / growth));
            let term = match self.power {
                Power::First => moment(t) / sine,
                Power::Second => moment(t) * Complex::new(1.0 - self.tau, -t) / sine,
            };
            sum += term.re;
            if term.norm_sqr() <= 1e-16 * sum * sum || !sum.is_finite() {
                return self.ln_bound() + libm::log(2.0 * step * sum);
            }
            t += step;
            growth *= ratio;
        }
    }

    /// The rule's error is about exp(−2πδ / step) times the integrand at τ ± δ, for any δ in the strip.
    fn step(&self) -> f64 {
        let p = f64::from(self.power as u8);
        let ln_height = |tau: f64| self.log_odds.ln_moment(tau) - libm::log(tau * (p - tau));
        let floor = ln_height(self.tau) + LN_TOLERANCE;
        let towards = |room: f64| {
            let steps = [0.92, 0.5, 0.1, 0.01].map(|part| {
                2.0 * PI * (part * room).abs()
                    / (ln_height(self.tau + part * room) - floor).max(1.0)
            });
            steps.into_iter().fold(0.0, f64::max)
        };
        towards(-self.tau).min(towards(self.end - self.tau))
    }
}

/// For Re z > 0. `Complex::sqrt` would go through the platform's trigonometry.
fn square_root(z: Complex<f64>) -> Complex<f64> {
    let re = (0.5 * (z.norm_sqr().sqrt() + z.re)).sqrt();
    Complex::new(re, 0.5 * z.im / re)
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
