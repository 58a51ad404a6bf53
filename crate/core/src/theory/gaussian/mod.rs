//! The population values of a Gaussian world, with any classes, prompts and shift.
//!
//! A predictor is tabulated on a lattice of images, and interpolated between the nodes. With two
//! classes, [`TwoClasses`] computes the values that it supports.

mod axis;
mod dependence;
mod envelope;
mod lattice;
mod modes;
mod peaks;
mod posterior;
mod predictors;
mod prompts;
mod regions;
mod residual;
mod variation;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

pub(crate) use lattice::Lattice;
pub(super) use modes::{Modes, Resolution, leading_values};
pub(super) use peaks::{Precision, integral};
pub(crate) use predictors::ln_scores;
pub(super) use predictors::{described, tabulated_indirect};
pub use predictors::{direct, indirect};
pub(crate) use prompts::prompt_shares;

use super::integrate::{Method, monte_carlo};
use super::two_classes::{self, TwoClasses, residual_as_published};
use super::{Estimate, Predictor, Solution};
use crate::world::{Confusion, EXACT_TIE, rank};
use crate::world::{GaussianWorld, Joint, PerClass, Point};
use envelope::Envelope;
use lattice::{Bounds, sum_with_tails};
use predictors::{REACH, image_lattice, ln_density, ln_indirect, ln_rule};
use regions::ClassSet;

/// If log E_P η̃² may exceed this, its mass may lie in tails that lattices miss.
const LN_LARGEST_ON_LATTICES: f64 = 25.0;

/// How many times a table's steps can be halved.
const REFINEMENTS: usize = 2;

/// The logarithms of a predictor's scores, by node, then class.
struct ScoreTable {
    lattice: Lattice,
    ln_scores: Vec<f64>,
}

pub(super) struct GaussianSolution {
    world: Arc<GaussianWorld>,
    method: Method,
    /// The number of draws for a value that needs Monte Carlo in any dimension.
    draws: usize,
    /// The cached scores, by refinement and then for each [`Predictor`] but the direct one.
    tables: [[OnceCell<ScoreTable>; 4]; REFINEMENTS + 1],
    accuracies: [OnceCell<Estimate>; 4],
    mse: OnceCell<Estimate>,
    prompt_bias: OnceCell<Estimate>,
}

impl GaussianSolution {
    pub(super) fn new(world: Arc<GaussianWorld>, draws: usize) -> Self {
        let method = match world.parameters.dim {
            ..=2 => Method::Quadrature,
            _ => Method::MonteCarlo { draws },
        };
        let (tables, accuracies, mse, prompt_bias) = Default::default();
        Self { world, method, draws, tables, accuracies, mse, prompt_bias }
    }

    /// A solution that takes its means by Monte Carlo, even where quadrature is possible.
    pub(super) fn sampled(world: Arc<GaussianWorld>, draws: usize) -> Self {
        Self { method: Method::MonteCarlo { draws }, ..Self::new(world, draws) }
    }

