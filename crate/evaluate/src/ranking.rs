//! The best and worst prompts.

use crate::classifier::hits;
use crate::data::Data;
use crate::matrix::Matrix;
use crate::order::sort_by;
use crate::prompts::Ensemble;
use crate::report::{Merit, RankedPrompt, Ranking};
use crate::sampling::by_class;
use crate::{Host, Kind};

/// How many prompts are kept at each end of a long ranking.
const KEPT: usize = 100;
const BLOCK_PROMPTS: usize = 256;

/// A prompt's value, its class unless it is a template, and its position within the class.
type Rated = (f64, Option<usize>, usize);

/// Ranks a set's prompts, given the hits of its `singles`. The images' own captions are not ranked, as
/// the user cannot choose them.
pub(crate) fn ranking(
    set: &Ensemble,
    singles: &[Vec<f32>],
    data: &Data,
    host: Host,
) -> Option<Ranking> {
    if set.is_held_out() {
        return None;
    }
    let mut rated: Vec<Rated> = Vec::new();
    for (position, hits) in singles.iter().enumerate() {
        let right = hits.iter().filter(|&&hit| hit > 0.0).count();
        rated.push((right as f64 / hits.len() as f64, None, position));
    }
    let merit = if set.kind == Kind::Templates { Merit::Top1 } else { Merit::Margin };
    if merit == Merit::Margin {
        let margins = margins(set, data, (0..data.labels.len()).collect(), host);
        for (class, own) in margins.iter().enumerate() {
            rated.extend(own.iter().zip(0..).map(|(&margin, at)| (margin.into(), Some(class), at)));
        }
    }
    sort_by(&mut rated, |a, b| b.0.total_cmp(&a.0));
    let count = rated.len();
    if count > 2 * KEPT {
        rated.drain(KEPT..count - KEPT);
    }
    let describe =
        |(value, class, position)| RankedPrompt { text: set.text(class, position), class, value };
    (count > 1).then(|| Ranking { merit, count, ranked: rated.into_iter().map(describe).collect() })
}

/// The hits of each template alone, on some `rows`. Other kinds of set have none.
pub(crate) fn singles(set: &Ensemble, data: &Data, rows: &[usize], host: Host) -> Vec<Vec<f32>> {
    let count = if set.kind == Kind::Templates { set.most() } else { 0 };
    host.map(count, |position| hits(&set.test(data, rows, |own| vec![own[position]], Host::ALONE)))
}

/// One prompt makes no classifier, so it is set against each class's mean image among some `rows`. Gives
/// the margins of each class's prompts, or none for a class without images.
pub(crate) fn margins(set: &Ensemble, data: &Data, rows: Vec<usize>, host: Host) -> Vec<Vec<f32>> {
    let (members, pool) = (by_class(rows, &data.labels, data.classes), &set.pools[0]);
    let present: Vec<usize> =
        (0..data.classes).filter(|&class| !members[class].is_empty()).collect();
    let mut margins = vec![Vec::new(); data.classes];
    if present.len() < 2 {
        return margins;
    }
    let values = present.iter().flat_map(|&class| data.images.mean(&members[class])).collect();
    let means = Matrix { width: data.images.width, values };
    let prompts: Vec<[usize; 2]> = (0..present.len())
        .flat_map(|at| pool[present[at]].iter().map(move |&row| [at, row]))
        .collect();
    let blocks: Vec<&[[usize; 2]]> = prompts.chunks(BLOCK_PROMPTS).collect();
    let rate = |block: usize| {
        let rows: Vec<usize> = blocks[block].iter().map(|&[_, row]| row).collect();
        let cosines = Matrix::gather(&[&set.vectors], &rows).dots(&means);
        let margin = |(cosines, &[at, _]): (&[f32], &[usize; 2])| {
            let others = cosines[..at].iter().chain(&cosines[at + 1..]);
            cosines[at] - others.copied().fold(f32::NEG_INFINITY, f32::max)
        };
        cosines.rows().zip(blocks[block]).map(margin).collect::<Vec<_>>()
    };
    for (&margin, &[at, _]) in host.map(blocks.len(), rate).iter().flatten().zip(&prompts) {
        margins[present[at]].push(margin);
    }
    margins
}
