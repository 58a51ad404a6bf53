//! CLIP's fast kernels against the plain sum in float64, on the batches that are hardest for them.

use std::f64::consts::PI;

use rand::RngExt;
use zeroshot_core::kernel::Columns;
use zeroshot_core::train::LossKernel;

use crate::{generator, loss_kernel, settings};

type Rows = Vec<Vec<f64>>;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The loss, and its gradient in each side's embeddings.
fn plain_sum(sides: &[Rows; 2], scale: f64) -> (f64, [Rows; 2]) {
    let n = sides[0].len();
    let length = |row: &[f64]| dot(row, row).sqrt();
    let unit = |row: &Vec<f64>| row.iter().map(|x| x / length(row)).collect();
    let units: [Rows; 2] = sides.each_ref().map(|rows| rows.iter().map(unit).collect());
    let (mut loss, mut slopes) = (0.0, [(); 2].map(|()| vec![vec![0.0; sides[0][0].len()]; n]));
    for (side, i) in (0..2).flat_map(|side| (0..n).map(move |i| (side, i))) {
        let (query, keys) = (&units[side][i], &units[1 - side]);
        let logits: Vec<f64> = keys.iter().map(|key| scale * dot(query, key)).collect();
        let max = logits.iter().copied().fold(f64::MIN, f64::max);
        let ln_sum = max + libm::log(logits.iter().map(|logit| libm::exp(logit - max)).sum());
        loss += (ln_sum - logits[i]) / (2 * n) as f64;
        for (j, key) in keys.iter().enumerate() {
            let weight = scale * (libm::exp(logits[j] - ln_sum) - f64::from(i == j));
            for k in 0..key.len() {
                slopes[side][i][k] += weight * key[k] / (2 * n) as f64;
                slopes[1 - side][j][k] += weight * query[k] / (2 * n) as f64;
            }
        }
    }
    for (side, i) in (0..2).flat_map(|side| (0..n).map(move |i| (side, i))) {
        let radial = dot(&slopes[side][i], &units[side][i]);
        for (slope, unit) in slopes[side][i].iter_mut().zip(&units[side][i]) {
            *slope = (*slope - radial * unit) / length(&sides[side][i]);
        }
    }
    (loss, slopes)
}

fn assert_accurate(
    name: &str,
    kernel: &mut dyn LossKernel,
    [mut a, mut b]: [Columns; 2],
    scale: f64,
) {
    let (n, width) = (a.rows(), a.width());
    let rows = |side: &Columns| -> Rows {
        (0..n).map(|row| side.row(row).map(f64::from).collect()).collect()
    };
    let (loss, gradients) = plain_sum(&[rows(&a), rows(&b)], scale);
    let found = f64::from(kernel.evaluate([&mut a, &mut b]));

    // A logit in float32 is rounded in proportion to the scale.
    let case = format!("{name}, {n} × {width} at scale {scale}");
    let rounding = 1e-5 + 5e-7 * scale;
    assert!((found - loss).abs() < rounding, "{case}: {found} against {loss}");
    let expected = gradients.concat().concat();
    let found = [rows(&a), rows(&b)].concat().concat();
    let size = expected.iter().fold(scale / n as f64, |most, x| most.max(x.abs()));
    for (found, expected) in found.into_iter().zip(expected) {
        let error = (found - expected).abs() / size;
        assert!(error < rounding, "{case}: {found} against {expected}");
    }
}

/// The angle of a row of a side, given a draw from −1 to 1.
type Spread = fn(usize, usize, f64) -> f64;

