//! A sample of the circle's pairs, its two kernels, and the slopes that theory predicts there.

use serde::Serialize;

use super::Dot;
use crate::Problem;
use crate::settings::Settings;
use crate::theory::circle::Rate;
use crate::world::circle::{angles, basis, decay, value_at};
use crate::world::{Data, Point};

const SHOWN_PAIRS: usize = 500;
/// A kernel is drawn at every so many degrees.
const KERNEL_STEP: usize = 3;

/// Some pre-training pairs of the circle, with its predicted slopes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CirclePairs {
    /// A dot for each pair. `along` is its image's angle and `across` its caption's, in degrees.
    pub dots: Vec<Dot>,
    /// The kernels on images and on captions. `along` is the difference of two angles, from 0 to 180
    /// degrees, and `across` is their similarity, as a share of an angle's similarity to itself.
    pub kernels: [Vec<Point>; 2],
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
            kernels: decays.map(|exponent| kernel(exponent, settings.centres)),
            conditional_mean_slopes: slopes(Rate::of_conditional_mean(pair_decay, decays)),
            density_slopes: slopes(Rate::of_density(pair_decay, decays)),
            prompt_slope: Rate::of_votes(label_decay, caption_decay).slope(true),
        })
    }
}

/// The kernel that the estimators use, which keeps whole harmonics among its first `centres` functions.
fn kernel(exponent: f64, centres: usize) -> Vec<Point> {
    let at_zero = basis([1.0, 0.0]).take((centres - 1) / 2 * 2 + 1).enumerate();
    let series: Vec<f64> = at_zero.map(|(index, value)| decay(index, exponent) * value).collect();
    let peak = value_at(&series, 0.0);
    let point = |degrees: f64| Point::new(degrees, value_at(&series, degrees.to_radians()) / peak);
    (0..=180).step_by(KERNEL_STEP).map(|degrees| point(degrees as f64)).collect()
}
