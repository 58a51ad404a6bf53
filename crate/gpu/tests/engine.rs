//! The tensor code, on burn's CPU back end. `tests/browser` runs it on WebGPU.

use burn::tensor::{Device, Tensor, TensorData};
use futures_lite::future::block_on;
use serde_json::Value;
use zeroshot_core::experiment::Experiment;
use zeroshot_core::train::{Fit, Trainer};
use zeroshot_emoji::{Descriptors, Features, Pretraining};
use zeroshot_gpu::{EmojiRun, Ensemble, capacity, check, loss};

fn fit(settings: &str) -> Fit {
    Fit::new(&Experiment::default().with(settings.split(' ')).unwrap().first())
}

/// Two matrices of rows, as [side, coordinate, pair].
fn stacked(sides: [&Value; 2]) -> Vec<f32> {
    let entry = |side: &Value, at: usize| side[at % 6][at / 6].as_f64().unwrap() as f32;
    sides.into_iter().flat_map(|side| (0..18).map(move |at| entry(side, at))).collect()
}

#[test]
fn losses_and_gradients_match_pytorch() {
    let reference: Value =
        serde_json::from_str(include_str!("../../../tests/reference/objectives.json")).unwrap();
    let device = Device::flex();
    for name in ["clip", "vicreg", "spectral", "barlow"] {
        let data = TensorData::new(stacked([&reference["a"], &reference["b"]]), [1, 2, 3, 6]);
        let embeddings = Tensor::<4>::from_data(data, &device).autodiff().require_grad();
        let fits = [fit(&format!("objective={name} batch=6 embedding_dim=3"))];
        let value = loss(&fits, &device).evaluate(embeddings.clone());
        let gradient = embeddings.grad(&value.backward()).unwrap().into_data();

        let expected = &reference[name];
        let found = f64::from(value.into_scalar::<f32>());
        assert!((found / expected["loss"].as_f64().unwrap() - 1.0).abs() < 1e-6, "{name}: {found}");
        for (found, expected) in
            gradient.iter::<f32>().zip(stacked([&expected["grad_a"], &expected["grad_b"]]))
        {
            assert!((found - expected).abs() < 2e-4, "{name}: {found} against {expected}");
        }
    }
}

#[test]
fn each_run_of_an_ensemble_ends_where_the_cpu_engine_does() {
    for objective in ["clip", "vicreg", "spectral", "barlow"] {
        let fits = [
            "seed=1 theta=0.2",
            "seed=2 learning_rate=0.003 weight_decay=0.5 clip_scale=5",
            "seed=3 prior=0.3 vicreg_invariance=2 vicreg_variance=7 vicreg_covariance=3 barlow_redundancy=0.2",
        ]
        .map(|own| {
            fit(&format!("objective={objective} pairs=130 batch=37 epochs=4 dim=3 hidden=7 {own}"))
        });
        let mut ensemble = Ensemble::new(&fits, &Device::flex()).unwrap();
        ensemble.step(1000);
        assert_eq!(ensemble.progress(), 1.0);
        for (fit, weights) in fits.iter().zip(block_on(ensemble.weights()).unwrap()) {
            let mut trainer = Trainer::new(fit);
            trainer.step(1000);
            for (found, expected) in weights.iter().zip(trainer.weights()) {
                assert!((found - expected).abs() < 2e-4, "{objective}: {found} against {expected}");
            }
        }
        assert!(block_on(check(&fits, &Device::flex())).unwrap() < 1e-4);
    }
}

#[test]
fn a_run_that_diverges_leaves_its_neighbour_alone() {
    let fits = ["0.01", "1000"]
        .map(|rate| fit(&format!("objective=vicreg pairs=40 batch=20 learning_rate={rate}")));
    let mut ensemble = Ensemble::new(&fits, &Device::flex()).unwrap();
    ensemble.step(60);
    let weights = block_on(ensemble.weights()).unwrap();
    assert!(weights[0].iter().all(|weight| weight.is_finite()));
    assert!(weights[1].iter().all(|weight| weight.is_nan()));
}

#[test]
fn clip_with_one_coordinate_passes_the_check() {
    let fits = [fit("embedding_dim=1 pairs=64 batch=32")];
    assert!(block_on(check(&fits, &Device::flex())).unwrap() < 1e-4);
}

#[test]
fn finite_and_shifted_worlds_pass_the_check() {
    for world in ["world=fabrics", "classes=4 image_shift=0.3 objective=vicreg"] {
        let fits = [fit(&format!("{world} pairs=64 batch=32"))];
        assert!(block_on(check(&fits, &Device::flex())).unwrap() < 1e-4, "{world}");
    }
}

#[test]
fn mixed_shapes_are_refused() {
    assert!(Ensemble::new(&[fit("hidden=3"), fit("hidden=4")], &Device::flex()).is_err());
}

#[test]
fn capacity_follows_the_largest_buffer() {
    assert_eq!(capacity(&fit("objective=clip").shape, 10_000_000), 10);
    assert_eq!(capacity(&fit("objective=vicreg").shape, 1_600_000), 10);
    assert_eq!(capacity(&fit("batch=4096").shape, 10_000_000), 0);
}

#[test]
fn the_emoji_end_where_the_cpu_engine_does() {
    let features = Features::new(&Descriptors::of_sheet(), 0);
    // With few words kept, many captions are empty; with none, all are.
    for kept in ["words_kept=1", "words_kept=0.2", "words_kept=0"] {
        let settings = Experiment::default().with([kept, "emoji_epochs=1"]).unwrap().first();
        let pretraining = Pretraining::new(&settings, features.clone());
        let mut run = EmojiRun::new(&pretraining, &Device::flex());
        assert!(block_on(run.check()).unwrap() < 1e-4, "{kept}");
        assert_eq!(run.step(usize::MAX), 1.0);
        let expected = zeroshot_emoji::Trainer::new(&pretraining).finish();
        let found = block_on(run.weights()).unwrap();
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert!((found - expected).abs() < 1e-3, "{kept}: {found} against {expected}");
        }
    }
}
