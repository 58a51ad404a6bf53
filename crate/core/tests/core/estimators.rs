//! The kernel estimators, against their dense formulas and the truth.

use nalgebra::DMatrix;
use zeroshot_core::estimate::{Estimator, Fitted, KernelSample, independent_prompts};
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::kernel::Columns;
use zeroshot_core::settings::Settings;
use zeroshot_core::theory::{Quantity, indirect, ln_information_density};
use zeroshot_core::view::Estimation;
use zeroshot_core::world::{Data, PromptSet, Sample, Simulation};

use crate::finite::{REFERENCE, in_world};
use crate::{experiment, gaussian, pairs, population, settings};

const ESTIMATORS: [&str; 3] = ["conditional_mean", "information_density", "all_pairs_density"];

fn table(assignments: &str) -> Table {
    Table::run(&Sweep::new(&experiment(assignments)).unwrap())
}

fn series(measure: &str) -> String {
    ESTIMATORS.map(|name| format!("{name}_{measure}")).join(",")
}

fn gram(left: &Columns, right: &Columns, h: f64) -> DMatrix<f64> {
    DMatrix::from_fn(left.rows(), right.rows(), |i, j| {
        let squares: f64 =
            left.row(i).zip(right.row(j)).map(|(a, b)| f64::from(a - b).powi(2)).sum();
        libm::exp(-squares / (2.0 * h * h))
    })
}

/// A function of a symmetric matrix.
fn applied(matrix: DMatrix<f64>, f: impl Fn(f64) -> f64) -> DMatrix<f64> {
    let mut eigen = matrix.symmetric_eigen();
    eigen.eigenvalues.apply(|value| *value = f(*value));
    eigen.recompose()
}

/// η̂ at some images, from whole Gram matrices in float64.
fn dense(estimator: Estimator, settings: &Settings, images: &Columns) -> DMatrix<f64> {
    let simulation = settings.simulation().unwrap();
    let (KernelSample { sides: [x, z], bandwidths: [hx, hz], .. }, prompts) = (
        KernelSample::new(&simulation, settings.kernel_options()),
        independent_prompts(&simulation),
    );
    let (n, m) = (x.rows(), prompts.labels.len());
    let labels = DMatrix::from_fn(m, settings.class_count(), |j, k| {
        f64::from(usize::from(prompts.labels[j]) == k)
    });
    let filter = |t: f64| settings.filter.of(settings.regularization, t);
    let (at_images, to_prompts) =
        (gram(images, &x, hx), gram(&z, &prompts.captions, hz) * &labels / m as f64);
    let (gx, gz) = (gram(&x, &x, hx), gram(&z, &z, hz));
    match estimator {
        Estimator::ConditionalMean => {
            let ridge = applied(gram(&prompts.captions, &prompts.captions, hz) / m as f64, |t| {
                1.0 / (t + settings.prompt_regularization)
            });
            let votes = gram(&z, &prompts.captions, hz) * ridge * labels / m as f64;
            at_images * applied(gx / n as f64, filter) * votes / n as f64
        }
        Estimator::InformationDensity => {
            // Features of every pair span all that Ĉ and μ̂ hold.
            let caption = |row: usize| if row.is_multiple_of(2) { row } else { (row + 2) % n };
            let pairs = DMatrix::from_fn(n, n, |i, j| gx[(i, j)] * gz[(caption(i), caption(j))]);
            let whitening = applied(pairs.clone(), |t| if t > 1e-11 { t.powf(-0.5) } else { 0.0 });
            let [joint, shuffled] = [0, 1].map(|first| {
                (&pairs * &whitening).select_rows(&(first..n).step_by(2).collect::<Vec<_>>())
            });
            let weights = whitening
                * applied(shuffled.tr_mul(&shuffled) / (n / 2) as f64, filter)
                * joint.row_mean().transpose();
            at_images
                * DMatrix::from_fn(n, labels.ncols(), |c, k| {
                    weights[c] * to_prompts[(caption(c), k)]
                })
        }
        _ => {
            let [ex, ez] = [gx, gz].map(|gram| (gram / n as f64).symmetric_eigen());
            let inner =
                ex.eigenvectors.tr_mul(&ez.eigenvectors).map_with_location(|a, b, entry| {
                    entry * filter(ex.eigenvalues[a] * ez.eigenvalues[b])
                });
            at_images * ex.eigenvectors * inner * ez.eigenvectors.transpose() * to_prompts
                / n as f64
        }
    }
}

