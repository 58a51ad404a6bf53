//! A multilayer perceptron, with each derivative beside its forward pass.

use std::ops::Range;

use rand::{Rng, RngExt};

use crate::kernel::{Columns, Finish, Weights, dots, mix, sum};

/// Where one linear layer lies in its encoder's weights.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layer {
    /// The width of its input.
    pub inputs: usize,
    /// The width of its output.
    pub outputs: usize,
    /// Its matrix, one output after another.
    pub matrix: Range<usize>,
    /// Its bias, which follows the matrix.
    pub bias: Range<usize>,
}

/// Linear layers with a ReLU between each two. The weights are kept apart, in one flat list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Encoder {
    layers: Vec<Layer>,
}

impl Encoder {
    /// `widths` runs from the input to the embedding.
    pub fn new(widths: &[usize]) -> Self {
        let mut end = 0;
        let layer = |widths: &[usize]| {
            let [inputs, outputs] = [widths[0], widths[1]];
            let matrix = end..end + inputs * outputs;
            end = matrix.end + outputs;
            Layer { inputs, outputs, bias: matrix.end..end, matrix }
        };
        Self { layers: widths.windows(2).map(layer).collect() }
    }

    /// Its layers, from the input on.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The number of its weights, biases included.
    pub fn weight_count(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.bias.end)
    }

    /// Where the bias of its embeddings lies among its weights.
    pub fn last_bias(&self) -> Range<usize> {
        self.layers.last().map_or(0..0, |layer| layer.bias.clone())
    }

    /// Uniform in ±1/√inputs, as in PyTorch.
    pub fn initial_weights(&self, generator: &mut impl Rng) -> Vec<f32> {
        let bounds = self.layers.iter().flat_map(|layer| {
            std::iter::repeat_n(
                (layer.inputs as f32).sqrt().recip(),
                layer.bias.end - layer.matrix.start,
            )
        });
        bounds.map(|bound| bound * (2.0 * generator.random::<f32>() - 1.0)).collect()
    }

    /// The embeddings of `input`'s rows.
    pub fn encode(&self, weights: &[f32], input: &Columns) -> Columns {
        let mut outputs = self.outputs(input.rows());
        self.forward(weights, input, &mut outputs);
        outputs.pop().unwrap_or_default()
    }

    /// Room for each layer's output.
    pub fn outputs(&self, rows: usize) -> Vec<Columns> {
        self.layers.iter().map(|layer| Columns::zeros(rows, layer.outputs)).collect()
    }

    /// Fills `outputs`, the last of which are the embeddings.
    pub fn forward(&self, weights: &[f32], input: &Columns, outputs: &mut [Columns]) {
        for (depth, layer) in self.layers.iter().enumerate() {
            let (earlier, later) = outputs.split_at_mut(depth);
            let matrix = Weights::by_output(&weights[layer.matrix.clone()], layer.inputs);
            let finish = if later.len() > 1 { Finish::Relu } else { Finish::Store };
            let input = earlier.last().unwrap_or(input);
            mix(input, matrix.with_bias(&weights[layer.bias.clone()]), &mut later[0], finish);
        }
    }

    /// The last of `outputs` must hold the loss's gradient in the embeddings. Each earlier output is
    /// replaced by its own gradient on the way down.
    pub fn backward(
        &self,
        weights: &[f32],
        input: &Columns,
        outputs: &mut [Columns],
        gradient: &mut [f32],
    ) {
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let (earlier, later) = outputs.split_at_mut(depth);
            let slopes = &later[0];
            dots(slopes, earlier.last().unwrap_or(input), &mut gradient[layer.matrix.clone()]);
            for (output, slope) in gradient[layer.bias.clone()].iter_mut().enumerate() {
                *slope = sum(slopes, output);
            }
            if let Some(hidden) = earlier.last_mut() {
                let transposed = Weights::by_input(&weights[layer.matrix.clone()], layer.inputs);
                mix(slopes, transposed, hidden, Finish::Gate);
            }
        }
    }
}
