//! What work costs, and the limits past which it is refused before it starts.

use crate::Problem;
use crate::settings::Settings;
use crate::train::{Objective, Shape};
use crate::view::FRAMES;

/// The most rows that a sweep may have.
pub const MAX_ROWS: usize = 20_000;

/// The most that `pairs` × `dim` may be, which bounds a worker's memory.
pub const MAX_SAMPLE_NUMBERS: usize = 2_000_000;

/// The most work that a sweep may be, in units of the paper's whole Figure 2.
pub const MAX_WORK: f64 = 2000.0;

/// The arithmetic operations of Figure 2, as the estimates below count them.
const FIGURE_2: f64 = 1.065e11;

/// Refuses settings that are each in range but cannot train together.
pub fn check_fit(settings: &Settings) -> Result<(), Problem> {
    let Settings { batch, pairs, dim, .. } = *settings;
    if batch > pairs {
        return Err(Problem::new(format!(
            "batch is {batch}, but it can be at most pairs, which is {pairs}."
        )));
    }
    if pairs * dim > MAX_SAMPLE_NUMBERS {
        return Err(Problem::new(format!(
            "pairs × dim is {}, but the limit is {MAX_SAMPLE_NUMBERS}.",
            pairs * dim
        )));
    }
    Ok(())
}

pub(super) fn check_rows(rows: usize) -> Result<(), Problem> {
    if rows <= MAX_ROWS {
        return Ok(());
    }
    Err(Problem::new(format!(
        "This sweep has {rows} rows, but the limit is {MAX_ROWS}. Use fewer values, series or seeds."
    )))
}

pub(super) fn check_work(work: f64) -> Result<(), Problem> {
    if work <= MAX_WORK {
        return Ok(());
    }
    Err(Problem::new(format!(
        "This sweep is about {:.0} times the work of Figure 2, but the limit is {MAX_WORK} times. \
         Use fewer seeds, values, epochs or pairs, or smaller batches or encoders.",
        work.ceil()
    )))
}

/// The work of showing a world and watching its run, which is tested at every frame.
pub(crate) fn live_work(settings: &Settings) -> f64 {
    exact_work(settings) + fit_work(settings) + FRAMES as f64 * score_work(settings)
}

/// The work of one world's population values.
pub(super) fn exact_work(settings: &Settings) -> f64 {
    let points = if settings.dim > 2 { settings.monte_carlo_draws } else { 1000 };
    points as f64 * 8e4 / FIGURE_2
}

/// The work of training one pair of encoders.
pub(super) fn fit_work(settings: &Settings) -> f64 {
    let [batch, width] = [settings.batch, settings.embedding_dim].map(|n| n as f64);
    let loss = match settings.objective {
        Objective::Clip if width == 2.0 => 1200.0_f64.min(batch * 42.0),
        Objective::Clip => batch * (34.0 + 4.0 * width),
        Objective::Vicreg => 8.0 * width * width,
    };
    // Tiny batches are padded, and pay for the optimiser more often.
    let step = batch.max(64.0) * (6.0 * forward(settings) + loss + 300.0);
    Shape::of(settings).steps() as f64 * step / FIGURE_2
}

/// The work of testing one pair of encoders.
pub(super) fn score_work(settings: &Settings) -> f64 {
    let draws = (settings.test_images + settings.prompt_count) as f64;
    draws * (forward(settings) + 1500.0 * settings.dim as f64) / FIGURE_2
}

fn forward(settings: &Settings) -> f64 {
    (2 * settings.hidden * (settings.dim + settings.embedding_dim)) as f64
}
