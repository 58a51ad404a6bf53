//! The best wording at hand: prompts that are chosen on half of the images and scored on the other half.

use super::trial::{Sample, Trial, mixed};
use crate::classifier::hits;
use crate::data::Data;
use crate::order::order_by;
use crate::prompts::{Ensemble, Pool};
use crate::ranking::margins;
use crate::{Host, Kind};

/// The chosen prompts of each class, which are all from one set.
#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    pub(crate) set: usize,
    pub(crate) pool: Pool,
}

/// What the choice is made from.
pub(crate) struct Candidates<'a> {
    pub(crate) sets: &'a [Ensemble],
    /// For each set of templates, the hits of each template alone.
    pub(crate) singles: &'a [Vec<Vec<f32>>],
    pub(crate) today: &'a [f32],
    pub(crate) data: &'a Data,
    pub(crate) sample: &'a Sample,
}

/// The test of choosing, and the choice that all the images make. `foldings` split the images in halves.
pub(crate) fn best_wording(
    candidates: &Candidates,
    foldings: &[Vec<usize>; 2],
    host: Host,
) -> Option<(Trial, Choice)> {
    let Candidates { sets, data, sample, .. } = candidates;
    if sets.iter().filter(|set| !set.is_held_out()).map(Ensemble::most).sum::<usize>() < 2 {
        return None;
    }
    // Run 2f + h scores half h of folding f. The last run chooses on all the images.
    let is_choosing = |run: usize, row: usize| run == 4 || foldings[run / 2][row] != run % 2;
    let mut runs = host.map(5, |run| {
        let choice = candidates.choose(&|row| is_choosing(run, row));
        let mut scored = sample.rows.clone();
        scored.retain(|&row| run == 4 || !is_choosing(run, row));
        let outcomes = sets[choice.set].classifier(&choice.pool).test(
            &[&data.images],
            &data.labels,
            &scored,
            Host::ALONE,
        );
        (choice, hits(&outcomes).into_iter())
    });
    let tests = [0, 1].map(|folding| {
        let hit = |&row: &usize| runs[2 * folding + foldings[folding][row]].1.next();
        sample.rows.iter().filter_map(hit).collect()
    });
    let (trial, (choice, on_its_images)) = (Trial::between(tests), runs.swap_remove(4));
    // The last choice has twice the images, so it can be better or worse than the tested ones. Its
    // accuracy on the images that chose it shows how far it differs from them.
    let deviations = vec![mixed(1.0, on_its_images.as_slice(), -1.0, &trial.hits)];
    Some((Trial { deviations, ..trial }, choice))
}

impl Candidates<'_> {
    /// Tries the best 1, 2, 4, … prompts per class of each set, on the images that pass `is_used`.
    fn choose(&self, is_used: &dyn Fn(usize) -> bool) -> Choice {
        let Self { sets, today, data, sample, .. } = self;
        let used: Vec<usize> = (0..today.len()).filter(|&at| is_used(sample.rows[at])).collect();
        let rows: Vec<usize> = used.iter().map(|&at| sample.rows[at]).collect();
        let (mut best, mut lead) = (Choice { set: 0, pool: sets[0].pools[0].clone() }, 0.0);
        for (at, set) in sets.iter().enumerate().filter(|(_, set)| !set.is_held_out()) {
            let merits = match set.kind {
                Kind::Templates => {
                    let total = |hits: &Vec<f32>| used.iter().map(|&at| hits[at]).sum();
                    vec![self.singles[at].iter().map(total).collect(); data.classes]
                }
                _ => {
                    let rows = (0..data.labels.len()).filter(|&row| is_used(row)).collect();
                    margins(set, data, rows, Host::ALONE)
                }
            };
            let sizes = (0..).map(|power| 1 << power).take_while(|&size| size < set.most());
            for size in sizes.chain((at > 0).then_some(set.most())) {
                let top = |(own, merits): (&Vec<usize>, &Vec<f32>)| {
                    // A class without images has no merits, and keeps all its prompts.
                    let order = order_by(merits.len(), &|a, b| merits[b].total_cmp(&merits[a]));
                    let kept = order.into_iter().take(size).map(|position| own[position]);
                    if merits.is_empty() { own.clone() } else { kept.collect() }
                };
                let pool: Pool = set.pools[0].iter().zip(&merits).map(top).collect();
                let found = hits(&set.classifier(&pool).test(
                    &[&data.images],
                    &data.labels,
                    &rows,
                    Host::ALONE,
                ));
                let changes = found.iter().zip(&used).map(|(hit, &at)| hit - today[at]);
                // Taking off one standard error keeps today's prompts unless there is evidence for others.
                let gain = changes.clone().sum::<f32>() - changes.map(f32::abs).sum::<f32>().sqrt();
                if gain > lead {
                    (best, lead) = (Choice { set: at, pool }, gain);
                }
            }
        }
        best
    }
}
