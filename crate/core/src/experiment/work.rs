//! What work costs, roughly, in units of the paper's whole Figure 2.

use crate::estimate::Estimator;
use crate::predict::Pooling;
use crate::settings::{Measure, Series, Settings};
use crate::train::Objective;

/// About how many steps of a live run are drawn and tested.
pub(crate) const FRAMES: u64 = 150;

/// The arithmetic operations of Figure 2, as the estimates below count them.
const FIGURE_2: f64 = 1.065e11;

/// The work that a cell shares with the rest of its task, and its own.
pub(super) fn cell_work(settings: &Settings) -> [f64; 2] {
    match settings.series {
        Series::Exact(_) => [exact_work(settings), 0.0],
        Series::Trained(_, Measure::Alignment) => {
            [fit_work(settings), score_work(settings) + exact_work(settings)]
        }
        Series::Trained(..) => [fit_work(settings), score_work(settings)],
        Series::Estimated(Estimator::ConditionalMean, Measure::OperatorError) => {
            [kernel_work(settings, settings.pairs); 2]
        }
        Series::Estimated(estimator, _) => {
            let [of_pairs, of_prompts] =
                [settings.pairs, settings.total_prompts()].map(|rows| kernel_work(settings, rows));
            let testing = 0.2 * kernel_work(settings, settings.test_images);
            match estimator {
                Estimator::ConditionalMean => [of_pairs, 0.4 * of_pairs + of_prompts + testing],
                Estimator::InformationDensity => [2.0 * of_pairs, testing],
                Estimator::AllPairsDensity => [3.0 * of_pairs, 0.4 * of_prompts + testing],
                Estimator::KernelCca => [0.0, 3.0 * of_pairs],
            }
        }
    }
}

/// The work of computing and diagonalising the Nyström features of `rows` rows.
fn kernel_work(settings: &Settings, rows: usize) -> f64 {
    let distinct =
        settings.world.table().map_or(rows, |world| rows.min(world.width() * world.width()));
    let [rows, centres, width] =
        [rows, settings.centres.min(distinct), settings.sizes().stored.1].map(|n| n as f64);
    let has_low_rank = width <= 2.0 && !settings.world.abilities().has_known_rates;
    let rank = if has_low_rank { centres.min(90.0) } else { centres };
    centres * (rows * (3.0 * rank + 4.0 * width + 40.0) + 60.0 * centres * centres) / FIGURE_2
}

/// The work of showing a world and watching its run, which is tested at every frame.
pub(super) fn live_work(settings: &Settings) -> f64 {
    exact_work(settings) + fit_work(settings) + FRAMES as f64 * score_work(settings)
}

fn exact_work(settings: &Settings) -> f64 {
    if let Some(world) = settings.world.table() {
        return 300.0 * world.sizes().iter().product::<usize>() as f64 / FIGURE_2;
    }
    if !settings.world.abilities().has_planes {
        return 0.005;
    }
    let points = if settings.dim > 2 { settings.monte_carlo_draws } else { 1000 };
    let lattices = (settings.classes * settings.classes - 4) as f64 * 4e7;
    (points as f64 * 8e4 + lattices) / FIGURE_2
}

fn fit_work(settings: &Settings) -> f64 {
    let [batch, width] = [settings.batch, settings.embedding_dim].map(|n| n as f64);
    let loss = match settings.objective {
        Objective::Clip if width == 2.0 => 1200.0_f64.min(batch * 42.0),
        Objective::Clip if width == 3.0 => 12_000.0_f64.min(batch * 46.0),
        Objective::Clip => batch * (34.0 + 4.0 * width),
        _ => 8.0 * width * width,
    };
    // Tiny batches are padded, and pay for the optimiser more often.
    let step = batch.max(64.0) * (6.0 * forward(settings) + loss + 300.0);
    // Preparing a split of the emoji costs about as much as training on it.
    let preparing = if settings.world.abilities().needs_emoji { 0.05 } else { 0.0 };
    settings.recipe().steps(settings.sizes().pairs) as f64 * step / FIGURE_2 + preparing
}

fn score_work(settings: &Settings) -> f64 {
    let [images, prompts] = [settings.test_images, settings.total_prompts()].map(|n| n as f64);
    let drawing =
        1500.0 * if settings.world.abilities().has_planes { settings.dim as f64 } else { 1.0 };
    let logit =
        if settings.pooling == Pooling::Density { 20 + 2 * settings.embedding_dim } else { 0 };
    ((images + prompts) * (forward(settings) + drawing) + images * prompts * logit as f64)
        / FIGURE_2
}

/// The arithmetic of one encoder on one row, averaged over both encoders.
fn forward(settings: &Settings) -> f64 {
    let inputs: usize = settings.sizes().inputs.iter().sum();
    (settings.hidden * (inputs + 2 * settings.embedding_dim)) as f64
}
