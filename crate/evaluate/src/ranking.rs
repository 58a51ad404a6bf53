//! The best and worst prompts.

use crate::dataset::Data;
use crate::matrix::{Matrix, add};
use crate::order::sort_by;
use crate::prompts::{Ensemble, Texts};
use crate::report::{Merit, RankedPrompt, Ranking};
use crate::sampling::by_class;
use crate::scores::tops;
use crate::{Host, Kind};

/// How many prompts are kept at each end of a long ranking.
const KEPT: usize = 100;
const BLOCK_PROMPTS: usize = 256;

/// A prompt's value, its class unless it is a template, and its position within the class.
type Rated = (f64, Option<usize>, usize);

/// Ranks a set's prompts. The images' own captions are not ranked, as the user cannot choose them.
pub(crate) fn ranking(set: &Ensemble, data: &Data, rows: &[usize], host: Host) -> Option<Ranking> {
    let [pool] = &set.pools[..] else { return None };
    let (merit, mut rated) = match set.kind {
        Kind::Templates => (Merit::Top1, templates(set, data, rows, host)),
        _ => (Merit::Margin, margins(set, data, host)),
    };
    sort_by(&mut rated, |a, b| b.0.total_cmp(&a.0));
    let count = rated.len();
    if count > 2 * KEPT {
        rated.drain(KEPT..count - KEPT);
    }
    let describe = |(value, class, position): Rated| {
        let text = match (&set.texts, class) {
            (Some(Texts::PerTemplate(texts)), _) => texts[position].clone(),
            (Some(Texts::PerPrompt(texts)), _) => texts[pool[class.unwrap_or(0)][position]].clone(),
            (None, None) => format!("template {position}"),
            (None, Some(_)) => format!("prompt {position}"),
        };
        RankedPrompt { text, class, value }
    };
    (count > 1).then(|| Ranking { merit, count, ranked: rated.into_iter().map(describe).collect() })
}

fn templates(set: &Ensemble, data: &Data, rows: &[usize], host: Host) -> Vec<Rated> {
    host.map(set.most(), |position| {
        let outcomes = set.test(data, rows, |own| vec![own[position]], Host::ALONE);
        (tops(&outcomes, data.classes).0, None, position)
    })
}

/// One prompt makes no classifier, so it is set against each class's mean image.
fn margins(set: &Ensemble, data: &Data, host: Host) -> Vec<Rated> {
    let members = by_class(0..data.labels.len(), &data.labels, data.classes);
    let present: Vec<usize> =
        (0..data.classes).filter(|&class| !members[class].is_empty()).collect();
    if present.len() < 2 {
        return Vec::new();
    }
    let mut means = Matrix::zeros(present.len(), data.images.width);
    for (mean, &class) in means.rows_mut().zip(&present) {
        members[class]
            .iter()
            .for_each(|&row| add(mean, 1.0 / members[class].len() as f32, data.images.row(row)));
    }
    let pool = &set.pools[0];
    let prompts: Vec<[usize; 2]> = (0..present.len())
        .flat_map(|at| (0..pool[present[at]].len()).map(move |position| [at, position]))
        .collect();
    let blocks: Vec<&[[usize; 2]]> = prompts.chunks(BLOCK_PROMPTS).collect();
    let rate = |block: usize| {
        let rows: Vec<usize> =
            blocks[block].iter().map(|&[at, position]| pool[present[at]][position]).collect();
        let cosines = Matrix::gather(&[&set.vectors], &rows).dots(&means);
        let margin = |(cosines, &[at, position]): (&[f32], &[usize; 2])| {
            let others = cosines[..at].iter().chain(&cosines[at + 1..]);
            let nearest = others.copied().fold(f32::NEG_INFINITY, f32::max);
            (f64::from(cosines[at] - nearest), Some(present[at]), position)
        };
        cosines.rows().zip(blocks[block]).map(margin).collect::<Vec<_>>()
    };
    host.map(blocks.len(), rate).concat()
}
