//! The spectrum, its singular functions, and the predictor that they rebuild.

use serde::Serialize;

use super::canvas::{Canvas, Places, drawn_class, exact_indirect};
use crate::Problem;
use crate::predict::Side;
use crate::settings::Settings;
use crate::theory::{Decomposition, Estimate, MODES, Population, Quantity, spectrum};
use crate::world::World;

/// The term i of the decomposition, and the predictor that ends with it: that of rank i + 1.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mode {
    /// The singular function α_i, over the images.
    pub image_function: Vec<f64>,
    /// The singular function β_i, over the captions.
    pub caption_function: Vec<f64>,
    /// The truncated predictor's score for class 1, over the images.
    pub rebuilt: Vec<f64>,
    /// The truncated predictor's squared distance from η, under Q_X.
    pub error: f64,
}

/// A world's decomposition, for drawing.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ModeScene {
    /// The singular values σ_0, σ_1, …, as far as σ_15.
    pub values: Vec<f64>,
    /// The sum of the squares of all singular values after σ_0, including those that are not listed.
    pub dependence: Estimate,
    /// The part of the dependence that `values` make up.
    pub shown_dependence: f64,
    /// Whether `values` leave out more than 0.5% of the dependence.
    pub has_rest: bool,
    /// Where the functions of images are given.
    pub images: Canvas,
    /// Where the functions of captions are given.
    pub captions: Canvas,
    /// The name of class 1, in a finite world.
    pub label: Option<String>,
    /// The indirect predictor of class 1, over the images.
    pub indirect: Vec<f64>,
    /// The terms with nonzero σ, from the constant on. Above 2 dimensions a Gaussian world has none.
    pub modes: Vec<Mode>,
}

impl ModeScene {
    /// The scene of `settings`' world and prompts.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        Self::by(settings, Decomposition::of)
    }

    /// An approximation of that scene, quick enough to follow a drag.
    pub fn rough(settings: &Settings) -> Result<Self, Problem> {
        Self::by(settings, Decomposition::rough)
    }

    fn by(
        settings: &Settings,
        decompose: fn(&World) -> Option<Decomposition>,
    ) -> Result<Self, Problem> {
        let dependence = Population::of(settings)?.get(Quantity::Dependence);
        let world = World::try_from(settings)?;
        let [images, captions] =
            [Side::Images, Side::Captions].map(|side| Places::of(&world, settings.seed, side));
        let (class, label) = drawn_class(&world);
        let (mut values, mut modes) = (vec![1.0], Vec::new());
        if let Some(decomposition) = decompose(&world) {
            let [alphas, betas] =
                [(0, &images), (1, &captions)].map(|(side, places)| match &places.lattice {
                    Some(nodes) => decomposition.extended(side, nodes),
                    None => decomposition.functions[side].clone(),
                });
            values.extend(&decomposition.values);
            modes.extend((0..values.len()).map(|i| {
                let [image_function, caption_function] =
                    [&alphas, &betas].map(|functions| match i {
                        0 => vec![1.0; functions.ncols()],
                        _ => functions.row(i - 1).iter().copied().collect(),
                    });
                let rebuilt =
                    decomposition.of_rank(i + 1, &alphas).row(class).iter().copied().collect();
                Mode {
                    image_function,
                    caption_function,
                    rebuilt,
                    error: decomposition.error_of_rank(i + 1),
                }
            }));
        } else {
            values = spectrum(settings)?.into_iter().take(MODES + 1).collect();
        }
        let shown_dependence: f64 = values[1..].iter().map(|value| value * value).sum();
        Ok(Self {
            values,
            dependence,
            shown_dependence,
            has_rest: shown_dependence < 0.995 * dependence.value,
            images: images.canvas,
            captions: captions.canvas,
            label,
            indirect: exact_indirect(&world),
            modes,
        })
    }
}
