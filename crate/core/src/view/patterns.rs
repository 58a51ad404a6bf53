//! The spectrum of the scenes, told in pictures and sentences, and the traits that each rank keeps.

use nalgebra::{DMatrix, DVector};
use serde::Serialize;

use crate::Problem;
use crate::settings::Settings;
use crate::theory::Decomposition;
use crate::world::scenes::{Caption, Scene, Trait};
use crate::world::{World, best};

/// Numbers that are this close differ only by rounding.
const TIE: f64 = 1e-6;
/// How many pictures and how many captions show each end of a pattern.
const SHOWN: [usize; 2] = [4, 3];

/// The pictures and captions to which a pattern gives its largest values of one sign.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PatternEnd {
    /// The index of each scene, with its value α.
    pub scenes: Vec<(usize, f64)>,
    /// Each caption, with its value β.
    pub captions: Vec<(String, f64)>,
}

/// One term of the decomposition, after the constant one.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pattern {
    /// The singular value σ.
    pub strength: f64,
    /// The traits that the pattern depends on.
    pub traits: Vec<Trait>,
    /// The positive end and the negative end.
    pub ends: [PatternEnd; 2],
}

/// How well one trait can be told from the strongest patterns, with real captions as prompts.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KeptTrait {
    /// The trait.
    pub name: Trait,
    /// The exact accuracy of the predictor of each rank, from rank 1, which can only guess.
    pub accuracies: Vec<f64>,
    /// The least rank from which the accuracy stays at its final value, unless that is chance.
    pub needed_rank: Option<usize>,
}

/// Every pattern that links the scenes to their captions.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ScenePatterns {
    /// The patterns with nonzero strength, strongest first. The constant one is left out.
    pub patterns: Vec<Pattern>,
    /// What each rank keeps of each trait.
    pub traits: Vec<KeptTrait>,
}

/// A pattern's strength, its values by scene and by caption, and the traits that it depends on.
struct Term {
    strength: f64,
    alpha: DVector<f64>,
    beta: DVector<f64>,
    traits: Vec<Trait>,
}

impl ScenePatterns {
    /// The patterns of `settings`' world. Fails unless that is the scenes.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        let world = World::try_from(settings)?;
        let exact = matches!(world, World::Scenes(_))
            .then(|| Decomposition::shared(&world))
            .flatten()
            .ok_or_else(|| Problem::new("These patterns are given only for world=scenes."))?;
        let terms = simplest_terms(&exact);
        let traits = Trait::ALL.map(|of| kept(of, &terms, &exact.masses)).into();
        let pattern = |Term { strength, alpha, beta, traits }| Pattern {
            strength,
            traits,
            ends: [1.0, -1.0].map(|sign| end(sign, &alpha, &beta)),
        };
        Ok(Self { patterns: terms.into_iter().map(pattern).collect(), traits })
    }
}

/// Any rotation of equally strong patterns is as valid as another, and most mix all their traits.
/// This picks the rotation whose patterns are nearest to simple contrasts, by Gram–Schmidt.
fn simplest_terms(exact: &Decomposition) -> Vec<Term> {
    let (contrasts, mut terms) = (contrasts(), Vec::new());
    let mut first = 0;
    for strengths in exact.values.chunk_by(|a, b| a - b < TIE * a) {
        let [alphas, betas]: [DMatrix<f64>; 2] =
            exact.functions.each_ref().map(|all| all.rows(first, strengths.len()).into());
        let mut basis: Vec<DVector<f64>> = Vec::new();
        for (contrast, named) in &contrasts {
            let mut mixture = &alphas * contrast.component_mul(&exact.masses);
            basis.iter().for_each(|earlier| mixture.axpy(-earlier.dot(&mixture), earlier, 1.0));
            if basis.len() < strengths.len() && mixture.norm() > TIE {
                mixture.normalize_mut();
                let (alpha, beta) = (alphas.tr_mul(&mixture), betas.tr_mul(&mixture));
                let is_read = |of: &Trait| named.contains(of) || varies(&alpha, *of, &exact.masses);
                let traits = Trait::ALL.into_iter().filter(is_read).collect();
                terms.push(Term { strength: strengths[basis.len()], alpha, beta, traits });
                basis.push(mixture);
            }
        }
        first += strengths.len();
    }
    terms
}

