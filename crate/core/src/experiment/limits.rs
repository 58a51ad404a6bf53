//! What work costs, and the limits past which it is refused before it starts.

use crate::Problem;
use crate::predict::Pooling;
use crate::settings::Settings;
use crate::train::{Objective, Shape};
use crate::view::FRAMES;

/// The most rows that a sweep may have.
pub const MAX_ROWS: usize = 20_000;

/// The most that `pairs` × an encoder's inputs may be, which bounds a worker's memory.
pub const MAX_SAMPLE_NUMBERS: usize = 2_000_000;

/// The same for the prompts, and with density pooling for their embeddings.
pub const MAX_PROMPT_NUMBERS: usize = 4_000_000;

/// The most work that a sweep may be, in units of the paper's whole Figure 2.
pub const MAX_WORK: f64 = 2000.0;

/// The arithmetic operations of Figure 2, as the estimates below count them.
const FIGURE_2: f64 = 1.065e11;

/// Refuses settings that are each in range but make no world together.
pub fn check_world(settings: &Settings) -> Result<(), Problem> {
    let Settings { classes, dim, a, b, coupling, image_broadening, .. } = *settings;
    let widest = 1.0 + coupling * coupling * a.max(b);
    let reason = match settings.world.finite() {
        None if classes > 2 && dim < 2 => {
            format!("classes is {classes}, but more than 2 classes need a dim of at least 2.")
        }
        // Any nearer, and one over the difference is mostly rounding.
        None if image_broadening * widest > 1.0 - 1e-9 => format!(
            "image_broadening is {image_broadening}, but it must stay under {:.4}: one over the \
             images' largest variance, which is 1 + coupling² × max(a, b).",
            1.0 / widest
        ),
        _ => return Ok(()),
    };
    Err(Problem::new(reason))
}

/// Refuses settings that are each in range but cannot train, or be scored, together.
pub fn check_fit(settings: &Settings) -> Result<(), Problem> {
    check_world(settings)?;
    let Settings { batch, pairs, objective, pooling, embedding_dim, .. } = *settings;
    let inputs = match settings.world.finite() {
        None => ("dim", settings.dim),
        Some(world) => ("the number of images or captions", world.width()),
    };
    let embedded = ("embedding_dim", if pooling == Pooling::Density { embedding_dim } else { 0 });
    let prompts = ("prompts", settings.total_prompts());
    for ((rows, count), (columns, width), limit) in [
        (("pairs", pairs), inputs, MAX_SAMPLE_NUMBERS),
        (prompts, inputs, MAX_PROMPT_NUMBERS),
        (prompts, embedded, MAX_PROMPT_NUMBERS),
    ] {
        let numbers = count as u64 * width as u64;
        if numbers > limit as u64 {
            let most = limit / width;
            return Err(Problem::new(format!(
                "{rows} × {columns} is {numbers}, but the limit is {limit}. Use at most {most} {rows}."
            )));
        }
    }
    if batch > pairs {
        return Err(Problem::new(format!(
            "batch is {batch}, but it can be at most pairs, which is {pairs}."
        )));
    }
    if !objective.allows(pooling) {
        return Err(Problem::new(format!(
            "pooling is {pooling}, which needs scores that estimate a density, and those of \
             {objective} do not. Use another pooling, or clip alone, as in series=clip_accuracy."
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
    if let Some(world) = settings.world.finite() {
        return 300.0 * world.sizes().iter().product::<usize>() as f64 / FIGURE_2;
    }
    let points = if settings.dim > 2 { settings.monte_carlo_draws } else { 1000 };
    let lattices = (settings.classes * settings.classes - 4) as f64 * 4e7;
    (points as f64 * 8e4 + lattices) / FIGURE_2
}

/// The work of training one pair of encoders.
pub(super) fn fit_work(settings: &Settings) -> f64 {
    let [batch, width] = [settings.batch, settings.embedding_dim].map(|n| n as f64);
    let loss = match settings.objective {
        Objective::Clip if width == 2.0 => 1200.0_f64.min(batch * 42.0),
        Objective::Clip if width == 3.0 => 12_000.0_f64.min(batch * 46.0),
        Objective::Clip => batch * (34.0 + 4.0 * width),
        Objective::Vicreg => 8.0 * width * width,
    };
    // Tiny batches are padded, and pay for the optimiser more often.
    let step = batch.max(64.0) * (6.0 * forward(settings) + loss + 300.0);
    Shape::of(settings).steps() as f64 * step / FIGURE_2
}

/// The work of testing one pair of encoders.
pub(super) fn score_work(settings: &Settings) -> f64 {
    let [images, prompts] = [settings.test_images, settings.total_prompts()].map(|n| n as f64);
    let drawing =
        1500.0 * if settings.world.finite().is_some() { 1.0 } else { settings.dim as f64 };
    let logit =
        if settings.pooling == Pooling::Density { 20 + 2 * settings.embedding_dim } else { 0 };
    ((images + prompts) * (forward(settings) + drawing) + images * prompts * logit as f64)
        / FIGURE_2
}

fn forward(settings: &Settings) -> f64 {
    (2 * settings.hidden * (settings.input_width() + settings.embedding_dim)) as f64
}
