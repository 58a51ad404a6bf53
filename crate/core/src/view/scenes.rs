//! What the page shows of the scenes, and of encoders that are trained on them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::kernel::Columns;
use crate::predict::{Classifier, Encoders, Side, ZeroShotRule, test};
use crate::random::{Normals, Purpose};
use crate::settings::Settings;
use crate::train::Loss;
use crate::world::scenes::{Caption, Pair, Pose, Question, Scene, SceneParameters, ScenesWorld};
use crate::world::scenes::{Trait, caption_vectors, picture_vectors};
use crate::world::{Data, PromptSet, Prompts, Simulation, World, best, softmax};
use crate::{Choice, Problem};

/// The pairs of the batch that is drawn.
const SHOWN_PAIRS: usize = 6;
/// The most prompts that are listed for a class.
const SHOWN_PROMPTS: usize = 8;
/// The numbers of prompts per class along a [`PromptCurve`], and how often each number is drawn.
const PROMPT_COUNTS: [usize; 6] = [1, 2, 4, 8, 16, 32];
const PROMPT_DRAWS: usize = 40;

/// One of the scenes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneEntry {
    /// The position of its value of each trait, in the order of the traits.
    pub values: Vec<usize>,
    /// A sentence that mentions every trait.
    pub description: String,
}

/// The classes of a question.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QuestionEntry {
    /// The names of the classes.
    pub classes: Vec<String>,
    /// The class of each scene.
    pub labels: Vec<usize>,
}

/// All about the scenes that no setting changes.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneList {
    /// Each trait, with the names of its values.
    pub traits: Vec<(Trait, Vec<String>)>,
    /// Every scene.
    pub scenes: Vec<SceneEntry>,
    /// Every question, by its name.
    #[cfg_attr(feature = "typescript", ts(type = "Record<Question, QuestionEntry>"))]
    pub questions: BTreeMap<String, QuestionEntry>,
}

impl Default for SceneList {
    fn default() -> Self {
        let owned = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
        let scene = |scene: Scene| SceneEntry {
            values: Trait::ALL.map(|of| scene.value(of)).into(),
            description: scene.description().to_string(),
        };
        let question = |question: Question| {
            let labels = Scene::all().map(|scene| question.label(scene)).collect();
            (question.to_string(), QuestionEntry { classes: owned(question.class_names()), labels })
        };
        Self {
            traits: Trait::ALL.map(|of| (of, owned(of.values()))).into(),
            scenes: Scene::all().map(scene).collect(),
            questions: Question::all().into_iter().map(question).collect(),
        }
    }
}

/// A sentence that the model can choose for a picture.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    /// The sentence, which is a template prompt.
    pub text: String,
    /// The class that it describes.
    pub class: usize,
    /// For each scene, the sentence's share of the softmax over all candidates.
    pub shares: Vec<f64>,
}

/// One of a few pre-training pairs, among which no caption fits another pair's picture.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownPair {
    /// The index of the pair's scene.
    pub scene: usize,
    /// The pair's caption.
    pub caption: String,
    /// The softmax of the caption's similarities to the pictures of all these pairs.
    pub shares: Vec<f64>,
}

/// What encoders make of the scenes at one step. Each scene is in the pose of its large picture.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SceneAnswers {
    /// The class that the zero-shot rule gives each scene, with the settings' prompts.
    pub answers: Vec<usize>,
    /// The first of those prompts for each class, as the caption encoder reads them.
    pub prompts: Vec<Vec<String>>,
    /// The template prompts of every class.
    pub candidates: Vec<Candidate>,
    /// A small batch, with its matrix of similarities.
    pub batch: Vec<ShownPair>,
}

impl SceneAnswers {
    /// Returns `None` in another world, and if an embedding overflows.
    pub(super) fn new(simulation: &Simulation, classifier: &Classifier) -> Option<Self> {
        let World::Scenes(world) = &simulation.world else { return None };
        let Classifier { encoders, rule } = classifier;
        let pictures = picture_vectors(Scene::all().map(|scene| (scene, Pose::default())));
        let pictures = encoders.embed(Side::Images, &pictures)?;
        let scores = rule.scores(&pictures)?;
        let mut prompts = vec![Vec::new(); world.classes()];
        for (caption, class) in simulation.scene_prompts(world) {
            let listed = &mut prompts[usize::from(class)];
            listed.extend((listed.len() < SHOWN_PROMPTS).then(|| caption.to_string()));
        }
        let pairs = world.pairs(simulation.seed, simulation.pair_count.min(500));
        Some(Self {
            answers: scores.chunks(world.classes()).map(|scores| best(scores, 0.0)).collect(),
            prompts,
            candidates: candidates(world, encoders, &pictures)?,
            batch: batch(pairs, encoders, &pictures)?,
        })
    }
}

/// The logit of each caption with each scene's picture, by caption.
fn logits(encoders: &Encoders, captions: &[Caption], pictures: &Columns) -> Option<Vec<Vec<f64>>> {
    let captions = encoders.embed(Side::Captions, &caption_vectors(captions.iter().copied()))?;
    let scale = if let Loss::Clip { scale } = encoders.loss { scale } else { 1.0 };
    let logit = |z: usize, x: usize| {
        scale * captions.row(z).zip(pictures.row(x)).map(|(a, b)| f64::from(a * b)).sum::<f64>()
    };
    Some((0..captions.rows()).map(|z| (0..Scene::COUNT).map(|x| logit(z, x)).collect()).collect())
}

