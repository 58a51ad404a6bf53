//! The circle against closed forms and its own samples, and the measured rates against the predicted ones.

use std::f64::consts::PI;

use nalgebra::DMatrix;
use zeroshot_core::experiment::{Curve, Sweep, Table};
use zeroshot_core::theory::circle::operator_error;
use zeroshot_core::theory::{Quantity, spectrum};
use zeroshot_core::view::CirclePairs;
use zeroshot_core::world::World;
use zeroshot_core::world::circle::{angles, basis};

use crate::{experiment, pairs, population, settings};

fn curves(assignments: &str) -> Vec<Curve> {
    Table::run(&Sweep::new(&experiment(assignments)).unwrap()).curves()
}

/// The measured slope and the predicted one.
fn slopes(curve: &Curve) -> [f64; 2] {
    [curve.slope.unwrap().value, curve.predicted_slope.unwrap()]
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn the_spectrum_and_the_dependence_match_their_closed_forms() {
    let values = spectrum(&settings("world=circle pair_decay=1")).unwrap();
    for (found, square) in values.iter().zip([1.0, 0.5, 0.5, 0.2, 0.2, 0.1, 0.1]) {
        assert!((found * found - square).abs() < 1e-12);
    }
    let exact = population("world=circle pair_decay=1");
    // The sum of 1 / (1 + i²) over all integers is π coth π.
    assert!((exact.get(Quantity::Dependence).value - (PI / PI.tanh() - 1.0)).abs() < 1e-7);
    assert_eq!(exact.get(Quantity::ResidualDependence).value, 0.0);
}

#[test]
fn samples_have_the_spectrum_and_the_posterior_of_their_world() {
    for assignments in ["pair_decay=0.6", "pair_decay=3", "pair_decay=1 misalignment=0.7"] {
        let settings = settings(&format!("world=circle pairs=60000 {assignments}"));
        let (Ok(World::Circle(world)), sample) = (World::try_from(&settings), pairs(&settings))
        else {
            panic!("no circle")
        };
        let [images, captions] = [&sample.images, &sample.captions].map(angles);
        let at = |angle: f64, index| basis([angle.cos(), angle.sin()]).nth(index).unwrap();
        for [i, j] in [[1, 1], [2, 2], [4, 4], [2, 4], [6, 2], [1, 2], [0, 3]] {
            let found = mean(images.iter().zip(&captions).map(|(&x, &z)| at(x, i) * at(z, j)));
            let expected = world.strength(j) * world.overlap(i, j);
            assert!((found - expected).abs() < 0.02, "{assignments} {i} {j}: {found} {expected}");
        }
        // The label's residual is uncorrelated with any function of the image.
        let posteriors = world.posteriors(&images);
        for index in 0..8 {
            let residual = |row: usize| f64::from(sample.labels[row]) - posteriors[row];
            let found = mean((0..images.len()).map(|row| residual(row) * at(images[row], index)));
            assert!(found.abs() < 0.008, "{assignments} {index}: {found}");
        }
    }
}

#[test]
fn a_truncated_operator_errs_by_the_terms_that_it_leaves_out() {
    let Ok(World::Circle(world)) = World::try_from(&settings("world=circle pair_decay=1")) else {
        panic!("no circle")
    };
    let first_harmonic = DMatrix::from_diagonal(&vec![1.0, 0.5_f64.sqrt(), 0.5_f64.sqrt()].into());
    assert!((operator_error(&world, &first_harmonic, 0.0) - (PI / PI.tanh() - 2.0)).abs() < 1e-9);
}

#[test]
fn theorem_2_has_the_predicted_slopes_with_the_default_settings() {
    for (image, caption, pair, expected) in [
        (1.2, 1.2, 0.6, [-0.583, -0.583]),
        (2.0, 2.0, 0.6, [-0.688, -0.688]),
        (2.0, 2.0, 1.0, [-0.75, -0.75]),
        (2.0, 2.0, 3.0, [-0.8, -0.875]),
        (1.2, 2.0, 3.0, [-0.706, -0.875]),
    ] {
        let case = format!("image_decay={image} caption_decay={caption} pair_decay={pair}");
        for (curve, expected) in
            curves(&format!("experiment=circle-pairs {case}")).iter().zip(expected)
        {
            let [measured, predicted] = slopes(curve);
            assert!((predicted - expected).abs() < 1e-3, "{case}: {predicted}");
            assert!((measured - predicted).abs() < 0.06, "{case} {:?}: {measured}", curve.line);
        }
    }
}

#[test]
fn the_rates_fail_when_the_kernels_do_not_suit_the_data() {
    for sweep in [
        "experiment=circle-pairs filter=cut-off pair_decay=2 pairs=500,2000,8000",
        "experiment=circle-prompts series=conditional_mean_prompt_error seeds=4",
    ] {
        let [measured, predicted] = slopes(&curves(&format!("{sweep} misalignment=0.7"))[0]);
        assert!(measured > predicted + 0.15, "{sweep}: {measured} {predicted}");
    }
}

#[test]
fn the_prompts_regression_and_theorem_3_have_the_predicted_slopes() {
    for sweep in [
        "experiment=circle-prompts",
        "experiment=circle-density series=all_pairs_density_operator_error",
    ] {
        for curve in curves(sweep) {
            let [measured, predicted] = slopes(&curve);
            assert!((measured - predicted).abs() < 0.06, "{}: {measured}", curve.series);
        }
    }
}

/// From fewer pairs, the noise of its Ĉ makes the paper's form fall more slowly.
#[test]
fn the_papers_density_estimator_reaches_its_slope_with_many_pairs() {
    let sweep = "series=information_density_operator_error pair_decay=3 pairs=4000,11000,32000";
    let [measured, predicted] = slopes(&curves(&format!("experiment=circle-density {sweep}"))[0]);
    assert!((measured - predicted).abs() < 0.1, "{measured} {predicted}");
}

#[test]
fn the_density_estimators_prompt_term_matches_its_formula() {
    let assignments = "world=circle pair_decay=2";
    let Ok(World::Circle(world)) = World::try_from(&settings(assignments)) else { panic!() };
    let posteriors = world.posteriors(&zeroshot_core::world::circle::even_angles(500));
    let squares = mean(posteriors.iter().map(|p| p * p + (1.0 - p) * (1.0 - p)));
    let expected =
        (1.0 + population(assignments).get(Quantity::Dependence).value - squares) / 200.0;
    let sweep =
        "series=all_pairs_density_prompt_term prompt_count=100 pairs=10 centres=3 seeds=600";
    let point = &curves(&format!("{assignments} {sweep}"))[0].points[0];
    assert!((point.mean - expected).abs() < 3.0 * point.standard_error.unwrap(), "{point:?}");
}

#[test]
fn the_two_terms_add_up_to_about_the_estimation_error_and_the_larger_one_changes() {
    let found = curves("experiment=circle-terms pairs=125,8000");
    let at = |point: usize| [0, 1, 2].map(|series| found[series].points[point].mean);
    for [total, of_pairs, of_prompts] in [at(0), at(1)] {
        assert!((0.7..1.4).contains(&((of_pairs + of_prompts) / total)), "{found:?}");
    }
    assert!(at(0)[1] > at(0)[2] && at(1)[1] < at(1)[2]);
}

#[test]
fn the_drawn_kernels_match_their_closed_forms() {
    let shown = settings("world=circle image_decay=2 caption_decay=4 centres=1000");
    let [images, captions] = CirclePairs::new(&shown).unwrap().kernels;
    // These are the Fourier series with the coefficients 1 / (1 + i²) and their squares, at v = π − u.
    let first = |v: f64| libm::cosh(v);
    let second = |v: f64| (1.0 + PI / libm::tanh(PI)) * libm::cosh(v) - v * libm::sinh(v);
    for (kernel, form) in [(images, &first as &dyn Fn(f64) -> f64), (captions, &second)] {
        assert_eq!(kernel.last().map(|point| point.along), Some(180.0));
        for point in kernel {
            let expected = form(PI - point.along.to_radians()) / form(PI);
            assert!((point.across - expected).abs() < 2e-3, "{point:?} against {expected}");
        }
    }
}
