//! The CPU back end. Matrix products are this crate's own, and the rest is `rten-vecmath`.

mod kernels;
mod product;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Sigmoid, Softmax, Sum, SumSquareSub, Swish};

use crate::{Activation, Attention, Backend, Rounded};
use kernels::Kernel;
use product::{Integers, Product, Right};

/// A matrix on the CPU.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// The rows, laid end to end.
    pub values: Vec<f32>,
    /// The length of a row.
    pub columns: usize,
}

impl Matrix {
    fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: vec![0.0; rows * columns], columns }
    }

    fn height(&self) -> usize {
        self.values.len() / self.columns
    }

    fn rows(&self) -> std::slice::Chunks<'_, f32> {
        self.values.chunks(self.columns)
    }
}

/// The CPU back end, which computes on the calling thread.
#[derive(Clone, Copy)]
pub struct Cpu {
    kernel: Kernel,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// Uses the fastest kernel that this processor can run.
    pub fn new() -> Self {
        Self::available()[0]
    }

    /// A back end for each kernel that this processor can run, with the fastest first.
    pub fn available() -> Vec<Self> {
        kernels::available().into_iter().map(|kernel| Self { kernel }).collect()
    }

    /// The name of the instruction set that the kernel uses.
    pub fn instructions(&self) -> &'static str {
        self.kernel.name
    }

    /// The attention of one head in one sequence.
    fn attend_head(&self, [queries, keys, values]: [Vec<&[f32]>; 3], is_causal: bool) -> Matrix {
        let width = queries[0].len();
        let mut queries = Integers::round(queries.into_iter(), width);
        queries.scales.iter_mut().for_each(|scale| *scale /= (width as f32).sqrt());
        let keys = Integers::round(keys.into_iter(), width);
        let mut shares = self.multiply(&queries, Right::Integers(&keys), None);
        for (query, row) in shares.values.chunks_mut(shares.columns).enumerate() {
            let (seen, hidden) = row.split_at_mut(if is_causal { query + 1 } else { row.len() });
            Softmax::new_mut(seen).dispatch();
            hidden.fill(0.0);
        }

        let tokens = values.len();
        let mut channels = Matrix::zeros(width, tokens);
        for (channel, row) in channels.values.chunks_mut(tokens).enumerate() {
            row.iter_mut().zip(&values).for_each(|(value, token)| *value = token[channel]);
        }
        let channels = Integers::round(channels.rows(), tokens);
        self.multiply(&Integers::round(shares.rows(), tokens), Right::Integers(&channels), None)
    }

    fn multiply(&self, left: &Integers, right: Right, bias: Option<&[f32]>) -> Matrix {
        self.kernel.run(Product { left, right, bias })
    }
}

impl Backend for Cpu {
    type Matrix = Matrix;
    type Weight = Rounded;

    fn matrix(&self, values: Vec<f32>, columns: usize) -> Matrix {
        Matrix { values, columns }
    }

    fn weight(&self, rounded: Rounded) -> Rounded {
        rounded
    }

    fn linear(&self, x: &Matrix, weight: &Rounded, bias: Option<&Matrix>) -> Matrix {
        assert_eq!(x.columns, weight.shape()[1]);
        let bias = bias.map(|bias| bias.values.as_slice());
        self.multiply(&Integers::round(x.rows(), x.columns), Right::Weight(weight), bias)
    }

    fn layer_norm(&self, x: &Matrix, gain: &Matrix, bias: &Matrix, epsilon: f32) -> Matrix {
        let mut result = x.clone();
        for row in result.values.chunks_mut(x.columns) {
            let mean = Sum::new(row).dispatch() / x.columns as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / x.columns as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + epsilon).sqrt().recip(),
                element_scale: Some(&gain.values),
                bias: 0.0,
                element_bias: Some(&bias.values),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        result
    }

    fn activate(&self, mut x: Matrix, activation: Activation) -> Matrix {
        match activation {
            Activation::Gelu => Gelu {}.map_mut(&mut x.values),
            Activation::TanhGelu => TanhGelu.map_mut(&mut x.values),
            Activation::QuickGelu => Swish { alpha: 1.702 }.map_mut(&mut x.values),
        }
        x
    }

    fn add(&self, mut x: Matrix, y: &Matrix) -> Matrix {
        x.values.iter_mut().zip(&y.values).for_each(|(x, y)| *x += y);
        x
    }

    fn rows(&self, x: &Matrix, positions: &[usize]) -> Matrix {
        let row = |&position: &usize| &x.values[position * x.columns..][..x.columns];
        Matrix { values: positions.iter().flat_map(row).copied().collect(), columns: x.columns }
    }

    fn attend(
        &self,
        queries: &Matrix,
        keys: &Matrix,
        values: &Matrix,
        attention: Attention,
    ) -> Matrix {
        let Attention { sequences, heads, is_causal } = attention;
        let (columns, width) = (queries.columns, queries.columns / heads);
        let mut result = Matrix::zeros(queries.height(), columns);
        for (sequence, rows) in
            result.values.chunks_mut(queries.values.len() / sequences).enumerate()
        {
            for head in 0..heads {
                let inputs = [queries, keys, values].map(|matrix| {
                    let tokens = matrix.height() / sequences;
                    let rows = matrix.rows().skip(sequence * tokens).take(tokens);
                    rows.map(|row| &row[head * width..][..width]).collect()
                });
                let mixed = self.attend_head(inputs, is_causal);
                for (row, mixed) in rows.chunks_mut(columns).zip(mixed.rows()) {
                    row[head * width..][..width].copy_from_slice(mixed);
                }
            }
        }
        result
    }
}

/// GELU in its tanh form. Since (1 + tanh y) / 2 = sigmoid(2y), it needs only one exponential.
struct TanhGelu;

impl SimdUnaryOp<f32> for TanhGelu {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        /// 2 √(2/π).
        const SLOPE: f32 = 1.595_769;
        let ops = isa.f32();
        let factor = ops.mul_add(ops.mul(x, x), ops.splat(SLOPE * 0.044_715), ops.splat(SLOPE));
        ops.mul(x, Sigmoid::apply(isa, ops.mul(x, factor)))
    }
}
