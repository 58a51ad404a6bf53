//! The tensor code, on burn's CPU back end. `tests/browser` runs it on WebGPU.

use burn::tensor::{Device, Tensor, TensorData};
use futures_lite::future::block_on;
use serde_json::Value;
use zeroshot_core::kernel::Columns;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::Experiment;
use zeroshot_core::train::{
    BatchSource, Batches, Decay, Encoder, Fit, Input, Loss, Pairs, Shape, SparseRow, Trainer,
};
use zeroshot_gpu::{Ensemble, capacity, check, objective};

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
        let loss = fit(&format!("objective={name}")).loss;
        let value = objective(&[loss], 6, 3, &device)(embeddings.clone());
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
        assert_ends_where_the_cpu_engine_does(&fits);
    }
}

fn assert_ends_where_the_cpu_engine_does(fits: &[Fit]) {
    let mut ensemble = Ensemble::new(fits, &Device::flex()).unwrap();
    ensemble.step(1000);
    assert_eq!(ensemble.progress(), 1.0);
    for (fit, weights) in fits.iter().zip(block_on(ensemble.weights()).unwrap()) {
        assert_eq!(weights.len(), fit.initial_weights.len());
        for (found, expected) in weights.iter().zip(Trainer::new(fit).finish()) {
            assert!((found - expected).abs() < 2e-4, "{:?}: {found} against {expected}", fit.loss);
        }
    }
    assert!(block_on(check(fits, &Device::flex())).unwrap() < 1e-4);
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
fn the_scenes_end_where_the_cpu_engine_does() {
    let small = "experiment=scenes pairs=48 batch=16 epochs=2 hidden=6 learning_rate=0.0001";
    assert_ends_where_the_cpu_engine_does(&[0, 1].map(|seed| fit(&format!("{small} seed={seed}"))));
    // Their pixels are not stored, so a large sample leaves room for many runs.
    assert!(capacity(&fit("experiment=scenes pairs=100000"), 128_000_000) > 50);
}

#[test]
fn mixed_shapes_are_refused() {
    assert!(Ensemble::new(&[fit("hidden=3"), fit("hidden=4")], &Device::flex()).is_err());
}

#[test]
fn capacity_follows_the_largest_buffer() {
    assert_eq!(capacity(&fit("objective=clip"), 10_000_000), 10);
    assert_eq!(capacity(&fit("objective=vicreg"), 1_600_000), 10);
    assert_eq!(capacity(&fit("batch=4096"), 10_000_000), 0);
}

/// The same batch at every step. Its captions have from none to three words.
#[derive(Clone)]
struct Worded(Columns, Vec<SparseRow>);

impl BatchSource for Worded {
    fn pairs(&self) -> usize {
        self.1.len()
    }

    fn batches(&self, _: &Shape) -> Box<dyn Batches> {
        Box::new(self.clone())
    }
}

impl Batches for Worded {
    fn draw(&mut self) -> [Input<'_>; 2] {
        [Input::Dense(&self.0), Input::Sparse(&self.1)]
    }
}

#[test]
fn sparse_captions_and_supervised_labels_end_where_the_cpu_engine_does() {
    // The inputs are large, so that no hidden unit is always active. Barlow Twins would give such a
    // unit's bias only rounding error as its gradient, and the engines would drift apart.
    let images = Columns::from_fn(24, 5, |i, j| ((7 * i + 3 * j * j + i * j) % 11) as f32 - 5.0);
    let labels = Columns::from_fn(24, 3, |i, k| f32::from(i % 3 == k));
    let words = |i: usize| (0..i % 4).map(|n| ((i + 5 * n) % 9, 0.5 + n as f32)).collect();
    let worded = Worded(images.clone(), (0..24).map(words).collect());
    let recipe = |assignments: &str| {
        let all = assignments.split(' ').chain(["batch=24", "epochs=12", "clip_scale=3"]);
        Experiment::default().with(all).unwrap().first().recipe()
    };
    let image_encoder = || Encoder::dense(&[5, 6, 3]);
    let generator = |seed| stream(seed, Purpose::Weights);
    let with_words = |objective: &str, seed| {
        let encoders = [image_encoder(), Encoder::sparse(9, 3)];
        recipe(objective).fit(encoders, worded.clone(), Decay::Cosine, generator(seed))
    };
    let with_labels = |seed| {
        let (encoders, pairs) =
            ([image_encoder(), Encoder::dense(&[3])], Pairs::new([&images, &labels], seed));
        let fit = recipe("seed=0").fit(encoders, pairs, Decay::Cosine, generator(seed));
        Fit { loss: Loss::CrossEntropy, ..fit }
    };
    for fits in [
        [1, 2].map(|seed| with_words("objective=clip", seed)),
        [1, 2].map(|seed| with_words("objective=barlow", seed)),
        [1, 2].map(with_labels),
    ] {
        assert_ends_where_the_cpu_engine_does(&fits);
    }
}
