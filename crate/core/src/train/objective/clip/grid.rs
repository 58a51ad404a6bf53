//! CLIP's log-sum-exps for a whole batch of any width, with one logit serving both of its softmaxes.
//!
//! The logits are made twice, a tile at a time, so that no n × n matrix is kept: once for the sums
//! of rows and columns, and once for the gradient, which needs them all.

use std::f32::consts::LOG2_E;

use super::shares::Shares;
use super::tile::Tile;
use crate::kernel::{Columns, Finish, Powers, Weights, largest, mix, sum};

/// Powers run from 2^PEAK down to 2^FLOOR. A sum under [`LEAST`] is too near the floor to trust.
const PEAK: f32 = 36.0;
const FLOOR: f32 = -104.0;
const LEAST: f32 = 1e-20;
/// Shares are scaled up by this, so that their products with the smallest powers are not denormal.
const GAIN: f32 = (1_u64 << 48) as f32;

pub(super) struct Grid {
    scale: f32,
    tile: Tile,
    /// For each side, each embedding's sum of powers, and then its share.
    shares: [Columns; 2],
    along: Columns,
}

impl Grid {
    pub(super) fn new(rows: usize, width: usize, scale: f32) -> Self {
        Self {
            scale: scale * LOG2_E,
            tile: Tile::new(rows, width),
            shares: [(); 2].map(|()| Columns::zeros(rows, 1)),
            along: Columns::zeros(rows, 2),
        }
    }

    /// Returns the sum of the log-sum-exps that a common shift computes accurately, and adds its
    /// gradient over `scale` to zeroed buffers. `left` must list all queries, and keeps the others.
    pub(super) fn add(
        &mut self,
        [a, b]: [&Columns; 2],
        [grad_a, grad_b]: [&mut Columns; 2],
        left: &mut [Vec<u32>; 2],
    ) -> f64 {
        let powers = Powers::new(self.scale * self.greatest_cosine([a, b]), PEAK, FLOOR);
        let (size, [shares_a, shares_b]) = (self.tile.size(), &mut self.shares);
        shares_b.clear();
        for (rows, sums) in left[0].chunks(size).zip(shares_a.column_mut(0).chunks_mut(size)) {
            powers.sum(self.tile.logits(rows, [a, b], self.scale), sums, shares_b);
        }
        let all = left[0].clone();
        let ln_offset = powers.ln_offset();
        let shares = Shares { least: LEAST, gain: GAIN, ln_offset };
        let total = shares.take(shares_a.column_mut(0), &mut left[0])
            + shares.take(shares_b.column_mut(0), &mut left[1]);
        for (rows, shares) in all.chunks(size).zip(shares_a.column(0).chunks(size)) {
            powers.weigh(self.tile.logits(rows, [a, b], self.scale), shares, shares_b);
            self.tile.add_gradients(rows, [a, b], |_| 1.0, [grad_a, grad_b]);
        }
        for gradients in [grad_a, grad_b] {
            (0..a.width())
                .for_each(|j| gradients.column_mut(j).iter_mut().for_each(|grad| *grad /= GAIN));
        }
        total
    }

    /// An upper bound on every ⟨a, b⟩, which is ⟨ā, b⟩ + ⟨a, b̄⟩ − ⟨ā, b̄⟩ + ⟨a − ā, b − b̄⟩.
    fn greatest_cosine(&mut self, units: [&Columns; 2]) -> f32 {
        let (rows, width) = (units[0].rows() as f32, units[0].width());
        let means = units.map(|side| (0..width).map(|j| sum(side, j) / rows).collect::<Vec<_>>());
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let [(towards_b, radius_a), (towards_a, radius_b)] = [0, 1].map(|side| {
            let (own, other) = (&means[side], &means[1 - side]);
            let weights: Vec<f32> = other.iter().copied().chain(own.iter().map(|x| -x)).collect();
            mix(units[side], Weights::by_output(&weights, width), &mut self.along, Finish::Store);
            let [towards, away] = [0, 1].map(|column| largest(&mut self.along, column));
            (towards, (1.0 + dot(own, own) + 2.0 * away).max(0.0).sqrt())
        });
        (towards_a + towards_b - dot(&means[0], &means[1]) + radius_a * radius_b).min(1.0)
    }
}
