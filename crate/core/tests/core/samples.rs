//! Samples against the densities and the predictors.

use zeroshot_core::kernel::Columns;
use zeroshot_core::theory::{Quantity, direct, indirect};
use zeroshot_core::world::{Law, Mixture, Point};

use crate::{gaussian, pairs, population, prompts, settings};

/// The mean of `values` is within 4.5 standard errors of `expected`.
#[track_caller]
pub fn assert_mean(values: impl Iterator<Item = f64>, expected: f64, what: &str) {
    let values: Vec<f64> = values.collect();
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let error = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>().sqrt() / n;
    assert!((mean - expected).abs() < 4.5 * error + 1e-4, "{what}: {mean}, not {expected}");
}

/// Each class has its share, its mean and its variance.
#[track_caller]
fn assert_follows(law: &Mixture, points: &[Point], labels: &[u8], what: &str) {
    for (k, class) in (0..).zip(&law.classes) {
        let own = || {
            points
                .iter()
                .zip(labels)
                .filter(|&(_, &label)| label == k)
                .map(|(&at, _)| at - class.normal.mean)
        };
        assert!((own().count() as f64 - class.share * labels.len() as f64).abs() <= 1.0, "{what}");
        assert_mean(own().map(|offset| offset.along), 0.0, what);
        assert_mean(own().map(|offset| offset.across), 0.0, what);
        assert_mean(own().map(Point::squared), class.normal.variance * law.space.dim as f64, what);
    }
}

#[test]
fn pairs_and_prompts_follow_their_densities() {
    for what in [
        "prompts=unbiased prior=0.2 image_shift=0.3",
        "prompts=class-conditional prompt_shift=1 prompt_spread=0.5 classes=5 image_broadening=0.2",
        "prompts=template prompt_shift=-2 a=1 classes=3 dim=5 image_shift=-0.2 image_broadening=-0.3",
    ] {
        let settings = settings(&format!("pairs=30000 {what}"));
        let (world, pairs) = (gaussian(&settings), pairs(&settings));
        let prompts = prompts(&settings, 30000);
        for (law, vectors, labels) in [
            (&world.pretraining.images, &pairs.images, &pairs.labels),
            (&world.pretraining.captions, &pairs.captions, &pairs.labels),
            (&world.prompts.mixture, &prompts.captions, &prompts.labels),
        ] {
            assert_follows(law, &world.space().points(vectors), labels, what);
        }
    }
}

#[test]
fn samples_agree_with_both_predictors() {
    for what in [
        "",
        "dim=1 a=1",
        "dim=4 prior=0.3 theta=0.8",
        "classes=3 prompts=template prompt_shift=1 image_shift=0.3 image_broadening=0.1",
        "classes=3 dim=4 a=2 prompts=class-conditional prompt_spread=1.2",
    ] {
        let settings = settings(&format!("pairs=6000 {what}"));
        let (world, pairs) = (gaussian(&settings), pairs(&settings));
        let [images, captions] =
            [&pairs.images, &pairs.captions].map(|side| world.space().points(side));
        let residuals = |row: usize| {
            let (image, vote) = (images[row], world.prompts.mixture.posterior(captions[row])[1]);
            [
                f64::from(pairs.labels[row] == 1) - direct(&world, image)[1],
                vote - indirect(&world, image)[1],
            ]
        };
        let residuals: Vec<[f64; 2]> = (0..images.len()).map(residuals).collect();
        // A conditional mean leaves a residual that is uncorrelated with any function of the image.
        for f in [|_| 1.0, |x: Point| x.along.signum(), Point::squared] {
            for route in 0..2 {
                assert_mean(
                    residuals.iter().zip(&images).map(|(r, &x)| r[route] * f(x)),
                    0.0,
                    what,
                );
            }
        }
    }
}

