//! What the page's live panels draw, computed here so that the page holds no mathematics.

mod live;
mod picture;
mod scene;

pub(crate) use live::FRAMES;
pub use live::{Live, Snapshot};
pub use picture::{Layout, Picture};
pub use scene::{Dot, Field, Panel, Probe, Scene};