/// A basis of the functions of a scene: products of one contrast for each of some traits, with
/// those traits. Products of fewer traits come first.
fn contrasts() -> Vec<(DVector<f64>, Vec<Trait>)> {
    // The first row is constant. The others set mammals against birds, cows against camels, and so on.
    const OF_FOUR: [[i8; 4]; 4] = [[1, 1, 1, 1], [1, 1, -1, -1], [1, -1, 0, 0], [0, 0, 1, -1]];
    const OF_TWO: [[i8; 2]; 2] = [[1, 1], [1, -1]];
    // There are as many products as scenes, so each scene's values name the rows of one product.
    let product = |rows: Scene| {
        let factor = |scene: Scene, of: Trait| match of.values().len() {
            4 => f64::from(OF_FOUR[rows.value(of)][scene.value(of)]),
            _ => f64::from(OF_TWO[rows.value(of)][scene.value(of)]),
        };
        let values = Scene::all().map(|at| Trait::ALL.map(|of| factor(at, of)).iter().product());
        let traits: Vec<Trait> = Trait::ALL.into_iter().filter(|&of| rows.value(of) > 0).collect();
        (DVector::from_iterator(Scene::COUNT, values), traits)
    };
    let mut all: Vec<_> = Scene::all().map(product).collect();
    all.sort_by_key(|(_, traits)| (traits.len(), traits.last().map(|&of| of as usize)));
    all
}

/// Whether changing only one trait of a scene can change a function's value.
fn varies(function: &DVector<f64>, of: Trait, masses: &DVector<f64>) -> bool {
    let mut seen = [None; Scene::COUNT];
    Scene::all().filter(|scene| masses[scene.index()] > 0.0).any(|scene| {
        let others = Trait::ALL.into_iter().filter(|&other| other != of);
        let key = others.fold(0, |key, other| key * other.values().len() + scene.value(other));
        let value = function[scene.index()];
        (*seen[key].get_or_insert(value) - value).abs() > TIE
    })
}

/// With unbiased prompts, the predictor of rank d scores class k by Σ_{i<d} σ_i² α_i(x) E[1{Y=k} α_i].
fn kept(of: Trait, terms: &[Term], masses: &DVector<f64>) -> KeptTrait {
    let classes = of.values().len();
    let labels: Vec<usize> = Scene::all().map(|scene| scene.value(of)).collect();
    let joint =
        DMatrix::from_fn(classes, Scene::COUNT, |k, x| f64::from(labels[x] == k) * masses[x]);
    let accuracy = |scores: &DMatrix<f64>| -> f64 {
        let answers = scores.as_slice().chunks(classes).map(|scores| best(scores, 1e-12));
        answers.enumerate().map(|(x, answer)| joint[(answer, x)]).sum()
    };
    // Every trait is uniform, so the constant term scores all classes alike.
    let mut scores = DMatrix::zeros(classes, Scene::COUNT);
    let mut accuracies = vec![accuracy(&scores)];
    for Term { strength, alpha, .. } in terms {
        scores.ger(strength * strength, &(&joint * alpha), alpha, 1.0);
        accuracies.push(accuracy(&scores));
    }
    let last = accuracies[terms.len()];
    let before = accuracies.iter().rposition(|accuracy| (accuracy - last).abs() > TIE);
    KeptTrait { name: of, accuracies, needed_rank: before.map(|position| position + 2) }
}

/// Among equal values, pictures that differ most and the shortest captions show best what they share.
fn end(sign: f64, alpha: &DVector<f64>, beta: &DVector<f64>) -> PatternEnd {
    let scenes: Vec<Caption> = Scene::all().map(Scene::description).collect();
    let captions: Vec<Caption> = Caption::all().collect();
    let scenes = extremes(&scenes, &(sign * alpha), SHOWN[0]);
    let chosen = extremes(&captions, &(sign * beta), SHOWN[1]);
    PatternEnd {
        scenes: scenes.into_iter().map(|x| (x, alpha[x])).collect(),
        captions: chosen.into_iter().map(|z| (captions[z].to_string(), beta[z])).collect(),
    }
}

/// The positions of up to `count` of the largest positive values.
fn extremes(items: &[Caption], values: &DVector<f64>, count: usize) -> Vec<usize> {
    let distance = |a: Caption, b: Caption| {
        Trait::ALL.into_iter().filter(|&of| a.value(of) != b.value(of)).count()
    };
    let mut left: Vec<usize> = (0..items.len()).filter(|&at| values[at] > TIE).collect();
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < count {
        let top = left.iter().map(|&at| values[at]).fold(0.0, f64::max);
        let preference = |&at: &usize| {
            let apart: usize = chosen.iter().map(|&other| distance(items[at], items[other])).sum();
            (distance(items[at], Caption::default()), std::cmp::Reverse(apart))
        };
        let tied = left.iter().copied().filter(|&at| values[at] > top - TIE);
        let Some(next) = tied.min_by_key(preference) else { break };
        left.retain(|&at| at != next);
        chosen.push(next);
    }
    chosen
}
