use rand::RngExt;
use zeroshot_core::theory::Quantity::*;
use zeroshot_core::theory::{Predictor, Quantity};

use crate::{generator, population};

fn assert_matches(table: &str) {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let mut checked = 0;
    for row in rows {
        for (quantity, found) in population(row[0]).iter() {
            let Some(column) = header.iter().position(|name| **name == quantity.to_string()) else {
                continue;
            };
            checked += 1;
            // The reference leaves a cell empty where it has no value.
            if !row[column].is_empty() {
                let expected: f64 = row[column].parse().unwrap();
                let tolerance = 1e-4 * expected.max(1.0);
                assert!(
                    (found.value - expected).abs() < tolerance,
                    "{} {quantity}: {found:?}",
                    row[0]
                );
            }
        }
    }
    assert_eq!(checked, (header.len() - 1) * (table.lines().count() - 1));
    assert!(checked >= 50);
}

#[test]
fn population_values_match_the_reference() {
    assert_matches(include_str!("../../../../tests/reference/gaussian-world.csv"));
}

#[test]
fn worlds_at_the_edges_of_the_ranges_are_as_accurate() {
    assert_matches(include_str!("../../../../tests/reference/far-worlds.csv"));
}

#[test]
fn more_classes_shifts_and_the_density_predictor_match_the_reference() {
    assert_matches(include_str!("../../../../tests/reference/gaussian-world-extended.csv"));
    assert_matches(include_str!("../../../../tests/reference/prompt-worlds.csv"));
}

#[test]
fn the_inequalities_of_theorem_1_hold_in_random_worlds() {
    let mut random = generator();
    for round in 0..80 {
        let mut draw = |low: f64, high: f64| low * libm::pow(high / low, random.random());
        let classes = [2, 2, 3, 5][round / 4 % 4];
        let (a, b, coupling) = (draw(0.1, 20.0), draw(0.1, 20.0), draw(0.05, 3.0));
        let mut world = format!(
            "classes={classes} a={a} b={b} coupling={coupling} theta={} prior={} separation={} \
             dim={} prompts={} prompt_shift={} prompt_spread={}",
            1.01 - draw(0.01, 1.0),
            draw(0.01, 0.99),
            draw(0.05, 3.0),
            if classes > 2 { 2 } else { draw(1.0, 2.99) as u8 },
            ["unbiased", "class-conditional", "template", "posterior-matching"][round % 4],
            draw(1.0, 4.0) - 2.0,
            draw(0.1, 3.0),
        );
        if round % 3 == 0 {
            let broadening = (draw(0.1, 1.9) - 1.0) / (1.0 + coupling * coupling * a.max(b));
            world += &format!(" image_shift={} image_broadening={broadening}", draw(0.01, 1.0));
        }
        let population = population(&world);
        assert!(population.iter().all(|(_, found)| found.value >= 0.0), "{world}");
        let value = |quantity| population.get(quantity).value;
        let lost = |accuracy| value(DirectAccuracy) - value(accuracy);
        let most_lost = |error: Quantity| (2.0 * f64::from(classes) * (value(error) + 1e-7)).sqrt();
        for [less, more] in [
            [value(Mse), ((value(ExplainedGap) + 1e-7).sqrt() + value(PromptBias).sqrt()).powi(2)],
            [value(ExplainedGap), value(ResidualTerm)],
            [value(Mse), value(MseBound)],
            [0.0, lost(IndirectAccuracy)],
            [0.0, lost(DensityAccuracy)],
            [0.0, lost(RuleAccuracy)],
            [lost(IndirectAccuracy), most_lost(Mse)],
            [lost(DensityAccuracy), most_lost(DensityMse)],
        ] {
            assert!(less <= more + 2e-5, "{world}: {less} > {more}");
        }
    }
}

#[test]
fn perfect_captions_leave_no_error_in_any_dimension() {
    for world in ["dim=1", "dim=2", "dim=7", "classes=4", "classes=3 dim=3", "classes=3 dim=4"] {
        let population = population(&format!("theta=1 prior=0.2 {world}"));
        assert!(population.get(Mse).value < 1e-6, "{world}");
        assert!(population.get(ResidualDependence).value < 1e-6, "{world}");
    }
}

#[test]
fn monte_carlo_lies_within_its_error_of_a_closed_form() {
    // With equal variances the boundary is a plane, √dim · separation from each mean.
    let expected = 0.5 * libm::erfc(-0.7 * (5.0_f64 / 2.25 / 2.0).sqrt());
    let found = population("dim=5 a=5 b=5").get(DirectAccuracy);
    let error = found.standard_error.unwrap();
    assert!((1e-4..3e-3).contains(&error));
    assert!((found.value - expected).abs() < 4.0 * error, "{found:?} against {expected}");
}

#[test]
fn coordinates_that_tell_nothing_change_nothing() {
    // With a = b, θ at an end and templates of spread 1, only the plane of the means matters.
    let world = |theta: f64, dim: f64| {
        let scale = (2.0 / dim).sqrt();
        let (separation, shift, tilt) = (scale, 0.5 * scale, 0.2 * scale);
        population(&format!(
            "theta={theta} dim={dim} classes=3 b=5 prior=0.4 prompts=template separation={separation} \
             prompt_shift={shift} image_shift={tilt}"
        ))
    };
    // Every coordinate of an image tells of the caption's, so these two do grow.
    let of_whole_pairs = [FewShotDependence, Dependence];
    for (theta, dim) in [(0.0, 3.0), (1.0, 3.0), (1.0, 4.0), (0.0, 9.0), (1.0, 9.0)] {
        let flat = world(theta, 2.0);
        for (quantity, found) in
            world(theta, dim).iter().filter(|(each, _)| !of_whole_pairs.contains(each))
        {
            let (expected, error) = (flat.get(quantity).value, found.standard_error.unwrap_or(0.0));
            let gap = (found.value - expected).abs();
            assert!(gap < 4.0 * error + 3e-4, "{dim} {quantity}: {found:?} against {expected}");
        }
    }
}

#[test]
fn a_confusion_matrix_holds_the_accuracy() {
    // With two classes, the two come by different methods.
    for (world, shares) in [
        ("prior=0.3 dim=1 prompts=template prompt_shift=1", &[0.7, 0.3][..]),
        ("a=0.5 b=8 coupling=1.5 prompts=class-conditional prompt_shift=1", &[0.5, 0.5]),
        ("classes=4 image_shift=0.3", &[0.25; 4]),
    ] {
        let population = population(world);
        for (predictor, accuracy) in [
            (Predictor::Direct, DirectAccuracy),
            (Predictor::Indirect, IndirectAccuracy),
            (Predictor::Density, DensityAccuracy),
        ] {
            let rows = population.confusion(predictor).0;
            let right: f64 = shares.iter().enumerate().map(|(k, share)| share * rows[k][k]).sum();
            assert!((right - population.get(accuracy).value).abs() < 1e-4, "{world} {predictor}");
        }
    }
}

#[test]
fn a_tie_goes_to_the_lowest_class() {
    let blank = "classes=4 separation=0 b=5";
    assert!(population(blank).confusion(Predictor::Indirect).0.iter().all(|row| row[0] == 1.0));
    for (top_k, expected) in [(1, 0.25), (3, 0.75), (4, 1.0), (9, 1.0)] {
        let found = population(&format!("{blank} top_k={top_k}")).get(IndirectAccuracy).value;
        assert!((found - expected).abs() < 1e-5, "{top_k}: {found}");
    }
}
