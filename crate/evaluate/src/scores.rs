//! Accuracies and mistakes, from each image's outcome.

use crate::classifier::Outcome;
use crate::data::Data;
use crate::order::{order_by, sort_by};
use crate::prompts::Ensemble;
use crate::report::{Answered, ClassScore, Confusion, Difference, GroupScore, Groups, SetScores};
use crate::sampling::{by_class, numbered};

const MAX_CONFUSIONS: usize = 1000;
const ABSTENTION_POINTS: usize = 20;

/// Top-1 accuracy, and top-5 if there are that many classes.
pub(crate) fn tops(outcomes: &[Outcome], classes: usize) -> (f64, Option<f64>) {
    let within = |k| {
        outcomes.iter().filter(|outcome| outcome.rank < k).count() as f64 / outcomes.len() as f64
    };
    (within(1), (classes >= 5).then(|| within(5)))
}

pub(crate) fn mean_recall(outcomes: &[Outcome], data: &Data) -> f64 {
    let classes = classes(outcomes, data);
    classes.iter().map(|class| class.recall).sum::<f64>() / classes.len() as f64
}

fn standard_error(share: f64, images: usize) -> f64 {
    (share * (1.0 - share) / images as f64).sqrt()
}

/// The first's top-1 accuracy less the second's, from their hits. Pairing by image makes its error smaller.
pub(crate) fn difference(first: &[f32], second: &[f32]) -> Difference {
    let (n, gaps) = (first.len() as f64, first.iter().zip(second).map(|(a, b)| f64::from(a - b)));
    let value = gaps.clone().sum::<f64>() / n;
    Difference {
        value,
        standard_error: gaps.map(|gap| (gap - value).powi(2)).sum::<f64>().sqrt() / n,
    }
}

pub(crate) fn of_set(set: &Ensemble, outcomes: &[Outcome], data: &Data) -> SetScores {
    let (top1, top5) = tops(outcomes, data.classes);
    let mut classes = classes(outcomes, data);
    sort_by(&mut classes, |a, b| b.recall.total_cmp(&a.recall));
    let mut confusions = table(outcomes, data);
    let hint = hint(top1, &confusions, data);
    confusions.retain(|cell| cell.class != cell.predicted);
    sort_by(&mut confusions, |a, b| b.images.cmp(&a.images));
    confusions.truncate(MAX_CONFUSIONS);
    SetScores {
        top1,
        top5,
        mean_per_class_recall: mean_recall(outcomes, data),
        standard_error: standard_error(top1, outcomes.len()),
        name: set.name.clone(),
        kind: set.kind,
        hint,
        classes,
        confusions,
        abstention: abstention(outcomes),
        groups: (!data.class_groups.is_empty()).then(|| groups(outcomes, data)),
        curve: None,
        prompts: None,
        advice: None,
    }
}

/// The accuracy on the 5%, 10%, … of the images with the widest margins.
fn abstention(outcomes: &[Outcome]) -> Vec<Answered> {
    let (n, margin) = (outcomes.len(), |row: usize| outcomes[row].margin().min(f32::MAX));
    let order = order_by(n, &|a, b| margin(b).total_cmp(&margin(a)));
    let (mut points, mut right) = (Vec::new(), 0);
    for (answered, &row) in (1..).zip(&order) {
        right += usize::from(outcomes[row].is_right());
        // No threshold can part two images with equal margins.
        let is_cut = order.get(answered).is_none_or(|&next| margin(next) < margin(row));
        let reached = |count: usize| count as u64 * ABSTENTION_POINTS as u64 / n as u64;
        if is_cut && reached(answered) > points.last().map_or(0, |&(count, _, _)| reached(count)) {
            points.push((answered, right, margin(row)));
        }
    }
    let point = |(answered, right, margin): (usize, usize, f32)| {
        let (share, top1) = (answered as f64 / n as f64, right as f64 / answered as f64);
        Answered {
            share,
            margin: margin.into(),
            top1,
            standard_error: standard_error(top1, answered),
        }
    };
    points.into_iter().map(point).collect()
}

