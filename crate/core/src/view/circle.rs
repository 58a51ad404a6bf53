//! A sample of the circle's pairs.

use serde::Serialize;

use super::Dot;
use crate::Problem;
use crate::settings::Settings;
use crate::world::circle::angles;
use crate::world::{Data, Point};

const SHOWN_PAIRS: usize = 500;

/// Some pre-training pairs of the circle.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CirclePairs {
    /// A dot for each pair. `along` is its image's angle and `across` its caption's, in degrees.
    pub dots: Vec<Dot>,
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
        Ok(Self { dots: (0..SHOWN_PAIRS).map(dot).collect() })
    }
}
