//! The values of finite worlds.

use rand::RngExt;
use serde_json::{Value, json};
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::{Experiment, Settings, Worlds};
use zeroshot_core::theory::Population;
use zeroshot_core::theory::Quantity::*;
use zeroshot_core::view::Flow;
use zeroshot_core::world::Law;

use crate::{experiment, generator, population};

pub const REFERENCE: &str = include_str!("../../../../tests/reference/finite-world.json");

pub fn in_world(file: &str, assignments: &str) -> Settings {
    let mut worlds = Worlds::default();
    let all = format!("world={} {assignments}", worlds.load(file.as_bytes()).unwrap());
    Experiment::default().in_worlds(&worlds).with(all.split_whitespace()).unwrap().first()
}

#[test]
fn values_match_the_reference() {
    let expected: Value =
        serde_json::from_str(include_str!("../../../../tests/reference/finite-world-values.json"))
            .unwrap();
    let population = Population::of(&in_world(REFERENCE, "")).unwrap();
    let pairs = population
        .iter()
        .filter_map(|(name, found)| Some((name, found, expected[name.to_string()].as_f64()?)));
    let checked = pairs.inspect(|(name, found, expected)| {
        assert!((found.value - expected).abs() < 1e-10, "{name}")
    });
    assert_eq!(checked.count(), 11);
}

#[test]
fn each_built_in_world_makes_its_point() {
    // Whether each of these is positive.
    let quantities = [ResidualDependence, PromptBias, FewShotDependence, Mse];
    for (name, expected, accuracy) in [
        ("pets", [false, false, true, false], 26.0 / 30.0),
        ("fabrics", [true, false, true, true], 0.6),
        ("cranes", [false, true, true, true], 0.75),
        ("mushrooms", [true, false, false, true], 0.7),
    ] {
        let population = population(&format!("world={name}"));
        assert_eq!(quantities.map(|each| population.get(each).value > 0.0), expected, "{name}");
        for route in [IndirectAccuracy, DensityAccuracy, RuleAccuracy] {
            assert!((population.get(route).value - accuracy).abs() < 1e-12, "{name} {route}");
        }
    }
}

#[test]
fn rows_of_no_probability_count_for_nothing_and_mismatch_can_be_infinite() {
    let file = r#"{"images": ["a", "never", "b"], "labels": ["p", "none", "q"], "captions": ["s", "t", "unused"],
        "joint": [[[1e308,0,0],[0,0,0],[0,0,0]], [[0,0,0],[0,0,0],[0,0,0]], [[0,0,0],[0,0,0],[0,1e308,0]]],
        "prompts": [[1,0,2],[0,0,0],[0,0,1]]}"#;
    let population = Population::of(&in_world(file, "")).unwrap();
    assert_eq!(population.get(CaptionMismatch).value, f64::INFINITY);
    assert!(
        population.iter().all(|(name, found)| found.value.is_finite() || name == CaptionMismatch)
    );
    // No prompt uses "t", so it votes 3 : 0 : 1, and image "b" is off by ¾ in two of three classes.
    assert!((population.get(Mse).value - 0.5 * 2.0 * 0.5625 / 3.0).abs() < 1e-12);
    assert_eq!(Flow::new(&in_world(file, ""), 1).unwrap().images[1].share, 0.0);
    for pooling in ["mean", "unit-mean", "density"] {
        let world = in_world(file, "").world;
        let sweep = Sweep::new(&experiment(&format!(
            "world={world} series=clip_accuracy epochs=1 top_k=2 pooling={pooling}"
        )));
        // The class with no prompt comes last, so the top two are the others.
        assert_eq!(Table::run(&sweep.unwrap()).rows().next().unwrap().value, 1.0);
    }
}

#[test]
fn encoders_learn_a_finite_world() {
    let sweep = Sweep::new(&experiment(
        "world=pets series=clip_accuracy,vicreg_accuracy embedding_dim=3 seeds=3",
    ));
    for curve in Table::run(&sweep.unwrap()).curves() {
        assert!(curve.points[0].mean > 0.78, "{curve:?}");
    }
}

