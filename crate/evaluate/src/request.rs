//! Which files to evaluate, and how to draw prompts and folds.

use std::fmt;

use serde::{Deserialize, Serialize};
use zeroshot_files::{Error, refuse};

use crate::Answers;

/// Says which file holds the images, which the labels, and so on.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The image embeddings, as [image, dim], in one file or in several shards.
    pub images: Vec<Pick>,
    /// Each image's class, by its number from 0 or by its name, in one file or in several shards. It may be empty.
    pub labels: Vec<Pick>,
    /// The embeddings of separate images to learn from, or nothing.
    pub train_images: Vec<Pick>,
    /// The labels of those images.
    pub train_labels: Vec<Pick>,
    /// A column that names each image's group, such as its session or its source. Folds keep a group together.
    pub image_groups: Option<Pick>,
    /// A table from classes to groups, or a list with each class's group.
    pub class_groups: Option<Pick>,
    /// The names of the classes, in the order of their numbers.
    pub classes: Option<Pick>,
    /// The embedding of each image's own caption, as [image, dim], or nothing.
    pub captions: Vec<Pick>,
    /// The sets of prompts to compare.
    pub sets: Vec<PromptSet>,
    /// The answers to earlier questions about these files.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string>"))]
    pub answers: Answers,
    /// How prompts and folds are drawn.
    pub settings: Settings,
}

/// A file, or one array or column in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields, rename = "ArrayPick"))]
#[serde(deny_unknown_fields)]
pub struct Pick {
    /// The file's position in the list of files.
    pub file: usize,
    /// The name of an array, list, column or sheet in the file.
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
    /// By default they are templates, unless the classes have unequal numbers of prompts.
    pub kind: Option<Kind>,
    /// What the report calls the set. By default it is the name of its file.
    pub name: Option<String>,
}

/// Where a set's prompts come from, which decides how they are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Templates, of which one draw serves all classes.
    Templates,
    /// Prompts that were written for each class, as in the paper's Figure 4.
    ClassConditional,
    /// Captions of other images of the class, as in the paper's Figure 3.
    RealCaptions,
}

impl Kind {
    /// All the kinds.
    pub const ALL: [Self; 3] = [Self::Templates, Self::ClassConditional, Self::RealCaptions];

    /// Its name in reports and on the command line.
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
    /// The seed of every random draw.
    pub seed: u32,
    /// How many times prompts are drawn at each point of a curve.
    pub draws: u32,
    /// How many images curves and single templates are tested on. By default it is all, unless that would be slow.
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
