//! The prompts among the captions, and the regions that they lead to among the images.

use serde::Serialize;

use super::plane::{Window, drawable, shown_pairs};
use super::{Dot, Field, Panel};
use crate::Problem;
use crate::settings::Settings;
use crate::theory::{Predictor, ln_scores};
use crate::world::{Data, Mixture, Point, Simulation};

/// More prompts than this would hide the captions.
const SHOWN_PROMPTS: usize = 90;
/// Leaves room to move the prompts.
const ROOM: f64 = 1.1;

/// The law of one class's prompts.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ring {
    /// The mean of the prompts.
    pub centre: Point,
    /// The standard deviation of the prompts.
    pub radius: f64,
}

/// A Gaussian world and its prompts, for drawing. A list of fields has one for each class, which is
/// positive where that class comes first.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PromptScene {
    /// The images that predictors are tested on.
    pub images: Panel,
    /// The pre-training images. There are none unless pre-training is shifted.
    pub pretraining: Vec<Dot>,
    /// The captions of the tested images.
    pub captions: Panel,
    /// The seed's prompts, or an evenly spaced subset of them.
    pub prompts: Vec<Dot>,
    /// The laws of the prompts, if they can be moved.
    pub rings: Vec<Ring>,
    /// How far a `prompt_shift` of 1 moves the prompts along the diagonal.
    pub shift_length: f64,
    /// Each class's posterior under the prompts, g_k, over the captions.
    pub votes: Vec<Field>,
    /// The regions of the prompts' posterior, g.
    pub prompt_regions: Vec<Field>,
    /// The regions of the captions' posterior, γ.
    pub caption_regions: Vec<Field>,
    /// The regions of the direct predictor, over the images.
    pub direct_regions: Vec<Field>,
    /// The regions of the indirect predictor.
    pub indirect_regions: Vec<Field>,
    /// The regions of the `predictor` that is shown, if it is another exact one.
    pub regions: Option<Vec<Field>>,
}

impl PromptScene {
    /// The scene of `settings`, with samples from their seed.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        let world = drawable(settings)?;
        let (p, prompt_law) = (&world.evaluation, &world.prompts.mixture);
        let (images, mut captions) = (Window::on(&p.images), Window::on_captions(&world));
        captions.extent *= ROOM;
        let (pairs, shifted) =
            (shown_pairs(p, settings.seed), shown_pairs(&world.pretraining, settings.seed));
        let shown = settings.total_prompts().min(SHOWN_PROMPTS);
        let prompts = Simulation { prompt_count: shown, ..settings.simulation()? }.prompts();

        let over_captions =
            |law: &Mixture, f: fn(&Mixture, Point) -> crate::world::PerClass| -> Vec<f64> {
                captions.nodes().points().flat_map(|caption| f(law, caption)).collect()
            };
        let votes = over_captions(prompt_law, Mixture::posterior);
        let regions = |predictor| images.regions(&ln_scores(&world, predictor, &images.nodes()));
        let rings = prompt_law.normals().filter(|_| settings.prompts.is_written());
        Ok(Self {
            images: images.panel(&pairs.images, &pairs.labels),
            pretraining: if world.is_shifted() {
                images.panel(&shifted.images, &shifted.labels).dots
            } else {
                Vec::new()
            },
            captions: captions.panel(&pairs.captions, &pairs.labels),
            prompts: captions.panel(&prompts.captions, &prompts.labels).dots,
            rings: rings.map(|normal| Ring { centre: normal.mean, radius: normal.sd() }).collect(),
            shift_length: world.space().ones().along,
            votes: (0..settings.classes).map(|k| captions.field(&votes, |g| g[k])).collect(),
            prompt_regions: captions.regions(&over_captions(prompt_law, Mixture::ln_joint)),
            caption_regions: captions.regions(&over_captions(&p.captions, Mixture::ln_joint)),
            direct_regions: regions(Predictor::Direct),
            indirect_regions: regions(Predictor::Indirect),
            regions: settings
                .predictor
                .exact()
                .filter(|&shown| shown != Predictor::Indirect)
                .map(regions),
        })
    }
}
