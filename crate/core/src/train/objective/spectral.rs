//! The spectral contrastive loss: −2 mean_i ⟨a_i, b_i⟩ + mean_{i≠j} ⟨a_i, b_j⟩².
//!
//! Over all i and j the squares add up to ⟨AᵀA, BᵀB⟩, so no n × n matrix is needed.

use super::LossKernel;
use crate::kernel::{Columns, Finish, Weights, dots, mix, sum, widened};

pub(super) struct Spectral {
    /// A copy of the embeddings, which their gradient replaces.
    sides: [Columns; 2],
    /// The Gram matrices AᵀA and BᵀB.
    products: [Vec<f32>; 2],
    /// The inner product ⟨a_i, b_i⟩ of each true pair.
    matches: Columns,
}

impl Spectral {
    pub(super) fn new(rows: usize, width: usize) -> Self {
        Self {
            sides: [(); 2].map(|()| Columns::zeros(rows, width)),
            products: [(); 2].map(|()| vec![0.0; width * width]),
            matches: Columns::zeros(rows, 1),
        }
    }
}

impl LossKernel for Spectral {
    fn evaluate(&mut self, mut embeddings: [&mut Columns; 2]) -> f32 {
        let Self { sides, products, matches } = self;
        let (n, d) = (matches.rows() as f32, sides[0].width());
        let each = 1.0 / (n * (n - 1.0));
        for ((copy, side), products) in sides.iter_mut().zip(&mut embeddings).zip(&mut *products) {
            std::mem::swap(copy, *side);
            dots(copy, copy, products);
        }
        matches.clear();
        widened(|| {
            for j in 0..d {
                let terms = sides[0].column(j).iter().zip(sides[1].column(j));
                matches.column_mut(0).iter_mut().zip(terms).for_each(|(sum, (a, b))| *sum += a * b);
            }
        });
        let mut own = [0.0];
        dots(matches, matches, &mut own);
        let all: f32 = products[0].iter().zip(&products[1]).map(|(a, b)| a * b).sum();

        for (side, gradient) in embeddings.into_iter().enumerate() {
            widened(|| {
                for j in 0..d {
                    let terms = sides[1 - side].column(j).iter().zip(matches.column(0));
                    for (slope, (other, s)) in gradient.column_mut(j).iter_mut().zip(terms) {
                        *slope = other * (-2.0 / n - 2.0 * each * s);
                    }
                }
            });
            products[1 - side].iter_mut().for_each(|product| *product *= 2.0 * each);
            mix(&sides[side], Weights::by_output(&products[1 - side], d), gradient, Finish::Add);
        }
        -2.0 * sum(matches, 0) / n + each * (all - own[0])
    }
}
