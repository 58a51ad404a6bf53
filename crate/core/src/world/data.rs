//! What a learner gets from a world or a data set: pairs to train on, prompts, and test images.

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
}

impl Data for Simulation {
    fn classes(&self) -> usize {
        self.world.classes()
    }

    fn encoders(&self, recipe: &Recipe) -> [Encoder; 2] {
        [(); 2].map(|()| Encoder::dense(&[self.world.width(), recipe.hidden, recipe.embedding_dim]))
    }

    fn fit(&self, recipe: &Recipe) -> Fit {
        let Sample { images, captions, .. } = self.pairs();
        let pairs = Pairs::new([&images, &captions], self.seed);
        let generator = stream(self.seed, Purpose::Weights);
        recipe.fit(self.encoders(recipe), pairs, Decay::Constant, generator)
    }

    fn pairs(&self) -> Sample {
        let (world, count) = (&self.world, self.pair_count);
        let mut normals = Normals::repeated(self.seed, Purpose::Pairs, world.draws() * count);
        world.sample(Law::Pretraining, world.labels(Law::Pretraining, count), &mut normals)
    }

    /// Each class gets its share of the prompts, and at least one if ρ gives it any.
    fn prompts(&self) -> PromptSet {
        let counts = super::apportion_to_all(self.prompt_count, &self.prompt_shares);
        self.world.prompts(&counts, self.seed, true)
    }

    fn test_images(&self) -> Box<dyn Iterator<Item = (Columns, Vec<u8>)> + '_> {
        Box::new(self.test_samples(Law::Evaluation).map(|sample| (sample.images, sample.labels)))
    }
}
