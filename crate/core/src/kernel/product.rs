//! The two matrix products that every layer and objective is made of, tiled to stay in registers.

// Indices run over several arrays at once, and must unroll into registers.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};

use super::{Columns, LEVEL, Lanes, larger, load};

/// Whether a vector fits one register, which leaves room for tiles twice the size.
#[inline(always)]
fn is_wide<S: Simd>(_: S) -> bool {
    S::f32s::LEN >= 8
}

/// A small matrix, with a number for each input column and output column of [`mix`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weights<'a> {
    values: &'a [f32],
    input_stride: usize,
    output_stride: usize,
    bias: Option<&'a [f32]>,
}

impl<'a> Weights<'a> {
    /// `values` holds the weights of one output after another, each `inputs` long.
    pub(crate) fn by_output(values: &'a [f32], inputs: usize) -> Self {
        Self { values, input_stride: 1, output_stride: inputs, bias: None }
    }

    /// `values` holds the weights of one input after another, each `outputs` long.
    pub(crate) fn by_input(values: &'a [f32], outputs: usize) -> Self {
        Self { values, input_stride: outputs, output_stride: 1, bias: None }
    }

    pub(crate) fn with_bias(self, bias: &'a [f32]) -> Self {
        Self { bias: Some(bias), ..self }
    }
}

/// What [`mix`] does with each sum, while it is still in a register.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    Store,
    /// Adds it to what the output held.
    Add,
    Relu,
    /// Stores it where the output was positive, and zero elsewhere: the gradient through a ReLU.
    Gate,
}

/// output = input · weights + bias: each output column is a mixture of the input columns.
pub(crate) fn mix(input: &Columns, weights: Weights, output: &mut Columns, finish: Finish) {
    dispatch!(*LEVEL, simd => {
        let mut first = 0;
        while first < output.width() {
            first += match (output.width() - first, is_wide(simd)) {
                (4.., true) => mix_tile::<_, 4, 2>(simd, input, weights, output, first, finish),
                (4.., false) => mix_tile::<_, 4, 1>(simd, input, weights, output, first, finish),
                (3, true) => mix_tile::<_, 3, 2>(simd, input, weights, output, first, finish),
                (3, false) => mix_tile::<_, 3, 1>(simd, input, weights, output, first, finish),
                (2, true) => mix_tile::<_, 2, 4>(simd, input, weights, output, first, finish),
                (2, false) => mix_tile::<_, 2, 2>(simd, input, weights, output, first, finish),
                _ => mix_tile::<_, 1, 4>(simd, input, weights, output, first, finish),
            };
        }
    });
    if weights.bias.is_some() {
        output.clear_padding();
    }
}

/// Fills `O` output columns, `V` vectors at a time, and gives `O`.
#[inline(always)]
fn mix_tile<S: Simd, const O: usize, const V: usize>(
    simd: S,
    input: &Columns,
    weights: Weights,
    output: &mut Columns,
    first: usize,
    finish: Finish,
) -> usize {
    let Weights { values, input_stride, output_stride, bias } = weights;
    let weights_of =
        |i: usize| std::array::from_fn(|o| values[i * input_stride + (first + o) * output_stride]);
    let bias: [f32; O] = std::array::from_fn(|o| bias.map_or(0.0, |bias| bias[first + o]));
    let output =
        output.padded_mut::<O>(first).map(|column| column.as_chunks_mut().0.as_chunks_mut::<V>().0);
    // A known count of inputs unrolls, which matters when there are only a few.
    match input.width() {
        2 => mix_rows(simd, input, &[0, 1].map(weights_of), bias, output, finish),
        3 => mix_rows(simd, input, &[0, 1, 2].map(weights_of), bias, output, finish),
        width => mix_rows(
            simd,
            input,
            &(0..width).map(weights_of).collect::<Vec<_>>(),
            bias,
            output,
            finish,
        ),
    }
    O
}

#[inline(always)]
fn mix_rows<S: Simd, const O: usize, const V: usize>(
    simd: S,
    input: &Columns,
    weights: &[[f32; O]],
    bias: [f32; O],
    output: [&mut [[Lanes; V]]; O],
    finish: Finish,
) {
    let zero = f32x8::splat(simd, 0.0);
    let (input, tiles) = (input.tiles::<V>(), output[0].len());
    for tile in 0..tiles {
        let mut sums = [[zero; V]; O];
        for o in 0..O {
            sums[o] = [f32x8::splat(simd, bias[o]); V];
        }
        for (i, weights) in weights.iter().enumerate() {
            let vectors = &input[i * tiles + tile];
            for o in 0..O {
                let weight = f32x8::splat(simd, weights[o]);
                for v in 0..V {
                    sums[o][v] += weight * load(simd, &vectors[v]);
                }
            }
        }
        for o in 0..O {
            for v in 0..V {
                let (sum, place) = (sums[o][v], &mut output[o][tile][v]);
                match finish {
                    Finish::Store => sum,
                    Finish::Add => load(simd, place) + sum,
                    Finish::Relu => larger(sum, zero),
                    Finish::Gate => load(simd, place).simd_gt(zero).select(sum, zero),
                }
                .store_array(place);
            }
        }
    }
}

