//! The names of population predictors and values.

use crate::choice::choice;
use crate::world::World;

choice! {
    /// A function from an image to scores for its label, with unlimited data.
    Predictor {
        /// η⋆_k(x) = P(Y=k | X=x): the best possible.
        Direct = "direct",
        /// η_k(x) = E[g_k(Z) | X=x]: the limit of zero-shot prediction.
        Indirect = "indirect",
        /// η̃_k(x) = E_ρ[1{Y=k} R(x, Z)], for the information density R.
        Density = "density",
        /// η̃_k(x) / ρ(Y=k): the zero-shot rule, with ideal encoders and unlimited prompts.
        Rule = "rule",
    }
}

choice! {
    /// A population value.
    Quantity {
        /// The accuracy of the direct predictor, η⋆.
        DirectAccuracy = "direct_accuracy",
        /// The accuracy of the indirect predictor, η.
        IndirectAccuracy = "indirect_accuracy",
        /// The accuracy of the density predictor, η̃.
        DensityAccuracy = "density_accuracy",
        /// The accuracy of the zero-shot rule, with ideal encoders and unlimited prompts.
        RuleAccuracy = "rule_accuracy",
        /// The squared distance of the indirect predictor from the direct one, ‖η − η⋆‖².
        Mse = "mse",
        /// √mse: how far apart the two routes' probabilities typically are.
        RootMse = "root_mse",
        /// The squared distance of the density predictor from the direct one, ‖η̃ − η⋆‖².
        DensityMse = "density_mse",
        /// Theorem 1's bound on mse, (√residual_term + √prompt_bias)².
        MseBound = "mse_bound",
        /// The first term of Theorem 1's bound, residual_dependence / 2K.
        ResidualTerm = "residual_term",
        /// The explained gap: the mean over classes of E (q − γ)².
        ExplainedGap = "explained_gap",
        /// The residual dependence E_Z I(X; Y | Z), as the paper defines it.
        ResidualDependence = "residual_dependence",
        /// Residual dependence averaged under the joint law, as the paper's Figure 2 draws it.
        ResidualDependenceAsPublished = "residual_dependence_as_published",
        /// E_Y I(X; Z | Y), which few-shot theory takes to be 0.
        FewShotDependence = "few_shot_dependence",
        /// The squared distance of the prompts' posterior from the captions', ‖g − γ‖².
        PromptBias = "prompt_bias",
        /// The divergence of prompts from pre-training captions, χ²(ρ_Z ‖ Q_Z).
        CaptionMismatch = "caption_mismatch",
        /// I(X; Z) under Q, the mean square contingency.
        Dependence = "dependence",
        /// The distance between tested and pre-training images, ½ ∫ |P_X − Q_X|.
        TotalVariation = "total_variation",
    }
}

impl Quantity {
    /// Why the lab does not compute this value in `world`, if it does not.
    pub fn why_missing(self, world: &World) -> Option<&'static str> {
        match (self, world) {
            (Self::ResidualDependenceAsPublished, World::Gaussian(_)) if world.classes() > 2 => {
                Some("in the Gaussian world it is computed only for two classes, as in the paper")
            }
            (Self::FewShotDependence, World::Circle(_)) => Some("it is not computed on the circle"),
            _ => None,
        }
    }
}