#[test]
fn a_flows_terms_add_up_to_its_prediction_even_when_it_shows_a_part() {
    let flow =
        Flow::new(&in_world(&random_world(&mut generator(), [30, 4, 25], 0.0).to_string(), ""), 17)
            .unwrap();
    let image = flow.images.iter().find(|image| image.index == 17).unwrap();
    assert_eq!((flow.images.len(), flow.captions.len()), (8, 8));
    for k in 0..4 {
        let shown: f64 = flow.captions.iter().map(|caption| caption.terms[k]).sum();
        assert!(shown > 0.0 && (shown + flow.other_terms[k] - image.indirect[k]).abs() < 1e-12);
    }
}

/// About a share `zeros` of its weights are 0, and so are some whole rows.
pub fn random_world(
    random: &mut impl RngExt,
    [images, labels, captions]: [usize; 3],
    zeros: f64,
) -> Value {
    let mut table = |rows: usize| -> Vec<Vec<f64>> {
        let is_empty = random.random_bool(0.3 * zeros);
        let mut weight = || {
            if is_empty || random.random_bool(zeros) { 0.0 } else { random.random::<f64>().powi(3) }
        };
        (0..rows).map(|_| (0..captions).map(|_| weight()).collect()).collect()
    };
    let (mut joint, mut prompts): (Vec<_>, _) =
        ((0..images).map(|_| table(labels)).collect(), table(labels));
    joint[0][0][0] += 0.1;
    prompts[0][0] += 0.1;
    let occurs =
        |image: &Vec<Vec<f64>>| f64::from(image.concat().iter().any(|&weight| weight > 0.0));
    let shifted: Vec<f64> =
        joint.iter().map(|image| occurs(image) * (0.01 + random.random::<f64>())).collect();
    let names = |count: usize| (0..count).collect::<Vec<_>>();
    json!({
        "images": names(images), "labels": names(labels), "captions": names(captions), "joint": joint,
        "prompts": random.random_bool(0.8).then_some(prompts),
        "pretraining_images": random.random_bool(0.7).then_some(shifted),
    })
}

/// A world's laws and predictors, straight from their definitions: a row for each image.
struct Defined {
    p: Vec<f64>,
    q: Vec<f64>,
    /// P(x, y).
    labelled: Vec<Vec<f64>>,
    direct: Vec<Vec<f64>>,
    indirect: Vec<Vec<f64>>,
    density: Vec<Vec<f64>>,
}

impl Defined {
    fn of(settings: &Settings) -> Self {
        let world = settings.world.table().unwrap();
        let ([n, k, m], rho) = (world.sizes(), world.prompt_probabilities());
        let [p, q] = [Law::Evaluation, Law::Pretraining].map(|law| world.probabilities(law));
        let sum = |count: usize, f: &dyn Fn(usize) -> f64| (0..count).map(f).sum::<f64>();
        let over = |a: f64, b: f64| if b > 0.0 { a / b } else { 0.0 };
        let rows = |f: &dyn Fn(usize, usize) -> f64| {
            (0..n).map(|x| (0..k).map(|y| f(x, y)).collect()).collect()
        };
        let (p_xy, q_xz) = (
            |x, y| sum(m, &|z| p[(x * k + y) * m + z]),
            |x, z| sum(k, &|y| q[(x * k + y) * m + z]),
        );
        let (p_x, q_x, q_z) =
            (|x| sum(k, &|y| p_xy(x, y)), |x| sum(m, &|z| q_xz(x, z)), |z| sum(n, &|x| q_xz(x, z)));
        let g = |y, z| match sum(k, &|y| rho[y * m + z]) {
            0.0 => sum(m, &|z| rho[y * m + z]),
            total => rho[y * m + z] / total,
        };
        Self {
            p: (0..n).map(p_x).collect(),
            q: (0..n).map(q_x).collect(),
            labelled: rows(&p_xy),
            direct: rows(&|x, y| over(p_xy(x, y), p_x(x))),
            indirect: rows(&|x, y| sum(m, &|z| g(y, z) * over(q_xz(x, z), q_x(x)))),
            density: rows(&|x, y| sum(m, &|z| rho[y * m + z] * over(q_xz(x, z), q_x(x) * q_z(z)))),
        }
    }
}

