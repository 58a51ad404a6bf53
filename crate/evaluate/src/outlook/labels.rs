//! The accuracy with 1, 2, 4, … labelled images per class.
//!
//! The learner mixes the prompts' scores with those of a linear probe. The prompts help while labels
//! are few and hurt once they are many, so their weight is chosen anew for each number of labels, on
//! other images than those that it is scored on.

use super::trial::{Sample, Trial};
use crate::Host;
use crate::classifier::Classifier;
use crate::data::Data;
use crate::folds::{FOLDS, largest};
use crate::matrix::Matrix;
use crate::probe::{Lessons, Probe, split};
use crate::sampling::evenly;

/// The weights of the prompts that are tried. A tie goes to the first, so labels must earn their weight.
const WEIGHTS: [f32; 9] = [1.0, 0.8, 0.65, 0.5, 0.35, 0.2, 0.1, 0.05, 0.0];
/// So many times are labels drawn from separate training images.
const DRAWS: usize = 5;
/// So many images tell how widely a classifier's scores spread.
const SCALE_IMAGES: usize = 64;

/// One number of labels per class.
pub(crate) struct Size {
    /// With all the labels, this is their mean number per class.
    pub(crate) per_class: usize,
    pub(crate) prompt_weight: f64,
    pub(crate) trial: Trial,
}

/// For each image, a bit for each of the `WEIGHTS` that says whether it classified the image correctly.
type Marks = Vec<u16>;

/// The trial of each size, and the probe that has all the labels and no prompts.
pub(crate) fn learning_curve(
    prompts: &Classifier,
    data: &Data,
    sample: &Sample,
    foldings: &[Vec<usize>; 2],
    host: Host,
) -> (Vec<Size>, Probe) {
    let (images, labels, available) = match &data.training {
        Some(own) => (&own.images, &own.labels, own.labels.len()),
        None => (&data.images, &data.labels, data.labels.len() * (FOLDS - 1) / FOLDS),
    };
    let present = data.classes - crate::dataset::absent(labels, data.classes).len();
    let mean = ((2 * available + present) / (2 * present)).max(1);
    let mut sizes: Vec<usize> =
        (0..).map(|power| 1 << power).take_while(|size| 5 * size <= 4 * mean).collect();
    sizes.push(usize::MAX);

    let is_separate = data.training.is_some();
    let runs = host.map(if is_separate { DRAWS } else { 2 * FOLDS }, |run| {
        let is_tested = |row: usize| is_separate || foldings[run / FOLDS][row] == run % FOLDS;
        let (taught, probed) = match is_separate {
            true => ((0..labels.len()).collect(), (0..data.labels.len()).collect()),
            false => split(&foldings[run / FOLDS], run % FOLDS),
        };
        let tested: Vec<usize> =
            sample.rows.iter().copied().filter(|&row| is_tested(row)).collect();
        let sides = [images];
        let mut lessons = Lessons::new(&sides, labels, taught, data.classes, (data.seed, run));
        let (mut marks, mut outcomes) = (Vec::new(), Vec::new());
        // Every draw of all the training images is the same.
        for &size in &sizes[..sizes.len() - usize::from(is_separate && run > 0)] {
            let probe = lessons.up_to(size);
            marks.push(mixtures(&probe, prompts, data, &tested));
            if size == usize::MAX {
                outcomes = probe.test(&[&data.images], &data.labels, &probed, Host::ALONE);
            }
        }
        (marks, outcomes)
    });
    let (marks, mut outcomes): (Vec<Vec<Marks>>, Vec<_>) = runs.into_iter().unzip();

    let folds: [Vec<usize>; 2] =
        foldings.each_ref().map(|folds| sample.rows.iter().map(|&row| folds[row]).collect());
    let size = |(at, &size): (usize, &usize)| {
        let runs: Vec<&Marks> = marks.iter().filter_map(|own| own.get(at)).collect();
        let (trial, prompt_weight) =
            if is_separate { of_draws(&runs, &folds[0]) } else { of_folds(&runs, &folds) };
        let prompt_weight = (100.0 * prompt_weight).round() / 100.0;
        Size { per_class: size.min(mean), prompt_weight, trial }
    };
    let probe = match is_separate {
        true => Probe::of_one_test(outcomes.swap_remove(0)),
        false => Probe::of_folds(foldings, outcomes),
    };
    (sizes.iter().enumerate().map(size).collect(), probe)
}

