//! What the page's live panels draw, computed here so that the page holds no mathematics.

mod canvas;
mod circle;
mod decisions;
mod estimation;
mod flow;
mod live;
mod modes;
mod patterns;
mod picture;
mod plane;
mod prompt_scene;
mod race;
mod scene;
mod scenes;
mod trial;

pub use canvas::Canvas;
pub use circle::CirclePairs;
pub use decisions::Decisions;
pub use estimation::{Estimation, SamplePair, SceneLearning};
pub use flow::{Flow, FlowCaption, FlowImage};
pub use live::{Live, Snapshot};
pub use modes::{Mode, ModeScene};
pub use patterns::{KeptTrait, Pattern, PatternEnd, ScenePatterns};
pub use picture::{Layout, Picture};
pub use plane::{Dot, Field, Panel};
pub use prompt_scene::{PromptScene, Ring};
pub use race::{Lane, Logits, Race, Standing};
pub use scene::{Probe, Scene};
pub use scenes::{
    Candidate, PromptCurve, QuestionEntry, SceneAnswers, SceneEntry, SceneList, ShownPair,
};
pub use trial::Trial;
