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

/// Near chance, noise alone can look like a steep gain, so the gain is multiplied by at most this.
const MOST_STEEPENING: f32 = 4.0;

/// Nothing can be foretold from one prompt per class.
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
    let further = ahead * steepening(mean(today), mean(&gains), ahead, data.classes);
    let trial = Trial::between([ahead, further].map(|factor| mixed(1.0, today, factor, &gains)));

    // Two halves are independent draws of h prompts, and n prompts vary h / n times as much.
    let freedom = (most - 1) * if is_shared { 1 } else { data.classes };
    let scale = (half / (2 * SPLITS * most) as f32).sqrt() * widening(freedom.min(SPLITS)) as f32;
    let mut deviations: Vec<_> =
        halves.chunks(2).map(|pair| mixed(scale, &pair[0], -scale, &pair[1])).collect();
    // The law holds only for small noise. If two halves differ on a share d of the images, the terms
    // of second order are about d² in size, so that is taken as a further error.
    let mut differences = vec![0.0; today.len()];
    for pair in halves.chunks(2) {
        let differ: Vec<f32> = pair[0].iter().zip(&pair[1]).map(|(a, b)| (a - b).abs()).collect();
        add(&mut differences, 1.0 / SPLITS as f32, &differ);
    }
    let share = mean(&differences);
    deviations.push(differences.iter().map(|own| share * own).collect());
    Some(Trial { deviations, ..trial })
}

/// How much larger the gain may be than c / n foretells. Accuracy cannot fall below chance, so the loss
/// of very noisy prompts grows more slowly than that. This factor is exact if the log-odds above chance are
/// a signal divided by a noise whose variance is linear in 1 / n. It tends to 1 for a small gain.
fn steepening(accuracy: f32, gain_over_halves: f32, ahead: f32, classes: usize) -> f32 {
    let log_odds = |share: f32| (share.clamp(1e-3, 0.999) / (1.0 - share.clamp(1e-3, 0.999))).ln();
    let chance = log_odds(1.0 / classes as f32);
    let noise = |share: f32| (log_odds(share) - chance).max(1e-3).powi(-2);
    let left = noise(accuracy) - ahead * (noise(accuracy - gain_over_halves) - noise(accuracy));
    let limit = 1.0 / (1.0 + (-chance - left.max(1e-3).sqrt().recip()).exp());
    let linear = ahead * gain_over_halves;
    if linear > 1e-3 { ((limit - accuracy) / linear).clamp(1.0, MOST_STEEPENING) } else { 1.0 }
}
