//! Both encoders of every run, as one batch of matrix products.

use burn::tensor::activation::relu;
use burn::tensor::{Gradients, Tensor};
use zeroshot_core::train::Encoder;

/// One step's view of the weights, as leaves of the autodiff graph.
pub(crate) struct Encoders {
    /// For each layer, a matrix [encoder, outputs, inputs] and a bias [encoder, outputs, 1].
    layers: Vec<[Tensor<3>; 2]>,
}

impl Encoders {
    /// `weights` is [encoder, 1, weight], in the core's order.
    pub(crate) fn new(encoder: &Encoder, weights: &Tensor<3>) -> Self {
        let [count, ..] = weights.dims();
        let layers = encoder.layers().iter().map(|layer| {
            [(&layer.matrix, layer.inputs), (&layer.bias, 1)].map(|(range, width)| {
                let part = weights.clone().narrow(2, range.start, range.len());
                part.reshape([count, layer.outputs, width]).autodiff().require_grad()
            })
        });
        Self { layers: layers.collect() }
    }

    /// [encoder, coordinate, pair] in, and the same out.
    pub(crate) fn forward(&self, input: Tensor<3>) -> Tensor<3> {
        self.layers.iter().enumerate().fold(input.autodiff(), |input, (depth, [matrix, bias])| {
            let input = if depth == 0 { input } else { relu(input) };
            matrix.clone().matmul(input) + bias.clone()
        })
    }

    /// The gradient, laid out as the weights are.
    pub(crate) fn gradient(&self, gradients: &Gradients) -> Tensor<3> {
        let parts = self.layers.iter().flatten().map(|leaf| {
            let [count, rows, columns] = leaf.dims();
            leaf.grad(gradients).expect("every weight is in the loss").reshape([
                count,
                1,
                rows * columns,
            ])
        });
        Tensor::cat(parts.collect(), 2)
    }
}
