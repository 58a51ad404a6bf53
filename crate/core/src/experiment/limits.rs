//! The limits past which work is refused before it starts.

use crate::Problem;
use crate::predict::Pooling;
use crate::settings::{Series, Settings, Sizes};
use crate::world::World;

/// The most rows that a sweep may have.
pub const MAX_ROWS: usize = 20_000;

/// The most that `pairs` × the numbers that are stored for an image may be, which bounds a worker's memory.
pub const MAX_SAMPLE_NUMBERS: usize = 2_000_000;

/// The limit on the numbers in the prompts, and with density pooling in their embeddings.
pub const MAX_PROMPT_NUMBERS: usize = 4_000_000;

/// The most work that a sweep may be, in units of the paper's whole Figure 2.
pub const MAX_WORK: f64 = 2000.0;

pub(super) fn check_cell(settings: &Settings) -> Result<(), Problem> {
    match settings.series {
        Series::Exact(_) => World::try_from(settings).map(drop),
        Series::Estimated(..) => check_samples(settings, [("classes", settings.class_count()); 2]),
        Series::Trained(_, measure)
            if measure.is_error() && settings.pooling != Pooling::Density =>
        {
            let series = settings.series;
            Err(Problem::new(format!(
                "{series} needs scores that are probabilities. Set pooling=density."
            )))
        }
        Series::Trained(..) => check_fit(settings),
    }
}

/// Refuses samples that are too large. `kept` names and counts what is held for each pair, and for each prompt.
pub(super) fn check_samples(settings: &Settings, kept: [(&str, usize); 2]) -> Result<(), Problem> {
    let Sizes { stored, pairs, .. } = settings.sizes();
    let [pairs, prompts] = [("pairs", pairs), ("prompts", settings.total_prompts())];
    if settings.world.abilities().has_exact_values {
        World::try_from(settings)?;
    }
    for ((rows, count), (columns, width), limit) in [
        (pairs, stored, MAX_SAMPLE_NUMBERS),
        (pairs, kept[0], MAX_PROMPT_NUMBERS),
        (prompts, stored, MAX_PROMPT_NUMBERS),
        (prompts, kept[1], MAX_PROMPT_NUMBERS),
    ] {
        let numbers = count as u64 * width as u64;
        if numbers > limit as u64 {
            let most = limit / width;
            return Err(Problem::new(format!(
                "{rows} × {columns} is {numbers}, but the limit is {limit}. Use at most {most} {rows}."
            )));
        }
    }
    Ok(())
}

/// Refuses settings that are each in range but cannot train, or be scored, together.
pub fn check_fit(settings: &Settings) -> Result<(), Problem> {
    let Settings { batch, objective, pooling, embedding_dim, .. } = *settings;
    let pairs = settings.sizes().pairs;
    let kept = if pooling == Pooling::Density { embedding_dim } else { 0 };
    check_samples(settings, [("", 0), ("embedding_dim", kept)])?;
    if batch > pairs && settings.world.abilities().needs_emoji {
        return Err(Problem::new(format!(
            "batch is {batch}, but the emoji allow at most {pairs}."
        )));
    }
    if batch > pairs {
        return Err(Problem::new(format!(
            "batch is {batch}, but a batch cannot be larger than the number of pairs, which is {pairs}."
        )));
    }
    if !pooling.suits(objective) {
        return Err(Problem::new(format!(
            "pooling is {pooling}, which works only with the objectives clip and spectral, not with {objective}. \
             Choose another pooling, or only those objectives, as in series=clip_accuracy."
        )));
    }
    Ok(())
}

/// The count is a float, because the product of many axes can overflow an integer.
pub(super) fn check_rows(rows: f64) -> Result<(), Problem> {
    if rows <= MAX_ROWS as f64 {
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
