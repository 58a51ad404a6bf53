//! The dot products of two tall matrices' columns, tiled to stay in registers.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::{Columns, LEVEL, load, register, total};

/// products = leftᵀ · right: the dot product of each left column with each right column, stored
/// one left column after another.
pub fn dots(left: &Columns, right: &Columns, products: &mut [f32]) {
    let width = right.width();
    // Tiles are long on one side only, so the wider matrix goes there.
    let (long, short, strides) =
        if left.width() >= width { (left, right, [width, 1]) } else { (right, left, [1, width]) };
    dispatch!(*LEVEL, simd => {
        let mut i = 0;
        while i < long.width() {
            let (mut j, mut taken) = (0, 0);
            while j < short.width() {
                let products = &mut products[i * strides[0] + j * strides[1]..];
                let columns = [(long, i), (short, j)];
                let tile = match (register(simd), long.width() - i, short.width() - j) {
                    (16, 4.., 4..) => dot_tile::<_, 4, 4>(simd, columns, products, strides),
                    (16, 4.., 3) => dot_tile::<_, 4, 3>(simd, columns, products, strides),
                    (16, 4.., 2) => dot_tile::<_, 4, 2>(simd, columns, products, strides),
                    (16, 4.., _) => dot_tile::<_, 4, 1>(simd, columns, products, strides),
                    (8 | 16, 2.., 2..) => dot_tile::<_, 2, 2>(simd, columns, products, strides),
                    (_, 2.., _) => dot_tile::<_, 2, 1>(simd, columns, products, strides),
                    _ => dot_tile::<_, 1, 1>(simd, columns, products, strides),
                };
                (taken, j) = (tile[0], j + tile[1]);
            }
            i += taken;
        }
    });
}

/// The dot products of `I` columns of one matrix with `J` of the other. Returns `I` and `J`.
#[inline(always)]
fn dot_tile<S: Simd, const I: usize, const J: usize>(
    simd: S,
    [(long, first_i), (short, first_j)]: [(&Columns, usize); 2],
    products: &mut [f32],
    strides: [usize; 2],
) -> [usize; 2] {
    let count = long.lanes(0).len();
    let long: [_; I] = array::from_fn(|i| &long.lanes(first_i + i)[..count]);
    let short: [_; J] = array::from_fn(|j| &short.lanes(first_j + j)[..count]);
    let mut sums = [[f32x16::splat(simd, 0.0); J]; I];
    for v in 0..count {
        for i in 0..I {
            for j in 0..J {
                sums[i][j] += load(simd, &long[i][v]) * load(simd, &short[j][v]);
            }
        }
    }
    for i in 0..I {
        for j in 0..J {
            products[i * strides[0] + j * strides[1]] = total(simd, sums[i][j]);
        }
    }
    [I, J]
}
