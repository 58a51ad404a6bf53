//! A multilayer perceptron, with each derivative beside its forward pass.

use std::ops::Range;

use rand::{Rng, RngExt};

use crate::kernel::{Columns, Finish, Weights, dots, mix, sum};

/// The entries of a row that are not zero, each as its column and its value.
pub type SparseRow = Vec<(usize, f32)>;

/// The input of an encoder, with a row for each example.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// A matrix, which any encoder takes.
    Dense(&'a Columns),
    /// Rows with few entries, such as the words of captions, which only [`Encoder::sparse`] takes.
    Sparse(&'a [SparseRow]),
}

impl Input<'_> {
    /// The rows as a dense matrix with `width` columns.
    pub fn to_dense(self, width: usize) -> Columns {
        match self {
            Self::Dense(matrix) => matrix.clone(),
            Self::Sparse(rows) => {
                let mut matrix = Columns::zeros(rows.len(), width);
                for (row, entries) in rows.iter().enumerate() {
                    entries.iter().for_each(|&(column, value)| matrix[(row, column)] += value);
                }
                matrix
            }
        }
    }
}

/// Where one linear layer lies in its encoder's weights.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layer {
    /// The width of the layer's input.
    pub inputs: usize,
    /// The width of the layer's output.
    pub outputs: usize,
    /// The layer's matrix, stored one output after another unless the layer is a lookup table.
    pub matrix: Range<usize>,
    /// The layer's bias, which follows the matrix.
    pub bias: Range<usize>,
}

impl Layer {
    /// Whether the layer is a lookup table, which stores a vector for each input and has no bias.
    pub fn is_lookup(&self) -> bool {
        self.bias.is_empty()
    }
}

/// Linear layers with a ReLU between each two. The weights are kept apart, in one flat list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Encoder {
    widths: Vec<usize>,
    layers: Vec<Layer>,
}

impl Encoder {
    /// An encoder whose `widths` run from the input to the embedding. With a single width it has no
    /// layers and passes its input on, which is how labels reach a supervised loss.
    pub fn dense(widths: &[usize]) -> Self {
        let mut end = 0;
        let layer = |widths: &[usize]| {
            let [inputs, outputs] = [widths[0], widths[1]];
            let matrix = end..end + inputs * outputs;
            end = matrix.end + outputs;
            Layer { inputs, outputs, bias: matrix.end..end, matrix }
        };
        Self { widths: widths.into(), layers: widths.windows(2).map(layer).collect() }
    }

    /// An encoder that has a vector for each of its `inputs`, and gives their weighted sum.
    pub fn sparse(inputs: usize, outputs: usize) -> Self {
        let end = inputs * outputs;
        let lookup = Layer { inputs, outputs, matrix: 0..end, bias: end..end };
        Self { widths: vec![inputs, outputs], layers: vec![lookup] }
    }

    /// The layers, from the input on.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The widths of the input and of each layer's output.
    pub fn widths(&self) -> &[usize] {
        &self.widths
    }

    /// The number of coordinates of an embedding.
    pub fn output_width(&self) -> usize {
        self.widths[self.layers.len()]
    }

    /// The number of weights, biases included.
    pub fn weight_count(&self) -> usize {
        self.last_bias().end
    }

    /// Where the bias of the embeddings lies among the weights.
    pub(super) fn last_bias(&self) -> Range<usize> {
        self.layers.last().map_or(0..0, |layer| layer.bias.clone())
    }

    /// Weights are uniform in ±1/√inputs, as in PyTorch, and those of a lookup table in ±1.
    pub(super) fn initial_weights(&self, generator: &mut impl Rng) -> Vec<f32> {
        let bounds = self.layers.iter().flat_map(|layer| {
            let bound = if layer.is_lookup() { 1.0 } else { (layer.inputs as f32).sqrt().recip() };
            std::iter::repeat_n(bound, layer.bias.end - layer.matrix.start)
        });
        bounds.map(|bound| bound * (2.0 * generator.random::<f32>() - 1.0)).collect()
    }

    /// The embeddings of the rows of `input`.
    pub fn encode(&self, weights: &[f32], input: Input) -> Columns {
        let mut outputs = self.outputs(match input {
            Input::Dense(matrix) => matrix.rows(),
            Input::Sparse(rows) => rows.len(),
        });
        self.forward(weights, input, &mut outputs);
        outputs.pop().unwrap_or_default()
    }

    /// Buffers for each layer's output, or for a copy of the input if there are no layers.
    pub(super) fn outputs(&self, rows: usize) -> Vec<Columns> {
        let widths = &self.widths[self.layers.len().min(1)..];
        widths.iter().map(|&width| Columns::zeros(rows, width)).collect()
    }

    /// Fills `outputs`, the last of which are the embeddings.
    pub(super) fn forward(&self, weights: &[f32], input: Input, outputs: &mut [Columns]) {
        let input = match input {
            Input::Sparse(rows) => return look_up(weights, rows, &mut outputs[0]),
            Input::Dense(matrix) if self.layers.is_empty() => return outputs[0].clone_from(matrix),
            Input::Dense(matrix) => matrix,
        };
        for (depth, layer) in self.layers.iter().enumerate() {
            let (earlier, later) = outputs.split_at_mut(depth);
            let [matrix, bias] = [&layer.matrix, &layer.bias].map(|part| &weights[part.clone()]);
            let matrix = match layer.is_lookup() {
                true => Weights::by_input(matrix, layer.outputs),
                false => Weights::by_output(matrix, layer.inputs).with_bias(bias),
            };
            let finish = if later.len() > 1 { Finish::Relu } else { Finish::Store };
            mix(earlier.last().unwrap_or(input), matrix, &mut later[0], finish);
        }
    }

    /// The last of `outputs` must hold the loss's gradient in the embeddings. Each earlier output is
    /// replaced by its own gradient on the way down.
    pub(super) fn backward(
        &self,
        weights: &[f32],
        input: Input,
        outputs: &mut [Columns],
        gradient: &mut [f32],
    ) {
        let input = match input {
            Input::Sparse(rows) => return look_up_gradient(rows, &outputs[0], gradient),
            Input::Dense(matrix) => matrix,
        };
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let (earlier, later) = outputs.split_at_mut(depth);
            let (inputs, slopes) = (earlier.last().unwrap_or(input), &later[0]);
            let [left, right] = if layer.is_lookup() { [inputs, slopes] } else { [slopes, inputs] };
            dots(left, right, &mut gradient[layer.matrix.clone()]);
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

/// Each output row is the weighted sum of the vectors that its input row names.
fn look_up(vectors: &[f32], rows: &[SparseRow], output: &mut Columns) {
    let mut sums = vec![0.0; output.width()];
    for (row, entries) in rows.iter().enumerate() {
        for &(input, weight) in entries {
            let vector = &vectors[input * sums.len()..];
            sums.iter_mut().zip(vector).for_each(|(sum, value)| *sum += weight * value);
        }
        sums.iter_mut().enumerate().for_each(|(j, sum)| output[(row, j)] = std::mem::take(sum));
    }
}

fn look_up_gradient(rows: &[SparseRow], slopes: &Columns, gradient: &mut [f32]) {
    gradient.fill(0.0);
    for (row, entries) in rows.iter().enumerate() {
        for &(input, weight) in entries {
            let terms = gradient[input * slopes.width()..].iter_mut().zip(slopes.row(row));
            terms.for_each(|(sum, slope)| *sum += weight * slope);
        }
    }
}
