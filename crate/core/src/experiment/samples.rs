//! A world's samples for encoders that are trained elsewhere, and the measures of their embeddings.

use super::limits::check_samples;
use crate::Problem;
use crate::kernel::Columns;
use crate::predict::{Pooling, ZeroShotRule, test};
use crate::settings::{Measure, Series, Settings};
use crate::theory::{Decomposition, Population, Quantity, TestImages, test_images};
use crate::train::{Loss, Objective, to_unit_length};
use crate::world::{Data, Law, Simulation};

/// The most numbers that all the test images may hold, when they are asked for at once.
pub const MAX_TEST_NUMBERS: usize = 100_000_000;

/// The samples that the lab's own encoders get with the same settings.
pub struct Samples {
    settings: Settings,
    /// The source of the pairs and the prompts.
    pub simulation: Simulation,
}

/// The embeddings of some [`Samples`], with a row for each.
pub struct Embeddings {
    /// The embeddings of the test images.
    pub images: Columns,
    /// The embeddings of the prompts.
    pub prompts: Columns,
    /// The embeddings of [`Samples::spectrum_images`], if the alignment is wanted.
    pub spectrum_images: Option<Columns>,
    /// Whether embeddings are compared by cosines, as CLIP's are, or else by plain inner products.
    pub are_cosines: bool,
}

impl Samples {
    /// Refuses a world whose laws are unknown, and samples that are too large.
    pub fn new(settings: &Settings) -> Result<Self, Problem> {
        // The series decides whether a learner sees a scene's pixels or its traits.
        let series = Series::Trained(Objective::Clip, Measure::Accuracy);
        let settings = Settings { series, ..settings.clone() };
        let simulation = settings.simulation()?;
        check_samples(&settings, [("", 0); 2])?;
        let most = MAX_TEST_NUMBERS / simulation.world.widths()[0];
        if settings.test_images > most {
            return Err(Problem::new(format!(
                "test_images is {}, but at most {most} of this world's images can be held at once.",
                settings.test_images
            )));
        }
        Ok(Self { settings, simulation })
    }

    /// The test images with the exact predictors at them, in parts.
    pub fn test_images(&self) -> Vec<TestImages> {
        let mut parts = Vec::new();
        test_images(&self.simulation, Law::Evaluation, &mut |part| parts.push(part));
        parts
    }

    /// The images at which an embedding is compared with the singular functions.
    pub fn spectrum_images(&self) -> Result<Columns, Problem> {
        Ok(self.decomposition()?.images.clone())
    }

    fn decomposition(&self) -> Result<std::rc::Rc<Decomposition>, Problem> {
        let world = &self.simulation.world;
        Decomposition::shared(world).ok_or_else(|| {
            let reason = Decomposition::why_missing(world).unwrap_or_default();
            Problem::new(format!("There is no alignment in this world, as {reason}."))
        })
    }

    /// The measures of some embeddings by name, and then the exact values to compare them with.
    /// Errors need density pooling, and are means over the test images.
    pub fn measure(&self, mut embeddings: Embeddings) -> Result<Vec<(String, f64)>, Problem> {
        let Settings { pooling, clip_scale, top_k, .. } = self.settings;
        let (labels, classes) = (self.simulation.prompts().labels, self.simulation.classes());
        let width = embeddings.images.width();
        let prepare = |name, values: &mut Columns, rows| {
            prepare(name, values, [rows, width], embeddings.are_cosines)
        };
        prepare("images", &mut embeddings.images, self.simulation.test_count)?;
        prepare("prompts", &mut embeddings.prompts, labels.len())?;

        let overflow = || Problem::new("The embeddings are so large that their scores overflow.");
        let loss =
            if embeddings.are_cosines { Loss::Clip { scale: clip_scale } } else { Loss::Spectral };
        let prompts = [Some(embeddings.prompts)];
        let rule = ZeroShotRule::pool((loss, width), pooling, classes, &labels, prompts);
        let (rule, parts) = (rule.ok_or_else(overflow)?, self.test_images());
        let truths = parts.iter().flat_map(|part| part.labels.clone()).collect();
        let images = [(embeddings.images.clone(), truths)];
        let tested = test(images, classes, top_k, &|images| rule.scores(images));
        let mut measures = vec![(Measure::Accuracy, tested.ok_or_else(overflow)?.accuracy)];

        if pooling == Pooling::Density {
            let scores = rule.probabilities(&embeddings.images).ok_or_else(overflow)?;
            let error = |exact: fn(&TestImages) -> &Vec<f64>| {
                let gaps = parts.iter().flat_map(exact).zip(&scores).map(|(a, b)| a - b);
                gaps.map(|gap| gap * gap).sum::<f64>() / scores.len() as f64
            };
            measures.push((Measure::Mse, error(|part| &part.direct)));
            measures.push((Measure::EstimationError, error(|part| &part.indirect)));
        }
        if let Some(mut images) = embeddings.spectrum_images {
            let decomposition = self.decomposition()?;
            prepare("spectrum_images", &mut images, decomposition.images.rows())?;
            measures.push((Measure::Alignment, decomposition.alignment(&images)));
        }
        let population = Population::of(&self.settings)?;
        let exact = [Quantity::DirectAccuracy, Quantity::IndirectAccuracy]
            .map(|quantity| (quantity.to_string(), population.get(quantity).value));
        Ok(measures.iter().map(|(name, value)| (name.to_string(), *value)).chain(exact).collect())
    }
}

/// Checks some embeddings, and scales them to length 1 if they are compared by cosines.
fn prepare(
    name: &str,
    values: &mut Columns,
    shape: [usize; 2],
    is_unit: bool,
) -> Result<(), Problem> {
    let found = [values.rows(), values.width()];
    if found != shape || found[1] == 0 {
        let shape = [shape[0], shape[1].max(1)];
        return Err(Problem::new(format!(
            "{name}: found the shape {found:?}, but expected {shape:?}, with a row for each of the \
             world's {name} and as many columns as the images' embeddings."
        )));
    }
    if !values.is_finite() || is_unit && !to_unit_length(values, &mut vec![0.0; shape[0]]) {
        return Err(Problem::new(format!("{name}: an embedding is NaN, infinite or too large.")));
    }
    Ok(())
}
