//! The population values of a Gaussian world, with any classes, prompts and shift.
//!
//! A predictor is tabulated on a lattice of images, and interpolated between the nodes. Where there
//! are two classes, [`TwoClasses`] takes what it can.

mod axis;
mod dependence;
mod lattice;
mod modes;
mod posterior;
mod predictors;
mod prompts;
mod regions;
mod residual;

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

pub(crate) use lattice::Lattice;
pub(super) use modes::{Modes, leading_values};
pub(crate) use predictors::ln_scores;
pub(super) use predictors::tabulated_indirect;
pub use predictors::{direct, indirect};
pub(crate) use prompts::prompt_shares;

use super::integrate::{Method, monte_carlo};
use super::two_classes::{TwoClasses, residual_as_published};
use super::{Estimate, Predictor, Solution};
use crate::predict::{Confusion, EXACT_TIE, rank};
use crate::settings::Settings;
use crate::world::{GaussianWorld, Joint, PerClass, Point};
use lattice::{Bounds, sum_with_tails};
use predictors::{REACH, density_is_unbounded, image_lattice, ln_density, ln_indirect, ln_rule};
use regions::Named;

/// The logarithms of a predictor's scores, by node, then class.
struct Table {
    lattice: Lattice,
    ln_scores: Vec<f64>,
}

pub(super) struct GaussianSolution {
    world: Arc<GaussianWorld>,
    method: Method,
    /// For each [`Predictor`] but the direct one.
    tables: [OnceCell<Table>; 4],
    accuracies: [OnceCell<Estimate>; 4],
    mse: OnceCell<Estimate>,
    prompt_bias: OnceCell<Estimate>,
}

impl GaussianSolution {
    pub(super) fn new(world: Arc<GaussianWorld>, settings: &Settings) -> Self {
        let method = match settings.dim {
            ..=2 => Method::Quadrature,
            _ => Method::MonteCarlo { draws: settings.monte_carlo_draws },
        };
        let (tables, accuracies, mse, prompt_bias) = Default::default();
        Self { world, method, tables, accuracies, mse, prompt_bias }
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
        let are_equal =
            |shares: PerClass| shares.iter().all(|share| (share - shares[0]).abs() < 1e-12);
        match predictor {
            Predictor::Rule if are_equal(prompt_shares(&self.world)) => {
                self.simplest(Predictor::Density)
            }
            Predictor::Density if self.world.is_matched() => Predictor::Indirect,
            other => other,
        }
    }

    fn table(&self, predictor: Predictor) -> &Table {
        self.tables[predictor as usize].get_or_init(|| match predictor {
            Predictor::Rule => {
                let Table { lattice, ln_scores } = self.table(self.simplest(Predictor::Density));
                Table {
                    lattice: lattice.clone(),
                    ln_scores: ln_rule(&self.world, ln_scores.clone()),
                }
            }
            Predictor::Density => self.density_table(self.bounds()),
            Predictor::Direct | Predictor::Indirect => {
                let lattice = image_lattice(&self.world, self.bounds(), false);
                Table { ln_scores: ln_indirect(&self.world, &lattice, true), lattice }
            }
        })
    }

    fn density_table(&self, bounds: Bounds) -> Table {
        let lattice = image_lattice(&self.world, bounds, true);
        Table { ln_scores: ln_density(&self.world, &lattice), lattice }
    }

    /// The logarithms of a predictor's scores at `image`; for the direct one, up to a common term.
    fn ln_scores(&self, predictor: Predictor, image: Point) -> PerClass {
        if predictor == Predictor::Direct {
            return self.world.evaluation.images.ln_joint(image);
        }
        let Table { lattice, ln_scores } = self.table(predictor);
        lattice.interpolate(ln_scores, image)
    }

    /// The classes among a predictor's `top_k` at each image.
    fn rule(&self, predictor: Predictor, top_k: usize) -> impl Fn(Point) -> Named {
        move |image| {
            let scores = self.ln_scores(predictor, image);
            (0..scores.len()).map(|k| Named::from(rank(&scores, k, EXACT_TIE) < top_k) << k).sum()
        }
    }

