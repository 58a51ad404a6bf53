//! Eight complex numbers at once, for the integrals behind population values.

use std::f64::consts::TAU;
use std::ops::Mul;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Complex<S: Simd> {
    pub(crate) re: f64x8<S>,
    pub(crate) im: f64x8<S>,
}

impl<S: Simd> Complex<S> {
    #[inline(always)]
    pub(crate) fn norm_squared(self) -> f64x8<S> {
        self.re * self.re + self.im * self.im
    }

    #[inline(always)]
    pub(crate) fn recip(self) -> Self {
        let shrink = 1.0 / self.norm_squared();
        Self { re: self.re * shrink, im: -self.im * shrink }
    }

    /// The square root, for Re z > 0.
    #[inline(always)]
    pub(crate) fn sqrt(self) -> Self {
        let re = ((self.norm_squared().sqrt() + self.re) * 0.5).sqrt();
        Self { re, im: self.im * 0.5 / re }
    }

    /// e^z for Re z ≤ 0, to 1e-8: a short series at z / 128, squared seven times.
    #[inline(always)]
    pub(crate) fn exp(self) -> Self {
        let turns = (self.im * TAU.recip()).round_ties_even();
        let w = Self { re: self.re.max(-100.0) / 128.0, im: (self.im - turns * TAU) / 128.0 };
        let mut power = Self { re: w.re * (1.0 / 24.0) + 1.0 / 6.0, im: w.im * (1.0 / 24.0) };
        for coefficient in [0.5, 1.0, 1.0] {
            power = power * w;
            power.re += coefficient;
        }
        for _ in 0..7 {
            let Self { re, im } = power;
            power = Self { re: (re + im) * (re - im), im: (re + re) * im };
        }
        power
    }
}

impl<S: Simd> Mul for Complex<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            re: self.re * other.re - self.im * other.im,
            im: self.re * other.im + self.im * other.re,
        }
    }
}