/// For each image, the mean over classes of the squared difference.
fn squares(a: &[Vec<f64>], b: &[Vec<f64>]) -> Vec<f64> {
    let row = |(a, b): (&Vec<f64>, &Vec<f64>)| {
        a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>() / a.len() as f64
    };
    a.iter().zip(b).map(row).collect()
}

fn mean(law: &[f64], values: &[f64]) -> f64 {
    law.iter().zip(values).map(|(mass, value)| mass * value).sum()
}

#[test]
fn every_inequality_holds_in_random_worlds() {
    let mut random = generator();
    let mut infinite = 0;
    for round in 0..600 {
        let sizes = [1..8, 1..6, 1..8].map(|range| random.random_range(range));
        let file = random_world(&mut random, sizes, [0.0, 0.4, 0.8][round % 3]).to_string();
        let settings = in_world(&file, "");
        let (population, k) = (Population::of(&settings).unwrap(), sizes[1] as f64);
        let value = |quantity| population.get(quantity).value;
        let Defined { p, q, labelled, direct, indirect, density } = Defined::of(&settings);
        assert!((value(Mse) - mean(&p, &squares(&indirect, &direct))).abs() < 1e-12, "{file}");
        assert!(
            (value(DensityMse) / mean(&p, &squares(&density, &direct)) - 1.0).abs() < 1e-6
                || value(DensityMse) < 1e-7
        );
        infinite += usize::from(value(CaptionMismatch) == f64::INFINITY);

        // Any learned scores: η, with noise.
        let noisy = |row: &Vec<f64>| {
            row.iter().map(|score| score + random.random_range(-0.3..0.3)).collect()
        };
        let learned: Vec<Vec<f64>> = indirect.iter().map(noisy).collect();
        let named = |scores: &Vec<f64>| {
            (0..scores.len()).max_by(|&i, &j| scores[i].total_cmp(&scores[j])).unwrap()
        };
        let accuracy: f64 =
            learned.iter().zip(&labelled).map(|(scores, masses)| masses[named(scores)]).sum();
        let (h, total) = (squares(&learned, &indirect), mean(&p, &squares(&learned, &direct)));
        let largest = |values: Vec<f64>| values.into_iter().fold(0.0, f64::max);
        let ratio = largest(p.iter().zip(&q).map(|(p, q)| p / q).collect());
        let lost = |accuracy: f64| (value(DirectAccuracy) - accuracy).max(0.0).powi(2);
        let added = |a: f64, b: f64| (a.sqrt() + b.sqrt()).powi(2);
        for (line, [less, more]) in [
            [value(Mse), added(value(ExplainedGap), value(PromptBias))],
            [value(ExplainedGap), value(ResidualDependence) / (2.0 * k)],
            [value(Mse), value(MseBound)],
            [total, added(mean(&p, &h), value(Mse))],
            [
                mean(&q, &squares(&density, &indirect)),
                (1.0 + value(Dependence)) * value(CaptionMismatch) / k,
            ],
            [mean(&p, &h), mean(&q, &h) + largest(h.clone()) * value(TotalVariation)],
            [mean(&p, &h), ratio * mean(&q, &h)],
            [lost(accuracy), 2.0 * k * total],
            [lost(value(IndirectAccuracy)), 2.0 * k * value(Mse)],
            [lost(value(DensityAccuracy)), 2.0 * k * value(DensityMse)],
            [value(IndirectAccuracy).max(value(RuleAccuracy)), value(DirectAccuracy)],
        ]
        .into_iter()
        .enumerate()
        {
            assert!(less <= more + 1e-8, "inequality {line}: {less} > {more} in {file}");
        }
    }
    assert!((20..400).contains(&infinite), "{infinite}");
}
