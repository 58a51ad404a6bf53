//! The accuracy with unlimited prompts of one style.
//!
//! The loss from having only n prompts is roughly c / n, as the paper's prompt variance is. So the gain
//! from h prompts to n foretells the gain that is left: it is h / (n − h) times as large.

use super::trial::{Sample, Trial, mixed, widening};
use crate::classifier::hits;
use crate::data::Data;
use crate::matrix::add;
use crate::prompts::Ensemble;
use crate::sampling::{HALVES, shuffled, stream};
use crate::{Host, Kind};

/// So many times are the prompts split into two halves. Testing both halves cancels most of the luck of a split.
const SPLITS: usize = 8;

/// Nothing can be foretold from one prompt a class.
pub(crate) fn unlimited(
    set: &Ensemble,
    today: &[f32],
    data: &Data,
    sample: &Sample,
    host: Host,
) -> Option<Trial> {
    let (most, is_shared) = (set.most(), set.kind == Kind::Templates);
    if most < 2 {
        return None;
    }
    let halves = host.map(2 * SPLITS, |job| {
        let mut generator = stream(data.seed, HALVES + (job / 2) as u32);
        let mut order = |count: usize| shuffled((0..count).collect(), &mut generator);
        let shared = is_shared.then(|| order(most));
        let half = |own: &[usize]| {
            let (order, size) = (shared.clone().unwrap_or_else(|| order(own.len())), own.len() / 2);
            let positions = order.into_iter().skip(job % 2 * size).take(size.max(1));
            positions.map(|position| own[position]).collect()
        };
        hits(&set.test(data, &sample.rows, half, Host::ALONE))
    });
    let half = (most / 2) as f32;
    let ahead = half / (most as f32 - half);
    let mut gains = today.to_vec();
    halves.iter().for_each(|own| add(&mut gains, -1.0 / halves.len() as f32, own));
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let further = ahead * steepening(mean(today), mean(&gains) * (1.0 + ahead), data.classes);
    let trial = Trial::between([ahead, further].map(|factor| mixed(1.0, today, factor, &gains)));

    // Two halves are independent draws of h prompts, and n prompts vary h / n times as much.
    let freedom = (most - 1) * if is_shared { 1 } else { data.classes };
    let scale = (half / (2 * SPLITS * most) as f32).sqrt() * widening(freedom.min(SPLITS)) as f32;
    let deviations =
        halves.chunks(2).map(|pair| mixed(scale, &pair[0], -scale, &pair[1])).collect();
    Some(Trial { deviations, ..trial })
}

/// How much larger the gain may be than c / n foretells. Accuracy cannot fall below chance, so the loss
/// of very noisy prompts grows more slowly than that. This factor is exact if the reciprocal of the lead
/// over chance is linear in 1 / n. It fades near perfect accuracy, where little is left to gain.
fn steepening(accuracy: f32, loss_of_halves: f32, classes: usize) -> f32 {
    let lead = (accuracy - 1.0 / classes as f32).max(1e-6);
    let factor = lead / (lead - loss_of_halves).clamp(lead / 3.0, lead);
    1.0 + (factor - 1.0) * (2.0 * (1.0 - accuracy)).min(1.0)
}
