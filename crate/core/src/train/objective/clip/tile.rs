//! A few queries against all keys, small enough to stay in cache from logits to gradient.

use crate::kernel::{Columns, Finish, Weights, dots, mix};

pub(super) struct Tile {
    size: usize,
    /// A column for each query.
    entries: Columns,
    /// The queries, one coordinate after another, rescaled for each product.
    queries: Vec<f32>,
    key_sums: Vec<f32>,
}

impl Tile {
    pub(super) fn new(rows: usize, width: usize) -> Self {
        // Wide keys are costly to load, so more queries share each load.
        let size = width.clamp(12, 32).next_multiple_of(4);
        let key_sums = vec![0.0; size * width];
        Self { size, entries: Columns::zeros(rows, size), queries: key_sums.clone(), key_sums }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// Fills the tile with scale · ⟨query, key⟩ for some `rows` of the queries.
    pub(super) fn logits(
        &mut self,
        rows: &[u32],
        [queries, keys]: [&Columns; 2],
        scale: f32,
    ) -> &mut Columns {
        self.entries.set_width(rows.len());
        self.pick(queries, rows, |_| scale);
        let weights = Weights::by_input(&self.queries, self.size);
        mix(keys, weights, &mut self.entries, Finish::Store);
        &mut self.entries
    }

    /// Adds keys to the queries' gradients and the reverse, weighted by entry × column factor.
    pub(super) fn add_gradients(
        &mut self,
        rows: &[u32],
        [queries, keys]: [&Columns; 2],
        factor: impl Fn(usize) -> f32,
        [query_gradients, key_gradients]: [&mut Columns; 2],
    ) {
        let width = keys.width();
        dots(&self.entries, keys, &mut self.key_sums);
        for j in 0..width {
            let gradients = query_gradients.column_mut(j);
            for (column, &row) in rows.iter().enumerate() {
                gradients[row as usize] += factor(column) * self.key_sums[column * width + j];
            }
        }
        self.pick(queries, rows, factor);
        mix(
            &self.entries,
            Weights::by_output(&self.queries, self.size),
            key_gradients,
            Finish::Add,
        );
    }

    fn pick(&mut self, queries: &Columns, rows: &[u32], factor: impl Fn(usize) -> f32) {
        for (j, picked) in self.queries.chunks_mut(self.size).enumerate() {
            let coordinates = queries.column(j);
            for (column, (picked, &row)) in picked.iter_mut().zip(rows).enumerate() {
                *picked = coordinates[row as usize] * factor(column);
            }
        }
    }
}
