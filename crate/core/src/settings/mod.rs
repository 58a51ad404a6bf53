//! Settings: their table, their values, and the links that carry them.

mod emoji;
mod experiment;
mod kind;
mod link;
mod preset;
mod series;
mod table;
mod text;
mod view;
mod world;

use serde::Serialize;

pub use emoji::{DataSet, EMOJI_PAIRS, EMOJI_SETTINGS, EmojiCaptions, EmojiLabels, EmojiPrompts};
pub use experiment::Experiment;
pub use kind::{Kind, MAX_VALUES};
pub use link::{FORMAT_VERSION, Link, PUBLIC_ADDRESS, Stamp, Verdict};
use link::{fingerprint, hash};
pub use preset::{ENGINE_JOBS, Preset};
pub use series::{Measure, Series};
pub use table::{Engine, Settings, TABLE};
pub use view::{Learner, MapAxis, RealImages, Screen, Shown, Visibility};
pub(crate) use world::Sizes;
pub use world::{Abilities, BUILT_IN, MAX_INLINE_LENGTH, WorldSource, Worlds};

use crate::Problem;
use crate::choice::choice;
use crate::problem::{nearest, quoted};

choice! {
    /// The part of the work that reads a setting. A result is reused while the settings of its
    /// stages stay the same.
    Stage {
        /// Which cells there are, and where they run.
        Sweep = "sweep",
        /// The laws of images, labels and captions.
        World = "world",
        /// The law of prompts.
        Prompts = "prompts",
        /// Population values.
        Theory = "theory",
        /// Training, with any objective.
        Fit = "fit",
        /// Training with CLIP.
        Clip = "clip",
        /// Training with VICReg.
        Vicreg = "vicreg",
        /// Training with Barlow Twins.
        Barlow = "barlow",
        /// Kernel estimators.
        Kernel = "kernel",
        /// Testing what was learned.
        Score = "score",
        /// How predictions count as correct, for exact predictors and trained ones.
        Accuracy = "accuracy",
        /// What the page shows. No row of a sweep depends on it.
        View = "view",
    }
}

/// One row of [`TABLE`].
#[derive(Debug)]
pub struct Setting {
    /// The setting's name in links, on the command line and in tables.
    pub name: &'static str,
    /// What the setting does, in a line.
    pub help: &'static str,
    /// The stage that reads the setting.
    pub stage: Stage,
    /// The value where neither the user nor a preset gives one.
    pub default: &'static str,
    /// The values that the setting allows.
    pub kind: Kind,
}

impl Setting {
    /// The position in [`TABLE`] of the setting called `name`.
    pub(crate) fn position(name: &str) -> Result<usize, Problem> {
        TABLE.iter().position(|setting| setting.name == name).ok_or_else(|| {
            let guess = nearest(name, TABLE.iter().map(|setting| setting.name));
            Problem::new(format!(
                "There is no setting {}. The closest match is {guess}.",
                quoted(name)
            ))
        })
    }

    /// Whether a list or a range of values can sweep the setting.
    pub fn can_sweep(&self) -> bool {
        !matches!(self.stage, Stage::Sweep | Stage::View)
            && !matches!(self.kind, Kind::World | Kind::Text)
    }

    pub(crate) fn read(&self, text: &str, worlds: &Worlds) -> Result<Values, Problem> {
        let refuse = |reason: &str| Problem::new(format!("{}: {reason}.", self.name));
        if let Kind::World = self.kind {
            let world = worlds.read(text).map_err(|reason| refuse(&reason))?;
            return Ok(Values { list: vec![world.key()], text: world.to_string(), world });
        }
        if let Kind::Text = self.kind {
            let text = text::respell(text).map_err(|reason| refuse(&reason))?;
            let list = vec![hash(text.as_bytes()) as f64];
            return Ok(Values { list, text, world: WorldSource::default() });
        }
        let (list, text) = self.kind.read(text).map_err(|reason| refuse(&reason))?;
        if list.len() > 1 && !self.can_sweep() && self.name != "series" {
            let hint = if self.name == "seed" { ". To run several seeds, set seeds" } else { "" };
            let found = quoted(&text);
            return Err(refuse(&format!(
                "found the list {found}, but expected a single value{hint}"
            )));
        }
        Ok(Values { list, text, world: WorldSource::default() })
    }

    /// Describes the setting for a control or a reference page.
    pub fn describe(&self) -> Description {
        Description {
            name: self.name.into(),
            help: self.help.into(),
            stage: self.stage,
            default: self.default.into(),
            allowed: self.kind.allowed(),
            choices: match self.kind {
                Kind::Choice(words) => words(),
                Kind::World => WorldSource::names(),
                _ => Vec::new(),
            },
            can_sweep: self.can_sweep(),
        }
    }
}

/// A [`Setting`], in words.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Description {
    /// The setting's name in links, on the command line and in tables.
    pub name: String,
    /// What the setting does, in a line.
    pub help: String,
    /// The stage that reads the setting.
    pub stage: Stage,
    /// The value where neither the user nor a preset gives one.
    pub default: String,
    /// The values that the setting allows, as a phrase.
    pub allowed: String,
    /// The words that the setting allows. The list is empty for a number.
    pub choices: Vec<String>,
    /// Whether a list or a range of values can sweep the setting.
    pub can_sweep: bool,
}

/// The checked values of one setting, with the text that spells them.
#[derive(Debug, Clone)]
pub(crate) struct Values {
    pub(crate) list: Vec<f64>,
    pub(crate) text: String,
    /// What the number stands for, if the setting is `world`.
    pub(crate) world: WorldSource,
}

impl Values {
    /// What was typed, if the setting is a text.
    pub(crate) fn typed(&self) -> String {
        text::unspell(&self.text)
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}
