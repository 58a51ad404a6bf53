//! Density pooling: CLIP's logit is log R plus a constant, so a sum of its exponentials over a
//! class's prompts is η̃, up to a factor that all classes share.

use std::f32::consts::LOG2_E;

use crate::kernel::{Columns, Finish, Powers, Weights, largest, mix};

/// Images that are taken at once, which keeps their logits in the cache.
const TILE: usize = 8;
/// A floor on the exponents, far below the rounding error of a sum that is at least 1.
const FLOOR: f32 = -50.0;

/// log Σ_j exp(scale · ⟨image, prompt_j⟩), for each row of `images`. All rows have length 1.
pub(super) fn ln_sums(images: &Columns, prompts: &Columns, scale: f32) -> Vec<f64> {
    let (mut logits, mut sums) = (Columns::zeros(prompts.rows(), TILE), Vec::new());
    for first in (0..images.rows()).step_by(TILE) {
        let rows = first..images.rows().min(first + TILE);
        logits.set_width(rows.len());
        let scaled: Vec<f32> =
            rows.flat_map(|row| images.row(row)).map(|x| x * scale * LOG2_E).collect();
        mix(prompts, Weights::by_output(&scaled, images.width()), &mut logits, Finish::Store);
        for column in 0..logits.width() {
            let powers = Powers::new(largest(&mut logits, column), 0.0, FLOOR);
            sums.push(libm::log(powers.replace(&mut logits, column).into()) + powers.ln_offset());
        }
    }
    sums
}
