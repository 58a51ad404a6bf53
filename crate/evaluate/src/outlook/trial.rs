//! From what each image did under a step to that step's accuracy, gain and intervals.

use crate::classifier::Outcome;
use crate::data::Data;
use crate::folds::FOLDS;
use crate::matrix::add;
use crate::order::sort_by;
use crate::report::{ClassStep, Step};
use crate::sampling::by_class;

/// Intervals are at 95%.
const Z: f64 = 1.96;

/// What one step did to each image of a [`Sample`], in its order.
#[derive(Default)]
pub(crate) struct Trial {
    /// The share of the step's runs that classified the image correctly.
    pub(crate) hits: Vec<f32>,
    /// The variation between draws of prompts or labels. For any subset of the images, the squared means
    /// of these vectors add up to the variance that the draws cause.
    pub(crate) deviations: Vec<Vec<f32>>,
    /// Half the difference between the optimistic and the pessimistic test, or nothing.
    pub(crate) gaps: Vec<f32>,
}

impl Trial {
    pub(crate) fn exact(hits: Vec<f32>) -> Self {
        Self { hits, ..Self::default() }
    }

    /// The middle of two tests that err in opposite directions.
    pub(crate) fn between([first, second]: [Vec<f32>; 2]) -> Self {
        let [hits, gaps] = [0.5, -0.5].map(|sign| mixed(0.5, &first, sign, &second));
        Self { hits, gaps, ..Self::default() }
    }

    /// The middle of two cross-validations, where `foldings` give each image's fold in each. Every fold
    /// has a learner of its own, so the two tests' differences within the folds show how learners vary.
    pub(crate) fn of_folds(tests: [Vec<f32>; 2], foldings: &[Vec<usize>; 2]) -> Self {
        let trial = Self::between(tests);
        let gap = trial.gaps.iter().sum::<f32>() / trial.gaps.len() as f32;
        let within = |run: usize| {
            let pairs = trial.gaps.iter().zip(&foldings[run / FOLDS]);
            pairs.map(|(own, &fold)| if fold == run % FOLDS { own - gap } else { 0.0 }).collect()
        };
        Self { deviations: (0..2 * FOLDS).map(within).collect(), ..trial }
    }

    /// The mean of some independent draws.
    pub(crate) fn of_draws(draws: &[Vec<f32>]) -> Self {
        let (mut hits, count) = (vec![0.0; draws[0].len()], draws.len() as f32);
        draws.iter().for_each(|draw| add(&mut hits, count.recip(), draw));
        let scale = widening(draws.len() - 1) as f32 / (count * (count - 1.0).max(1.0)).sqrt();
        let deviations = draws.iter().map(|draw| mixed(scale, draw, -scale, &hits)).collect();
        Self { hits, deviations, ..Self::default() }
    }
}

/// a · first + b · second.
pub(crate) fn mixed(a: f32, first: &[f32], b: f32, second: &[f32]) -> Vec<f32> {
    first.iter().zip(second).map(|(first, second)| a * first + b * second).collect()
}

/// How much wider Student's 95% interval is than the normal one, within 3%.
pub(crate) fn widening(freedom: usize) -> f64 {
    let inverse = 1.0 / freedom.max(1) as f64;
    1.0 + inverse * (1.2 + inverse * (1.4 + 2.9 * inverse * inverse))
}

/// A mean over some images.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    /// The variance that the sampling of the images causes, and that which draws of prompts or labels do.
    variances: [f64; 2],
    /// How far the optimistic and the pessimistic test lie to each side.
    gap: f64,
    /// The number of independent images or groups.
    units: f64,
}

impl Estimate {
    fn deviation(self) -> f64 {
        (self.variances[0] + self.variances[1]).sqrt()
    }

    /// It includes the gap, so that 1.96 of them to each side span both tests and their own errors.
    pub(crate) fn standard_error(self) -> f64 {
        self.deviation() + self.gap / Z
    }

    /// Wilson's interval for as many independent images as would give their variance, widened by the
    /// draws and by the gap. Wilson's formula is not used for the draws, as it would rule out 100%.
    pub(crate) fn range(self) -> [f64; 2] {
        let (p, [of_images, of_draws]) = (self.value.clamp(0.0, 1.0), self.variances);
        let binomial = p * (1.0 - p);
        let n = if of_images > 1e-12 && binomial > 0.0 { binomial / of_images } else { self.units };
        let (centre, half) = (n * p + Z * Z / 2.0, Z * (n * binomial + Z * Z / 4.0).sqrt());
        [-1.0, 1.0].map(|side| {
            let reach = (centre + side * half) / (n + Z * Z) - p;
            (p + side * ((reach * reach + Z * Z * of_draws).sqrt() + self.gap)).clamp(0.0, 1.0)
        })
    }

