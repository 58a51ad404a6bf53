//! The choices of what the page shows.

use super::{Measure, Series};
use crate::choice::choice;
use crate::estimate::Estimator;
use crate::theory::Predictor;
use crate::train::Objective;

choice! {
    /// A screen of the page.
    Screen {
        /// The opening story, in pictures and sentences.
        Story = "story",
        /// Why can it work without labels?
        Why = "why",
        /// What makes a good prompt?
        Prompts = "prompts",
        /// How much data does it need?
        Data = "data",
        /// What do the encoders learn?
        Encoders = "encoders",
        /// Does it hold on real images?
        Real = "real",
        /// What does the paper claim, and where is each claim shown?
        Paper = "paper",
        /// Any sweep.
        Workbench = "workbench",
    }
}

choice! {
    /// Where real images come from.
    RealImages {
        /// The emoji that come with the lab.
        Emoji = "emoji",
        /// The user's own embeddings, which no link holds.
        Files = "files",
        /// Photos that a pretrained model sorts. No link holds the user's own.
        Photos = "photos",
    }
}

choice! {
    /// A predictor to draw beside the direct one.
    Shown {
        /// The indirect predictor, η.
        Indirect = "indirect",
        /// The density predictor, η̃.
        Density = "density",
        /// The zero-shot rule, with ideal encoders.
        Rule = "rule",
        /// The encoders that train live.
        Trained = "trained",
    }
}

impl Shown {
    /// The matching population predictor, or `None` for trained encoders.
    pub fn exact(self) -> Option<Predictor> {
        match self {
            Self::Indirect => Some(Predictor::Indirect),
            Self::Density => Some(Predictor::Density),
            Self::Rule => Some(Predictor::Rule),
            Self::Trained => None,
        }
    }
}

choice! {
    /// A learner that gives probabilities.
    Learner {
        /// Theorem 2's estimator.
        ConditionalMean = "conditional_mean",
        /// Theorem 3's estimator.
        InformationDensity = "information_density",
        /// Theorem 3's estimator, learned from all pairs.
        AllPairsDensity = "all_pairs_density",
        /// CLIP, with density pooling.
        Clip = "clip",
        /// The spectral loss, with density pooling.
        Spectral = "spectral",
    }
}

impl Learner {
    /// The series that holds a measure of this learner.
    pub fn series(self, measure: Measure) -> Series {
        match self {
            Self::ConditionalMean => Series::Estimated(Estimator::ConditionalMean, measure),
            Self::InformationDensity => Series::Estimated(Estimator::InformationDensity, measure),
            Self::AllPairsDensity => Series::Estimated(Estimator::AllPairsDensity, measure),
            Self::Clip => Series::Trained(Objective::Clip, measure),
            Self::Spectral => Series::Trained(Objective::Spectral, measure),
        }
    }
}

choice! {
    /// The setting on the vertical axis of the error map.
    MapAxis {
        /// The shift of the prompts, δ.
        PromptShift = "prompt_shift",
        /// The spread of the prompts, σ.
        PromptSpread = "prompt_spread",
    }
}

choice! {
    /// Whether a layer of a chart is drawn.
    Visibility {
        /// The layer is hidden.
        Hide = "hide",
        /// The layer is drawn.
        Show = "show",
    }
}
