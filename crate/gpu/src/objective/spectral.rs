//! The spectral contrastive loss: −2 mean_i ⟨a_i, b_i⟩ + mean_{i≠j} ⟨a_i, b_j⟩².

use burn::tensor::Tensor;

use super::{Loss, sides, total};

pub(super) struct Spectral;

impl Loss for Spectral {
    fn evaluate(&self, embeddings: Tensor<4>) -> Tensor<3> {
        let n = embeddings.dims()[3] as f32;
        let [a, b] = sides(embeddings.clone());
        let matches = (a * b).sum_dim(1);
        // Over all i and j the squares add up to ⟨AᵀA, BᵀB⟩, so no n × n matrix is needed.
        let [of_a, of_b] = sides(embeddings.clone().matmul(embeddings.swap_dims(2, 3)));
        let others = total(of_a * of_b) - total(matches.clone().square());
        others / (n * (n - 1.0)) - total(matches) * (2.0 / n)
    }
}
