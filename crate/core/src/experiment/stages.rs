//! From settings to the data that each stage of a cell takes: world → sample → fit → score.

use crate::Problem;
use crate::estimate::{Estimator, Filter, KernelOptions};
use crate::predict::{Classifier, Tested, test};
use crate::settings::{Measure, Series, Settings, Stage, WorldSource};
use crate::theory::circle::Rate;
use crate::theory::{Population, prompt_shares};
use crate::train::{Fit, Length, Loss, Objective, Recipe};
use crate::world::circle::{CircleParameters, CircleWorld};
use crate::world::scenes::{SceneParameters, ScenesWorld, Sight};
use crate::world::{Data, GaussianParameters, GaussianWorld, Scores, Simulation, World};

impl TryFrom<&Settings> for World {
    type Error = Problem;

    /// Refuses settings that make no world together, and a data set, whose laws nobody knows.
    fn try_from(settings: &Settings) -> Result<Self, Problem> {
        match &settings.world {
            WorldSource::Gaussian => {
                let Settings { theta, prior, a, b, coupling, separation, dim, classes, .. } =
                    *settings;
                let Settings { image_shift, image_broadening, .. } = *settings;
                let Settings { prompts, prompt_shift, prompt_spread, .. } = *settings;
                #[rustfmt::skip]
                let parameters = GaussianParameters {
                    theta, prior, a, b, coupling, separation, dim, classes,
                    image_shift, image_broadening, prompts, prompt_shift, prompt_spread,
                };
                Ok(Self::Gaussian(GaussianWorld::new(parameters)?.into()))
            }
            WorldSource::Finite { table, .. } => Ok(Self::Finite(table.clone())),
            WorldSource::Scenes => {
                let Settings { at_home, question, prompts, series, .. } = *settings;
                let Settings { mention_animal, mention_place, mention_time, .. } = *settings;
                let Settings { mention_count, mention_facing, .. } = *settings;
                let is_kernel = matches!(series, Series::Estimated(..));
                let parameters = SceneParameters {
                    mentions: [
                        mention_animal,
                        mention_place,
                        mention_time,
                        mention_count,
                        mention_facing,
                    ],
                    at_home,
                    question,
                    prompts,
                    written_prompts: settings.written_prompts.clone(),
                    sight: if is_kernel { Sight::Traits } else { Sight::Pixels },
                };
                Ok(Self::Scenes(ScenesWorld::shared(parameters)?))
            }
            WorldSource::Circle => {
                let Settings { pair_decay, label_decay, misalignment, .. } = *settings;
                let parameters = CircleParameters { pair_decay, label_decay, misalignment };
                Ok(Self::Circle(CircleWorld::new(parameters).into()))
            }
            WorldSource::Emoji(_) => Err(Problem::new(
                "The emoji are a sample from an unknown distribution, so they have no exact values.",
            )),
        }
    }
}

impl Population {
    /// The population values of the world that `settings` describe.
    pub fn of(settings: &Settings) -> Result<Self, Problem> {
        Ok(Self::new(settings.try_into()?, settings.top_k, settings.monte_carlo_draws))
    }
}

impl Fit {
    /// The run that `settings` describe.
    ///
    /// # Panics
    ///
    /// If [`Settings::data`] refuses them. The cells of a sweep have been checked for that.
    pub fn new(settings: &Settings) -> Self {
        settings.data().unwrap_or_else(|problem| panic!("{problem}")).fit(&settings.recipe())
    }
}

impl Objective {
    /// The stage of the settings that only this objective reads, and its loss with those settings.
    pub(crate) fn configured(self, settings: &Settings) -> (Stage, Loss) {
        let Settings { vicreg_invariance, vicreg_variance, vicreg_covariance, .. } = *settings;
        let weights = [vicreg_invariance, vicreg_variance, vicreg_covariance];
        match self {
            Self::Clip => (Stage::Clip, Loss::Clip { scale: settings.clip_scale }),
            Self::Vicreg => (Stage::Vicreg, Loss::Vicreg { weights }),
            Self::Spectral => (Stage::Fit, Loss::Spectral),
            Self::Barlow => {
                (Stage::Barlow, Loss::Barlow { redundancy: settings.barlow_redundancy })
            }
        }
    }
}