    fn two_classes(&self) -> Option<TwoClasses<'_>> {
        TwoClasses::of(&self.world, self.method)
    }

    fn classes(&self) -> usize {
        self.world.evaluation.images.classes.len()
    }

    fn bounds(&self) -> Bounds {
        Bounds::around(self.world.space(), self.world.evaluation.images.normals(), REACH)
    }

    /// The simplest predictor that ranks the classes as `predictor` does.
    fn simplest(&self, predictor: Predictor) -> Predictor {
        match predictor {
            Predictor::Rule if are_equal(&prompt_shares(&self.world)) => {
                self.simplest(Predictor::Density)
            }
            Predictor::Density if self.world.is_matched() => Predictor::Indirect,
            other => other,
        }
    }

    /// A predictor's table, with its usual steps halved `refinement` times.
    fn table(&self, predictor: Predictor, refinement: usize) -> &ScoreTable {
        self.tables[refinement][predictor as usize].get_or_init(|| match predictor {
            Predictor::Rule => {
                let ScoreTable { lattice, ln_scores } =
                    self.table(self.simplest(Predictor::Density), refinement);
                ScoreTable {
                    lattice: lattice.clone(),
                    ln_scores: ln_rule(&self.world, ln_scores.clone()),
                }
            }
            Predictor::Density => self.density_table(self.bounds(), refinement),
            Predictor::Direct | Predictor::Indirect => {
                let lattice = image_lattice(&self.world, self.bounds(), false, 1 << refinement);
                ScoreTable { ln_scores: ln_indirect(&self.world, &lattice, true), lattice }
            }
        })
    }

    fn density_table(&self, bounds: Bounds, refinement: usize) -> ScoreTable {
        let lattice = image_lattice(&self.world, bounds, true, 1 << refinement);
        ScoreTable { ln_scores: ln_density(&self.world, &lattice), lattice }
    }

    /// The logarithms of a predictor's scores at `image`; for the direct one, up to a common term.
    fn ln_scores(&self, predictor: Predictor, refinement: usize, image: Point) -> PerClass {
        if predictor == Predictor::Direct {
            return self.world.evaluation.images.ln_joint(image);
        }
        let ScoreTable { lattice, ln_scores } = self.table(predictor, refinement);
        lattice.interpolate(ln_scores, image)
    }

    /// The classes among a predictor's `top_k` at each image.
    fn rule(
        &self,
        predictor: Predictor,
        refinement: usize,
        top_k: usize,
    ) -> impl Fn(Point) -> ClassSet {
        move |image| {
            let scores = self.ln_scores(predictor, refinement, image);
            (0..scores.len())
                .map(|k| ClassSet::from(rank(&scores, k, EXACT_TIE) < top_k) << k)
                .sum()
        }
    }

    /// An accuracy in at most 2 dimensions. With unequal classes or a shift, accuracy is sensitive
    /// to the decision boundary, so the table is refined until two refinements agree.
    fn accuracy_by_regions(&self, predictor: Predictor, top_k: usize) -> f64 {
        let law = &self.world.evaluation.images;
        let pairs: Vec<_> = law.classes.iter().copied().zip(0..).collect();
        let accuracy = |refinement| -> f64 {
            regions::masses(law, &pairs, &self.rule(predictor, refinement, top_k), &[]).iter().sum()
        };
        let mut found = accuracy(0);
        if predictor == Predictor::Direct || are_equal(&law.shares()) && !self.world.is_shifted() {
            return found;
        }
        for finer in (1..=REFINEMENTS).map(accuracy) {
            if (finer - found).abs() < 6e-5 {
                break;
            }
            found = finer;
        }
        found
    }

    /// ‖η̃ − η⋆‖², unless its tails reach past the widest lattice.
    fn density_mse_on_lattices(&self) -> Option<f64> {
        let (widenings, mut first) = (if self.bounds().is_solid() { 2 } else { 5 }, true);
        sum_with_tails(self.bounds(), widenings, |bounds| {
            let terms = |table: &ScoreTable| (table.lattice.clone(), self.squared_errors(table));
            match std::mem::take(&mut first) {
                true => terms(self.table(Predictor::Density, 0)),
                false => terms(&self.density_table(bounds, 0)),
            }
        })
    }

    /// Each node's term of ‖scores − η⋆‖².
    fn squared_errors(&self, ScoreTable { lattice, ln_scores }: &ScoreTable) -> Vec<f64> {
        let law = &self.world.evaluation.images;
        let term = |((node, image), ln_scores): ((usize, Point), &[f64])| {
            // The mass goes inside the square, as a score alone may overflow.
            let ln_density = law.ln_density(image);
            let ln_root = 0.5 * (lattice.ln_volume(node) + ln_density);
            let gaps = (ln_scores.iter().zip(law.ln_joint(image))).map(|(score, joint)| {
                libm::exp(score + ln_root) - libm::exp(joint - ln_density + ln_root)
            });
            gaps.map(|gap| gap * gap).sum::<f64>() / self.classes() as f64
        };
        lattice.points().enumerate().zip(ln_scores.chunks(self.classes())).map(term).collect()
    }
}

fn are_equal(shares: &[f64]) -> bool {
    shares.iter().all(|share| (share - shares[0]).abs() < 1e-12)
}

impl Solution for GaussianSolution {
    fn accuracy(&self, predictor: Predictor, top_k: usize) -> Estimate {
        let (predictor, law) = (self.simplest(predictor), &self.world.evaluation.images);
        let rule = self.rule(predictor, 0, top_k);
        let found = *self.accuracies[predictor as usize].get_or_init(|| {
            match (self.two_classes(), predictor, self.method) {
                (Some(world), Predictor::Direct, _) => world.direct_accuracy(),
                (Some(world), Predictor::Indirect, _) => world.indirect_accuracy(),
                (.., Method::Quadrature) => {
                    Estimate::exact(self.accuracy_by_regions(predictor, top_k))
                }
                (.., Method::MonteCarlo { draws }) => monte_carlo(law, draws, |image| {
                    let (named, truth) = (rule(image), law.posterior(image));
                    [(0..truth.len()).filter(|k| named >> k & 1 == 1).map(|k| truth[k]).sum()]
                })[0],
            }
        });
        // No predictor beats the direct one, although quadrature error can make it seem to.
        let best = match predictor {
            Predictor::Direct => 1.0,
            _ => self.accuracy(Predictor::Direct, top_k).value,
        };
        Estimate { value: found.value.min(best), ..found }
    }