    /// Each node's term of ‖scores − η⋆‖².
    fn squared_errors(&self, Table { lattice, ln_scores }: &Table) -> Vec<f64> {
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

impl Solution for GaussianSolution {
    fn accuracy(&self, predictor: Predictor, top_k: usize) -> Estimate {
        let (predictor, law) = (self.simplest(predictor), &self.world.evaluation.images);
        let rule = self.rule(predictor, top_k);
        *self.accuracies[predictor as usize].get_or_init(|| {
            match (self.two_classes(), predictor, self.method) {
                (Some(world), Predictor::Direct, _) => world.direct_accuracy(),
                (Some(world), Predictor::Indirect, _) => world.indirect_accuracy(),
                (.., Method::Quadrature) => {
                    let pairs: Vec<_> = law.classes.iter().copied().zip(0..).collect();
                    Estimate::exact(regions::masses(law, &pairs, &rule).iter().sum())
                }
                (.., Method::MonteCarlo { draws }) => monte_carlo(law, draws, |image| {
                    let (named, truth) = (rule(image), law.posterior(image));
                    [(0..truth.len()).filter(|k| named >> k & 1 == 1).map(|k| truth[k]).sum()]
                })[0],
            }
        })
    }

    fn confusion(&self, predictor: Predictor) -> Confusion {
        let (law, classes) = (&self.world.evaluation.images, self.classes());
        let rule = self.rule(self.simplest(predictor), 1);
        let cells = || (0..classes * classes).map(|cell| (cell / classes, cell % classes));
        let masses = match self.method {
            Method::Quadrature => {
                let pairs: Vec<_> =
                    cells().map(|(class, name)| (law.classes[class], name)).collect();
                regions::masses(law, &pairs, &rule)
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
            (None, Method::Quadrature) => {
                Estimate::exact(self.squared_errors(self.table(Predictor::Indirect)).iter().sum())
            }
            (None, Method::MonteCarlo { draws }) => monte_carlo(law, draws, |image| {
                let scores: PerClass =
                    self.ln_scores(Predictor::Indirect, image).into_iter().map(libm::exp).collect();
                [prompts::squared_distance(&scores, &law.posterior(image)) / scores.len() as f64]
            })[0],
        })
    }

    /// η̃ is unbounded, which would mislead Monte Carlo, so this is a sum in any dimension.
    fn density_mse(&self) -> Estimate {
        if self.world.is_matched() {
            return self.mse();
        } else if density_is_unbounded(&self.world) {
            return Estimate::exact(f64::INFINITY);
        }
        let (widenings, mut first) = (if self.bounds().is_solid() { 2 } else { 5 }, true);
        Estimate::exact(sum_with_tails(self.bounds(), widenings, |bounds| {
            let terms = |table: &Table| (table.lattice.clone(), self.squared_errors(table));
            match std::mem::take(&mut first) {
                true => terms(self.table(Predictor::Density)),
                false => terms(&self.density_table(bounds)),
            }
        }))
    }

    /// They are the dearest values, and a drag of the prompts leaves them alone, so the last are kept.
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
        let value =
            self.two_classes().map(|world| residual_as_published(&world, self.residual()[0]));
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

    fn caption_mismatch(&self) -> f64 {
        if self.world.is_matched() { 0.0 } else { prompts::caption_mismatch(&self.world) }
    }

    fn dependence(&self) -> f64 {
        dependence::dependence(&self.world.pretraining)
    }

    /// P(A) − Q(A), for the set A on which P is the denser.
    fn total_variation(&self) -> Estimate {
        let (p, q) = (&self.world.evaluation.images, &self.world.pretraining.images);
        // The tilt is the same in every class.
        let ln_ratio = |image| q.classes[0].ln_joint(image) - p.classes[0].ln_joint(image);
        match self.method {
            _ if !self.world.is_shifted() => Estimate::exact(0.0),
            Method::Quadrature => {
                let pairs: Vec<_> =
                    p.classes.iter().chain(&q.classes).map(|&class| (class, 0)).collect();
                let masses =
                    regions::masses(p, &pairs, &|image| Named::from(ln_ratio(image) < 0.0));
                let (p, q) = masses.split_at(self.classes());
                Estimate::exact(p.iter().zip(q).map(|(p, q)| p - q).sum())
            }
            Method::MonteCarlo { draws } => {
                monte_carlo(p, draws, |image| [-libm::expm1(ln_ratio(image).min(0.0))])[0]
            }
        }
    }
}