fn groups(outcomes: &[Outcome], data: &Data) -> Groups {
    let group_of = numbered(&data.class_groups);
    // The images of each group, how many are in the right class, and how many in the right group.
    let mut counts = vec![[0; 3]; data.classes];
    for (outcome, &label) in outcomes.iter().zip(&data.labels) {
        let own = &mut counts[group_of[label]];
        own[0] += 1;
        own[1] += usize::from(outcome.is_right());
        own[2] += usize::from(group_of[outcome.predicted as usize] == group_of[label]);
    }
    let mut groups = Vec::new();
    for (classes, &[images, right, near]) in
        by_class(0..data.classes, &group_of, data.classes).into_iter().zip(&counts)
    {
        if images > 0 {
            let name = data.class_groups[classes[0]].clone();
            let [top1, right_group] = [right, near].map(|count| count as f64 / images as f64);
            groups.push(GroupScore { name, classes, images, top1, right_group });
        }
    }
    sort_by(&mut groups, |a, b| b.right_group.total_cmp(&a.right_group));
    let right = counts.iter().map(|own| own[2]).sum::<usize>();
    Groups { right_group: right as f64 / outcomes.len() as f64, groups }
}

/// The recall of each class that has images.
fn classes(outcomes: &[Outcome], data: &Data) -> Vec<ClassScore> {
    let mut counts = vec![(0, 0); data.classes];
    for (outcome, &label) in outcomes.iter().zip(&data.labels) {
        counts[label].0 += 1;
        counts[label].1 += usize::from(outcome.is_right());
    }
    let score = |(class, (images, right))| ClassScore {
        class,
        images,
        recall: right as f64 / images as f64,
    };
    counts.into_iter().enumerate().map(score).filter(|score| score.images > 0).collect()
}

/// The confusion matrix's cells that are not empty.
fn table(outcomes: &[Outcome], data: &Data) -> Vec<Confusion> {
    let pair = |row: usize| (data.labels[row], outcomes[row].predicted as usize);
    let rows = order_by(outcomes.len(), &|a, b| pair(a).cmp(&pair(b)));
    let cell = |rows: &[usize]| {
        let (class, predicted) = pair(rows[0]);
        Confusion { class, predicted, images: rows.len() }
    };
    rows.chunk_by(|&a, &b| pair(a) == pair(b)).map(cell).collect()
}

fn hint(top1: f64, table: &[Confusion], data: &Data) -> Option<String> {
    let (n, chance) = (data.labels.len() as f64, 1.0 / data.classes as f64);
    // A wrong order leaves a class or two in its place by luck.
    let is_near_chance = top1 <= chance + f64::min(0.1, 2.0 * chance + 2.0 * (chance / n).sqrt());
    // It also shows as classes that go, nearly whole, each to one other.
    let purity = |side: fn(&Confusion) -> usize| {
        let mut largest = vec![0; data.classes];
        table.iter().for_each(|cell| largest[side(cell)] = cell.images.max(largest[side(cell)]));
        largest.iter().sum::<usize>() as f64 / n
    };
    let renamed = purity(|cell| cell.class).min(purity(|cell| cell.predicted));
    let is_renamed = n * chance >= 5.0 && renamed >= f64::max(2.0 * top1, top1 + 0.25);
    // A handful of labels can be near chance by bad luck.
    let is_near_chance = is_near_chance && (n >= 10.0 || data.labels.len() == data.inputs.len());
    let finding = match (is_near_chance, is_renamed) {
        (true, _) => format!("is near chance ({:.1}%)", 100.0 * chance),
        (_, true) => "is low, yet most classes go to one other class each".into(),
        _ => return None,
    };
    Some(format!(
        "The accuracy, {:.1}%, {finding}. Check the class order: the prompts must be in the order of \
         the labels' numbers. Check too that labels and images are in one order, and that images \
         and prompts come from one model.",
        100.0 * top1
    ))
}
