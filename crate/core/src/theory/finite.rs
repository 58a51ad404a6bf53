//! The population values of a finite world. Each is a sum, in which a term of probability 0 counts as 0.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Estimate, Predictor, Solution};
use crate::world::{Confusion, EXACT_TIE, best, rank};
use crate::world::{FiniteWorld, Law, World, normalised};

/// A table, by row.
type Rows = Vec<Vec<f64>>;

pub(crate) struct FiniteSolution {
    classes: usize,
    /// The joint law P(x, y, z), by image, then label, then caption.
    joint: Vec<f64>,
    /// Each image and caption that occur together. In a large world, most never do.
    pairs: Vec<[usize; 2]>,
    /// The law of images and labels, P(x, y).
    image_labels: Rows,
    /// The law of captions and labels, P(z, y).
    caption_labels: Rows,
    /// The law of prompts, ρ(z, y).
    prompts: Rows,
    /// The law of evaluation images, P_X.
    pub(crate) images: Vec<f64>,
    /// The law of pre-training images, Q_X.
    pub(crate) pretraining_images: Vec<f64>,
    /// The law of pre-training captions, Q_Z.
    pub(crate) pretraining_captions: Vec<f64>,
    /// The law of each image's captions, P(z | x), which equals Q(z | x).
    pub(crate) captions_given: Rows,
    /// The prompts' posterior, g_k(z) = ρ(Y=k | z).
    pub(crate) votes: Rows,
    /// Residual dependence and the explained gap, which several values need.
    residual: OnceCell<[Estimate; 2]>,
}

impl FiniteSolution {
    /// The solution of `world`, whose laws are `table`. The last one is kept, as judging one learner
    /// needs it several times.
    pub(crate) fn shared(world: &World, table: &FiniteWorld) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<(World, Rc<FiniteSolution>)>> = const { RefCell::new(None) });
        let kept = LAST.take().filter(|(last, _)| last == world);
        let solution = kept.map_or_else(|| Rc::new(Self::new(table)), |(_, solution)| solution);
        LAST.set(Some((world.clone(), Rc::clone(&solution))));
        solution
    }

    pub(crate) fn new(world: &FiniteWorld) -> Self {
        let ([_, classes, captions], joint) = (world.sizes(), world.probabilities(Law::Evaluation));
        let (mut images, mut image_labels) = (Vec::new(), Vec::new());
        let (mut pairs, mut captions_given) = (Vec::new(), Vec::new());
        let mut caption_labels = vec![vec![0.0; classes]; captions];
        for (x, image) in joint.chunks(classes * captions).enumerate() {
            let (mut total, mut by_label) = (0.0, vec![0.0; classes]);
            let mut by_caption = vec![0.0; captions];
            for (cell, &p) in image.iter().enumerate().filter(|(_, p)| **p != 0.0) {
                let (k, z) = (cell / captions, cell % captions);
                total += p;
                by_label[k] += p;
                by_caption[z] += p;
                caption_labels[z][k] += p;
            }
            pairs.extend((0..captions).filter(|&z| by_caption[z] > 0.0).map(|z| [x, z]));
            images.push(total);
            image_labels.push(by_label);
            captions_given.push(normalised(&by_caption));
        }
        let pretraining_images: Vec<f64> = match world.is_shifted() {
            true => {
                world.probabilities(Law::Pretraining).chunks(classes * captions).map(sum).collect()
            }
            false => images.clone(),
        };
        let by_label = world.prompt_probabilities();
        let of_caption = |z: usize| by_label[z..].iter().step_by(captions).copied().collect();
        let prompts: Rows = (0..captions).map(of_caption).collect();
        // For a caption that no prompt uses, the posterior is the prompts' prior ρ(Y).
        let shares = combination(&vec![1.0; captions], &prompts);
        let vote = |row: &Vec<f64>| if sum(row) > 0.0 { normalised(row) } else { shares.clone() };
        Self {
            classes,
            pairs,
            image_labels,
            caption_labels,
            votes: prompts.iter().map(vote).collect(),
            images,
            pretraining_captions: combination(&pretraining_images, &captions_given),
            pretraining_images,
            captions_given,
            prompts,
            joint,
            residual: OnceCell::new(),
        }
    }

    /// The marginal law of the prompts' captions, ρ_Z.
    pub(crate) fn prompt_captions(&self) -> Vec<f64> {
        sums(&self.prompts)
    }

    /// Each caption's score for each class. A predictor averages them over an image's captions. The
    /// direct predictor uses no captions, and is given the indirect predictor's scores here.
    pub(crate) fn caption_scores(&self, predictor: Predictor) -> Rows {
        let divisors = match predictor {
            Predictor::Direct | Predictor::Indirect => return self.votes.clone(),
            Predictor::Density => vec![1.0; self.classes],
            Predictor::Rule => combination(&vec![1.0; self.prompts.len()], &self.prompts),
        };
        let row = |(prompts, &q): (&Vec<f64>, &f64)| {
            prompts.iter().zip(&divisors).map(|(&rho, &by)| ratio(ratio(rho, by), q)).collect()
        };
        self.prompts.iter().zip(&self.pretraining_captions).map(row).collect()
    }

    pub(crate) fn scores(&self, predictor: Predictor) -> Rows {
        if predictor == Predictor::Direct {
            return self.image_labels.iter().map(|row| normalised(row)).collect();
        }
        let by_caption = self.caption_scores(predictor);
        self.captions_given.iter().map(|captions| combination(captions, &by_caption)).collect()
    }

    /// Each image's P(x, y), and its log scores, on which ties are decided.
    fn judged(&self, predictor: Predictor) -> impl Iterator<Item = (&Vec<f64>, Vec<f64>)> {
        let ln = |row: Vec<f64>| row.into_iter().map(libm::log).collect();
        self.image_labels.iter().zip(self.scores(predictor).into_iter().map(ln))
    }

    pub(crate) fn named(&self, predictor: Predictor) -> Vec<usize> {
        self.judged(predictor).map(|(_, scores)| best(&scores, EXACT_TIE)).collect()
    }

    fn error(&self, predictor: Predictor) -> Estimate {
        distance(&self.images, &self.scores(predictor), &self.scores(Predictor::Direct))
    }

    /// The expectation E_P Σ_k f(q_k, γ_k).
    fn against_captions(&self, f: impl Fn(f64, f64) -> f64) -> Estimate {
        let gammas: Rows = self.caption_labels.iter().map(|row| normalised(row)).collect();
        let mut total = 0.0;
        for &[x, z] in &self.pairs {
            let image = &self.joint[x * self.classes * gammas.len()..];
            let cells = image[z..].iter().step_by(gammas.len()).take(self.classes);
            let mass: f64 = cells.clone().sum();
            total += mass * cells.zip(&gammas[z]).map(|(p, &g)| f(p / mass, g)).sum::<f64>();
        }
        Estimate::finite(total)
    }
}

