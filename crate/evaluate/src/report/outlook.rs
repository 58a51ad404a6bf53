//! The outlook, and what can be said of images without labels.

use serde::Serialize;

/// What each next step would gain over the first set of prompts. Every number is estimated from the
/// user's images, and none is a population value.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Outlook {
    /// The conclusion in two sentences, once every step is known.
    pub summary: Option<String>,
    /// The cheapest step that reaches the user's target, if they gave one.
    pub target: Option<Target>,
    /// How many images the steps after today's were tested on.
    pub images: usize,
    /// How the images to learn from were kept apart from those that were scored.
    pub validation: Option<Validation>,
    /// The prompts of the best wording, as they are chosen on all the images.
    pub chosen_prompts: Option<ChosenPrompts>,
    /// The accuracy with the prompts as they are.
    pub today: Step,
    /// The accuracy with unlimited prompts of the same style. It takes two prompts per class to estimate.
    pub unlimited_prompts: Option<Step>,
    /// The accuracy of the best prompts of any set, chosen on some images and scored on others.
    pub best_wording: Option<Step>,
    /// The accuracy with 1, 2, 4, … labelled images per class. The last step has all the labels.
    pub labels: Vec<Step>,
}

impl Outlook {
    /// The steps that are known, cheapest first.
    pub fn steps(&self) -> Vec<&Step> {
        let mut steps = vec![&self.today];
        steps.extend(self.unlimited_prompts.iter().chain(&self.best_wording).chain(&self.labels));
        steps
    }
}

/// One step of the outlook.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Step {
    /// The step in words.
    pub name: String,
    /// The number of labelled images per class. A class that has fewer uses all that it has. In the step
    /// with all the labels, this is their mean number.
    pub per_class: Option<usize>,
    /// The estimated top-1 accuracy.
    pub top1: f64,
    /// Its standard error, from the images, the draws of prompts or labels, and doubt about near copies.
    pub standard_error: f64,
    /// Its 95% interval.
    pub range: [f64; 2],
    /// The accuracy less today's.
    pub gain: f64,
    /// The 95% interval of the gain.
    pub gain_range: [f64; 2],
    /// The term of the paper that the step stands in for.
    pub stands_for: String,
    /// The weight of the prompts' scores in a step with labels, from 0 to 1.
    pub prompt_weight: Option<f64>,
    /// The same step for each class that has images.
    pub classes: Vec<ClassStep>,
}

/// One step of the outlook, for one class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassStep {
    /// The class's position among the classes.
    pub class: usize,
    /// How many of its images were tested.
    pub images: usize,
    /// The estimated share of its images that would be classified correctly.
    pub top1: f64,
    /// The 95% interval of that share.
    pub range: [f64; 2],
}

/// How the images to learn from were kept apart from those that were scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Validation {
    /// The user gave separate training images.
    TrainingImages,
    /// Folds keep each of the user's groups together.
    Groups,
    /// The images look independent, and folds keep any near copies together.
    NearCopies,
    /// The images may be related. The estimate lies between folds that keep near copies together and
    /// folds that keep whole clusters of similar images together.
    Clusters,
}

/// The answer to a target accuracy.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Target {
    /// The accuracy that the user needs.
    pub top1: f64,
    /// The name of the cheapest step that reaches it. It is absent if none does.
    pub step: Option<String>,
    /// The labelled images per class that this step takes, if it takes any.
    pub per_class: Option<usize>,
    /// The answer in words.
    pub sentence: String,
}

/// The prompts of the best wording.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ChosenPrompts {
    /// The name of the set that they are from.
    pub set: String,
    /// The most prompts that were chosen for a class.
    pub per_class: usize,
    /// The chosen templates, if the set has templates.
    pub templates: Option<Vec<String>>,
}

/// What the first set of prompts says of all the images, whether or not they have labels.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Predicted {
    /// How many images were predicted to be of each class.
    pub counts: Vec<usize>,
    /// How often one prompt per class predicts the same class as all the prompts. It is not an accuracy.
    pub agreement: Option<f64>,
    /// The images whose two best classes are closest, closest first.
    pub least_certain: Vec<Uncertain>,
}

/// An image whose two best classes are close.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Uncertain {
    /// The image's key, or its position from 0.
    pub image: String,
    /// The class with the highest score.
    pub predicted: usize,
    /// The class with the second highest score.
    pub runner_up: usize,
    /// The difference between their scores.
    pub margin: f64,
}
