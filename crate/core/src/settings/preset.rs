//! Figures, as presets of the general sweep. A preset is part of the link format and never changes.

use crate::choice::choice;

choice! {
    /// A named starting point.
    Preset {
        /// The defaults, with nothing swept.
        Custom = "custom",
        /// The paper's Figure 2: both routes and two objectives, against θ.
        Figure2 = "figure-2",
        /// The shape of the paper's Figures 3 and 4: accuracy against prompts, for each strategy.
        PromptsPerClass = "prompts-per-class",
        /// Theorems 2 and 3: estimation error against the number of pairs.
        PairRates = "pair-rates",
        /// Theorems 2 and 3: estimation error against the number of prompts.
        PromptRates = "prompt-rates",
        /// The four objectives, against the width of their embeddings.
        Widths = "widths",
        /// The four objectives, against the size of a batch. Every size trains for the same steps.
        BatchSizes = "batch-sizes",
        /// The tiny CLIP on emoji, with the training settings that suit them.
        Emoji = "emoji",
        /// CLIP on the scenes, with the training settings that suit them.
        Scenes = "scenes",
        /// The scenes: accuracy against prompts, for real captions and for templates.
        ScenePrompts = "scene-prompts",
        /// The scenes: CLIP and Theorem 2's estimator, against the number of pairs.
        ScenePairs = "scene-pairs",
        /// The scenes: CLIP's accuracy on four traits, against the width of its embedding.
        SceneWidths = "scene-widths",
        /// The circle: Theorem 2's pre-training term against pairs, for both filters.
        CirclePairs = "circle-pairs",
        /// The circle: the prompts' terms of Theorems 2 and 3, against prompts.
        CirclePrompts = "circle-prompts",
        /// The circle: Theorem 3's pre-training term against pairs.
        CircleDensity = "circle-density",
        /// The circle: the estimation error, split into its terms from pairs and from prompts.
        CircleTerms = "circle-terms",
        /// An earlier form of `widths`. It includes width 1, at which CLIP cannot learn.
        EmbeddingDims = "embedding-dims",
        /// An earlier form of `batch-sizes`. It fixes the epochs, so large batches get few steps.
        Batches = "batches",
    }
}

const RATES: &str = "series=conditional_mean_estimation_error,information_density_estimation_error,\
                     all_pairs_density_estimation_error";
const OBJECTIVES: &str = "series=indirect_accuracy,clip_accuracy,vicreg_accuracy,spectral_accuracy,\
                          barlow_accuracy,clip_alignment,vicreg_alignment,spectral_alignment,barlow_alignment";

/// The settings that the three figures of the scenes share, and then a figure's own.
macro_rules! in_scenes {
    ($($own:literal),+ $(,)?) => {
        &["world=scenes", "hidden=48", "learning_rate=0.004", "clip_scale=7", "test_images=500", $($own),+]
    };
}

impl Preset {
    /// The settings in which the preset differs from the defaults.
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
            Self::PairRates => &[
                "pairs=250,500,1000,2000,4000,8000,16000",
                "prompt_count=4000",
                "batch=50",
                "seeds=5",
                RATES,
            ],
            Self::PromptRates => &[
                "prompt_count=30,100,300,1000,3000,10000",
                "pairs=16000",
                "batch=50",
                "seeds=5",
                RATES,
            ],
            Self::Widths => &["embedding_dim=2,3,4,6,8", "steps=600", "seeds=3", OBJECTIVES],
            Self::BatchSizes => {
                &["batch=8,32,125,500,2000", "embedding_dim=3", "steps=600", "seeds=3", OBJECTIVES]
            }
            Self::Emoji => &[
                "world=emoji",
                "series=clip_accuracy",
                "hidden=128",
                "embedding_dim=32",
                "batch=64",
                "clip_scale=2.5",
                "weight_decay=0.3",
                "pooling=unit-mean",
                "emoji_prompts=captions",
                "prompts_per_class=50",
            ],
            Self::Scenes => &[
                "world=scenes",
                "series=direct_accuracy,indirect_accuracy,clip_accuracy",
                "pairs=8000",
                "batch=64",
                "epochs=6",
                "hidden=48",
                "embedding_dim=16",
                "learning_rate=0.003",
                "clip_scale=7",
                "prompt_count=2000",
                "test_images=2000",
            ],
            Self::ScenePrompts => in_scenes![
                "prompts_per_class=1,2,4,8,16,32,64,128",
                "prompts=unbiased,template",
                "question=time",
                "pairs=4000",
                "batch=64",
                "epochs=12",
                "embedding_dim=16",
                "seeds=4",
                "series=direct_accuracy,indirect_accuracy,clip_accuracy",
                "live_prompts=unbiased",
                "live_prompts_per_class=4",
            ],
            Self::ScenePairs => in_scenes![
                "pairs=16,60,250,1000,4000",
                "question=time",
                "batch=16",
                "steps=750",
                "embedding_dim=16",
                "prompt_count=1000",
                "pooling=density",
                "seeds=2",
                "series=indirect_accuracy,conditional_mean_accuracy,clip_accuracy,\
                 conditional_mean_estimation_error,clip_estimation_error",
                "live_pairs=15",
            ],
            Self::SceneWidths => in_scenes![
                "embedding_dim=2,3,4,6,8,12",
                "question=animal,place,time,count",
                "prompts=template",
                "pairs=8000",
                "batch=64",
                "steps=750",
                "seeds=2",
                "series=indirect_accuracy,clip_accuracy",
                "live_embedding_dim=6",
                "rank=33",
            ],
            Self::CirclePairs => &[
                "world=circle",
                "pairs=500,1000,2000,4000,8000,16000,32000",
                "filter=tikhonov,cut-off",
                "seeds=8",
                "series=conditional_mean_operator_error",
            ],
            Self::CirclePrompts => &[
                "world=circle",
                "prompt_count=250,500,1000,2000,4000,8000,16000",
                "pairs=500",
                "seeds=10",
                "series=conditional_mean_prompt_error,all_pairs_density_prompt_term",
            ],
            Self::CircleDensity => &[
                "world=circle",
                "pairs=500,1000,2000,4000,8000,16000",
                "seeds=4",
                "series=information_density_operator_error,all_pairs_density_operator_error",
            ],
            Self::CircleTerms => &[
                "world=circle",
                "pairs=125,250,500,1000,2000,4000,8000",
                "prompt_count=2000",
                "seeds=10",
                "series=conditional_mean_estimation_error,conditional_mean_pair_term,\
                 conditional_mean_prompt_term",
            ],
            Self::EmbeddingDims => &["embedding_dim=1,2,3,4,6", "seeds=3", OBJECTIVES],
            Self::Batches => &["batch=8,32,125,500,2000", "seeds=3", OBJECTIVES],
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
