//! What an evaluation found. Accuracies are fractions. In JSON, what does not apply is left out.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Kind, Settings};

/// All that is known so far.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Report {
    /// Each set's results, once they are scored.
    pub sets: Vec<SetScores>,
    /// A linear probe of the images, tested on held-out folds. It stands in for the direct predictor.
    pub probe: Option<Accuracy>,
    /// What the images' own captions show.
    pub captions: Option<CaptionStudy>,
    /// What the files were taken to be.
    pub understood: Understood,
    /// How prompts and folds were drawn.
    pub settings: Settings,
    /// Of the lab.
    pub version: String,
}

/// What the files were taken to be.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Understood {
    /// How many images were scored.
    pub images: usize,
    /// How many more had no label, and were left out.
    pub unlabelled: usize,
    /// The numbers in an embedding.
    pub width: usize,
    /// Their names, or else their numbers.
    pub classes: Vec<String>,
    /// Each array that was read.
    pub inputs: Vec<Input>,
    /// Each set of prompts.
    pub sets: Vec<SetOutline>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// Each file.
    pub files: Vec<FileRecord>,
}

/// A file, so that it can be known again.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct FileRecord {
    /// As it was given.
    pub name: String,
    /// Its size.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub bytes: u64,
    /// Of all its bytes.
    pub sha256: String,
}

/// An array that was read.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Input {
    /// Its part, in words.
    pub role: String,
    /// Its file, and its name in that.
    pub name: String,
    /// Its length along each axis.
    pub shape: Vec<usize>,
    /// The type that it was stored in.
    pub element: String,
    /// Which of its rows and columns were taken for what, and how they were matched.
    pub details: Vec<String>,
}

/// A set of prompts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct SetOutline {
    /// No two sets share one.
    pub name: String,
    /// How its prompts are drawn.
    pub kind: Kind,
    /// The fewest prompts that a class has.
    pub fewest: usize,
    /// The most.
    pub most: usize,
    /// The words of each template or each prompt, if they were given.
    pub texts: Option<Vec<String>>,
}

/// How a set of prompts does.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct SetScores {
    /// The share of images whose class comes first.
    pub top1: f64,
    /// Among the first five. Absent with fewer than five classes.
    pub top5: Option<f64>,
    /// Over the classes that have images.
    pub mean_per_class_recall: f64,
    /// Of `top1`, over samples of as many images.
    pub standard_error: f64,
    /// The set's.
    pub name: String,
    /// The set's.
    pub kind: Kind,
    /// Given when the accuracy looks like a mistake in the files.
    pub hint: Option<String>,
    /// The classes that have images, best first.
    pub classes: Vec<ClassScore>,
    /// The commonest mistakes, commonest first: up to 1,000.
    pub confusions: Vec<Confusion>,
    /// Accuracy against prompts per class.
    pub curve: Option<Curve>,
    /// The best and worst prompts.
    pub prompts: Option<Ranking>,
    /// What all this suggests.
    pub advice: Option<Advice>,
}

/// How one class does.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ClassScore {
    /// Its number.
    pub class: usize,
    /// How many it has.
    pub images: usize,
    /// The share of them that were named right.
    pub recall: f64,
}

/// Images of one class that were taken for another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Confusion {
    /// Their class.
    pub class: usize,
    /// The class that came first.
    pub predicted: usize,
    /// How many.
    pub images: usize,
}

/// Accuracy against prompts per class, drawn without replacement.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Curve {
    /// How many images it is tested on.
    pub images: usize,
    /// The last has all the prompts.
    pub points: Vec<CurvePoint>,
}

/// The accuracy with so many prompts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct CurvePoint {
    /// A class that has fewer gives all of its own.
    pub prompts: usize,
    /// Over draws.
    pub top1: Band,
    /// Absent with fewer than five classes.
    pub top5: Option<Band>,
}

/// A value over draws of prompts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Band {
    /// Its mean.
    pub mean: f64,
    /// Its standard deviation.
    pub sd: f64,
}

/// Prompts, best first.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Ranking {
    /// What their values are.
    pub merit: Merit,
    /// How many were ranked.
    pub count: usize,
    /// All of them, or of many, the 100 at each end.
    pub ranked: Vec<RankedPrompt>,
}

/// What a prompt is ranked by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Merit {
    /// The accuracy of a template alone, on the curve's images.
    Top1,
    /// A prompt's mean cosine with its class's images, less that with the nearest other class's.
    Margin,
}

/// A template or a prompt.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct RankedPrompt {
    /// Its words, or else its position.
    pub text: String,
    /// Its class, unless it is a template.
    pub class: Option<usize>,
    /// Its merit.
    pub value: f64,
}

/// What the measurements suggest for a set.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Advice {
    /// What to try.
    pub suggests: Suggestion,
    /// The evidence, in words.
    pub reason: String,
}

/// What to try next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Suggestion {
    /// More of the same kind.
    MorePrompts,
    /// Another kind.
    OtherPrompts,
    /// Prompts are not what holds it back.
    Neither,
    /// The measurements are too noisy to say.
    Inconclusive,
}

/// How a classifier does on all the images.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Accuracy {
    /// The share of images whose class comes first.
    pub top1: f64,
    /// Among the first five. Absent with fewer than five classes.
    pub top5: Option<f64>,
    /// Over the classes that have images.
    pub mean_per_class_recall: f64,
    /// Of `top1`, over samples of as many images.
    pub standard_error: f64,
}

/// One classifier's top-1 accuracy less another's, on the same images.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Difference {
    /// As a fraction.
    pub value: f64,
    /// Over samples of as many images.
    pub standard_error: f64,
}

/// What the images' own captions show.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct CaptionStudy {
    /// The probe, from the caption alone.
    pub caption_probe: Accuracy,
    /// The probe, from image and caption.
    pub joint_probe: Accuracy,
    /// What the image adds to the caption: a proxy for residual dependence, not an estimate of it.
    pub omitted: Difference,
    /// The leading canonical correlations of images and captions.
    pub spectrum: Vec<Correlation>,
}

/// How well a direction among images and one among captions agree.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Correlation {
    /// On the three fifths of the pairs that they were found on, where chance inflates it.
    pub fitted: f64,
    /// On the others.
    pub held_out: f64,
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MorePrompts => "more prompts",
            Self::OtherPrompts => "other prompts",
            Self::Neither => "neither more prompts nor others",
            Self::Inconclusive => "nothing for certain",
        })
    }
}

impl Report {
    /// Its fields, as JSON.
    pub fn json(&self) -> Map<String, Value> {
        match serde_json::to_value(self).map(without_nulls) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("a report is a struct with plain fields"),
        }
    }

    /// As it is saved and printed, a field to a line. The first set's results lead, and `sets`
    /// follows if there are several.
    pub fn saved(&self) -> String {
        let mut fields = self.json();
        let first = fields["sets"][0].as_object().cloned().unwrap_or_default();
        if self.sets.len() < 2 {
            fields.shift_remove("sets");
        }
        let line = |(name, value)| format!("  \"{name}\": {value}");
        let lines: Vec<String> = first.into_iter().chain(fields).map(line).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let given = fields.into_iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| (name, without_nulls(value))).collect()
        }
        plain => plain,
    }
}