fn of_draws(runs: &[&Marks], folds: &[usize]) -> (Trial, f64) {
    let (hits, weight) = tuned(runs, folds);
    (Trial::of_draws(&hits), weight)
}

fn of_folds(runs: &[&Marks], foldings: &[Vec<usize>; 2]) -> (Trial, f64) {
    let mut weight = 0.0;
    let tests = [0, 1].map(|folding| {
        let mut of_fold: Vec<_> = runs[folding * FOLDS..].iter().map(|own| own.iter()).collect();
        let marks = foldings[folding].iter().filter_map(|&fold| of_fold[fold].next().copied());
        let (mut hits, own) = tuned(&[&marks.collect()], &foldings[folding]);
        weight += own / 2.0;
        hits.swap_remove(0)
    });
    (Trial::of_folds(tests, foldings), weight)
}

/// The hits of each run, where each fold takes the weight that is best on the others. Also the mean weight.
fn tuned(runs: &[&Marks], folds: &[usize]) -> (Vec<Vec<f32>>, f64) {
    let mut on_others = [[0.0; WEIGHTS.len()]; FOLDS];
    for (mark, &fold) in runs.iter().flat_map(|marks| marks.iter().zip(folds)) {
        for (_, counts) in on_others.iter_mut().enumerate().filter(|(other, _)| *other != fold) {
            counts
                .iter_mut()
                .enumerate()
                .for_each(|(bit, count)| *count += f32::from(mark >> bit & 1));
        }
    }
    let bits = on_others.map(|counts| largest(&counts));
    let hits = |marks: &&Marks| {
        marks.iter().zip(folds).map(|(mark, &fold)| f32::from(mark >> bits[fold] & 1)).collect()
    };
    let weight = bits.iter().map(|&bit| f64::from(WEIGHTS[bit])).sum::<f64>() / FOLDS as f64;
    (runs.iter().map(hits).collect(), weight)
}

/// Tests each mixture of the two classifiers' scores, which are first brought to the same spread.
fn mixtures(probe: &Classifier, prompts: &Classifier, data: &Data, rows: &[usize]) -> Marks {
    let features = |rows: &[usize]| Matrix::gather(&[&data.images], rows);
    let some = features(&evenly(rows, SCALE_IMAGES));
    let scales = [probe, prompts].map(|own| {
        let mut scores = own.scores(some.view());
        let squares: f32 = scores.rows_mut().map(centre).sum();
        (squares / scores.values.len().max(1) as f32).sqrt().max(1e-12).recip()
    });
    let mut marks = Vec::new();
    for block in probe.blocks(rows) {
        let features = features(block);
        let [mut learned, mut prompted] = [probe, prompts].map(|own| own.scores(features.view()));
        for ((learned, prompted), &row) in learned.rows_mut().zip(prompted.rows_mut()).zip(block) {
            centre(learned);
            centre(prompted);
            for (learned, prompted) in learned.iter_mut().zip(prompted.iter_mut()) {
                *prompted *= scales[1];
                // A class without labelled images has only its prompts.
                *learned = if learned.is_finite() { *learned * scales[0] } else { *prompted };
            }
            marks.push(mark(learned, prompted, data.labels[row]));
        }
    }
    marks
}

/// Subtracts the mean of the finite scores, and gives their sum of squares.
fn centre(scores: &mut [f32]) -> f32 {
    let finite = scores.iter().filter(|score| score.is_finite());
    let mean = finite.clone().sum::<f32>() / finite.count().max(1) as f32;
    scores.iter_mut().for_each(|score| *score -= mean);
    scores.iter().filter(|score| score.is_finite()).map(|score| score * score).sum()
}

/// The weights under which no class beats the `label`. A tie goes to the lower class.
fn mark(learned: &[f32], prompted: &[f32], label: usize) -> u16 {
    let mut mark = (1 << WEIGHTS.len()) - 1;
    for class in (0..learned.len()).filter(|&class| class != label) {
        let leads = [learned[class] - learned[label], prompted[class] - prompted[label]];
        if leads[0] < 0.0 && leads[1] < 0.0 {
            continue;
        }
        for (bit, weight) in WEIGHTS.iter().enumerate() {
            let lead = (1.0 - weight) * leads[0] + weight * leads[1];
            if lead > 0.0 || (lead == 0.0 && class < label) {
                mark &= !(1 << bit);
            }
        }
    }
    mark
}
