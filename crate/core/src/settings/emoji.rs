//! The settings of the emoji, whose data another crate supplies.

use super::{Experiment, Preset, Setting, Settings};
use crate::Problem;
use crate::choice::choice;
use crate::world::Data;

/// The settings that only the emoji read.
pub const EMOJI_SETTINGS: [&str; 7] = [
    "emoji_labels",
    "emoji_captions",
    "words_kept",
    "emoji_epochs",
    "emoji_prompts",
    "class_names",
    "templates",
];

/// Every split of the emoji has at least this many pre-training pairs.
pub const EMOJI_PAIRS: usize = 2800;

/// Real images and captions. They are too large to be part of the core, so a program that has them
/// gives them to [`super::Worlds`].
pub trait DataSet: Send + Sync {
    /// Refuses settings that are past the data set's own limits, without preparing any data.
    fn check(&self, settings: &Settings) -> Result<(), Problem>;

    /// The pairs, prompts and test images that `settings` describe.
    fn data(&self, settings: &Settings) -> Result<Box<dyn Data>, Problem>;
}

choice! {
    /// What the emoji are sorted into.
    EmojiLabels {
        /// Ten kinds of thing, merged from Unicode's subgroups. Some emoji belong to none.
        Classes = "classes",
        /// Unicode's nine groups.
        Groups = "groups",
    }
}

choice! {
    /// Which caption an emoji is pre-trained with.
    EmojiCaptions {
        /// Each emoji has its own caption.
        Real = "real",
        /// Each emoji has the caption of another, so there is nothing to learn.
        Shuffled = "shuffled",
    }
}

choice! {
    /// Where the prompts for the emoji's classes come from.
    EmojiPrompts {
        /// The class names, put into the templates.
        Names = "names",
        /// Held-out captions of each class, which are unbiased prompts.
        Captions = "captions",
    }
}

impl Experiment {
    /// The preset `emoji`, with this experiment's seeds, engine and settings of the emoji. It is
    /// what the emoji's own screen and command run, whatever else their link holds.
    pub fn on_emoji(&self) -> Self {
        let mut experiment = Self::of(Preset::Emoji).in_worlds(&self.worlds);
        for name in EMOJI_SETTINGS.into_iter().chain(["seed", "seeds", "engine"]) {
            let position = Setting::position(name).expect("the name is a setting's");
            experiment.set(position, self.values[position].clone());
        }
        experiment
    }
}
