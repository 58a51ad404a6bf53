//! What to evaluate.

use std::fmt;

use serde::{Deserialize, Serialize};
use zeroshot_files::{Error, refuse};

/// Which arrays play which part.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// [image, dim].
    pub images: Pick,
    /// Each image's class, by its number from 0 or by its name.
    pub labels: Pick,
    /// The classes' names, in the order of their numbers.
    pub classes: Option<Pick>,
    /// [image, dim]: each image's own caption.
    pub captions: Option<Pick>,
    /// The prompts to compare.
    pub sets: Vec<PromptSet>,
    /// How to draw.
    pub settings: Settings,
}

/// An array in one of the files.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields, rename = "ArrayPick"))]
#[serde(deny_unknown_fields)]
pub struct Pick {
    /// The file's position.
    pub file: usize,
    /// The name of an array, list or column in it, if it has several.
    pub array: Option<String>,
}

impl From<usize> for Pick {
    fn from(file: usize) -> Self {
        Self { file, array: None }
    }
}

/// Prompts that are pooled into one classifier.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct PromptSet {
    /// One [class, prompt, dim] array, a [class, dim] array for each template, or a flat [prompt, dim] list.
    pub prompts: Vec<Pick>,
    /// The class of each prompt in a flat list.
    pub classes: Option<Pick>,
    /// The words of each template, or of each prompt.
    pub texts: Option<Pick>,
    /// By default templates, unless the classes have unequal numbers of prompts.
    pub kind: Option<Kind>,
    /// By default that of its file.
    pub name: Option<String>,
}

/// Where a set's prompts come from, which decides how they are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// One draw serves all classes.
    Templates,
    /// Written for each class, as by a language model: the paper's Figure 4.
    ClassConditional,
    /// Captions of other images of the class: the paper's Figure 3.
    RealCaptions,
}

impl Kind {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Templates, Self::ClassConditional, Self::RealCaptions];

    /// As it is spelled in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Templates => "templates",
            Self::ClassConditional => "class-conditional",
            Self::RealCaptions => "real-captions",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How prompts and held-out images are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// It fixes every draw.
    pub seed: u32,
    /// Of prompts, at each point of a curve.
    pub draws: u32,
    /// The images that curves and single templates are tested on. By default all, unless that would be slow.
    pub curve_images: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, draws: 10, curve_images: None }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if !(2..=1000).contains(&self.draws) {
            refuse!("draws: found {}, but it takes a whole number from 2 to 1000.", self.draws);
        }
        if self.curve_images == Some(0) {
            refuse!("curve_images: found 0, but it takes a whole number from 1.");
        }
        Ok(())
    }
}