const BATCHES: [(&str, Spread); 9] = [
    ("a tight arc", |_, _, u| 1.0 + 0.01 * u),
    ("a trained arc", |_, _, u| 3.0 + 0.3 * u * u * u),
    ("outliers", |_, row, u| if row % 41 == 0 { PI * u } else { 0.2 * u }),
    ("outliers on one side", |side, row, u| if row % 9 == side * 9 { 2.0 * u } else { 0.1 * u }),
    ("opposite sides", |side, _, u| side as f64 * PI + 0.3 * u),
    ("opposite and tight", |side, _, u| side as f64 * PI + 0.01 * u),
    ("a right angle", |side, _, u| side as f64 * 1.6 + 0.2 * u),
    ("two clusters", |_, row, u| (row % 2) as f64 * 2.5 + 0.1 * u),
    ("the whole circle", |_, _, u| PI * u),
];

#[test]
fn every_kernel_matches_the_plain_sum_on_hard_batches() {
    let mut random = generator();
    for (n, width) in [(500, 2), (77, 2), (2, 2), (203, 3), (45, 1), (70, 6), (90, 33)] {
        for scale in [0.01, 1.0, 10.0, 100.0, 1000.0] {
            let settings = settings(&format!("batch={n} embedding_dim={width} clip_scale={scale}"));
            // One loss serves every batch, as in training, so that stale state would show.
            let mut kernel = loss_kernel(&settings);
            for (name, angle) in BATCHES {
                let [a, b] = [0, 1].map(|side| {
                    let polar: Vec<[f64; 2]> = (0..n)
                        .map(|row| angle(side, row, random.random_range(-1.0..1.0)))
                        .map(|angle| [libm::cos(angle), libm::sin(angle)])
                        .collect();
                    Columns::from_fn(n, width, |row, k| {
                        let value = match (width, k) {
                            (1, _) => polar[row][0].signum(),
                            (_, 0 | 1) => polar[row][k],
                            _ => random.random_range(-0.05..0.05),
                        };
                        ((0.5 + (row % 3) as f64) * value) as f32
                    })
                });
                assert_accurate(name, kernel.as_mut(), [a, b], scale);
            }
        }
    }
}

#[test]
fn the_series_on_a_sphere_matches_the_plain_sum() {
    let mut random = generator();
    for (n, scale) in [(500, 20.0), (500, 100.0), (333, 100.0), (500, 400.0)] {
        let settings = settings(&format!("batch={n} embedding_dim=3 clip_scale={scale}"));
        let mut kernel = loss_kernel(&settings);
        // The angle between the sides, and each side's half-widths along that way and across it.
        for (name, apart, [along, across]) in [
            ("a point", 0.0, [1e-4, 1e-4]),
            ("a small patch", 0.0, [0.08, 0.1]),
            ("a trained patch", 0.01, [0.3, 0.35]),
            ("a long patch", 0.01, [0.05, 0.9]),
            ("overlapping patches", 0.2, [0.15, 0.15]),
            ("patches side by side", 0.33, [0.3, 0.2]),
            ("parallel arcs", 0.6, [0.02, 0.3]),
            ("patches apart", 0.9, [0.12, 0.12]),
            ("arcs at a right angle", 1.7, [0.03, 0.2]),
            ("near the poles", 2.9, [0.05, 0.05]),
        ] {
            for crowding in [1, 3, 7] {
                let sides = [0.0, apart].map(|centre: f64| {
                    let points: Vec<[f64; 3]> = (0..n)
                        .map(|_| {
                            let mut draw =
                                || libm::pow(random.random_range(-1.0..1.0), crowding.into());
                            let (sin, cos) = libm::sincos(0.4 + centre + along * draw());
                            [cos, across * draw(), sin]
                        })
                        .collect();
                    Columns::from_fn(n, 3, |row, k| ((1 + row % 3) as f64 * points[row][k]) as f32)
                });
                assert_accurate(name, kernel.as_mut(), sides, scale);
            }
        }
    }
}

#[test]
fn an_embedding_of_length_zero_gives_a_finite_loss() {
    let settings = settings("batch=100");
    let mut a = Columns::from_fn(100, 2, |row, k| (row * (k + 1) % 7) as f32);
    let mut b = a.clone();
    assert!(loss_kernel(&settings).evaluate([&mut a, &mut b]).is_finite());
}
