//! CLIP's log-sum-exps term by term, for any width. A few queries' logits stay in cache for both
//! the forward and the backward pass, so no n × n matrix is made.

use std::f32::consts::LOG2_E;
use std::f64::consts::LN_2;

use crate::kernel::{Columns, Finish, Weights, dots, exponentiate, mix};

/// Queries in a tile.
const TILE: usize = 8;

pub(super) struct PlainSum {
    scale: f32,
    /// A column of logits for each query of the tile, and then their exponentials.
    tile: Columns,
    /// The tile's queries, one after another, rescaled for each product.
    queries: Vec<f32>,
    key_sums: Vec<f32>,
}

impl PlainSum {
    pub(super) fn new(rows: usize, width: usize, scale: f32) -> Self {
        Self {
            scale,
            tile: Columns::zeros(rows, TILE),
            queries: Vec::new(),
            key_sums: vec![0.0; TILE * width],
        }
    }

    /// The sum of the log-sum-exps of some `rows` of the queries. Adds its gradient, over `scale`,
    /// to the pulls: a query is pulled to the softmax's mean key, and a key to the queries that chose it.
    pub(super) fn add(
        &mut self,
        rows: &[u32],
        [queries, keys]: [&Columns; 2],
        [query_pulls, key_pulls]: [&mut Columns; 2],
    ) -> f64 {
        let width = keys.width();
        let mut total = 0.0;
        for rows in rows.chunks(TILE) {
            self.tile.set_width(rows.len());
            self.pick(queries, rows, [self.scale * LOG2_E; TILE]);
            mix(keys, Weights::by_output(&self.queries, width), &mut self.tile, Finish::Store);

            let (mut shares, mut product) = ([0.0; TILE], 1.0);
            for (column, share) in shares.iter_mut().enumerate().take(rows.len()) {
                let (max, sum) = exponentiate(&mut self.tile, column);
                total += LN_2 * f64::from(max);
                product *= f64::from(sum);
                *share = sum.recip();
            }
            total += libm::log(product);

            dots(&self.tile, keys, &mut self.key_sums);
            for ((&row, share), sums) in rows.iter().zip(shares).zip(self.key_sums.chunks(width)) {
                for (j, sum) in sums.iter().enumerate() {
                    query_pulls[(row as usize, j)] += share * sum;
                }
            }
            self.pick(queries, rows, shares);
            mix(&self.tile, Weights::by_input(&self.queries, width), key_pulls, Finish::Add);
        }
        total
    }

    fn pick(&mut self, queries: &Columns, rows: &[u32], factors: [f32; TILE]) {
        self.queries.clear();
        for (&row, factor) in rows.iter().zip(factors) {
            self.queries.extend(queries.row(row as usize).map(|value| value * factor));
        }
    }
}
