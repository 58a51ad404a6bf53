//! What an evaluation found. Accuracies are fractions. In JSON, what does not apply is left out.

mod outlook;

use std::fmt;

pub use outlook::*;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Kind, Settings};

/// The results of the stages that have run so far.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Report {
    /// What more prompts, better wording and labels would gain. It needs some labelled images.
    pub outlook: Option<Outlook>,
    /// Each set's results, once they are scored. There are none without labels.
    pub sets: Vec<SetScores>,
    /// The predicted classes and the least certain images, if any image is unlabelled.
    pub predicted: Option<Predicted>,
    /// A linear probe, tested on images that it did not learn from. It stands in for the direct predictor.
    pub probe: Option<Accuracy>,
    /// What the images' own captions show.
    pub captions: Option<CaptionStudy>,
    /// What the files were taken to be.
    pub understood: Understood,
    /// How prompts and folds were drawn.
    pub settings: Settings,
    /// The version of the lab that made the report.
    pub version: String,
}

/// What the files were taken to be.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Understood {
    /// How many images were scored.
    pub images: usize,
    /// How many more had no label, and were left out of the accuracy.
    pub unlabelled: usize,
    /// How many separate labelled images there are to learn from, if there are any.
    pub training_images: Option<usize>,
    /// The number of dimensions of each embedding.
    pub width: usize,
    /// The names of the classes, or their numbers if they have no names.
    pub classes: Vec<String>,
    /// Each array that was read.
    pub inputs: Vec<Input>,
    /// Each set of prompts.
    pub sets: Vec<SetOutline>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// The files that were used.
    pub files: Vec<FileRecord>,
}

/// A file's name, size and hash, by which it can be recognised later.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct FileRecord {
    /// The file's name, as it was given.
    pub name: String,
    /// The file's size in bytes.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    pub bytes: u64,
    /// The SHA-256 of the whole file.
    pub sha256: String,
}

/// An array that was read.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Input {
    /// What the array was used for, in words.
    pub role: String,
    /// The array's file, and its name in that file.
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
    /// The set's name, which no other set has.
    pub name: String,
    /// How its prompts are drawn.
    pub kind: Kind,
    /// The fewest prompts that a class has.
    pub fewest: usize,
    /// The most prompts that a class has.
    pub most: usize,
    /// The words of each template or each prompt, if they were given.
    pub texts: Option<Vec<String>>,
}

/// The results of one set of prompts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct SetScores {
    /// The share of images whose class comes first.
    pub top1: f64,
    /// The top-5 accuracy. It is absent with fewer than five classes.
    pub top5: Option<f64>,
    /// The mean recall of the classes that have images.
    pub mean_per_class_recall: f64,
    /// The standard error of `top1`, over samples of as many images.
    pub standard_error: f64,
    /// The name of the set.
    pub name: String,
    /// The kind of the set.
    pub kind: Kind,
    /// A warning, if the accuracy suggests a mistake in the files.
    pub hint: Option<String>,
    /// The classes that have images, best first.
    pub classes: Vec<ClassScore>,
    /// The commonest mistakes, commonest first: up to 1,000.
    pub confusions: Vec<Confusion>,
    /// The accuracy against the share of images that are answered, with the most certain answered first.
    pub abstention: Vec<Answered>,
    /// The accuracy by group, if the classes have groups.
    pub groups: Option<Groups>,
    /// Accuracy against prompts per class.
    pub curve: Option<Curve>,
    /// The best and worst prompts.
    pub prompts: Option<Ranking>,
    /// What all this suggests.
    pub advice: Option<Advice>,
}

/// The results of one class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ClassScore {
    /// The class's position among the classes.
    pub class: usize,
    /// How many images the class has.
    pub images: usize,
    /// The share of its images that were classified correctly.
    pub recall: f64,
}

/// Images of one class that were taken for another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Confusion {
    /// The true class of the images.
    pub class: usize,
    /// The class that came first.
    pub predicted: usize,
    /// How many images were mistaken in this way.
    pub images: usize,
}

/// The accuracy on the images whose predicted class is furthest ahead of the runner-up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Answered {
    /// The share of the images that are answered.
    pub share: f64,
    /// The least lead over the runner-up that an answered image has.
    pub margin: f64,
    /// The accuracy on the answered images.
    pub top1: f64,
    /// The standard error of `top1`.
    pub standard_error: f64,
}

