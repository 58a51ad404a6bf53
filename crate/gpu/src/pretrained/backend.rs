//! The operations of the pretrained networks, in burn.

use burn::tensor::activation::{gelu, sigmoid};
use burn::tensor::{Device, Int, Tensor, TensorData};
use zeroshot_pretrained::{Activation, Attention, Backend, Rounded};

/// WGSL has no infinite constant, so a hidden token gets this score.
const HIDDEN: f32 = -1e30;

/// Computes in 32-bit floats on a burn device, with the same rounded weights as the CPU.
pub struct Burn(pub Device);

impl Backend for Burn {
    type Matrix = Tensor<2>;
    type Weight = Tensor<2>;

    fn matrix(&self, values: Vec<f32>, columns: usize) -> Tensor<2> {
        let shape = [values.len() / columns, columns];
        Tensor::from_data(TensorData::new(values, shape), &self.0)
    }

    fn weight(&self, rounded: Rounded) -> Tensor<2> {
        self.matrix(rounded.values(), rounded.shape()[1]).swap_dims(0, 1)
    }

    fn linear(&self, x: &Tensor<2>, weight: &Tensor<2>, bias: Option<&Tensor<2>>) -> Tensor<2> {
        let product = x.clone().matmul(weight.clone());
        match bias {
            Some(bias) => product + bias.clone(),
            None => product,
        }
    }

    fn layer_norm(
        &self,
        x: &Tensor<2>,
        gain: &Tensor<2>,
        bias: &Tensor<2>,
        epsilon: f32,
    ) -> Tensor<2> {
        let centred = x.clone() - x.clone().mean_dim(1);
        let deviations = (centred.clone().square().mean_dim(1) + epsilon).sqrt();
        centred / deviations * gain.clone() + bias.clone()
    }

    fn activate(&self, x: Tensor<2>, activation: Activation) -> Tensor<2> {
        // Some devices give NaN for the tanh or the exponential of a large number.
        let gate = |logit: Tensor<2>| sigmoid(logit.clamp(-40.0, 40.0));
        match activation {
            Activation::Gelu => gelu(x),
            Activation::TanhGelu => {
                let factor =
                    (x.clone().square() * 0.044_715 + 1.0) * (8.0 / std::f64::consts::PI).sqrt();
                x.clone() * gate(x * factor)
            }
            Activation::QuickGelu => x.clone() * gate(x * 1.702),
        }
    }

    fn add(&self, x: Tensor<2>, y: &Tensor<2>) -> Tensor<2> {
        x + y.clone()
    }

    fn rows(&self, x: &Tensor<2>, positions: &[usize]) -> Tensor<2> {
        let indices: Vec<i32> = positions.iter().map(|&position| position as i32).collect();
        x.clone().select(
            0,
            Tensor::<1, Int>::from_data(TensorData::new(indices, [positions.len()]), &self.0),
        )
    }

    fn attend(
        &self,
        queries: &Tensor<2>,
        keys: &Tensor<2>,
        values: &Tensor<2>,
        attention: Attention,
    ) -> Tensor<2> {
        let Attention { sequences, heads, is_causal } = attention;
        let shape = queries.dims();
        let width = shape[1] / heads;
        // Each becomes [sequence, head, token, channel].
        let [queries, keys, values] = [queries, keys, values].map(|x| {
            x.clone().reshape([sequences, x.dims()[0] / sequences, heads, width]).swap_dims(1, 2)
        });
        let mut scores = (queries / (width as f32).sqrt()).matmul(keys.swap_dims(2, 3));
        if is_causal {
            let tokens = shape[0] / sequences;
            let mask =
                (0..tokens * tokens).map(|at| if at % tokens > at / tokens { HIDDEN } else { 0.0 });
            scores = scores + self.matrix(mask.collect(), tokens).unsqueeze::<4>();
        }
        let shares = (scores.clone() - scores.max_dim(3)).clamp_min(-80.0).exp();
        (shares.clone().matmul(values) / shares.sum_dim(3)).swap_dims(1, 2).reshape(shape)
    }
}