#[test]
fn posterior_matching_prompts_are_pretraining_captions_labelled_by_gamma() {
    let settings = settings("prompts=posterior-matching classes=3 image_shift=0.5 theta=0.9");
    let (world, prompts) = (gaussian(&settings), prompts(&settings, 30000));
    let captions = world.space().points(&prompts.captions);
    let classes = world.pretraining.captions.classes.iter();
    let centre = classes.map(|class| class.share * class.normal.mean.along).sum();
    assert_mean(captions.iter().map(|z| z.along), centre, "captions");
    for f in [|_| 1.0, |z: Point| z.along] {
        let missed = |(&z, &label): (&Point, &u8)| {
            f(z) * (f64::from(label == 0) - world.evaluation.captions.posterior(z)[0])
        };
        assert_mean(captions.iter().zip(&prompts.labels).map(missed), 0.0, "labels");
    }
}

#[test]
fn few_shot_dependence_is_the_mean_density_ratio_within_a_class() {
    let what = "theta=0.3 prior=0.3 dim=3";
    let settings = settings(&format!("pairs=50000 {what}"));
    let pairs = pairs(&settings);
    let ratio = |row: usize| {
        let (m, v, t) =
            [(0.7, 5.0, 0.3), (-0.7, 6.0, 0.3_f64.sqrt())][usize::from(pairs.labels[row])];
        let (mean, slope) = (t * m / 0.5, 0.5 * v * t / (1.0 + 0.25 * v));
        let density =
            |gap: f64, variance: f64| libm::exp(-0.5 * gap * gap / variance) / variance.sqrt();
        let coordinates = pairs
            .images
            .row(row)
            .zip(pairs.captions.row(row))
            .map(|(x, z)| (f64::from(x) - m, f64::from(z) - mean));
        coordinates
            .map(|(x, z)| density(z - slope * x, v - slope * 0.5 * v * t) / density(z, v))
            .product::<f64>()
    };
    assert_mean(
        (0..50000).map(ratio),
        1.0 + population(what).get(Quantity::FewShotDependence).value,
        what,
    );
}

#[test]
fn above_two_dimensions_the_explained_gap_is_that_of_whole_vectors() {
    let what = "classes=3 dim=6 a=2 theta=0.6";
    let settings = settings(&format!("pairs=30000 {what}"));
    let (world, pairs) = (gaussian(&settings), pairs(&settings));
    let (p, captions) = (&world.evaluation, world.space().points(&pairs.captions));
    let squares = |row: usize| {
        let gamma = p.captions.posterior(captions[row]);
        let weight = |k: usize| {
            let channel = p.to_images(k);
            let given = pairs.captions.row(row).zip(world.space().vector(channel.offset));
            let gaps = pairs
                .images
                .row(row)
                .zip(given)
                .map(|(x, (z, offset))| f64::from(x) - offset - channel.slope * f64::from(z));
            gamma[k] * libm::exp(-0.5 * gaps.map(|gap| gap * gap).sum::<f64>() / channel.variance)
                / channel.variance.powi(3)
        };
        let total: f64 = (0..3).map(weight).sum();
        (0..3).map(|k| (weight(k) / total - gamma[k]).powi(2) / 3.0).sum()
    };
    assert_mean((0..30000).map(squares), population(what).get(Quantity::ExplainedGap).value, what);
}

#[test]
fn a_finite_worlds_pairs_and_prompts_follow_its_tables() {
    let settings = crate::finite::in_world(crate::finite::REFERENCE, "pairs=40000");
    let (world, pairs) = (settings.world.table().unwrap(), pairs(&settings));
    let position =
        |vectors: &Columns, row| vectors.row(row).position(|value| value == 1.0).unwrap();
    let cell = |row| {
        assert_eq!(
            pairs.identities[row],
            [&pairs.images, &pairs.captions].map(|side| position(side, row))
        );
        (position(&pairs.images, row) * 3 + usize::from(pairs.labels[row])) * 5
            + position(&pairs.captions, row)
    };
    let prompts = prompts(&settings, 40000);
    let prompt_cell =
        |row: usize| usize::from(prompts.labels[row]) * 5 + position(&prompts.captions, row);
    for (cells, expected) in [
        ((0..40000).map(cell).collect::<Vec<_>>(), world.probabilities(Law::Pretraining)),
        ((0..40000).map(prompt_cell).collect(), world.prompt_probabilities()),
    ] {
        assert!(cells.iter().all(|&cell| expected[cell] > 0.0));
        for (cell, &share) in expected.iter().enumerate() {
            assert_mean(cells.iter().map(|&each| f64::from(each == cell)), share, "a cell");
        }
    }
}
