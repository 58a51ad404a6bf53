//! Population predictors and Theorem 1: what remains with unlimited data.

mod accuracy;
mod as_published;
mod integrate;
mod log_odds;
mod predictors;
mod theorem_1;

use serde::{Deserialize, Serialize};

pub use predictors::{direct, indirect, prompt_posterior};

use crate::settings::{Choice, Prompts, Settings, choice};
use crate::world::GaussianWorld;
use integrate::Method;

choice! {
    /// A population value.
    Quantity {
        /// The accuracy of η⋆.
        DirectAccuracy = "direct_accuracy",
        /// The accuracy of η.
        IndirectAccuracy = "indirect_accuracy",
        /// ‖η − η⋆‖².
        Mse = "mse",
        /// √mse: how far apart the two routes' probabilities typically are.
        RootMse = "root_mse",
        /// Theorem 1's bound on mse, (√(residual_dependence / 2K) + √prompt_bias)².
        MseBound = "mse_bound",
        /// The mean over classes of E (q − γ)².
        ExplainedGap = "explained_gap",
        /// E_Z I(X; Y | Z), as the paper defines it.
        ResidualDependence = "residual_dependence",
        /// The same squares, averaged under the joint law, as the paper's Figure 2 draws them.
        ResidualDependenceAsPublished = "residual_dependence_as_published",
        /// ‖g − γ‖².
        PromptBias = "prompt_bias",
        /// χ²(ρ_Z ‖ Q_Z).
        CaptionMismatch = "caption_mismatch",
    }
}

/// A number, with its error if it was estimated by Monte Carlo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// Its standard error.
    pub standard_error: Option<f64>,
}

impl Estimate {
    /// A number with no sampling error of its own.
    pub fn exact(value: f64) -> Self {
        Self { value, standard_error: None }
    }

    /// Applies an increasing function, and carries the error through it.
    fn map(self, f: impl Fn(f64) -> f64) -> Self {
        let value = f(self.value);
        Self {
            value,
            standard_error: self.standard_error.map(|error| f(self.value + error) - value),
        }
    }

    /// Drops the digits that are only quadrature noise. No population value is negative.
    fn tidied(self) -> Self {
        let tidy = |x: f64| if x < 1e7 { (x.max(0.0) * 1e7).round() / 1e7 + 0.0 } else { x };
        Self { value: tidy(self.value), standard_error: self.standard_error.map(tidy) }
    }
}

/// Every population value of one world.
#[derive(Debug, Clone, PartialEq)]
pub struct Population(Vec<Estimate>);

impl Population {
    /// Computes them: by quadrature up to 2 dimensions, and by Monte Carlo above.
    pub fn of(settings: &Settings) -> Self {
        let world = GaussianWorld::new(settings);
        let method = match settings.dim {
            ..=2 => Method::Quadrature,
            _ => Method::MonteCarlo { draws: settings.monte_carlo_draws },
        };
        let [direct_accuracy, indirect_accuracy] = accuracy::of_both_routes(&world, method);
        let mse = theorem_1::mse(&world, method);
        let [residual_dependence, explained_gap] = theorem_1::dependence_and_gap(&world, method);
        let (prompt_bias, caption_mismatch) = match settings.prompts {
            // ρ is P itself, so g = γ and ρ_Z = Q_Z.
            Prompts::Unbiased => (0.0, 0.0),
        };
        let value = |quantity| match quantity {
            Quantity::DirectAccuracy => direct_accuracy,
            Quantity::IndirectAccuracy => indirect_accuracy,
            Quantity::Mse => mse,
            Quantity::RootMse => mse.map(f64::sqrt),
            Quantity::MseBound => residual_dependence
                .map(|dependence| theorem_1::bound(dependence, prompt_bias, settings.classes)),
            Quantity::ExplainedGap => explained_gap,
            Quantity::ResidualDependence => residual_dependence,
            Quantity::ResidualDependenceAsPublished => {
                as_published::residual_dependence(&world, method, residual_dependence)
            }
            Quantity::PromptBias => Estimate::exact(prompt_bias),
            Quantity::CaptionMismatch => Estimate::exact(caption_mismatch),
        };
        Self(Quantity::all().into_iter().map(|quantity| value(quantity).tidied()).collect())
    }

    /// One of them.
    pub fn get(&self, quantity: Quantity) -> Estimate {
        self.0[quantity as usize]
    }

    /// All of them, in the order in which they are printed.
    pub fn iter(&self) -> impl Iterator<Item = (Quantity, Estimate)> {
        Quantity::all().into_iter().zip(self.0.iter().copied())
    }
}
