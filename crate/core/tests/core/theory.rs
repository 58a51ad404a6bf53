use rand::RngExt;
use zeroshot_core::theory::{Population, Quantity, direct, indirect, prompt_posterior};
use zeroshot_core::train::Fit;
use zeroshot_core::world::{GaussianWorld, Point};

use crate::{generator, settings};

fn assert_matches(table: &str) {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let mut checked = 0;
    for row in rows {
        for (quantity, found) in Population::of(&settings(row[0])).iter() {
            let Some(column) = header.iter().position(|name| **name == quantity.to_string()) else {
                continue;
            };
            checked += 1;
            // The reference leaves a cell empty where it has no value.
            if !row[column].is_empty() {
                let expected: f64 = row[column].parse().unwrap();
                assert!((found.value - expected).abs() < 1e-4, "{} {quantity}: {found:?}", row[0]);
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
fn the_inequalities_of_theorem_1_hold_in_random_worlds() {
    let mut random = generator();
    for _ in 0..40 {
        let mut draw = |low: f64, high: f64| low * libm::pow(high / low, random.random());
        let world = format!(
            "theta={} prior={} a={} b={} coupling={} separation={} dim={}",
            1.01 - draw(0.01, 1.0),
            draw(0.01, 0.99),
            draw(0.1, 20.0),
            draw(0.1, 20.0),
            draw(0.05, 3.0),
            draw(0.05, 3.0),
            draw(1.0, 2.99) as u8,
        );
        let population = Population::of(&settings(&world));
        let value = |quantity| population.get(quantity).value;
        let lost = value(Quantity::DirectAccuracy) - value(Quantity::IndirectAccuracy);
        for [less, more] in [
            [value(Quantity::Mse), value(Quantity::ExplainedGap)],
            [value(Quantity::ExplainedGap), value(Quantity::MseBound)],
            [4.0 * value(Quantity::MseBound), value(Quantity::ResidualDependence)],
            [0.0, lost],
            [lost, 2.0 * value(Quantity::RootMse)],
        ] {
            assert!(less <= more + 1e-5, "{world}: {less} > {more}");
        }
    }
}

#[test]
fn perfect_captions_leave_no_error_in_any_dimension() {
    for dim in [1, 2, 7] {
        let population = Population::of(&settings(&format!("theta=1 prior=0.2 dim={dim}")));
        assert!(population.get(Quantity::Mse).value < 1e-6);
        assert!(population.get(Quantity::ResidualDependence).value < 1e-6);
    }
}

#[test]
fn monte_carlo_lies_within_its_error_of_a_closed_form() {
    // With equal variances the boundary is a plane, √dim · separation from each mean.
    let expected = 0.5 * libm::erfc(-0.7 * (5.0_f64 / 2.25 / 2.0).sqrt());
    let found = Population::of(&settings("dim=5 a=5 b=5")).get(Quantity::DirectAccuracy);
    let error = found.standard_error.unwrap();
    assert!((1e-4..3e-3).contains(&error));
    assert!((found.value - expected).abs() < 4.0 * error, "{found:?} against {expected}");
}

#[test]
fn samples_agree_with_both_predictors() {
    for world in ["", "dim=1 a=1", "dim=4 prior=0.3 theta=0.8"] {
        let settings = settings(&format!("pairs=40000 {world}"));
        let (world, pairs) = (GaussianWorld::new(&settings), Fit::new(&settings).pairs());
        // A conditional mean leaves a residual that is uncorrelated with any function of the image.
        let mut sums = [0.0; 4];
        for (row, &label) in pairs.labels.iter().enumerate() {
            let [image, caption] = [&pairs.images, &pairs.captions]
                .map(|side| Point::of(&side.row(row).map(f64::from).collect::<Vec<_>>()));
            let missed = f64::from(label) - direct(&world, image);
            let vote = prompt_posterior(&world, caption) - indirect(&world, image);
            let side = image.along.signum();
            for (sum, term) in sums.iter_mut().zip([missed, missed * side, vote, vote * side]) {
                *sum += term / 40000.0;
            }
        }
        assert!(sums.iter().all(|sum| sum.abs() < 0.007), "{sums:?}");
    }
}