    fn confusion(&self, predictor: Predictor) -> Confusion {
        let (law, classes) = (&self.world.evaluation.images, self.classes());
        let rule = self.rule(self.simplest(predictor), 0, 1);
        let cells = || (0..classes * classes).map(|cell| (cell / classes, cell % classes));
        let masses = match self.method {
            Method::Quadrature => {
                let pairs: Vec<_> =
                    cells().map(|(class, name)| (law.classes[class], name)).collect();
                regions::masses(law, &pairs, &rule, &[])
            }
            Method::MonteCarlo { draws } => {
                let means = monte_carlo(law, draws, |image| -> Vec<f64> {
                    let (named, truth) = (rule(image), law.posterior(image));
                    cells()
                        .map(|(class, name)| truth[class] * f64::from(named >> name & 1))
                        .collect()
                });
                means.into_iter().map(|mean| mean.value).collect()
            }
        };
        let mut confusion = Confusion::zeros(classes);
        cells().zip(masses).for_each(|((class, name), mass)| confusion.add(class, name, mass));
        confusion.by_class()
    }

    fn mse(&self) -> Estimate {
        let law = &self.world.evaluation.images;
        *self.mse.get_or_init(|| match (self.two_classes(), self.method) {
            (Some(world), _) => world.mse(),
            (None, Method::Quadrature) => Estimate::exact(
                self.squared_errors(self.table(Predictor::Indirect, 0)).iter().sum(),
            ),
            (None, Method::MonteCarlo { draws }) => monte_carlo(law, draws, |image| {
                let scores: PerClass = self
                    .ln_scores(Predictor::Indirect, 0, image)
                    .into_iter()
                    .map(libm::exp)
                    .collect();
                [prompts::squared_distance(&scores, &law.posterior(image)) / scores.len() as f64]
            })[0],
        })
    }

    /// η̃ is unbounded, which would mislead plain Monte Carlo in any dimension.
    fn density_mse(&self) -> Estimate {
        if self.world.is_matched() {
            return self.mse();
        }
        let Some(envelope) = Envelope::new(&self.world) else {
            return Estimate::exact(f64::INFINITY);
        };
        let is_modest = envelope.ln_mass() < LN_LARGEST_ON_LATTICES;
        match is_modest.then(|| self.density_mse_on_lattices()).flatten() {
            Some(value) => Estimate::exact(value),
            None if self.classes() == 2 => Estimate::finite(two_classes::density_mse(&self.world)),
            None => envelope.density_mse(&self.world, self.draws),
        }
    }

    /// These are the costliest values and do not depend on the prompts, so the last ones are cached.
    fn residual(&self) -> [Estimate; 2] {
        thread_local!(static LAST: RefCell<Option<(Joint, Method, [Estimate; 2])>> = const { RefCell::new(None) });
        let (joint, method) = (&self.world.evaluation, self.method);
        let values = match (LAST.take(), self.two_classes()) {
            (Some((last, by, values)), _) if (&last, by) == (joint, method) => values,
            (_, Some(world)) => world.residual(),
            (_, None) => residual::residual(joint, method),
        };
        LAST.set(Some((joint.clone(), method, values)));
        values
    }

    fn residual_as_published(&self) -> Estimate {
        let as_defined = || self.residual()[0].value;
        let value = self.two_classes().map(|world| residual_as_published(&world, &as_defined));
        value.unwrap_or(Estimate::exact(f64::NAN))
    }

    /// Within a class, each coordinate multiplies 1 + I(X; Z) by 1 / (1 − correlation²).
    fn few_shot_dependence(&self) -> f64 {
        let (joint, dim) = (&self.world.evaluation, self.world.space().dim as f64);
        let classes = joint.captions.classes.iter().enumerate();
        let ratio =
            |k: usize, variance: f64| libm::pow(variance / joint.to_captions(k).variance, dim);
        classes.map(|(k, class)| class.share * (ratio(k, class.normal.variance) - 1.0)).sum()
    }

    fn prompt_bias(&self) -> Estimate {
        *self.prompt_bias.get_or_init(|| match self.world.is_unbiased() {
            true => Estimate::exact(0.0),
            false => prompts::prompt_bias(&self.world, self.method),
        })
    }

    fn caption_mismatch(&self) -> Estimate {
        match self.world.is_matched() {
            true => Estimate::exact(0.0),
            false => prompts::caption_mismatch(&self.world),
        }
    }

    fn dependence(&self) -> f64 {
        dependence::dependence(&self.world.pretraining)
    }

    fn total_variation(&self) -> Estimate {
        variation::total_variation(&self.world, self.method)
    }
}
