//! The encoders of every run, as batches of matrix products.

use burn::tensor::activation::relu;
use burn::tensor::{Gradients, Tensor};
use zeroshot_core::train::Encoder;

/// One step's view of the weights of many encoders with the same widths. Its tensors are the leaves
/// of the autodiff graph.
pub(crate) struct Encoders {
    /// Each layer has a matrix [encoder, outputs, inputs] and a bias [encoder, outputs, 1]. A lookup
    /// table has its matrix transposed, and no bias.
    layers: Vec<(Tensor<3>, Option<Tensor<3>>)>,
}

impl Encoders {
    /// `weights` is [encoder, 1, weight]. Those of `encoder` start at `first`, in the core's order.
    pub(crate) fn new(encoder: &Encoder, weights: &Tensor<3>, first: usize) -> Self {
        let leaf = |start: usize, rows: usize, columns: usize| {
            let part = weights.clone().narrow(2, first + start, rows * columns);
            part.reshape([weights.dims()[0], rows, columns]).autodiff().require_grad()
        };
        let layers = encoder.layers().iter().map(|layer| match layer.is_lookup() {
            true => (leaf(layer.matrix.start, layer.inputs, layer.outputs), None),
            false => (
                leaf(layer.matrix.start, layer.outputs, layer.inputs),
                Some(leaf(layer.bias.start, layer.outputs, 1)),
            ),
        });
        Self { layers: layers.collect() }
    }

    /// Both the input and the embeddings are [encoder, coordinate, pair].
    pub(crate) fn forward(&self, input: Tensor<3>) -> Tensor<3> {
        self.layers.iter().enumerate().fold(input.autodiff(), |input, (depth, (matrix, bias))| {
            let input = if depth == 0 { input } else { relu(input) };
            match bias {
                Some(bias) => matrix.clone().matmul(input) + bias.clone(),
                None => matrix.clone().swap_dims(1, 2).matmul(input),
            }
        })
    }

    /// The parts of the gradient, in the order of the weights. See [`Loss::ignores_shifts`].
    ///
    /// [`Loss::ignores_shifts`]: zeroshot_core::train::Loss::ignores_shifts
    pub(crate) fn gradient(&self, gradients: &Gradients, ignores_shifts: bool) -> Vec<Tensor<3>> {
        let flat = |leaf: &Tensor<3>| {
            let [count, rows, columns] = leaf.dims();
            let gradient = leaf.grad(gradients).expect("every weight is in the loss");
            gradient.reshape([count, 1, rows * columns])
        };
        let mut parts = Vec::new();
        for (depth, (matrix, bias)) in (1..).zip(&self.layers) {
            let is_fixed = ignores_shifts && depth == self.layers.len();
            parts.push(flat(matrix));
            parts.extend(bias.iter().map(flat).map(|b| if is_fixed { b.zeros_like() } else { b }));
        }
        parts
    }
}
