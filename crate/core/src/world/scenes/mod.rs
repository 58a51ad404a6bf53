//! The scenes: small pictures of animals, with sentences as captions. Their laws are a finite table,
//! but encoders see pixels and words.

mod art;
mod caption;
mod picture;
mod samples;
mod shape;
mod traits;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

pub use caption::{Caption, WORDS};
pub use picture::{PIXEL_VALUES, Pose, SIDE};
pub(super) use samples::ScenePairs;
pub use samples::{Pair, caption_vectors, picture_vectors};
pub use traits::{Question, Scene, Trait};

use super::{FiniteWorld, Prompts, normalised};
use crate::Problem;

/// What a learner sees of a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// The pixels, which encoders see.
    Pixels,
    /// Which value each trait has. Kernel estimators see this, as the distance between two pictures'
    /// pixels is mostly that of their backgrounds.
    Traits,
}

/// What makes one world of scenes differ from another.
#[derive(Debug, Clone, PartialEq)]
pub struct SceneParameters {
    /// How often a caption mentions each trait.
    pub mentions: [f64; 5],
    /// The probability that an animal is in its usual place.
    pub at_home: f64,
    /// What the label says.
    pub question: Question,
    /// How prompts are made, unless some are written.
    pub prompts: Prompts,
    /// Typed prompts, or an empty text. Semicolons separate classes, and commas a class's prompts.
    pub written_prompts: String,
    /// What the learner sees of a picture.
    pub sight: Sight,
}

/// The laws of scenes, their labels and their captions.
#[derive(Debug)]
pub struct ScenesWorld {
    /// The parameters that the laws come from.
    pub parameters: SceneParameters,
    /// The captions that each class's typed prompts stand for, if there are any.
    written: Option<Vec<Vec<Caption>>>,
    /// Only exact values need the table, which is large.
    table: OnceLock<FiniteWorld>,
}

impl PartialEq for ScenesWorld {
    fn eq(&self, other: &Self) -> bool {
        self.parameters == other.parameters
    }
}

impl ScenesWorld {
    /// Refuses typed prompts that do not match the question's classes.
    pub fn new(parameters: SceneParameters) -> Result<Self, Problem> {
        let SceneParameters { written_prompts: text, question, .. } = &parameters;
        let read = |class: &str| -> Vec<Caption> {
            let prompts = class.split(',').filter(|prompt| !prompt.trim().is_empty());
            prompts.flat_map(Caption::read).collect()
        };
        let written = (!text.is_empty()).then(|| text.split(';').map(read).collect::<Vec<_>>());
        let names = question.class_names();
        match &written {
            Some(classes) if classes.len() != names.len() => Err(Problem::new(format!(
                "written_prompts: question={question} has {} classes ({}), but prompts are written for \
                 {}. Semicolons separate the classes.",
                names.len(),
                names.join(", "),
                classes.len()
            ))),
            Some(classes) if classes.iter().all(Vec::is_empty) => {
                Err(Problem::new("written_prompts: write a prompt for at least one class."))
            }
            _ => Ok(Self { parameters, written, table: OnceLock::new() }),
        }
    }

    /// Like `new`, but gives the last world again if it is the same, so that its table is built once.
    pub(crate) fn shared(parameters: SceneParameters) -> Result<Arc<Self>, Problem> {
        thread_local!(static LAST: RefCell<Option<Arc<ScenesWorld>>> = const { RefCell::new(None) });
        let kept = LAST.take().filter(|last| last.parameters == parameters);
        let world = kept.map_or_else(|| Self::new(parameters).map(Arc::new), Ok)?;
        LAST.set(Some(Arc::clone(&world)));
        Ok(world)
    }

    /// The number of classes, K.
    pub fn classes(&self) -> usize {
        self.parameters.question.class_names().len()
    }

    /// The probability of a scene.
    pub fn probability(&self, scene: Scene) -> f64 {
        let at_home = self.parameters.at_home;
        (if scene.is_at_home() { at_home } else { (1.0 - at_home) / 3.0 }) / 32.0
    }

    /// The probability of each scene together with `class`, or with any class.
    fn masses(&self, class: Option<usize>) -> Vec<f64> {
        let is_in =
            |scene| class.is_none_or(|class| class == self.parameters.question.label(scene));
        Scene::all().map(|scene| if is_in(scene) { self.probability(scene) } else { 0.0 }).collect()
    }

    /// Each class's share of the scenes, P(Y).
    pub(super) fn shares(&self) -> Vec<f64> {
        (0..self.classes()).map(|class| self.masses(Some(class)).iter().sum()).collect()
    }

    /// Each class's share of the prompts, ρ(Y).
    pub(crate) fn prompt_shares(&self) -> Vec<f64> {
        let has_prompts: Vec<bool> = match &self.written {
            Some(classes) => classes.iter().map(|prompts| !prompts.is_empty()).collect(),
            None if !self.parameters.prompts.is_written() => return self.shares(),
            None => self.shares().iter().map(|&share| share > 0.0).collect(),
        };
        normalised(&has_prompts.into_iter().map(f64::from).collect::<Vec<_>>())
    }

    /// How often a prompt mentions each trait. A prompt is a caption of a scene of its class.
    fn prompt_mentions(&self) -> [f64; 5] {
        let SceneParameters { mentions, question, prompts, .. } = self.parameters;
        Trait::ALL.map(|of| match prompts {
            _ if prompts.is_written() && question.traits().contains(&of) => 1.0,
            Prompts::Template => 0.0,
            _ => mentions[of as usize],
        })
    }

    /// The law of one class's prompts, ρ(z | y), by caption.
    pub fn prompt_law(&self, class: usize) -> Vec<f64> {
        let mut weights = vec![0.0; Caption::COUNT];
        match &self.written {
            Some(classes) => {
                classes[class].iter().for_each(|prompt| weights[prompt.index()] += 1.0)
            }
            None => Scene::all().zip(self.masses(Some(class))).for_each(|(scene, mass)| {
                add_captions(scene, mass, self.prompt_mentions(), &mut weights)
            }),
        }
        normalised(&weights)
    }

    /// The laws as a table, whose images are the scenes.
    pub fn table(&self) -> &FiniteWorld {
        self.table.get_or_init(|| {
            let SceneParameters { mentions, question, .. } = self.parameters;
            let mut joint = vec![0.0; Scene::COUNT * self.classes() * Caption::COUNT];
            for scene in Scene::all() {
                let row = (scene.index() * self.classes() + question.label(scene)) * Caption::COUNT;
                add_captions(scene, self.probability(scene), mentions, &mut joint[row..]);
            }
            let prompts =
                self.prompt_shares().into_iter().enumerate().flat_map(|(class, share)| {
                    self.prompt_law(class).into_iter().map(move |given| share * given)
                });
            let names = [
                Scene::all().map(|scene| scene.description().to_string()).collect(),
                question.class_names().iter().map(|&name| name.into()).collect(),
                Caption::all().map(|caption| caption.to_string()).collect(),
            ];
            FiniteWorld::new(names, joint, prompts.collect())
        })
    }
}

/// Shares `mass` out among the captions of `scene`, which mention each trait independently.
fn add_captions(scene: Scene, mass: f64, mentions: [f64; 5], weights: &mut [f64]) {
    for mask in 0..32 {
        let is_mentioned = |of: Trait| (mask >> of as usize) & 1 == 1;
        let chances = Trait::ALL.into_iter().zip(mentions);
        let chance = chances.map(|(of, rate)| if is_mentioned(of) { rate } else { 1.0 - rate });
        weights[Caption::of(scene, is_mentioned).index()] += mass * chance.product::<f64>();
    }
}
