//! The layers that both towers of both architectures share.

use super::parameters::{Form, Id, Layout, Parameters};
use crate::config::TransformerConfig;
use crate::{Activation, Attention, Backend};

pub(super) struct Linear {
    weight: Id,
    bias: Option<Id>,
}

impl Linear {
    /// The first axis of `shape` counts the outputs.
    pub fn new(layout: &mut Layout, name: &str, shape: &[usize]) -> Self {
        let bias = layout.declare(Form::Exact, &format!("{name}.bias"), &shape[..1]);
        Self { bias: Some(bias), ..Self::without_bias(layout, name, shape) }
    }

    pub fn without_bias(layout: &mut Layout, name: &str, shape: &[usize]) -> Self {
        Self { weight: layout.declare(Form::Weight, &format!("{name}.weight"), shape), bias: None }
    }

    pub fn forward<B: Backend>(&self, p: &Parameters<B>, x: &B::Matrix) -> B::Matrix {
        p.backend.linear(x, p.weight(self.weight), self.bias.map(|bias| p.row(bias)))
    }
}

pub(super) struct LayerNorm {
    gain: Id,
    bias: Id,
    epsilon: f32,
}

impl LayerNorm {
    pub fn new(layout: &mut Layout, name: &str, config: &TransformerConfig) -> Self {
        let [gain, bias] = ["weight", "bias"]
            .map(|part| layout.declare(Form::Exact, &format!("{name}.{part}"), &[config.width]));
        Self { gain, bias, epsilon: config.epsilon }
    }

    pub fn forward<B: Backend>(&self, p: &Parameters<B>, x: &B::Matrix) -> B::Matrix {
        p.backend.layer_norm(x, p.row(self.gain), p.row(self.bias), self.epsilon)
    }
}

pub(super) struct MultiHeadAttention {
    /// The projections to queries, keys and values.
    inputs: [Linear; 3],
    output: Linear,
}

impl MultiHeadAttention {
    fn new(layout: &mut Layout, name: &str, width: usize) -> Self {
        let mut projection =
            |part| Linear::new(layout, &format!("{name}.{part}_proj"), &[width, width]);
        Self { inputs: ["q", "k", "v"].map(&mut projection), output: projection("out") }
    }

    /// PyTorch's own attention layer stacks its three input projections in one tensor.
    pub fn stacked(layout: &mut Layout, name: &str, width: usize) -> Self {
        let (weight, bias) = (format!("{name}.in_proj_weight"), format!("{name}.in_proj_bias"));
        let inputs = [0, 1, 2].map(|third| {
            let rows = third * width..(third + 1) * width;
            Linear {
                weight: layout.declare_rows(
                    Form::Weight,
                    &weight,
                    &[3 * width, width],
                    rows.clone(),
                ),
                bias: Some(layout.declare_rows(Form::Exact, &bias, &[3 * width], rows)),
            }
        });
        Self { inputs, output: Linear::new(layout, &format!("{name}.out_proj"), &[width, width]) }
    }

    /// Lets the rows of `x` attend to those of `context`.
    pub fn forward<B: Backend>(
        &self,
        p: &Parameters<B>,
        x: &B::Matrix,
        context: &B::Matrix,
        attention: Attention,
    ) -> B::Matrix {
        let [query, key, value] = &self.inputs;
        let (keys, values) = (key.forward(p, context), value.forward(p, context));
        self.output.forward(p, &p.backend.attend(&query.forward(p, x), &keys, &values, attention))
    }
}

/// The residual block x + MLP(LayerNorm(x)).
pub(super) struct FeedForward {
    norm: LayerNorm,
    expand: Linear,
    activation: Activation,
    contract: Linear,
}

impl FeedForward {
    pub fn new(layout: &mut Layout, name: &str, norm: &str, config: &TransformerConfig) -> Self {
        let TransformerConfig { width, hidden_width, activation, .. } = *config;
        Self {
            norm: LayerNorm::new(layout, &format!("{name}.{norm}"), config),
            expand: Linear::new(layout, &format!("{name}.mlp.fc1"), &[hidden_width, width]),
            activation,
            contract: Linear::new(layout, &format!("{name}.mlp.fc2"), &[width, hidden_width]),
        }
    }

    pub fn forward<B: Backend>(&self, p: &Parameters<B>, x: B::Matrix) -> B::Matrix {
        let hidden = self.expand.forward(p, &self.norm.forward(p, &x));
        let hidden = p.backend.activate(hidden, self.activation);
        p.backend.add(x, &self.contract.forward(p, &hidden))
    }
}

/// A stack of pre-norm transformer layers.
pub(super) struct Transformer {
    layers: Vec<(LayerNorm, MultiHeadAttention, FeedForward)>,
}

impl Transformer {
    pub fn new(layout: &mut Layout, tower: &str, config: &TransformerConfig) -> Self {
        let layer = |index| {
            let name = format!("{tower}.encoder.layers.{index}");
            (
                LayerNorm::new(layout, &format!("{name}.layer_norm1"), config),
                MultiHeadAttention::new(layout, &format!("{name}.self_attn"), config.width),
                FeedForward::new(layout, &name, "layer_norm2", config),
            )
        };
        Self { layers: (0..config.layers).map(layer).collect() }
    }

    pub fn forward<B: Backend>(
        &self,
        p: &Parameters<B>,
        mut x: B::Matrix,
        attention: Attention,
    ) -> B::Matrix {
        for (norm, self_attention, feed_forward) in &self.layers {
            let normed = norm.forward(p, &x);
            x = p.backend.add(x, &self_attention.forward(p, &normed, &normed, attention));
            x = feed_forward.forward(p, x);
        }
        x
    }
}
