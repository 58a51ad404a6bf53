//! What the screen on prompts claims.

use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::predict::Side;
use zeroshot_core::theory::Quantity::{self, *};
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_core::world::Point;

use crate::{experiment, gaussian, pairs, population, prompts, settings};

fn value(world: &str, quantity: Quantity) -> f64 {
    population(world).get(quantity).value
}

#[test]
fn narrow_prompts_cancel_the_error_of_poor_captions() {
    let narrow = "prompts=class-conditional prompt_spread=0.5";
    assert!((value("", Mse) - 0.020).abs() < 5e-4);
    assert!((value(narrow, Mse) - 0.003).abs() < 5e-4);
    assert!((value(narrow, PromptBias) - 0.043).abs() < 5e-4);
    assert!(value(narrow, MseBound) > value("", MseBound));
}

#[test]
fn the_zero_shot_rule_falls_short_when_classes_are_unequal() {
    assert!((value("theta=1 prior=0.3", RuleAccuracy) - 0.7456).abs() < 1e-4);
    assert!((value("theta=1 prior=0.3", DensityAccuracy) - 0.7849).abs() < 1e-4);
    assert_eq!(value("theta=1", RuleAccuracy), value("theta=1", DirectAccuracy));
}

#[test]
fn shifted_pretraining_moves_the_density_predictor_alone() {
    for world in ["classes=2", "classes=3 prompts=template"] {
        let shifted = format!("{world} image_shift=0.4 image_broadening=0.1");
        for quantity in [Mse, IndirectAccuracy, ResidualDependence, PromptBias] {
            assert_eq!(value(world, quantity), value(&shifted, quantity));
        }
        assert!(value(&shifted, DensityMse) > 2.0 * value(world, DensityMse));
    }
}

#[test]
fn mismatch_has_its_closed_form_until_it_is_infinite() {
    // At θ = 0 with a = b, captions and prompts are each one Gaussian.
    for (dim, classes) in [(1, 2), (2, 2), (2, 3), (3, 2), (5, 3)] {
        let world =
            format!("theta=0 b=5 dim={dim} classes={classes} prompts=template prompt_shift=0.3");
        for spread in [0.1_f64, 1.0, 1.3, 1.41] {
            let room = 2.0 - spread * spread;
            let each = libm::exp(0.09 / (5.0 * room)) / (spread * room.sqrt());
            let found = value(&format!("{world} prompt_spread={spread}"), CaptionMismatch);
            let ratio = (1.0 + found) / each.powi(dim);
            assert!((ratio - 1.0).abs() < 1e-3, "{world} {spread}: {ratio}");
        }
        assert_eq!(value(&format!("{world} prompt_spread=1.415"), CaptionMismatch), f64::INFINITY);
    }
    assert_eq!(value("theta=1 prompts=template prompt_spread=3", DensityMse), f64::INFINITY);
}

#[test]
fn every_class_fills_in_the_same_templates() {
    let offsets = |strategy: &str| -> Vec<f32> {
        let captions = prompts(&settings(&format!("b=5 seed=3 prompts={strategy}")), 20).captions;
        (0..10).map(|row| captions[(row, 0)] - captions[(10 + row, 0)]).collect()
    };
    let are_equal = |offsets: Vec<f32>| offsets.iter().all(|each| (each - offsets[0]).abs() < 1e-5);
    assert!(are_equal(offsets("template")));
    assert!(!are_equal(offsets("class-conditional")));
}

#[test]
fn density_pooling_is_the_plain_sum_and_learns_the_indirect_predictor() {
    let settings = settings("pooling=density prior=0.3 prompt_count=1500 embedding_dim=3");
    let weights = Trainer::new(&Fit::new(&settings)).finish();
    let classifier = settings.classifier(&weights).unwrap();
    let (world, prompts) = (gaussian(&settings), prompts(&settings, 1500));
    let images = pairs(&crate::settings("pairs=203 seed=1 prior=0.3")).images;
    let (a, b) = (
        classifier.encoders.embed(Side::Images, &images).unwrap(),
        classifier.encoders.embed(Side::Captions, &prompts.captions).unwrap(),
    );
    let mut error = 0.0;
    for (row, scores) in classifier.scores(&images).unwrap().chunks(2).enumerate() {
        let mut sums = [0.0; 2];
        for (j, &label) in prompts.labels.iter().enumerate() {
            let cosine: f64 =
                a.row(row).zip(b.row(j)).map(|(a, b)| f64::from(a) * f64::from(b)).sum();
            sums[usize::from(label)] += libm::exp(100.0 * cosine);
        }
        assert!((0..2).all(|k| (scores[k] - libm::log(sums[k])).abs() < 1e-4));
        let image: Point = world.space().point(&images.row(row).map(f64::from).collect::<Vec<_>>());
        error += (sums[1] / (sums[0] + sums[1])
            - zeroshot_core::theory::indirect(&world, image)[1])
            .powi(2);
    }
    assert!(error / 203.0 < 0.002, "{error}");
}

#[test]
fn more_prompts_level_off_at_each_strategys_limit_with_no_new_training() {
    let sweep = Sweep::new(&experiment("experiment=prompts-per-class")).unwrap();
    assert_eq!(sweep.tasks.iter().filter(|task| task.shape.is_some()).count(), 20);
    let curves = Table::run(&sweep).curves();
    let [limits, trained] = ["rule_accuracy", "clip_accuracy"]
        .map(|series| curves.iter().filter(|curve| curve.series == series).collect::<Vec<_>>());
    assert_eq!(trained.len(), 4);
    for (limit, trained) in limits.iter().zip(trained) {
        let means: Vec<f64> = trained.points.iter().map(|point| point.mean).collect();
        assert!(means[0] < means[6] - 0.05 && (means[6] - limit.points[0].mean).abs() < 0.01);
    }
}

#[test]
fn trained_top_k_accuracy_follows_the_exact_one() {
    let world = "classes=6 separation=1.5 theta=1 embedding_dim=4 pooling=density top_k=1,3,6";
    let sweep = Sweep::new(&experiment(&format!("series=direct_accuracy,clip_accuracy {world}")));
    let curves = Table::run(&sweep.unwrap()).curves();
    for (exact, trained) in curves[0].points.iter().zip(&curves[1].points) {
        assert!((exact.mean - trained.mean).abs() < 0.03, "{exact:?} against {trained:?}");
    }
}
