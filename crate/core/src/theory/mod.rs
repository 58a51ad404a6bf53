//! Population predictors and Theorem 1: what remains with unlimited data.

pub mod circle;
mod errors;
mod estimate;
mod finite;
mod gaussian;
mod integrate;
mod quantity;
mod spectrum;
mod truth;
mod two_classes;

pub use errors::Errors;
pub use estimate::{Estimate, Withheld};
pub(crate) use finite::FiniteSolution;
pub(crate) use gaussian::{Lattice, ln_scores};
pub use gaussian::{direct, indirect};
pub use quantity::{Predictor, Quantity};
pub use spectrum::{Decomposition, MODES, spectrum};
pub use truth::{TestImages, ln_information_density, test_images};

use std::rc::Rc;

use crate::Choice;
use crate::world::{Confusion, Laws, World};
use gaussian::GaussianSolution;

/// The Monte Carlo draws of [`Population::rough`].
const ROUGH_DRAWS: usize = 400;

/// The values that each kind of world computes. [`Population`] derives the others.
trait Solution {
    /// The share of images whose class is among a predictor's `top_k`.
    fn accuracy(&self, predictor: Predictor, top_k: usize) -> Estimate;
    fn confusion(&self, predictor: Predictor) -> Confusion;
    fn mse(&self) -> Estimate;
    fn density_mse(&self) -> Estimate;
    /// Residual dependence, and the explained gap.
    fn residual(&self) -> [Estimate; 2];
    fn residual_as_published(&self) -> Estimate;
    fn few_shot_dependence(&self) -> f64;
    fn prompt_bias(&self) -> Estimate;
    fn caption_mismatch(&self) -> Estimate;
    fn dependence(&self) -> f64;
    fn total_variation(&self) -> Estimate;
}

/// The population values of one world. Each is worked out when it is first asked for.
pub struct Population {
    world: World,
    top_k: usize,
    solution: Rc<dyn Solution>,
}

impl Population {
    /// The values of a finite world are sums. Those of the Gaussian one are integrals: by quadrature up
    /// to 2 dimensions, and mostly by Monte Carlo above.
    pub fn new(world: World, top_k: usize, monte_carlo_draws: usize) -> Self {
        let solution: Rc<dyn Solution> = match world.laws() {
            Laws::Gaussian(world) => {
                Rc::new(GaussianSolution::new(world.clone(), monte_carlo_draws))
            }
            Laws::Table(table) => FiniteSolution::shared(&world, table),
            Laws::Circle(world) => Rc::new(circle::CircleSolution(world.clone())),
        };
        Self { world, top_k, solution }
    }

    /// The main values of a world, quickly enough to follow a drag. With more than two classes or
    /// dimensions, they are estimated from a few draws.
    pub fn rough(world: World, top_k: usize) -> Vec<(Quantity, Estimate)> {
        use Quantity::*;
        let mut population = Self::new(world, top_k, ROUGH_DRAWS);
        if let Laws::Gaussian(world) = population.world.laws()
            && world.parameters.classes > 2
        {
            population.solution = Rc::new(GaussianSolution::sampled(world.clone(), ROUGH_DRAWS));
        }
        let main =
            [DirectAccuracy, IndirectAccuracy, Mse, RootMse, MseBound, ResidualTerm, PromptBias];
        main.map(|quantity| (quantity, population.get(quantity))).into()
    }

    /// One population value. It is NaN if the lab has none for this world ([`Quantity::why_missing`]), or if it
    /// is [`Withheld`].
    pub fn get(&self, quantity: Quantity) -> Estimate {
        if quantity.why_missing(&self.world).is_some() {
            return Estimate::exact(f64::NAN);
        }
        let (solution, classes) = (&self.solution, self.world.classes());
        let accuracy = |predictor| match self.top_k {
            top_k if top_k < classes => solution.accuracy(predictor, top_k),
            _ => Estimate::exact(1.0),
        };
        let residual_term = || solution.residual()[0].map(|r| r.max(0.0) / (2 * classes) as f64);
        let value = match quantity {
            Quantity::DirectAccuracy => accuracy(Predictor::Direct),
            Quantity::IndirectAccuracy => accuracy(Predictor::Indirect),
            Quantity::DensityAccuracy => accuracy(Predictor::Density),
            Quantity::RuleAccuracy => accuracy(Predictor::Rule),
            Quantity::Mse => solution.mse(),
            Quantity::RootMse => solution.mse().map(f64::sqrt),
            Quantity::DensityMse => solution.density_mse(),
            Quantity::MseBound => bound(residual_term(), solution.prompt_bias()),
            Quantity::ResidualTerm => residual_term(),
            Quantity::ExplainedGap => solution.residual()[1],
            Quantity::ResidualDependence => solution.residual()[0],
            Quantity::ResidualDependenceAsPublished => solution.residual_as_published(),
            Quantity::FewShotDependence => Estimate::exact(solution.few_shot_dependence()),
            Quantity::PromptBias => solution.prompt_bias(),
            Quantity::CaptionMismatch => solution.caption_mismatch(),
            Quantity::Dependence => Estimate::finite(solution.dependence()),
            Quantity::TotalVariation => solution.total_variation(),
        };
        value.tidied(match self.world {
            World::Finite(_) => 1e14,
            World::Scenes(_) => 1e12,
            World::Gaussian(_) | World::Circle(_) => 1e7,
        })
    }

    /// The quantities that this world has, in the order in which they are printed.
    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        Quantity::all().into_iter().filter(|each| each.why_missing(&self.world).is_none())
    }

    /// Each of those quantities, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Quantity, Estimate)> {
        self.quantities().map(|quantity| (quantity, self.get(quantity)))
    }

    /// Which classes a predictor mistakes for which.
    pub fn confusion(&self, predictor: Predictor) -> Confusion {
        self.solution.confusion(predictor)
    }
}

pub(crate) fn prompt_shares(world: &World) -> Vec<f64> {
    match world {
        World::Gaussian(world) => gaussian::prompt_shares(world).to_vec(),
        World::Finite(world) => world.prompt_shares(),
        World::Scenes(world) => world.prompt_shares(),
        World::Circle(_) => vec![0.5; 2],
    }
}

/// Theorem 1 with its constants: mse ≤ (√(residual_dependence / 2K) + √prompt_bias)².
fn bound(residual_term: Estimate, prompt_bias: Estimate) -> Estimate {
    (residual_term.map(f64::sqrt) + prompt_bias.map(f64::sqrt)).map(|root| root * root)
}
