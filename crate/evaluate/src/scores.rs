//! Accuracies and mistakes, from each image's outcome.

use crate::classifier::Outcome;
use crate::dataset::Data;
use crate::order::{order_by, sort_by};
use crate::prompts::Ensemble;
use crate::report::{Accuracy, ClassScore, Confusion, Difference, SetScores};

const MAX_CONFUSIONS: usize = 1000;

/// Top-1 accuracy, and top-5 if there are that many classes.
pub(crate) fn tops(outcomes: &[Outcome], classes: usize) -> (f64, Option<f64>) {
    let within = |k| {
        outcomes.iter().filter(|outcome| outcome.rank < k).count() as f64 / outcomes.len() as f64
    };
    (within(1), (classes >= 5).then(|| within(5)))
}

pub(crate) fn accuracy(outcomes: &[Outcome], data: &Data) -> Accuracy {
    let ((top1, top5), classes) = (tops(outcomes, data.classes), classes(outcomes, data));
    Accuracy {
        top1,
        top5,
        mean_per_class_recall: classes.iter().map(|class| class.recall).sum::<f64>()
            / classes.len() as f64,
        standard_error: (top1 * (1.0 - top1) / outcomes.len() as f64).sqrt(),
    }
}

/// The first's top-1 accuracy less the second's. Pairing by image makes its error smaller than theirs.
pub(crate) fn difference(first: &[Outcome], second: &[Outcome]) -> Difference {
    let gaps =
        first.iter().zip(second).map(|(a, b)| f64::from(a.is_right()) - f64::from(b.is_right()));
    mean_difference(&gaps.collect::<Vec<_>>())
}

/// The mean of a difference that was measured on each image, with its standard error.
pub(crate) fn mean_difference(gaps: &[f64]) -> Difference {
    let (n, gaps) = (gaps.len() as f64, gaps.iter());
    let value = gaps.clone().sum::<f64>() / n;
    Difference {
        value,
        standard_error: gaps.map(|gap| (gap - value).powi(2)).sum::<f64>().sqrt() / n,
    }
}

pub(crate) fn of_set(set: &Ensemble, outcomes: &[Outcome], data: &Data) -> SetScores {
    let Accuracy { top1, top5, mean_per_class_recall, standard_error } = accuracy(outcomes, data);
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
        mean_per_class_recall,
        standard_error,
        name: set.name.clone(),
        kind: set.kind,
        hint,
        classes,
        confusions,
        curve: None,
        prompts: None,
        advice: None,
    }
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