impl Settings {
    /// The samples that the seed draws from a world with known laws.
    pub fn simulation(&self) -> Result<Simulation, Problem> {
        let world = World::try_from(self)?;
        Ok(Simulation {
            prompt_shares: prompt_shares(&world),
            world,
            seed: self.seed,
            pair_count: self.pairs,
            prompt_count: self.total_prompts(),
            test_count: self.test_images,
        })
    }

    /// The pairs, prompts and test images of a run, in any world.
    pub fn data(&self) -> Result<Box<dyn Data>, Problem> {
        match self.world.data_set()? {
            Some(data_set) => data_set.data(self),
            None => Ok(Box::new(self.simulation()?)),
        }
    }

    /// How encoders are trained.
    pub fn recipe(&self) -> Recipe {
        let Self { hidden, embedding_dim, batch, learning_rate, weight_decay, .. } = *self;
        let (_, loss) = self.objective.configured(self);
        let length = match self.steps {
            0 => Length::Epochs(self.sizes().epochs),
            steps => Length::Steps(steps as u64),
        };
        Recipe { loss, hidden, embedding_dim, batch, length, learning_rate, weight_decay }
    }

    /// How kernel estimators learn.
    pub fn kernel_options(&self) -> KernelOptions {
        let Self { filter, regularization, prompt_regularization, centres, .. } = *self;
        let bandwidths = [self.image_bandwidth, self.caption_bandwidth];
        let decays = [self.image_decay, self.caption_decay];
        KernelOptions { filter, regularization, prompt_regularization, bandwidths, decays, centres }
    }

    /// Trained encoders with these prompts and this pooling. Returns `None` if they have diverged.
    pub fn classifier<'a>(&self, weights: &'a [f32]) -> Option<Classifier<'a>> {
        Classifier::new(&*self.data().ok()?, &self.recipe(), weights, self.pooling)
    }

    /// Tests a learner on the test images. Returns `None` if a score overflows.
    pub fn test(&self, scores: Scores) -> Option<Tested> {
        let data = self.data().ok()?;
        test(data.test_images(), data.classes(), self.top_k, scores)
    }

    /// The zero-shot accuracy of trained `weights`, or NaN if they have diverged.
    pub fn accuracy(&self, weights: &[f32]) -> f64 {
        let tested = self.classifier(weights).and_then(|by| self.test(&|images| by.scores(images)));
        tested.map_or(f64::NAN, |tested| tested.accuracy)
    }

    /// The slope on log-log axes that theory predicts for this cell's series, against the setting
    /// called `axis`. It holds if `misalignment` is 0.
    pub fn predicted_slope(&self, axis: &str) -> Option<f64> {
        let Series::Estimated(estimator, measure) = self.series else { return None };
        let (decays, saturates) = (self.kernel_options().decays, self.filter == Filter::Tikhonov);
        let is_prompts = matches!(axis, "prompt_count" | "prompts_per_class");
        match (estimator, measure) {
            (Estimator::ConditionalMean, Measure::OperatorError) if axis == "pairs" => {
                Some(Rate::of_conditional_mean(self.pair_decay, decays).slope(saturates))
            }
            (_, Measure::OperatorError) if axis == "pairs" => {
                Some(Rate::of_density(self.pair_decay, decays).slope(saturates))
            }
            (_, Measure::PromptError) if is_prompts => {
                Some(Rate::of_votes(self.label_decay, self.caption_decay).slope(true))
            }
            (Estimator::ConditionalMean, _) => None,
            // A density estimator's prompt term is the variance of a mean.
            (_, Measure::PromptTerm) if is_prompts => Some(-1.0),
            _ => None,
        }
    }
}