/// The accuracy by groups of classes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Groups {
    /// The share of all the images whose predicted class is in the right group.
    pub right_group: f64,
    /// The groups that have images, best first.
    pub groups: Vec<GroupScore>,
}

/// The results of one group of classes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GroupScore {
    /// The name of the group.
    pub name: String,
    /// The positions of its classes.
    pub classes: Vec<usize>,
    /// How many images those classes have.
    pub images: usize,
    /// The share of its images that were classified correctly.
    pub top1: f64,
    /// The share of its images whose predicted class is in the group.
    pub right_group: f64,
}

/// Accuracy against prompts per class, drawn without replacement.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Curve {
    /// How many images it is tested on.
    pub images: usize,
    /// The points of the curve. The last one uses all the prompts.
    pub points: Vec<CurvePoint>,
}

/// The accuracy with a given number of prompts per class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct CurvePoint {
    /// The number of prompts per class. A class that has fewer uses all that it has.
    pub prompts: usize,
    /// The top-1 accuracy over the draws.
    pub top1: Band,
    /// The top-5 accuracy over the draws. It is absent with fewer than five classes.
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
    /// The measure by which the prompts are ranked.
    pub merit: Merit,
    /// How many were ranked.
    pub count: usize,
    /// All the prompts, or the 100 at each end if there are more than 200.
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
    /// The prompt's text, or its position if no texts were given.
    pub text: String,
    /// Its class, unless it is a template.
    pub class: Option<usize>,
    /// Its value by the ranking's measure.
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
    /// Add more prompts of the same kind.
    MorePrompts,
    /// Use the best wording at hand.
    OtherPrompts,
    /// Label some images, as no change of the prompts at hand gains half as much.
    Labels,
    /// Neither prompts nor labels would gain much.
    Neither,
    /// The measurements are too noisy to say.
    Inconclusive,
}

/// The accuracy of a classifier on all the images.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Accuracy {
    /// The share of images whose class comes first.
    pub top1: f64,
    /// The top-5 accuracy. It is absent with fewer than five classes.
    pub top5: Option<f64>,
    /// The mean recall of the classes that have images.
    pub mean_per_class_recall: f64,
    /// The standard error of `top1`, from the images and from doubt about near copies.
    pub standard_error: f64,
    /// The 95% interval of `top1`.
    pub range: [f64; 2],
}

/// One classifier's top-1 accuracy less another's, on the same images.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Difference {
    /// The difference, as a fraction.
    pub value: f64,
    /// Its standard error, over samples of as many images.
    pub standard_error: f64,
}

/// What the images' own captions show.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct CaptionStudy {
    /// The accuracy of a probe that sees only the caption.
    pub caption_probe: Accuracy,
    /// The accuracy of a probe that sees both image and caption.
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
    /// The correlation on the three fifths of the pairs that it was fitted to. Chance inflates it.
    pub fitted: f64,
    /// The correlation on the other pairs.
    pub held_out: f64,
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MorePrompts => "more prompts",
            Self::OtherPrompts => "other prompts",
            Self::Labels => "labels",
            Self::Neither => "neither prompts nor labels",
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

    /// The report as it is saved, with a line for each field. The outlook and the first set's results
    /// lead, and `sets` follows if there are several.
    pub fn saved(&self) -> String {
        let mut fields = self.json();
        let first = fields["sets"][0].as_object().cloned().unwrap_or_default();
        if self.sets.len() < 2 {
            fields.shift_remove("sets");
        }
        let outlook = fields.shift_remove_entry("outlook");
        let line = |(name, value)| format!("  \"{name}\": {value}");
        let lines: Vec<String> = outlook.into_iter().chain(first).chain(fields).map(line).collect();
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

impl Understood {
    /// Whether some inputs serve only the stages after scoring. Without labels those stages are
    /// needed too, because the agreement of the prompts is then the only sign of trouble.
    pub fn needs_full_report(&self) -> bool {
        self.training_images.is_some()
            || self.inputs.iter().any(|input| input.role == "captions")
            || self.images == 0
    }
}
