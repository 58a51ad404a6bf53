//! The choices of what the page shows.

use super::choice;
use crate::theory::Predictor;

choice! {
    /// A screen of the page.
    Screen {
        /// Why can it work without labels?
        Why = "why",
        /// What makes a good prompt?
        Prompts = "prompts",
        /// Any sweep.
        Workbench = "workbench",
    }
}

choice! {
    /// A predictor to draw beside the direct one.
    Shown {
        /// η.
        Indirect = "indirect",
        /// η̃.
        Density = "density",
        /// The zero-shot rule, with ideal encoders.
        Rule = "rule",
        /// The encoders that train live.
        Trained = "trained",
    }
}

impl Shown {
    /// The population predictor that it is, if it is one.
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
    /// The setting that runs up the map of the error.
    MapAxis {
        /// δ.
        PromptShift = "prompt_shift",
        /// σ.
        PromptSpread = "prompt_spread",
    }
}

choice! {
    /// Whether a layer of a chart is drawn.
    Visibility {
        /// It is left out.
        Hide = "hide",
        /// It is drawn.
        Show = "show",
    }
}
