//! A sample of the circle's pairs, and the slopes that theory predicts there.

use serde::Serialize;

use super::Dot;
use crate::Problem;
use crate::settings::Settings;
use crate::theory::circle::Rate;
use crate::world::circle::angles;
use crate::world::{Data, Point};

const SHOWN_PAIRS: usize = 500;

/// Some pre-training pairs of the circle, with its predicted slopes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CirclePairs {
    /// A dot for each pair. `along` is its image's angle and `across` its caption's, in degrees.
    pub dots: Vec<Dot>,
    /// The slope of Theorem 2's error against pairs, with Tikhonov's filter and with the cut-off.
    pub conditional_mean_slopes: [f64; 2],
    /// The same for Theorem 3.
    pub density_slopes: [f64; 2],
    /// The slope of the error of the captions' votes against prompts.
    pub prompt_slope: f64,
}

impl CirclePairs {
    /// Refuses any other world.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        if !settings.world.abilities().has_known_rates {
            return Err(Problem::new("Only the circle's pairs are angles. Set world=circle."));
        }
        let pairs = Settings { pairs: SHOWN_PAIRS, ..settings.clone() }.simulation()?.pairs();
        let [images, captions] = [&pairs.images, &pairs.captions].map(angles);
        let dot = |row: usize| Dot {
            at: Point::new(images[row].to_degrees(), captions[row].to_degrees()),
            label: pairs.labels[row],
        };
        let Settings { pair_decay, label_decay, image_decay, caption_decay, .. } = *settings;
        let slopes = |rate: Rate| [true, false].map(|saturates| rate.slope(saturates));
        let decays = [image_decay, caption_decay];
        Ok(Self {
            dots: (0..SHOWN_PAIRS).map(dot).collect(),
            conditional_mean_slopes: slopes(Rate::of_conditional_mean(pair_decay, decays)),
            density_slopes: slopes(Rate::of_density(pair_decay, decays)),
            prompt_slope: Rate::of_votes(label_decay, caption_decay).slope(true),
        })
    }
}
