//! Accuracy against prompts per class: the paper's Figures 3 and 4.

use std::sync::atomic::{AtomicU32, Ordering};

use rand::seq::index;

use crate::dataset::Data;
use crate::prompts::Ensemble;
use crate::report::{Band, Curve, CurvePoint, Difference};
use crate::sampling::stream;
use crate::scores::{mean_difference, tops};
use crate::{Host, Kind, Settings};

/// 1, 2, 5, 10, 20, …, short of `most`.
pub(crate) fn sizes(most: usize) -> Vec<usize> {
    let sizes = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    sizes.take_while(|&size| size < most).collect()
}

/// The gain in accuracy from at most half of the prompts to all of them.
pub(crate) struct Growth {
    /// Its error counts both the draws of prompts and the sample of images.
    pub(crate) gain: Difference,
    /// The two numbers of prompts a class.
    pub(crate) prompts: [usize; 2],
}

pub(crate) fn curve(
    set: &Ensemble,
    data: &Data,
    rows: &[usize],
    settings: &Settings,
    host: Host,
) -> (Curve, Option<Growth>) {
    let (most, draws) = (set.most(), settings.draws as usize);
    let sizes = [sizes(most), vec![most]].concat();
    let half = sizes.iter().rposition(|size| 2 * size <= most);
    // For each image, how many draws of half the prompts, and of all of them, classify it correctly.
    let hits = [0, 1].map(|_| rows.iter().map(|_| AtomicU32::new(0)).collect::<Vec<_>>());
    // With all the prompts, every draw is the same.
    let results = host.map((sizes.len() - 1) * draws + 1, |job| {
        let (size, mut generator) =
            (sizes[job / draws], stream(settings.seed, 1 + (job % draws) as u32));
        let mut draw = |among: usize| match among > size {
            true => index::sample(&mut generator, among, size).into_vec(),
            false => (0..among).collect(),
        };
        // Drawing templates class by class would invent a gain from more prompts.
        let shared = (set.kind == Kind::Templates).then(|| draw(most));
        let choose = |own: &[usize]| {
            let positions = shared.clone().unwrap_or_else(|| draw(own.len()));
            positions.into_iter().map(|position| own[position]).collect()
        };
        let outcomes = set.test(data, rows, choose, Host::ALONE);
        if size == most || Some(job / draws) == half {
            for (count, outcome) in hits[usize::from(size == most)].iter().zip(&outcomes) {
                count.fetch_add(outcome.is_right().into(), Ordering::Relaxed);
            }
        }
        tops(&outcomes, data.classes)
    });
    let point = |(&prompts, results): (&usize, &[(f64, Option<f64>)])| {
        let (top1, top5): (Vec<f64>, Vec<Option<f64>>) = results.iter().copied().unzip();
        CurvePoint {
            prompts,
            top1: band(top1),
            top5: top5.into_iter().collect::<Option<_>>().map(band),
        }
    };
    let points: Vec<CurvePoint> = sizes.iter().zip(results.chunks(draws)).map(point).collect();
    let growth = half.map(|half| {
        let [of_half, of_all] =
            hits.map(|own| own.into_iter().map(|count| f64::from(count.into_inner())));
        let gains: Vec<f64> =
            of_all.zip(of_half).map(|(all, half)| all - half / draws as f64).collect();
        let Difference { value, standard_error } = mean_difference(&gains);
        let of_draws = points[half].top1.sd / (draws as f64).sqrt();
        let gain = Difference {
            value,
            standard_error: (standard_error.powi(2) + of_draws.powi(2)).sqrt(),
        };
        Growth { gain, prompts: [sizes[half], most] }
    });
    (Curve { images: rows.len(), points }, growth)
}

fn band(values: Vec<f64>) -> Band {
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    Band { mean, sd: (squares / (n - 1.0).max(1.0)).sqrt() }
}
