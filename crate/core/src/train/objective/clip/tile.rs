//! A few queries against all keys, small enough to stay in cache from logits to gradient.

use crate::kernel::{Columns, Finish, Weights, dots, mix};

pub(super) struct Tile {
    size: usize,
    /// A column for each query.
    entries: Columns,
    /// The queries, one after another, rescaled for each product.
    queries: Vec<f32>,
    key_sums: Vec<f32>,
}

impl Tile {
    pub(super) fn new(rows: usize, width: usize) -> Self {
        // Wide keys are dear to read, so more queries share each reading.
        let size = width.clamp(8, 32).next_multiple_of(4);
        let key_sums = vec![0.0; size * width];
        Self { size, entries: Columns::zeros(rows, size), queries: Vec::new(), key_sums }
    }

    /// The most queries that it holds.
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Fills it with scale · ⟨query, key⟩ for some `rows` of the queries.
    pub(super) fn logits(
        &mut self,
        rows: &[u32],
        [queries, keys]: [&Columns; 2],
        scale: f32,
    ) -> &mut Columns {
        self.entries.set_width(rows.len());
        self.pick(queries, rows, |_| scale);
        let weights = Weights::by_output(&self.queries, keys.width());
        mix(keys, weights, &mut self.entries, Finish::Store);
        &mut self.entries
    }

    /// Pulls each query to the keys, and each key to the queries, by an entry times its column's factor.
    pub(super) fn pull(
        &mut self,
        rows: &[u32],
        [queries, keys]: [&Columns; 2],
        factor: impl Fn(usize) -> f32,
        [query_pulls, key_pulls]: [&mut Columns; 2],
    ) {
        let width = keys.width();
        dots(&self.entries, keys, &mut self.key_sums);
        for (column, (&row, sums)) in rows.iter().zip(self.key_sums.chunks(width)).enumerate() {
            for (j, sum) in sums.iter().enumerate() {
                query_pulls[(row as usize, j)] += factor(column) * sum;
            }
        }
        self.pick(queries, rows, factor);
        mix(&self.entries, Weights::by_input(&self.queries, width), key_pulls, Finish::Add);
    }

    fn pick(&mut self, queries: &Columns, rows: &[u32], factor: impl Fn(usize) -> f32) {
        self.queries.clear();
        for (column, &row) in rows.iter().enumerate() {
            self.queries.extend(queries.row(row as usize).map(|value| value * factor(column)));
        }
    }
}
