//! The decomposition, and what encoders learn of it.

use serde_json::Value;
use zeroshot_core::estimate::canonical_values;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::kernel::Columns;
use zeroshot_core::settings::Settings;
use zeroshot_core::theory::{Decomposition, Population, Quantity, spectrum};
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_core::view::{ModeScene, Race};

use crate::finite::{REFERENCE, in_world, random_world};
use crate::{experiment, generator, population, settings};

fn decomposition(settings: &Settings) -> Decomposition {
    Decomposition::of(&settings.try_into().unwrap()).unwrap()
}

fn kernel_cca(settings: &Settings) -> Vec<f64> {
    canonical_values(&settings.simulation().unwrap(), settings.kernel_options())
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let are_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
    assert!(are_near && found.len() >= expected.len(), "{found:?} against {expected:?}");
}

#[test]
fn the_papers_world_matches_the_reference() {
    for (theta, values, dependence) in [
        (0.05, [1.0, 0.17104, 0.11793, 0.02498, 0.02080, 0.01354], 0.04445),
        (0.5, [1.0, 0.60576, 0.47706, 0.32275, 0.28833, 0.24747], 0.979),
        (1.0, [1.0, 0.83917, 0.76145, 0.66911, 0.63874, 0.58257], 5.9082),
    ] {
        let world = format!("theta={theta}");
        assert_near(&spectrum(&settings(&world)).unwrap(), &values, 1e-4);
        assert_near(&[population(&world).get(Quantity::Dependence).value], &[dependence], 1e-3);
    }
}

#[test]
fn one_gaussian_has_mehlers_spectrum_in_any_dimension() {
    // Each monomial of degree n in the coordinates has the value correlationⁿ.
    let correlation = (1.25_f64 / 2.25).sqrt();
    for (dim, classes) in [(1, 2), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (4, 3), (7, 2)] {
        let world = format!("theta=1 separation=0 b=5 dim={dim} classes={classes}");
        let copies = |n: usize| (1..=n).fold(1, |count, i| count * (dim + i - 1) / i);
        let powers =
            (0..8).flat_map(|n| std::iter::repeat_n(correlation.powi(n as i32), copies(n)));
        assert_near(
            &spectrum(&settings(&world)).unwrap(),
            &powers.take(16).collect::<Vec<_>>(),
            1e-3,
        );
        let dependence = population(&world).get(Quantity::Dependence).value;
        assert_near(&[(1.0 + dependence) / 2.25_f64.powi(dim as i32)], &[1.0], 1e-6);
    }
}

#[test]
fn where_the_spectrum_falls_fast_its_squares_add_up_to_the_dependence() {
    for world in [
        "theta=0",
        "theta=0.1 classes=4 prior=0.3 image_shift=0.3 image_broadening=0.2",
        "coupling=0.05 theta=1 separation=3",
        "theta=0.02 dim=3 a=1",
        "dim=1 a=0.5 b=9 theta=0.3",
    ] {
        let squares: f64 =
            spectrum(&settings(world)).unwrap()[1..].iter().map(|value| value * value).sum();
        assert_near(&[squares], &[population(world).get(Quantity::Dependence).value], 1e-3);
    }
}

#[test]
fn a_finite_spectrum_matches_the_reference() {
    let values: Value =
        serde_json::from_str(include_str!("../../../../tests/reference/finite-world-values.json"))
            .unwrap();
    let expected: Vec<f64> = serde_json::from_value(values["spectrum"].clone()).unwrap();
    let found = spectrum(&in_world(REFERENCE, "")).unwrap();
    assert_eq!(found.len(), expected.len());
    assert_near(&found, &expected, 1e-10);
    // Birds and machines share no caption, so σ = 1 repeats.
    assert_eq!(spectrum(&settings("world=cranes")).unwrap()[..2], [1.0, 1.0]);
}

#[test]
fn in_random_finite_worlds_the_terms_rebuild_the_predictor() {
    let mut random = generator();
    for round in 0..300 {
        let file = random_world(
            &mut random,
            [1 + round % 9, 3, 1 + round % 7],
            [0.0, 0.5, 0.9, 0.8][round % 4],
        )
        .to_string();
        let settings = in_world(&file, "");
        let squares: f64 =
            spectrum(&settings).unwrap()[1..].iter().map(|value| value * value).sum();
        assert_near(
            &[squares],
            &[Population::of(&settings).unwrap().get(Quantity::Dependence).value],
            1e-10,
        );
        let found = decomposition(&settings);
        for rank in 1..=found.values.len() + 1 {
            let left = (rank - 1..found.values.len())
                .map(|i| found.values[i].powi(2) * found.votes.row(i).norm_squared() / 3.0);
            assert!((found.error_of_rank(rank) - left.sum::<f64>()).abs() < 1e-10, "{file}");
        }
    }
}

