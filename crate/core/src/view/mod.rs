//! What the page's live panels draw, computed here so that the page holds no mathematics.

mod flow;
mod live;
mod picture;
mod plane;
mod prompt_scene;
mod scene;
mod trial;

pub use flow::{Flow, FlowCaption, FlowImage};
pub(crate) use live::FRAMES;
pub use live::{Live, Snapshot};
pub use picture::{Layout, Picture};
pub use plane::{Dot, Field, Panel};
pub use prompt_scene::{PromptScene, Ring};
pub use scene::{Probe, Scene};
pub use trial::Trial;