    /// The interval of a gain. If few images differ, their variance says little, so it is at least 3 / n
    /// to each side.
    pub(crate) fn gain_range(self) -> [f64; 2] {
        let margin = (Z * self.deviation()).max(3.0 / self.units) + self.gap;
        [-margin, margin].map(|side| (self.value + side).clamp(-1.0, 1.0))
    }
}

/// The labelled images that steps are tested on.
pub(crate) struct Sample {
    /// The images of one of the user's groups follow each other.
    pub(crate) rows: Vec<usize>,
    groups: Vec<usize>,
    /// The positions in `rows` of all the images, and of those of each class.
    all: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Sample {
    /// A stratified sample of up to `count` images.
    pub(crate) fn new(data: &Data, count: usize) -> Self {
        let mut rows = data.strata.sample(count);
        if data.has_groups() {
            sort_by(&mut rows, |&a, &b| data.group(a).cmp(&data.group(b)));
        }
        let labels: Vec<usize> = rows.iter().map(|&row| data.labels[row]).collect();
        Self {
            groups: rows.iter().map(|&row| data.group(row)).collect(),
            all: (0..rows.len()).collect(),
            members: by_class(0..rows.len(), &labels, data.classes),
            rows,
        }
    }

    /// The hits of its images, given the outcomes of all the images.
    pub(crate) fn hits(&self, outcomes: &[Outcome]) -> Vec<f32> {
        self.rows.iter().map(|&row| f32::from(outcomes[row].is_right())).collect()
    }

    pub(crate) fn estimate(&self, trial: &Trial) -> Estimate {
        self.mean(&trial.hits, trial, &self.all)
    }

    /// The gain of a trial over the hits of `today`. Pairing by image makes its error smaller.
    pub(crate) fn gain(&self, trial: &Trial, today: &[f32]) -> Estimate {
        self.mean(&mixed(1.0, &trial.hits, -1.0, today), trial, &self.all)
    }

    /// The mean of `values` at some `positions`, with the errors of the images and of the trial.
    fn mean(&self, values: &[f32], trial: &Trial, positions: &[usize]) -> Estimate {
        let n = positions.len() as f64;
        let sum = |values: &[f32], some: &[usize]| -> f64 {
            some.iter().map(|&at| f64::from(values[at])).sum()
        };
        let value = sum(values, positions) / n;
        // Images of one group are not independent, so each group counts as one draw.
        let (mut variance, mut units) = (0.0, 0);
        for group in positions.chunk_by(|&a, &b| self.groups[a] == self.groups[b]) {
            variance += ((sum(values, group) - value * group.len() as f64) / n).powi(2);
            units += 1;
        }
        if units < positions.len() {
            variance *= widening(units - 1).powi(2) * units as f64 / (units - 1).max(1) as f64;
        }
        let of_draws = trial.deviations.iter().map(|own| (sum(own, positions) / n).powi(2)).sum();
        let gap = if trial.gaps.is_empty() { 0.0 } else { (sum(&trial.gaps, positions) / n).abs() };
        Estimate { value, variances: [variance, of_draws], gap, units: units as f64 }
    }

    /// The report of a trial. Its accuracy is today's `top1` on all the images, plus its gain on this sample.
    pub(crate) fn step(&self, trial: &Trial, today: &[f32], top1: f64) -> Step {
        let gain = self.gain(trial, today);
        let estimate =
            Estimate { value: (top1 + gain.value).clamp(0.0, 1.0), ..self.estimate(trial) };
        let of_class = |(class, positions): (usize, &Vec<usize>)| {
            let own = self.mean(&trial.hits, trial, positions);
            let top1 = own.value.clamp(0.0, 1.0);
            ClassStep { class, images: positions.len(), top1, range: own.range() }
        };
        let present = self.members.iter().enumerate().filter(|(_, own)| !own.is_empty());
        Step {
            top1: estimate.value,
            standard_error: estimate.standard_error(),
            range: estimate.range(),
            gain: estimate.value - top1,
            gain_range: gain.gain_range(),
            classes: present.map(of_class).collect(),
            ..Step::default()
        }
    }
}