#[test]
fn gaussian_functions_are_orthonormal_and_rebuild_the_predictor_in_the_panel() {
    for world in
        ["", "classes=3 prompts=template prompt_shift=1 image_shift=0.2", "dim=1 prior=0.3"]
    {
        let found = decomposition(&settings(world));
        let embedding = Columns::from_fn(found.images.rows(), 4, |x, j| {
            (found.functions[0][(j, x)] + found.functions[0][(0, x)]) as f32
        });
        assert_near(&found.correlations(&embedding), &[1.0; 4], 1e-5);
        let ModeScene { modes, indirect, .. } = ModeScene::new(&settings(world)).unwrap();
        assert!(modes.windows(2).all(|pair| pair[1].error <= pair[0].error + 1e-7), "{world}");
        let gaps = modes.last().unwrap().rebuilt.iter().zip(&indirect).map(|(a, b)| (a - b).abs());
        assert!(gaps.sum::<f64>() / (indirect.len() as f64) < 2e-3, "{world}");
    }
    let flat = decomposition(&settings("theta=0 b=5"));
    assert!(flat.values.is_empty() && flat.error_of_rank(1) < 1e-12);
}

#[test]
fn kernel_cca_comes_near_the_spectrum() {
    for settings in [settings("pairs=16000"), in_world(REFERENCE, "pairs=16000")] {
        assert_near(&kernel_cca(&settings), &spectrum(&settings).unwrap()[1..4], 0.025);
    }
}

#[test]
fn the_spectral_loss_nears_minus_the_sum_of_squares() {
    let values = spectrum(&settings("")).unwrap();
    for width in 2..=4 {
        let mut trainer = Trainer::new(&Fit::new(&settings(&format!(
            "objective=spectral embedding_dim={width}"
        ))));
        trainer.step(500);
        let losses = (0..100).map(|_| {
            trainer.step(1);
            f64::from(trainer.loss().unwrap()) / 100.0
        });
        let least = -values[..width].iter().map(|value| value * value).sum::<f64>();
        assert_near(&[losses.sum()], &[least], 0.04);
    }
}

#[test]
fn a_race_ends_as_a_sweep_does_and_its_runs_find_the_leading_function() {
    let series = "clip_accuracy,vicreg_accuracy,spectral_accuracy,barlow_accuracy";
    let experiment = experiment(&format!("series={series} embedding_dim=4"));
    let mut race = Race::new(&experiment.live()).unwrap();
    assert_eq!(race.step(usize::MAX), 1.0);
    let standing = race.standing();
    for (lane, row) in
        standing.lanes.iter().zip(Table::run(&Sweep::new(&experiment).unwrap()).rows())
    {
        assert!(lane.accuracy == row.value && lane.accuracy > 0.69 && lane.history.len() == 151);
        assert!(lane.correlations.as_ref().unwrap()[0] > 0.98, "{}", lane.objective);
    }
    assert!(standing.logits.correlation.unwrap() > 0.8);
}

#[test]
fn an_untrained_encoder_gets_no_credit_for_a_world_of_few_images() {
    for (width, free) in [(1, 1), (2, 1), (3, 0)] {
        let race = Race::new(&settings(&format!("world=fabrics embedding_dim={width}"))).unwrap();
        for lane in race.standing().lanes {
            assert_eq!(lane.correlations, lane.untrained_correlations);
            let correlations = lane.correlations.unwrap();
            assert_eq!(correlations.len(), free);
            assert!(correlations.iter().all(|&each| each < 0.99), "{correlations:?}");
        }
    }
}

#[test]
fn only_barlow_twins_beats_the_indirect_route_on_fabrics() {
    let mut race = Race::new(&settings("world=fabrics embedding_dim=3")).unwrap();
    race.step(usize::MAX);
    let standing = race.standing();
    let beating: Vec<bool> = standing.lanes.iter().map(|lane| lane.beats_indirect).collect();
    assert_eq!((beating, standing.indirect_accuracy), (vec![false, false, false, true], Some(0.6)));
}

#[test]
fn the_shown_squares_make_up_the_dependence_unless_a_rest_is_named() {
    let wide = ModeScene::new(&settings("theta=1")).unwrap();
    assert!(wide.has_rest && (wide.shown_dependence - 4.31).abs() < 0.01);
    let finite = ModeScene::new(&settings("world=cranes")).unwrap();
    assert!(!finite.has_rest && (finite.shown_dependence - finite.dependence.value).abs() < 1e-9);
}
