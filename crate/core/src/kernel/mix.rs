//! The product of a tall matrix with a small one, tiled to stay in registers.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{Columns, LEVEL, Lanes, larger, load, register};

/// A small matrix, with a number for each input column and output column of [`mix`].
#[derive(Debug, Clone, Copy)]
pub struct Weights<'a> {
    values: &'a [f32],
    input_stride: usize,
    output_stride: usize,
    bias: Option<&'a [f32]>,
}

impl<'a> Weights<'a> {
    /// `values` holds the weights of one output after another, each `inputs` long.
    pub fn by_output(values: &'a [f32], inputs: usize) -> Self {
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
pub enum Finish {
    /// Stores the sum.
    Store,
    /// Adds the sum to the output.
    Add,
    /// Stores the sum, or zero if it is negative.
    Relu,
    /// Stores the sum where the output was positive, and zero elsewhere: a ReLU's gradient.
    Gate,
}

/// output = input · weights + bias: each output column is a mixture of the input columns.
pub fn mix(input: &Columns, weights: Weights, output: &mut Columns, finish: Finish) {
    dispatch!(*LEVEL, simd => {
        let mut first = 0;
        while first < output.width() {
            first += match (register(simd), output.width() - first) {
                (16, 4..) => mix_tile::<_, 4, 4>(simd, input, weights, output, first, finish),
                (16, 3) => mix_tile::<_, 3, 4>(simd, input, weights, output, first, finish),
                (16, 2) => mix_tile::<_, 2, 4>(simd, input, weights, output, first, finish),
                (8, 4..) => mix_tile::<_, 4, 1>(simd, input, weights, output, first, finish),
                (8, 2..) => mix_tile::<_, 2, 2>(simd, input, weights, output, first, finish),
                (8 | 16, _) => mix_tile::<_, 1, 4>(simd, input, weights, output, first, finish),
                (_, 2..) => mix_tile::<_, 2, 1>(simd, input, weights, output, first, finish),
                _ => mix_tile::<_, 1, 2>(simd, input, weights, output, first, finish),
            };
        }
    });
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
        |i: usize| array::from_fn(|o| values[i * input_stride + (first + o) * output_stride]);
    let term = |i: usize| (input.lanes(i).as_chunks().0, weights_of(i));
    let bias = bias.map(|bias| array::from_fn(|o| bias[first + o]));
    let columns = output.lanes_mut::<O>(first).map(|column| column.as_chunks_mut::<V>().0);
    // A known count of inputs unrolls, which matters when there are only a few.
    match input.width() {
        2 => mix_rows(simd, &[term(0), term(1)], bias, columns, finish),
        3 => mix_rows(simd, &[term(0), term(1), term(2)], bias, columns, finish),
        width => mix_rows(simd, &(0..width).map(term).collect::<Vec<_>>(), bias, columns, finish),
    }
    if bias.is_some() {
        (first..first + O).for_each(|column| output.fill_padding(simd, column, 0.0));
    }
    O
}

/// Each term is an input column, and its weight in each output.
#[inline(always)]
fn mix_rows<S: Simd, const O: usize, const V: usize>(
    simd: S,
    terms: &[(&[[Lanes; V]], [f32; O])],
    bias: Option<[f32; O]>,
    output: [&mut [[Lanes; V]]; O],
    finish: Finish,
) {
    let zero = f32x16::splat(simd, 0.0);
    let [(column, weights), rest @ ..] = terms else { return };
    for (tile, vectors) in column.iter().enumerate() {
        let mut sums = [[zero; V]; O];
        for o in 0..O {
            for v in 0..V {
                sums[o][v] = load(simd, &vectors[v]) * weights[o];
            }
        }
        for (column, weights) in rest {
            for v in 0..V {
                let vector = load(simd, &column[tile][v]);
                for o in 0..O {
                    sums[o][v] += vector * weights[o];
                }
            }
        }
        if let Some(bias) = bias {
            for at in 0..O * V {
                sums[at / V][at % V] += bias[at / V];
            }
        }
        // The choice is made once for the whole tile.
        macro_rules! store {
            (|$sum:ident, $old:pat_param| $value:expr) => {
                for o in 0..O {
                    for (place, $sum) in output[o][tile].iter_mut().zip(sums[o]) {
                        let $old = load(simd, place);
                        $value.store_array(&mut place.0);
                    }
                }
            };
        }
        match finish {
            Finish::Store => store!(|sum, _| sum),
            Finish::Add => store!(|sum, old| old + sum),
            Finish::Relu => store!(|sum, _| larger(sum, zero)),
            Finish::Gate => store!(|sum, old| old.simd_gt(zero).select(sum, zero)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::dots;

    /// Small whole numbers, so that every order of sums is exact.
    fn matrix(rows: usize, width: usize, salt: usize) -> Columns {
        Columns::from_fn(rows, width, |row, column| {
            ((row * 7 + column * 3 + salt) % 11) as f32 - 5.0
        })
    }

    #[test]
    fn every_tile_shape_gives_the_plain_product() {
        for (rows, inputs, outputs) in
            (1..=9).flat_map(|i| (1..=9).map(move |o| (29 + i * o, i, o)))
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