impl Solution for FiniteSolution {
    fn accuracy(&self, predictor: Predictor, top_k: usize) -> Estimate {
        let right = |(masses, scores): (&Vec<f64>, Vec<f64>)| -> f64 {
            let named = (0..self.classes).filter(|&k| rank(&scores, k, EXACT_TIE) < top_k);
            named.map(|k| masses[k]).sum()
        };
        Estimate::exact(self.judged(predictor).map(right).sum())
    }

    fn confusion(&self, predictor: Predictor) -> Confusion {
        let mut confusion = Confusion::zeros(self.classes);
        for (masses, named) in self.image_labels.iter().zip(self.named(predictor)) {
            masses.iter().enumerate().for_each(|(class, &mass)| confusion.add(class, named, mass));
        }
        confusion.by_class()
    }

    fn mse(&self) -> Estimate {
        self.error(Predictor::Indirect)
    }

    fn density_mse(&self) -> Estimate {
        self.error(Predictor::Density)
    }

    fn residual(&self) -> [Estimate; 2] {
        *self.residual.get_or_init(|| {
            [
                self.against_captions(|q, gamma| ratio(square(q - gamma), gamma)),
                self.against_captions(|q, gamma| square(q - gamma) / self.classes as f64),
            ]
        })
    }

    fn residual_as_published(&self) -> Estimate {
        self.against_captions(|q, gamma| q * square(ratio(q, gamma) - 1.0))
    }

    /// Σ_y P(y) (Σ P(x, z | y)² / P(x | y) P(z | y) − 1).
    fn few_shot_dependence(&self) -> f64 {
        let shares = combination(&vec![1.0; self.images.len()], &self.image_labels);
        let rows = self.joint.chunks(self.caption_labels.len()).enumerate();
        let terms = rows.flat_map(|(row, cells)| {
            let (x, k) = (row / self.classes, row % self.classes);
            let (share, image) = (shares[k], self.image_labels[x][k]);
            let captions = cells.iter().zip(&self.caption_labels).filter(|(p, _)| **p != 0.0);
            captions.map(move |(&p, caption)| share * ratio(p, image) * ratio(p, caption[k]))
        });
        terms.sum::<f64>() - 1.0
    }

    fn prompt_bias(&self) -> Estimate {
        let gammas: Rows = self.caption_labels.iter().map(|row| normalised(row)).collect();
        distance(&sums(&self.caption_labels), &self.votes, &gammas)
    }

    fn caption_mismatch(&self) -> Estimate {
        let shares = || self.prompt_captions().into_iter().zip(&self.pretraining_captions);
        if shares().any(|(rho, &q)| rho > 0.0 && q == 0.0) {
            return Estimate::exact(f64::INFINITY);
        }
        let term = |(rho, &q): (f64, &f64)| if rho == q { 0.0 } else { square(rho - q) / q };
        Estimate::finite(shares().map(term).sum())
    }

    fn dependence(&self) -> f64 {
        let image = |(captions, mass): (&Vec<f64>, &f64)| -> f64 {
            let cells = captions.iter().zip(&self.pretraining_captions);
            cells.map(|(&given, &q)| ratio(mass * square(given - q), q)).sum()
        };
        self.captions_given.iter().zip(&self.pretraining_images).map(image).sum()
    }

    fn total_variation(&self) -> Estimate {
        let gaps = self.images.iter().zip(&self.pretraining_images).map(|(p, q)| (p - q).abs());
        Estimate::exact(0.5 * gaps.sum::<f64>())
    }
}

fn sum(values: &[f64]) -> f64 {
    values.iter().sum()
}

fn sums(rows: &Rows) -> Vec<f64> {
    rows.iter().map(|row| sum(row)).collect()
}

fn square(value: f64) -> f64 {
    value * value
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole).min(f64::MAX) } else { 0.0 }
}

fn combination(weights: &[f64], rows: &Rows) -> Vec<f64> {
    let mut total = vec![0.0; rows[0].len()];
    for (weight, row) in weights.iter().zip(rows).filter(|(weight, _)| **weight != 0.0) {
        total.iter_mut().zip(row).for_each(|(sum, value)| *sum += weight * value);
    }
    total
}

fn distance(masses: &[f64], a: &Rows, b: &Rows) -> Estimate {
    let row = |((&mass, a), b): ((&f64, &Vec<f64>), &Vec<f64>)| -> f64 {
        a.iter().zip(b).map(|(a, b)| mass * (a - b) * (a - b)).sum::<f64>() / a.len() as f64
    };
    Estimate::finite(masses.iter().zip(a).zip(b).map(row).sum())
}
