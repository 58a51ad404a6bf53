//! How an error in probabilities turns into an error in classes (the paper's Appendix D.4).

use serde::Serialize;

use crate::Problem;
use crate::settings::Settings;
use crate::theory::{Estimate, Population, Quantity, test_images};
use crate::world::{Law, World};

const SHOWN_IMAGES: usize = 400;

/// Both routes' probabilities for a sample of images, and what their difference costs in accuracy.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Decisions {
    /// The direct and the indirect probability of class 1, for each image.
    pub images: Vec<[f64; 2]>,
    /// Whether the two routes choose different classes, for each image.
    pub differ: Vec<bool>,
    /// How far apart the two probabilities typically are, √mse.
    pub root_mse: Estimate,
    /// The accuracies of the direct and of the indirect predictor.
    pub accuracies: [Estimate; 2],
    /// The first accuracy minus the second. It is E[|2η⋆ − 1|] over the images where the routes differ.
    pub loss: f64,
    /// The most that this loss can be, √(2K · mse).
    pub bound: f64,
}

impl Decisions {
    /// Refuses a world that has not two classes.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        let settings = Settings { test_images: SHOWN_IMAGES, top_k: 1, ..settings.clone() };
        if World::try_from(&settings)?.classes() != 2 {
            return Err(Problem::new("This figure needs a world with two classes."));
        }
        let mut images = Vec::new();
        test_images(&settings.simulation()?, Law::Evaluation, &mut |part| {
            let rows = part.direct.chunks(2).zip(part.indirect.chunks(2));
            images.extend(rows.map(|(direct, indirect)| [direct[1], indirect[1]]));
        });
        let population = Population::of(&settings)?;
        let [direct, indirect, root_mse] =
            [Quantity::DirectAccuracy, Quantity::IndirectAccuracy, Quantity::RootMse]
                .map(|quantity| population.get(quantity));
        Ok(Self {
            differ: images.iter().map(|[a, b]| (*a > 0.5) != (*b > 0.5)).collect(),
            images,
            root_mse,
            accuracies: [direct, indirect],
            loss: (direct.value - indirect.value).max(0.0),
            bound: 2.0 * root_mse.value,
        })
    }
}
