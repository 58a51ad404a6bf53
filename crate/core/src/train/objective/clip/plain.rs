//! CLIP's log-sum-exps term by term, for the queries that a faster method has skipped. Each query
//! has its own shift, so the result is accurate for any batch.

use std::f32::consts::LOG2_E;

use super::shares::ln_product;
use super::tile::Tile;
use crate::kernel::{Columns, Powers, largest};

/// A floor on the exponents, far below the rounding error of a sum that is at least 1.
const FLOOR: f32 = -50.0;

pub(super) struct PlainSum {
    scale: f32,
    tile: Tile,
    sums: Vec<f32>,
}

impl PlainSum {
    pub(super) fn new(rows: usize, width: usize, scale: f32) -> Self {
        Self { scale: scale * LOG2_E, tile: Tile::new(rows, width), sums: Vec::new() }
    }

    /// Returns the sum of the log-sum-exps of some `rows` of the queries, and accumulates its
    /// gradient divided by `scale`.
    pub(super) fn add(
        &mut self,
        rows: &[u32],
        units: [&Columns; 2],
        [query_gradients, key_gradients]: [&mut Columns; 2],
    ) -> f64 {
        let mut total = 0.0;
        for rows in rows.chunks(self.tile.size()) {
            let logits = self.tile.logits(rows, units, self.scale);
            self.sums.clear();
            for column in 0..rows.len() {
                let powers = Powers::new(largest(logits, column), 0.0, FLOOR);
                self.sums.push(powers.replace(logits, column));
                total += powers.ln_offset();
            }
            total += ln_product(&self.sums, |sum| sum);
            self.tile.add_gradients(
                rows,
                units,
                |column| self.sums[column].recip(),
                [query_gradients, key_gradients],
            );
        }
        total
    }
}