#[test]
fn with_every_point_as_a_centre_each_is_its_dense_formula() {
    let sizes =
        "pairs=80 prompt_count=50 centres=80 regularization=0.002 prompt_regularization=0.003";
    for settings in [
        settings(sizes),
        settings(&format!(
            "{sizes} filter=cut-off classes=3 dim=3 prompts=template image_bandwidth=0.6"
        )),
        in_world(REFERENCE, sizes),
    ] {
        let simulation = settings.simulation().unwrap();
        let images = Simulation { seed: 1, ..simulation.clone() }.pairs().images;
        for estimator in
            [Estimator::ConditionalMean, Estimator::InformationDensity, Estimator::AllPairsDensity]
        {
            let found = Fitted::new(estimator, &simulation, settings.kernel_options())
                .unwrap()
                .predictor(&simulation)
                .0
                .at(&images);
            let expected = dense(estimator, &settings, &images);
            let gap =
                expected.map_with_location(|i, k, value| value - f64::from(found[(i, k)])).amax();
            assert!(gap < 1e-3 && expected.amax() > 0.4, "{estimator}: {gap}");
        }
    }
}

#[test]
fn with_the_true_density_the_error_is_exactly_a_constant_over_m() {
    let (world, images) = (gaussian(&settings("")), pairs(&settings("pairs=1500 seed=9")).images);
    let exact: Vec<_> =
        world.space().points(&images).into_iter().map(|image| indirect(&world, image)).collect();
    let squares = exact.iter().flatten().map(|score| score * score).sum::<f64>() / 1500.0;
    let law = (1.0 + population("").get(Quantity::Dependence).value - squares) / 2.0;
    assert!((law - 0.720).abs() < 0.003, "{law}");
    for count in [4, 32] {
        // Each image meets its own prompts, several times over.
        let error = |trial: usize| {
            let (row, settings) = (trial % 1500, settings_with_seed(count, trial as u32));
            let simulation = settings.simulation().unwrap();
            let PromptSet { captions, labels } = independent_prompts(&simulation);
            let images = images.select(&[row as u32]);
            let sample = Sample { images, captions, labels, identities: Vec::new() };
            let rows: Vec<_> = (0..count).map(|prompt| [0, prompt]).collect();
            let mut gaps = [-exact[row][0], -exact[row][1]];
            for (ln_ratio, &label) in ln_information_density(&simulation.world, &sample, &rows)
                .into_iter()
                .zip(&sample.labels)
            {
                gaps[usize::from(label)] += libm::exp(ln_ratio) / count as f64;
            }
            (gaps[0] * gaps[0] + gaps[1] * gaps[1]) / 2.0 * count as f64
        };
        crate::samples::assert_mean((0..30_000).map(error), law, "M times the error");
    }
}

fn settings_with_seed(prompt_count: usize, seed: u32) -> Settings {
    thread_local!(static DEFAULTS: Settings = settings(""));
    let mut settings = DEFAULTS.with(Settings::clone);
    (settings.prompt_count, settings.seed) = (prompt_count, seed);
    settings
}

#[test]
fn default_settings_come_within_twice_the_errors_of_a_lambda_chosen_with_hindsight() {
    let curves = table("experiment=pair-rates pairs=250,4000,16000").curves();
    for (curve, best) in curves.iter().zip([
        [0.0020, 0.0003, 0.0001],
        [0.035, 0.0048, 0.0017],
        [0.0025, 0.0005, 0.0002],
    ]) {
        assert!(
            curve.points.iter().zip(best).all(|(point, best)| point.mean < 2.0 * best),
            "{curve:?}"
        );
        let slope = curve.slope.unwrap();
        assert!(
            (-1.0..-0.4).contains(&slope.value) && slope.standard_error.unwrap() < 0.15,
            "{curve:?}"
        );
    }
}

#[test]
fn equation_12_and_lemma_14_hold_for_every_learner() {
    let finite = format!("world={}", in_world(REFERENCE, "").world);
    for (world, slack) in [
        (finite.as_str(), 1.0 + 1e-9),
        ("image_shift=0.3 image_broadening=0.1 prior=0.3", 1.05),
        ("image_shift=-0.4 classes=3", 1.05),
    ] {
        for learner in ESTIMATORS.into_iter().chain(["clip", "spectral"]) {
            let found = Estimation::new(&experiment(&format!(
                "{world} pairs=600 batch=50 learner={learner}"
            )))
            .unwrap();
            let errors = found.errors;
            assert!(
                errors.mse.sqrt()
                    <= slack * (errors.estimation_error.sqrt() + found.remaining.value.sqrt())
            );
            assert!(
                errors.estimation_error <= slack * errors.shift_bound.min(errors.ratio_bound),
                "{learner} {errors:?}"
            );
            assert!(
                errors.pretraining_error != errors.estimation_error
                    && found.learned.len() == found.exact.len()
            );
            assert_eq!(errors.ratio_bound.is_infinite(), world.contains("-0.4 "));
        }
    }
}

