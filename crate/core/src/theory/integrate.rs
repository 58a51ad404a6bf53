//! Two ways to integrate that every Gaussian world uses.

use super::Estimate;
use crate::random::{Normals, Purpose};
use crate::world::{Mixture, Point, apportion};

/// How a mean over images or captions is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Quadrature,
    MonteCarlo { draws: usize },
}

/// The mean of each of `f`'s values. Each class gets its share of the draws, from one fixed
/// stream: a population value has no seed.
pub(super) fn monte_carlo<Values: AsRef<[f64]>>(
    law: &Mixture,
    draws: usize,
    mut f: impl FnMut(Point) -> Values,
) -> Vec<Estimate> {
    let mut normals = Normals::new(0, Purpose::MonteCarlo);
    let (mut noise, mut totals) = (vec![0.0; law.space.dim], Vec::new());
    for (class, count) in law.classes.iter().zip(apportion(draws, &law.shares())) {
        let mut moments = Vec::new();
        for _ in 0..count {
            noise.fill_with(|| normals.draw());
            let values = f(class.normal.mean + law.space.point(&noise) * class.normal.sd());
            moments.resize(values.as_ref().len(), [0.0; 2]);
            for ([sum, squares], value) in moments.iter_mut().zip(values.as_ref()) {
                *sum += value;
                *squares += value * value;
            }
        }
        let (n, share) = (count as f64, class.share);
        totals.resize(moments.len(), [0.0; 2]);
        for ([mean, variance], [sum, squares]) in totals.iter_mut().zip(moments) {
            *mean += share * sum / n;
            *variance += share * share * (squares - sum * sum / n).max(0.0) / (n * (n - 1.0));
        }
    }
    let estimate = |[value, variance]: [f64; 2]| Estimate {
        standard_error: Some(variance.sqrt()),
        ..Estimate::exact(value)
    };
    totals.into_iter().map(estimate).collect()
}

/// The integral of each of `f`'s values over an interval, by the 15-point Gauss–Kronrod rule. Where
/// `f` has a kink, the interval is halved until the rule meets `tolerance`, at most `depth` times.
pub(super) fn adaptive<Values: AsRef<[f64]>>(
    f: &dyn Fn(f64) -> Values,
    [from, to]: [f64; 2],
    tolerance: f64,
    depth: u32,
) -> Vec<f64> {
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
    let mut sums = Vec::new();
    for [node, kronrod, gauss] in RULE {
        for side in &[node, -node][..if node > 0.0 { 2 } else { 1 }] {
            let values = f(middle + half * side);
            sums.resize(values.as_ref().len(), [0.0; 2]);
            for ([fine, coarse], value) in sums.iter_mut().zip(values.as_ref()) {
                *fine += kronrod * half * value;
                *coarse += gauss * half * value;
            }
        }
    }
    if depth == 0 || sums.iter().all(|[fine, coarse]| (fine - coarse).abs() < tolerance) {
        return sums.into_iter().map(|[fine, _]| fine).collect();
    }
    let [left, right] =
        [[from, middle], [middle, to]].map(|half| adaptive(f, half, tolerance, depth - 1));
    left.into_iter().zip(right).map(|(left, right)| left + right).collect()
}
