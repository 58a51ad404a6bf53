//! Figures, as presets of the general sweep. A preset is part of the link format and never changes.

use crate::settings::choice;

choice! {
    /// A named starting point.
    Preset {
        /// The defaults, with nothing swept.
        Custom = "custom",
        /// The paper's Figure 2: both routes and two objectives, against θ.
        Figure2 = "figure-2",
        /// The shape of the paper's Figures 3 and 4: accuracy against prompts, for each strategy.
        PromptsPerClass = "prompts-per-class",
    }
}

impl Preset {
    /// What it changes of the defaults.
    pub fn assignments(self) -> &'static [&'static str] {
        match self {
            Self::Custom => &[],
            Self::Figure2 => &[
                "theta=0.05:1:10",
                "seeds=10",
                "series=direct_accuracy,indirect_accuracy,clip_accuracy,vicreg_accuracy,\
                 mse,explained_gap,mse_bound,residual_dependence,residual_dependence_as_published",
            ],
            Self::PromptsPerClass => &[
                "prompts_per_class=1,2,5,10,20,50,100",
                "prompts=unbiased,class-conditional,template,posterior-matching",
                "prompt_shift=1",
                "theta=0.8",
                "seeds=20",
                "series=direct_accuracy,rule_accuracy,clip_accuracy",
            ],
        }
    }
}

/// A name and a link for each job on which to compare the engines, smallest first.
pub const ENGINE_JOBS: [(&str, &str); 4] = [
    ("Tiny", "series=clip_accuracy&seeds=2&pairs=64&batch=32&epochs=3"),
    ("The paper's CLIP", "series=clip_accuracy&seeds=20&epochs=5"),
    ("The paper's VICReg", "series=vicreg_accuracy&seeds=100&epochs=5"),
    ("Large", "series=clip_accuracy&seeds=16&batch=1000&epochs=3&hidden=256&embedding_dim=64"),
];