#[test]
fn every_learner_nears_a_finite_worlds_indirect_predictor() {
    let all =
        format!("{},clip_estimation_error,spectral_estimation_error", series("estimation_error"));
    for row in table(&format!("series={all} world=fabrics pooling=density embedding_dim=4 prompt_count=20000 pairs=20000 epochs=10")).rows() {
        assert!(row.value < 2e-3, "{row:?}");
    }
}

#[test]
fn awkward_data_gives_numbers() {
    let one_point = r#"{"images": ["a"], "labels": ["p", "q"], "captions": ["s"], "joint": [[[3], [1]]], "prompts": [[1], [0]]}"#;
    let mostly_one = r#"{"images": ["a", "b"], "labels": ["p", "q"], "captions": ["s", "t"], "joint": [[[97, 0], [0, 0]], [[0, 0], [0, 3]]]}"#;
    let [one_point, mostly_one] =
        [one_point, mostly_one].map(|file| format!("world={}", in_world(file, "").world));
    let all = format!(
        "series={},{},kernel_cca_dependence test_images=200",
        series("mse"),
        series("accuracy")
    );
    for awkward in [
        "pairs=2,3,11 prompt_count=2,3",
        "pairs=40 prior=0.01 prompt_count=5 classes=2,10",
        "pairs=300 image_bandwidth=0.05,20 caption_bandwidth=0.05,20",
        "pairs=300 regularization=1e-300,10 filter=tikhonov,cut-off prompt_regularization=1e-300",
        "pairs=100 centres=1 dim=1",
        "pairs=300 coupling=0.05 separation=3 theta=1 a=0.1",
        &format!("{one_point} pairs=2,500"),
    ] {
        assert!(
            table(&format!("{all} {awkward}")).rows().all(|row| row.value.is_finite()),
            "{awkward}"
        );
    }
    // Most distances are 0 here, and the rare image must still be told apart.
    let rows = table(&format!("series={} {mostly_one} prompt_count=5000", series("accuracy")));
    assert!(rows.rows().all(|row| row.value == 1.0));
}

#[test]
fn kernel_cca_finds_no_dependence_in_independent_data() {
    let independent = "series=kernel_cca_dependence theta=0 a=5 b=5";
    for sizes in
        ["pairs=2,10,60,500 dim=1,2,32 seeds=3", "dim=32", "pairs=100,1000 dim=1,2 seeds=15"]
    {
        let values: Vec<f64> =
            table(&format!("{independent} {sizes}")).rows().map(|row| row.value).collect();
        assert!(values.iter().all(|&value| value < 0.02), "{sizes}: {values:?}");
    }
}

#[test]
fn kernel_cca_nears_the_dependence_from_below() {
    let truth = population("").get(Quantity::Dependence).value;
    let curves = table("series=kernel_cca_dependence pairs=30,250,4000 seeds=5").curves();
    let means: Vec<f64> = curves[0].points.iter().map(|point| point.mean).collect();
    assert!(means.is_sorted() && (0.85 * truth..truth).contains(&means[2]), "{means:?}");
}

#[test]
fn no_estimator_blows_up_on_few_pairs() {
    let all = format!("series={} test_images=200", series("estimation_error"));
    for world in ["fabrics", "pets", "cranes", "mushrooms"] {
        let sweep =
            format!("{all} world={world} pairs=6,12,30,60,125,250,500 prompt_count=400 seeds=20");
        table(&sweep).rows().for_each(|row| assert!(row.value < 1.0, "{world}: {row:?}"));
    }
    for world in ["image_bandwidth=0.2 caption_bandwidth=0.2", "classes=5 separation=2 theta=1"] {
        let sweep = format!("{all} {world} pairs=6,12,30,60 prompt_count=100 seeds=12");
        table(&sweep).rows().for_each(|row| assert!(row.value < 1.0, "{world}: {row:?}"));
    }
}
