use rand::RngExt;
use serde_json::Value;
use zeroshot_core::kernel::Columns;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::train::{Decay, Encoder, Fit, Input, Loss, Model, Pairs, Parts};

use crate::{generator, loss_kernel, settings};

fn matrix(rows: &Value) -> Columns {
    Columns::from_fn(6, 3, |row, column| rows[row][column].as_f64().unwrap() as f32)
}

#[test]
fn losses_and_gradients_match_pytorch() {
    let reference: Value =
        serde_json::from_str(include_str!("../../../../tests/reference/objectives.json")).unwrap();
    for name in ["clip", "vicreg", "spectral", "barlow"] {
        let settings = settings(&format!("objective={name} batch=6 embedding_dim=3"));
        let [mut a, mut b] = ["a", "b"].map(|side| matrix(&reference[side]));
        let loss = f64::from(loss_kernel(&settings).evaluate([&mut a, &mut b]));
        let expected = &reference[name];
        assert!((loss / expected["loss"].as_f64().unwrap() - 1.0).abs() < 1e-6, "{name}: {loss}");
        for (found, side) in [(a, "grad_a"), (b, "grad_b")] {
            let expected = matrix(&expected[side]);
            for at in (0..18).map(|at| (at / 3, at % 3)) {
                assert!((found[at] - expected[at]).abs() < 2e-4, "{name} {side} {at:?}");
            }
        }
    }
}

#[test]
fn each_penalty_is_the_one_that_its_objective_rewrites_to() {
    let mut random = generator();
    let a = Columns::from_fn(200, 1, |_, _| 2.0 + random.random::<f32>());
    let b = Columns::from_fn(200, 1, |row, _| a[(row, 0)] - random.random::<f32>());
    let mean = |f: &dyn Fn(f64, f64) -> f64| {
        (0..200).map(|i| f(a[(i, 0)].into(), b[(i, 0)].into())).sum::<f64>() / 200.0
    };
    let (gap, [aa, bb]) = (mean(&|a, b| a - b), [mean(&|a, _| a * a), mean(&|_, b| b * b)]);
    let [of_a, of_b] = [aa - mean(&|a, _| a).powi(2), bb - mean(&|_, b| b).powi(2)];
    let correlation =
        (mean(&|a, b| a * b) - mean(&|a, _| a) * mean(&|_, b| b)) / (of_a * of_b).sqrt();
    for (objective, penalty) in [
        ("vicreg vicreg_variance=0", 25.0 * (of_a + of_b + gap * gap)),
        ("barlow", 1.0 + correlation * correlation),
        ("spectral", (200.0 * aa * bb - mean(&|a, b| (a * b).powi(2))) / 199.0),
    ] {
        let parts = Parts::of(
            settings(&format!("objective={objective}")).recipe().loss,
            [a.clone(), b.clone()],
        );
        assert!((parts.penalty / penalty - 1.0).abs() < 1e-3, "{objective}: {parts:?}");
    }

    // While CLIP's logits vary little, its penalty is half their variance.
    let [a, b] = [&a, &b].map(|side| {
        Columns::from_fn(200, 2, |row, j| libm::cosf(20.0 * side[(row, 0)] + 1.571 * j as f32))
    });
    let parts = Parts::of(Loss::Clip { scale: 0.3 }, [a, b]);
    assert!((parts.penalty / (0.5 * 0.09 * 0.5) - 1.0).abs() < 0.1, "{parts:?}");
}

#[test]
fn whole_model_gradients_match_finite_differences() {
    for objective in ["clip", "vicreg", "spectral", "barlow"] {
        for sizes in [
            "batch=3 hidden=4",
            "batch=37 hidden=7 embedding_dim=3 dim=3",
            "batch=64 hidden=16",
            "batch=131 hidden=5 dim=1",
            "batch=75 hidden=33 embedding_dim=19 dim=17",
        ] {
            let fit = Fit::new(&settings(&format!("objective={objective} clip_scale=4 {sizes}")));
            assert_gradient(
                &fit,
                fit.source.batches(&fit.shape).draw(),
                &format!("{objective} {sizes}"),
            );
        }
    }
}

#[test]
fn gradients_through_sparse_words_and_against_labels_match_finite_differences() {
    let mut random = generator();
    let images = Columns::from_fn(40, 5, |_, _| random.random::<f32>() - 0.5);
    let labels = Columns::from_fn(40, 3, |row, class| f32::from(row % 3 == class));
    let words: Vec<_> = (0..40).map(|row| vec![(row % 7, 0.5), (row % 4, 1.5)]).collect();
    let counts = Input::Sparse(&words).to_dense(7);
    let fit = |loss, other: Encoder| {
        let (encoders, source) =
            ([Encoder::dense(&[5, 6, 3]), other], Pairs::new([&images, &labels], 0));
        let recipe = settings("batch=40").recipe();
        Fit { loss, ..recipe.fit(encoders, source, Decay::Constant, stream(0, Purpose::Weights)) }
    };
    let contrastive = fit(Loss::Clip { scale: 4.0 }, Encoder::sparse(7, 3));
    assert_gradient(&contrastive, [Input::Dense(&images), Input::Sparse(&words)], "sparse words");
    assert_gradient(&contrastive, [&images, &counts].map(Input::Dense), "word counts");
    let supervised = fit(Loss::CrossEntropy, Encoder::dense(&[3]));
    assert_gradient(&supervised, [&images, &labels].map(Input::Dense), "labels");
}

fn assert_gradient(fit: &Fit, inputs: [Input; 2], what: &str) {
    let (mut model, weights, mut random) = (Model::new(fit), &fit.initial_weights, generator());
    let mut gradient = vec![0.0; weights.len()];
    model.evaluate(weights, inputs, &mut gradient);

    // Each matrix and bias on its own, so that a large gradient cannot hide a small one.
    let encoders = &fit.shape.encoders;
    for (encoder, side) in encoders.iter().zip([0, encoders[0].weight_count()]) {
        for part in encoder.layers().iter().flat_map(|layer| [&layer.matrix, &layer.bias]) {
            let mut direction = vec![0.0; weights.len()];
            for at in part.clone() {
                direction[side + at] = gradient[side + at].signum() * random.random::<f32>();
            }
            let mut loss_at = |step: f32| {
                let moved: Vec<f32> =
                    weights.iter().zip(&direction).map(|(w, d)| w + step * d).collect();
                model.evaluate(&moved, inputs, &mut vec![0.0; weights.len()])
            };
            let expected: f32 = gradient.iter().zip(&direction).map(|(g, d)| g * d).sum();
            // A long step crosses the ReLUs' kinks and a short one drowns in rounding.
            let errors = [1e-2, 2e-3, 4e-4, 1e-4]
                .map(|step| ((loss_at(step) - loss_at(-step)) / (2.0 * step) - expected).abs());
            assert!(
                errors.iter().any(|&error| error < 5e-3 * expected + 2e-4),
                "{what} {part:?}: {errors:?} of {expected}"
            );
        }
    }
}
