//! Integrals over a mixture: on a grid that is refined until it is stable, or by Monte Carlo.

use std::array;

use super::Estimate;
use crate::random::{Normals, Purpose};
use crate::world::{Mixture, Point, apportion};

/// How many standard deviations from its mean a class still matters.
pub(super) const REACH: f64 = 6.0;

/// The logarithm of a mass per cell of the first grid that is not worth counting.
pub(super) const LN_NEGLIGIBLE: f64 = -19.0;

#[derive(Debug, Clone, Copy)]
pub(super) enum Method {
    Quadrature,
    MonteCarlo { draws: usize },
}

impl Method {
    /// The mean of `f` under `law`, for an `f` that is smooth, bounded and even in `across`.
    pub(super) fn mean<const N: usize>(
        self,
        law: &Mixture,
        f: impl Fn(Point) -> [f64; N],
    ) -> [Estimate; N] {
        match self {
            Self::MonteCarlo { draws } => monte_carlo(law, draws, f),
            Self::Quadrature => {
                let weighted = |point, ln_mass: f64| match ln_mass {
                    ..LN_NEGLIGIBLE => [0.0; N],
                    _ => f(point).map(|value| value * libm::exp(ln_mass)),
                };
                Grid::over(law).sum(weighted).map(Estimate::exact)
            }
        }
    }
}

/// A grid over half of the plane, fine enough for the narrower class and wide enough for both.
pub(super) struct Grid<'a> {
    law: &'a Mixture,
    /// The first spacing.
    unit: f64,
    pub(super) along: [f64; 2],
    pub(super) across: f64,
}

impl<'a> Grid<'a> {
    pub(super) fn over(law: &'a Mixture) -> Self {
        let [narrow, wide] = law.sd_range();
        let [zero, one] =
            law.classes.map(|class| [-REACH, REACH].map(|z| class.mean.along + z * class.sd()));
        Self {
            law,
            unit: narrow,
            along: [zero[0].min(one[0]), zero[1].max(one[1])],
            across: REACH * wide,
        }
    }

    /// The logarithm of the mass of a cell of the first grid.
    pub(super) fn ln_mass(&self, point: Point) -> f64 {
        self.law.ln_density(point) + self.law.dim as f64 * libm::log(self.unit)
    }

    /// The trapezoid rule, with the spacing halved until it changes nothing. `weighted` gets a
    /// point and its [`Grid::ln_mass`], and gives the integrand times that mass.
    pub(super) fn sum<const N: usize>(
        &self,
        weighted: impl Fn(Point, f64) -> [f64; N],
    ) -> [f64; N] {
        let mut sums = [0.0; N];
        let mut last = [f64::NAN; N];
        for level in 0..7 {
            let split = f64::from(1 << level);
            let step = self.unit / split;
            let columns = ((self.along[1] - self.along[0]) / step) as usize;
            let rows = if self.law.dim == 1 { 0 } else { (self.across / step) as usize };
            for row in 0..=rows {
                let mirrored = if row == 0 { 1.0 } else { 2.0 };
                // Nodes that are even both ways were in the grid before.
                for column in (0..=columns).filter(|column| level == 0 || (row | column) & 1 == 1) {
                    let point = Point {
                        along: self.along[0] + column as f64 * step,
                        across: row as f64 * step,
                    };
                    let values = weighted(point, self.ln_mass(point));
                    sums = array::from_fn(|i| sums[i] + mirrored * values[i]);
                }
            }
            let cells = if self.law.dim == 1 { split } else { split * split };
            let now = sums.map(|sum| sum / cells);
            // Halving the spacing about squares the error, so the newer sum is far better than this.
            let stable = (0..N).all(|i| (now[i] - last[i]).abs() <= 2e-5 * now[i].abs().max(1.0));
            last = now;
            if stable || now.iter().any(|value| value.is_infinite()) {
                break;
            }
        }
        last
    }
}

/// Each class gets its share of the draws, from one fixed stream: a population value has no seed.
pub(super) fn monte_carlo<const N: usize>(
    law: &Mixture,
    draws: usize,
    f: impl Fn(Point) -> [f64; N],
) -> [Estimate; N] {
    let mut normals = Normals::new(0, Purpose::MonteCarlo);
    let shares = law.shares();
    let (mut means, mut variances) = ([0.0; N], [0.0; N]);
    for ((class, share), count) in law.classes.iter().zip(shares).zip(apportion(draws, &shares)) {
        let (mut sums, mut squares) = ([0.0; N], [0.0; N]);
        for _ in 0..count {
            let noise: Vec<f64> = (0..law.dim).map(|_| normals.draw()).collect();
            let values = f(class.mean + Point::of(&noise) * class.sd());
            sums = array::from_fn(|i| sums[i] + values[i]);
            squares = array::from_fn(|i| squares[i] + values[i] * values[i]);
        }
        let n = count as f64;
        for i in 0..N {
            means[i] += share * sums[i] / n;
            variances[i] +=
                share * share * (squares[i] - sums[i] * sums[i] / n).max(0.0) / (n * (n - 1.0));
        }
    }
    array::from_fn(|i| Estimate { value: means[i], standard_error: Some(variances[i].sqrt()) })
}

/// ∫ f over an interval, by the 15-point Gauss–Kronrod rule, halved where `f` has a kink.
pub(super) fn adaptive(f: &impl Fn(f64) -> f64, [from, to]: [f64; 2], depth: u32) -> f64 {
    // A node, its Kronrod weight and its Gauss weight.
    const RULE: [[f64; 3]; 8] = [
        [0.0, 0.209_482_141_084_728, 0.417_959_183_673_469],
        [0.207_784_955_007_898, 0.204_432_940_075_298, 0.0],
        [0.405_845_151_377_397, 0.190_350_578_064_785, 0.381_830_050_505_119],
        [0.586_087_235_467_691, 0.169_004_726_639_267, 0.0],
        [0.741_531_185_599_394, 0.140_653_259_715_525, 0.279_705_391_489_277],
        [0.864_864_423_359_769, 0.104_790_010_322_250, 0.0],
        [0.949_107_912_342_759, 0.063_092_092_629_979, 0.129_484_966_168_870],
        [0.991_455_371_120_813, 0.022_935_322_010_529, 0.0],
    ];
    let (middle, half) = (0.5 * (from + to), 0.5 * (to - from));
    let (mut fine, mut coarse) = (0.0, 0.0);
    for [node, kronrod, gauss] in RULE {
        let mirror = if node > 0.0 { f(middle - half * node) } else { 0.0 };
        let value = half * (f(middle + half * node) + mirror);
        fine += kronrod * value;
        coarse += gauss * value;
    }
    if depth == 0 || (fine - coarse).abs() < 2e-6 {
        return fine;
    }
    adaptive(f, [from, middle], depth - 1) + adaptive(f, [middle, to], depth - 1)
}
