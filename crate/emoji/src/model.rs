//! One trained run, which the other modules test in different ways.

use zeroshot_core::Problem;
use zeroshot_core::kernel::Columns;
use zeroshot_core::predict::{Encoders, Side};
use zeroshot_core::settings::Settings;

use crate::data_set::{Emoji, EmojiData};

/// Both encoders, after pre-training on either engine.
pub struct Model<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) data: EmojiData,
    pub(crate) encoders: Encoders<'a>,
}

impl<'a> Model<'a> {
    /// Takes the `weights` that an engine trained. The labels and prompts of `settings` may differ
    /// from those of the run.
    pub fn new(emoji: &Emoji, settings: &'a Settings, weights: &'a [f32]) -> Result<Self, Problem> {
        let data = emoji.split(settings)?;
        let encoders = Encoders::new(&data, &settings.recipe(), weights).ok_or_else(unusable)?;
        Ok(Self { settings, data, encoders })
    }

    pub(crate) fn embed(&self, side: Side, inputs: &Columns) -> Result<Columns, Problem> {
        self.encoders.embed(side, inputs).ok_or_else(unusable)
    }
}

pub(crate) fn unusable() -> Problem {
    Problem::new("These weights do not come from a finished run of those emoji.")
}
