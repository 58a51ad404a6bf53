//! Accuracy against prompts per class: the paper's Figures 3 and 4.

use rand::seq::index;

use crate::data::Data;
use crate::prompts::Ensemble;
use crate::report::{Band, Curve, CurvePoint};
use crate::sampling::stream;
use crate::scores::tops;
use crate::{Host, Kind, Settings};

/// 1, 2, 5, 10, 20, …, short of `most`.
pub(crate) fn sizes(most: usize) -> Vec<usize> {
    let sizes = (0..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
    sizes.take_while(|&size| size < most).collect()
}

pub(crate) fn curve(
    set: &Ensemble,
    data: &Data,
    rows: &[usize],
    settings: &Settings,
    host: Host,
) -> Curve {
    let (most, draws) = (set.most(), settings.draws as usize);
    let sizes = [sizes(most), vec![most]].concat();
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
        tops(&set.test(data, rows, choose, Host::ALONE), data.classes)
    });
    let point = |(&prompts, results): (&usize, &[(f64, Option<f64>)])| {
        let (top1, top5): (Vec<f64>, Vec<Option<f64>>) = results.iter().copied().unzip();
        CurvePoint {
            prompts,
            top1: band(top1),
            top5: top5.into_iter().collect::<Option<_>>().map(band),
        }
    };
    Curve {
        images: rows.len(),
        points: sizes.iter().zip(results.chunks(draws)).map(point).collect(),
    }
}

fn band(values: Vec<f64>) -> Band {
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    Band { mean, sd: (squares / (n - 1.0).max(1.0)).sqrt() }
}