/// products = leftᵀ · right: the dot product of each left column with each right column, stored
/// one left column after another.
pub(crate) fn dots(left: &Columns, right: &Columns, products: &mut [f32]) {
    let width = right.width();
    // Tiles are long on one side only, so the wider matrix goes there.
    let (long, short, strides) =
        if left.width() >= width { (left, right, [width, 1]) } else { (right, left, [1, width]) };
    dispatch!(*LEVEL, simd => {
        let mut j = 0;
        while j < short.width() {
            let (mut i, pair) = (0, short.width() - j >= 2);
            while i < long.width() {
                let products = &mut products[i * strides[0] + j * strides[1]..];
                let columns = [(long, i), (short, j)];
                i += match (long.width() - i, pair) {
                    (4.., true) if is_wide(simd) => dot_tile::<_, 4, 2>(simd, columns, products, strides),
                    (2.., true) => dot_tile::<_, 2, 2>(simd, columns, products, strides),
                    (_, true) => dot_tile::<_, 1, 2>(simd, columns, products, strides),
                    (4.., false) => dot_tile::<_, 4, 1>(simd, columns, products, strides),
                    (_, false) => dot_tile::<_, 1, 1>(simd, columns, products, strides),
                };
            }
            j += 2;
        }
    });
}

/// The products of `I` columns of one matrix with `J` of the other. Gives `I`.
#[inline(always)]
fn dot_tile<S: Simd, const I: usize, const J: usize>(
    simd: S,
    [(long, first_i), (short, first_j)]: [(&Columns, usize); 2],
    products: &mut [f32],
    strides: [usize; 2],
) -> usize {
    let count = long.padded(0).len() / super::LANES;
    let long: [&[Lanes]; I] =
        std::array::from_fn(|i| &long.padded(first_i + i).as_chunks().0[..count]);
    let short: [&[Lanes]; J] =
        std::array::from_fn(|j| &short.padded(first_j + j).as_chunks().0[..count]);
    let mut sums = [[f32x8::splat(simd, 0.0); J]; I];
    for v in 0..count {
        for i in 0..I {
            for j in 0..J {
                sums[i][j] += load(simd, &long[i][v]) * load(simd, &short[j][v]);
            }
        }
    }
    for i in 0..I {
        for j in 0..J {
            products[i * strides[0] + j * strides[1]] = sums[i][j].reduce_sum();
        }
    }
    I
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, so that every order of sums is exact.
    fn matrix(rows: usize, width: usize, salt: usize) -> Columns {
        Columns::from_fn(rows, width, |row, column| {
            ((row * 7 + column * 3 + salt) % 11) as f32 - 5.0
        })
    }

    #[test]
    fn every_tile_shape_gives_the_plain_product() {
        for (rows, inputs, outputs) in
            (1..=7).flat_map(|i| (1..=7).map(move |o| (29 + i * o, i, o)))
        {
            let (input, old) = (matrix(rows, inputs, 0), matrix(rows, outputs, 4));
            let weights: Vec<f32> = (0..inputs * outputs).map(|i| (i % 5) as f32 - 2.0).collect();
            let bias: Vec<f32> = (0..outputs).map(|o| o as f32).collect();
            for finish in [Finish::Store, Finish::Add, Finish::Relu, Finish::Gate] {
                let mut output = old.clone();
                mix(
                    &input,
                    Weights::by_output(&weights, inputs).with_bias(&bias),
                    &mut output,
                    finish,
                );
                let expected = Columns::from_fn(rows, outputs, |row, o| {
                    let sum = bias[o]
                        + input
                            .row(row)
                            .zip(&weights[o * inputs..])
                            .map(|(x, w)| x * w)
                            .sum::<f32>();
                    match finish {
                        Finish::Store => sum,
                        Finish::Add => sum + old[(row, o)],
                        Finish::Relu => sum.max(0.0),
                        Finish::Gate => sum * f32::from(old[(row, o)] > 0.0),
                    }
                });
                assert_eq!(output, expected, "{finish:?} {inputs} → {outputs}");
            }

            let mut products = vec![0.0; inputs * outputs];
            dots(&input, &old, &mut products);
            for (at, &product) in products.iter().enumerate() {
                let terms = input.column(at / outputs).iter().zip(old.column(at % outputs));
                assert_eq!(product, terms.map(|(a, b)| a * b).sum::<f32>());
            }
        }
    }
}
