//! What a learner gets from a world or a data set: pairs to train on, prompts, and test images.

use super::scenes::{Caption, ScenePairs, ScenesWorld, Sight};
use super::{Law, PromptSet, Sample, World};
use crate::kernel::Columns;
use crate::random::{Normals, Purpose, stream};
use crate::train::{Decay, Encoder, Fit, Pairs, Recipe};

/// The number of rows that are drawn and encoded at once, which bounds memory.
pub(crate) const CHUNK: usize = 1024;

/// The samples of one run. A [`Simulation`] draws them, and a data set in another crate has them.
pub trait Data {
    /// The number of classes, K.
    fn classes(&self) -> usize;

    /// The image encoder and the caption encoder that `recipe` makes for this data.
    fn encoders(&self, recipe: &Recipe) -> [Encoder; 2];

    /// The run that pre-trains those encoders.
    fn fit(&self, recipe: &Recipe) -> Fit;

    /// The pre-training pairs. No learner reads their labels.
    fn pairs(&self) -> Sample;

    /// The same pairs, a part at a time if their vectors would fill too much memory.
    fn pairs_in_parts(&self) -> Box<dyn Iterator<Item = Sample> + '_> {
        Box::new(std::iter::once(self.pairs()))
    }

    /// The prompts of every class.
    fn prompts(&self) -> PromptSet;

    /// The test images and their labels, a part at a time.
    fn test_images(&self) -> Box<dyn Iterator<Item = (Columns, Vec<u8>)> + '_>;
}

/// The samples that one seed draws from a world.
#[derive(Debug, Clone)]
pub struct Simulation {
    /// The laws to draw from.
    pub world: World,
    /// The seed of every sample.
    pub seed: u32,
    /// The number of pre-training pairs, N.
    pub pair_count: usize,
    /// The number of prompts over all classes, M.
    pub prompt_count: usize,
    /// Each class's share of the prompts, ρ(Y). It can take an integral, so the theory supplies it.
    pub prompt_shares: Vec<f64>,
    /// The number of test images.
    pub test_count: usize,
}

impl Simulation {
    /// The test images under a law, a part at a time.
    pub(crate) fn test_samples(&self, law: Law) -> impl Iterator<Item = Sample> {
        let (world, labels) = (&self.world, self.world.labels(law, self.test_count));
        let mut normals =
            Normals::repeated(self.seed, Purpose::TestImages, world.draws() * labels.len());
        (0..labels.len()).step_by(CHUNK).map(move |first| {
            world.sample(law, labels[first..labels.len().min(first + CHUNK)].to_vec(), &mut normals)
        })
    }

    /// Prompts that are independent draws from ρ, sorted by class. A class may get none, and no
    /// template is shared.
    pub fn independent_prompts(&self) -> PromptSet {
        let mut labels = Normals::new(self.seed, Purpose::PromptLabels);
        let mut counts = vec![0; self.classes()];
        (0..self.prompt_count).for_each(|_| counts[labels.pick(&self.prompt_shares)] += 1);
        self.world.prompts(&counts, self.seed, false)
    }

    /// Each class gets its share of the prompts, and at least one if ρ gives it any.
    fn prompt_counts(&self) -> Vec<usize> {
        super::apportion_to_all(self.prompt_count, &self.prompt_shares)
    }

    /// The prompts of [`Data::prompts`] in a world of scenes. Typed prompts are each used once.
    pub(crate) fn scene_prompts(&self, world: &ScenesWorld) -> Vec<(Caption, u8)> {
        let mut normals = Normals::new(self.seed, Purpose::Prompts);
        world
            .written_prompts()
            .unwrap_or_else(|| world.draw_prompts(&self.prompt_counts(), &mut normals))
    }
}

impl Data for Simulation {
    fn classes(&self) -> usize {
        self.world.classes()
    }

    fn encoders(&self, recipe: &Recipe) -> [Encoder; 2] {
        let widths = self.world.widths();
        widths.map(|inputs| Encoder::dense(&[inputs, recipe.hidden, recipe.embedding_dim]))
    }

    fn fit(&self, recipe: &Recipe) -> Fit {
        let (seed, encoders) = (self.seed, self.encoders(recipe));
        let generator = stream(seed, Purpose::Weights);
        if let World::Scenes(world) = &self.world
            && world.parameters.sight == Sight::Pixels
        {
            let pairs = ScenePairs { pairs: world.pairs(seed, self.pair_count).into(), seed };
            return recipe.fit(encoders, pairs, Decay::Cosine, generator);
        }
        let Sample { images, captions, .. } = self.pairs();
        recipe.fit(encoders, Pairs::new([&images, &captions], seed), Decay::Constant, generator)
    }

    fn pairs(&self) -> Sample {
        let (world, count) = (&self.world, self.pair_count);
        if let World::Scenes(world) = world {
            return world.vectors(&world.pairs(self.seed, count));
        }
        let mut normals = Normals::repeated(self.seed, Purpose::Pairs, world.draws() * count);
        world.sample(Law::Pretraining, world.labels(Law::Pretraining, count), &mut normals)
    }

    fn pairs_in_parts(&self) -> Box<dyn Iterator<Item = Sample> + '_> {
        let World::Scenes(world) = &self.world else {
            return Box::new(std::iter::once(self.pairs()));
        };
        let pairs = world.pairs(self.seed, self.pair_count);
        let firsts = (0..pairs.len()).step_by(CHUNK);
        Box::new(
            firsts.map(move |first| world.vectors(&pairs[first..pairs.len().min(first + CHUNK)])),
        )
    }

    fn prompts(&self) -> PromptSet {
        match &self.world {
            World::Scenes(world) => self.scene_prompts(world).into(),
            world => world.prompts(&self.prompt_counts(), self.seed, true),
        }
    }

    fn test_images(&self) -> Box<dyn Iterator<Item = (Columns, Vec<u8>)> + '_> {
        Box::new(self.test_samples(Law::Evaluation).map(|sample| (sample.images, sample.labels)))
    }
}