fn with_prompts(world: &ScenesWorld, prompts: Prompts) -> Option<ScenesWorld> {
    let written_prompts = String::new();
    ScenesWorld::new(SceneParameters { prompts, written_prompts, ..world.parameters }).ok()
}

fn candidates(world: &ScenesWorld, by: &Encoders, pictures: &Columns) -> Option<Vec<Candidate>> {
    let templates = with_prompts(world, Prompts::Template)?;
    let of_class = |class| {
        let used = Caption::all().zip(templates.prompt_law(class)).filter(|&(_, mass)| mass > 0.0);
        used.map(move |(caption, _)| (caption, class))
    };
    let (captions, classes): (Vec<_>, Vec<_>) = (0..world.classes()).flat_map(of_class).unzip();
    let mut shares = logits(by, &captions, pictures)?;
    for scene in 0..Scene::COUNT {
        let mut column: Vec<f64> = shares.iter().map(|row| row[scene]).collect();
        softmax(&mut column);
        shares.iter_mut().zip(column).for_each(|(row, share)| row[scene] = share);
    }
    let rows = captions.iter().zip(classes).zip(shares);
    Some(
        rows.map(|((z, class), shares)| Candidate { text: z.to_string(), class, shares }).collect(),
    )
}

/// A caption that also fitted another picture would rightly be unsure, which would blur the lesson.
fn batch(pairs: Vec<Pair>, encoders: &Encoders, pictures: &Columns) -> Option<Vec<ShownPair>> {
    let mut shown: Vec<Pair> = Vec::new();
    let mentions = |pair: &Pair| Trait::ALL.iter().flat_map(|&of| pair.caption.value(of)).count();
    for pair in pairs.into_iter().filter(|pair| mentions(pair) >= 2) {
        let is_apart = |b: &Pair| !b.caption.fits(pair.scene) && !pair.caption.fits(b.scene);
        let animal = |pair: &Pair| pair.scene.value(Trait::Animal);
        let alike = shown.iter().filter(|other| animal(other) == animal(&pair)).count();
        if shown.len() < SHOWN_PAIRS && alike <= shown.len() / 4 && shown.iter().all(is_apart) {
            shown.push(pair);
        }
    }
    let captions: Vec<Caption> = shown.iter().map(|pair| pair.caption).collect();
    let row = |(pair, logits): (&Pair, Vec<f64>)| {
        let mut shares: Vec<f64> = shown.iter().map(|other| logits[other.scene.index()]).collect();
        softmax(&mut shares);
        ShownPair { scene: pair.scene.index(), caption: pair.caption.to_string(), shares }
    };
    Some(shown.iter().zip(logits(encoders, &captions, pictures)?).map(row).collect())
}

/// A trained model's accuracy against its prompts for each class, as a mean over draws of the prompts.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PromptCurve {
    /// The numbers of prompts for each class.
    pub counts: Vec<usize>,
    /// How many draws each mean is over.
    pub draws: usize,
    /// The mean accuracies with real captions as prompts.
    pub unbiased: Vec<f64>,
    /// The mean accuracies with the settings' prompts. Typed prompts are drawn with replacement.
    pub chosen: Vec<f64>,
}

impl PromptCurve {
    pub(super) fn new(settings: &Settings, weights: &[f32]) -> Result<Self, Problem> {
        let simulation = settings.simulation()?;
        let World::Scenes(world) = &simulation.world else {
            return Err(Problem::new("This curve is drawn only for world=scenes."));
        };
        Self::of(world, &simulation, settings, weights)
            .ok_or_else(|| Problem::new("This run diverged. Try a smaller learning_rate."))
    }

    fn of(
        world: &ScenesWorld,
        data: &Simulation,
        settings: &Settings,
        weights: &[f32],
    ) -> Option<Self> {
        let (encoders, classes) =
            (Encoders::new(data, &settings.recipe(), weights)?, data.classes());
        let embed = |(images, labels)| Some((encoders.embed(Side::Images, &images)?, labels));
        let images: Vec<(Columns, Vec<u8>)> =
            data.test_images().map(embed).collect::<Option<_>>()?;
        let mean_accuracy = |world: &ScenesWorld, count: usize| -> Option<f64> {
            let has_prompts =
                world.prompt_shares().into_iter().map(|share| usize::from(share > 0.0));
            let counts: Vec<usize> = has_prompts.map(|has| has * count * PROMPT_DRAWS).collect();
            let drawn = world.draw_prompts(&counts, &mut Normals::new(data.seed, Purpose::Prompts));
            let accuracy = |draw: usize| {
                let own: Vec<_> = drawn.iter().copied().skip(draw).step_by(PROMPT_DRAWS).collect();
                let PromptSet { captions, labels } = own.into();
                let embedded = [encoders.embed(Side::Captions, &captions)];
                let rule =
                    ZeroShotRule::new(&encoders, settings.pooling, classes, &labels, embedded)?;
                let scores = |images: &Columns| rule.scores(images);
                Some(test(images.iter().cloned(), classes, settings.top_k, &scores)?.accuracy)
            };
            Some((0..PROMPT_DRAWS).map(accuracy).sum::<Option<f64>>()? / PROMPT_DRAWS as f64)
        };
        let curve = |world: &ScenesWorld| -> Option<Vec<f64>> {
            PROMPT_COUNTS.into_iter().map(|count| mean_accuracy(world, count)).collect()
        };
        Some(Self {
            counts: PROMPT_COUNTS.into(),
            draws: PROMPT_DRAWS,
            unbiased: curve(&with_prompts(world, Prompts::Unbiased)?)?,
            chosen: curve(world)?,
        })
    }
}
