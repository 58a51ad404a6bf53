//! The objectives, each written as its formula. Autodiff gives the gradients.

use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{Loss, MIN_NORM, STANDARDISING_FLOOR, VARIANCE_FLOOR};

use crate::per_run;

/// Takes embeddings [run, side, coordinate, pair], images first, and gives losses [run, 1, 1].
pub type Objective = Box<dyn Fn(Tensor<4>) -> Tensor<3>>;

/// The objective of several runs with batches of `n` embeddings, each with `d` coordinates.
/// The `losses` must be of one kind, but each run may have its own parameters.
pub fn objective(losses: &[Loss], n: usize, d: usize, device: &Device) -> Objective {
    let device = &device.clone().autodiff();
    let parameter = |position: usize, divisor: usize| {
        per_run(losses.iter().map(|loss| loss.parameters()[position] / divisor as f64), device)
    };
    let identity = || Tensor::<2>::eye(d, device).unsqueeze::<3>();
    match losses[0] {
        Loss::Clip { .. } => {
            let scale = parameter(0, 1);
            Box::new(move |embeddings| clip(embeddings, scale.clone()))
        }
        Loss::Vicreg { .. } => {
            let off_diagonal = parameter(2, d * n * n) * (-identity() + 1.0);
            let weights = [parameter(0, n), parameter(1, d), off_diagonal];
            Box::new(move |embeddings| vicreg(embeddings, weights.clone()))
        }
        Loss::Spectral => Box::new(spectral),
        Loss::Barlow { .. } => {
            let identity = identity();
            let weights = parameter(0, 1) * (-identity.clone() + 1.0) + identity.clone();
            Box::new(move |embeddings| barlow(embeddings, weights.clone(), identity.clone()))
        }
        Loss::CrossEntropy => Box::new(cross_entropy),
    }
}

/// With s_ij = scale · cos(a_i, b_j), the mean over i of ½ (logsumexp_j s_ij + logsumexp_j s_ji) − s_ii.
fn clip(embeddings: Tensor<4>, scale: Tensor<3>) -> Tensor<3> {
    // The floor goes under the root, whose slope at zero would otherwise be infinite.
    let lengths = (embeddings.clone().square().sum_dim(2) + MIN_NORM * MIN_NORM).sqrt();
    let units = match embeddings.dims()[2] {
        // Only signs are left. Their gradient is exactly zero, and a quotient's is rounding error.
        1 => embeddings.sign(),
        _ => embeddings / lengths,
    };
    let [a, b] = sides(units);
    let a = a * scale;
    let matched = (a.clone() * b.clone()).sum_dim(1);
    let logits = a.swap_dims(1, 2).matmul(b);
    let both = log_sum_exp(logits.clone(), 2).swap_dims(1, 2) + log_sum_exp(logits, 1);
    (both * 0.5 - matched).mean_dim(2)
}

/// invariance · mean ‖a − b‖², plus on each side variance · mean_j max(0, 1 − sd_j) and
/// covariance · Σ_{j≠k} Cov_jk² / d. Each weight already holds its term's division by n or d.
fn vicreg(embeddings: Tensor<4>, [invariance, variance, covariance]: [Tensor<3>; 3]) -> Tensor<3> {
    let n = embeddings.dims()[3] as f32;
    let [a, b] = sides(embeddings.clone());
    let centred = embeddings.clone() - embeddings.mean_dim(3);
    let sd = (centred.clone().square().sum_dim(3) / (n - 1.0) + VARIANCE_FLOOR).sqrt();
    let products = centred.clone().matmul(centred.swap_dims(2, 3));
    invariance * total((a - b).square())
        + variance * total(relu(1.0 - sd))
        + total(covariance.unsqueeze_dim(1) * products.square())
}

/// −2 mean_i ⟨a_i, b_i⟩ + mean_{i≠j} ⟨a_i, b_j⟩².
fn spectral(embeddings: Tensor<4>) -> Tensor<3> {
    let n = embeddings.dims()[3] as f32;
    let [a, b] = sides(embeddings.clone());
    let matches = (a * b).sum_dim(1);
    // Over all i and j the squares add up to ⟨AᵀA, BᵀB⟩, so no n × n matrix is needed.
    let [of_a, of_b] = sides(embeddings.clone().matmul(embeddings.swap_dims(2, 3)));
    let others = total(of_a * of_b) - total(matches.clone().square());
    others / (n * (n - 1.0)) - total(matches) * (2.0 / n)
}

/// Σ_j (1 − C_jj)² + redundancy · Σ_{j≠k} C_jk², for the correlations C between the two sides.
/// The `weights` are 1 on the diagonal and the redundancy off it.
fn barlow(embeddings: Tensor<4>, weights: Tensor<3>, identity: Tensor<3>) -> Tensor<3> {
    let n = embeddings.dims()[3] as f32;
    let centred = embeddings.clone() - embeddings.mean_dim(3);
    let sd = (centred.clone().square().mean_dim(3) + STANDARDISING_FLOOR).sqrt();
    let [a, b] = sides(centred / sd);
    total(weights * (a.matmul(b.swap_dims(1, 2)) / n - identity).square())
}

/// mean_i (logsumexp_k a_ik − ⟨a_i, b_i⟩), for scores a and one-hot labels b.
fn cross_entropy(embeddings: Tensor<4>) -> Tensor<3> {
    let [scores, labels] = sides(embeddings);
    (log_sum_exp(scores.clone(), 1) - (scores * labels).sum_dim(1)).mean_dim(2)
}

/// Written out, the log-sum-exp takes fewer dispatches than `log_softmax`. Its shift has no gradient.
fn log_sum_exp(logits: Tensor<3>, dim: usize) -> Tensor<3> {
    let shift = logits.clone().inner().max_dim(dim).autodiff();
    (logits - shift.clone()).exp().sum_dim(dim).log() + shift
}

/// The images' and the captions' embeddings, each [run, coordinate, pair].
fn sides(embeddings: Tensor<4>) -> [Tensor<3>; 2] {
    [0, 1].map(|side| embeddings.clone().narrow(1, side, 1).squeeze_dim(1))
}

/// The sum of all of each run's entries, as [run, 1, 1].
fn total<const D: usize>(tensor: Tensor<D>) -> Tensor<3> {
    let runs = tensor.dims()[0];
    let entries = tensor.shape().num_elements() / runs;
    tensor.reshape([runs, 1, entries]).sum_dim(2)
}
