//! Samples of scenes. A pair is stored as a few bytes, and its pixels are drawn when they are needed.

use std::array;
use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use rand::rngs::ChaCha8Rng;

use super::{Caption, PIXEL_VALUES, Pose, SIDE, Scene, ScenesWorld, Sight, Trait, WORDS};
use crate::kernel::Columns;
use crate::random::{Normals, Purpose, stream};
use crate::train::{BatchSource, Batches, Epochs, Input, Shape};
use crate::world::finite::draw_by_class;
use crate::world::{PromptSet, Sample, labels};

/// A picture and its caption.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    /// What the picture shows.
    pub scene: Scene,
    /// Where the animals stand in it.
    pub pose: Pose,
    /// What the caption says.
    pub caption: Caption,
}

/// The image encoder's input for each picture, as a row.
pub fn picture_vectors(pictures: impl ExactSizeIterator<Item = (Scene, Pose)>) -> Columns {
    let pictures: Vec<_> = pictures.map(|(scene, pose)| contrasts(scene, pose)).collect();
    let mut vectors = Columns::zeros(pictures.len(), PIXEL_VALUES);
    write_pictures(&Vec::from_iter(&pictures), &mut vectors);
    vectors
}

/// A picture's values, less 80% of the mean colour of their row. The wide bands of sky and ground
/// would otherwise outweigh the animals, which a short run would then learn poorly.
type Contrasts = [i16; PIXEL_VALUES];

fn contrasts(scene: Scene, pose: Pose) -> Contrasts {
    let (pixels, mut values) = (scene.pixels(pose), [0; PIXEL_VALUES]);
    for first in (0..PIXEL_VALUES).step_by(3 * SIDE) {
        for channel in first..first + 3 {
            let mut sum = 0;
            for x in 0..SIDE {
                sum += i16::from(pixels[channel + 3 * x]);
            }
            let part = sum * 4 / (5 * SIDE as i16);
            for x in 0..SIDE {
                values[channel + 3 * x] = i16::from(pixels[channel + 3 * x]) - part;
            }
        }
    }
    values
}

/// Writes each picture's difference from the mean picture, so that the values are centred on 0.
fn write_pictures(pictures: &[&Contrasts], vectors: &mut Columns) {
    static MEAN: LazyLock<[i32; PIXEL_VALUES]> = LazyLock::new(|| {
        let all: Vec<_> = Scene::all().map(|scene| contrasts(scene, Pose::default())).collect();
        array::from_fn(|j| all.iter().map(|one| i32::from(one[j])).sum::<i32>() / all.len() as i32)
    });
    for (j, &mean) in MEAN.iter().enumerate() {
        for (value, picture) in vectors.column_mut(j).iter_mut().zip(pictures) {
            *value = (i32::from(picture[j]) - mean) as f32 / 128.0;
        }
    }
}

/// The caption encoder's input for each caption, as a row: 1 for each word in it, and otherwise 0.
pub fn caption_vectors(captions: impl ExactSizeIterator<Item = Caption>) -> Columns {
    let mut vectors = Columns::zeros(captions.len(), WORDS);
    for (row, caption) in captions.enumerate() {
        caption.words().for_each(|word| vectors[(row, word)] = 1.0);
    }
    vectors
}

impl ScenesWorld {
    /// How many random numbers make one pair.
    pub(in crate::world) const DRAWS: usize = 9;

    /// The lengths of the vectors that the learner sees of a picture and of a caption.
    pub fn widths(&self) -> [usize; 2] {
        [if self.parameters.sight == Sight::Pixels { PIXEL_VALUES } else { WORDS }, WORDS]
    }

    /// What the learner sees of each picture, as a row.
    pub fn seen(&self, pictures: impl ExactSizeIterator<Item = (Scene, Pose)>) -> Columns {
        match self.parameters.sight {
            Sight::Pixels => picture_vectors(pictures),
            Sight::Traits => caption_vectors(pictures.map(|(scene, _)| scene.description())),
        }
    }

    /// Every scene in the same few poses, pose by pose. A mean over these stands for one over all poses.
    pub(crate) fn posed_scenes(&self) -> impl ExactSizeIterator<Item = Columns> {
        const POSES: [[i8; 3]; 6] =
            [[-7, 1, 4], [-4, -7, -1], [-1, 7, -7], [1, -4, 7], [4, 4, 1], [7, -1, -4]];
        let count = if self.parameters.sight == Sight::Pixels { POSES.len() } else { 1 };
        let in_pose = |&changes| self.seen(Scene::all().map(|scene| (scene, Pose { changes })));
        POSES[..count].iter().map(in_pose)
    }

    /// Gives each scene a pose and a caption.
    fn complete(&self, scenes: Vec<usize>, normals: &mut Normals) -> Vec<Pair> {
        let all: Vec<Scene> = Scene::all().collect();
        let pair = |index: usize| {
            let (scene, reach) = (all[index], Pose::REACH);
            let change =
                |()| (normals.uniform() * f64::from(2 * reach + 1)).ceil() as i8 - reach - 1;
            let pose = Pose { changes: [(); 3].map(change) };
            let mentions = |of: Trait| normals.uniform() <= self.parameters.mentions[of as usize];
            Pair { scene, pose, caption: Caption::of(scene, mentions) }
        };
        scenes.into_iter().map(pair).collect()
    }

    /// The pre-training pairs. They are independent draws, because a sample in which each class had
    /// exactly its share would depend on the question.
    pub fn pairs(&self, seed: u32, count: usize) -> Vec<Pair> {
        let mut normals = Normals::new(seed, Purpose::Pairs);
        let scenes = draw_by_class(&vec![0; count], &mut normals, |_| self.masses(None));
        self.complete(scenes, &mut normals)
    }

    /// Draws a pair of each label.
    pub(in crate::world) fn sample(&self, labels: &[u8], normals: &mut Normals) -> Sample {
        let scenes = draw_by_class(labels, normals, |class| self.masses(Some(class)));
        self.vectors(&self.complete(scenes, normals))
    }

    /// What the learner sees of some pairs, with their labels.
    pub fn vectors(&self, pairs: &[Pair]) -> Sample {
        let label = |pair: &Pair| self.parameters.question.label(pair.scene) as u8;
        Sample {
            images: self.seen(pairs.iter().map(|pair| (pair.scene, pair.pose))),
            captions: caption_vectors(pairs.iter().map(|pair| pair.caption)),
            labels: pairs.iter().map(label).collect(),
            identities: pairs
                .iter()
                .map(|pair| [pair.scene.index(), pair.caption.index()])
                .collect(),
        }
    }

    /// Draws as many prompts for each class as `counts` says, and gives each one's class too.
    pub(crate) fn draw_prompts(
        &self,
        counts: &[usize],
        normals: &mut Normals,
    ) -> Vec<(Caption, u8)> {
        let (all, labels): (Vec<Caption>, _) = (Caption::all().collect(), labels(counts));
        let drawn = draw_by_class(&labels, normals, |class| self.prompt_law(class));
        drawn.into_iter().map(|index| all[index]).zip(labels).collect()
    }

    /// Every typed prompt once, with its class, if any are typed.
    pub(crate) fn written_prompts(&self) -> Option<Vec<(Caption, u8)>> {
        let classes = self.written.as_ref()?.iter().zip(0..);
        Some(classes.flat_map(|(prompts, k)| prompts.iter().map(move |&z| (z, k))).collect())
    }
}

impl From<Vec<(Caption, u8)>> for PromptSet {
    fn from(prompts: Vec<(Caption, u8)>) -> Self {
        let (captions, labels): (Vec<Caption>, _) = prompts.into_iter().unzip();
        Self { captions: caption_vectors(captions.into_iter()), labels }
    }
}

/// Pairs of scenes to train encoders on, shuffled by a seed.
#[derive(Debug, Clone)]
pub struct ScenePairs {
    pub(in crate::world) pairs: Arc<[Pair]>,
    pub(in crate::world) seed: u32,
}

impl BatchSource for ScenePairs {
    fn pairs(&self) -> usize {
        self.pairs.len()
    }

    fn numbers_per_pair(&self, _: &Shape) -> usize {
        size_of::<Pair>().div_ceil(size_of::<f32>())
    }

    fn batches(&self, shape: &Shape) -> Box<dyn Batches> {
        self.start(shape.batch, 0)
    }

    fn repeated_batches(&self, shape: &Shape) -> Box<dyn Batches> {
        self.start(shape.batch, KEPT_PICTURES)
    }
}

/// The CPU engine draws this many of a run's pictures only once, which takes 12 MB.
const KEPT_PICTURES: usize = 8192;

impl ScenePairs {
    fn start(&self, batch: usize, kept: usize) -> Box<dyn Batches> {
        Box::new(SceneBatches {
            pairs: self.pairs.clone(),
            kept: vec![OnceCell::new(); kept.min(self.pairs.len())],
            epochs: Epochs::new(0..self.pairs.len() as u32, batch),
            generator: stream(self.seed, Purpose::Shuffles),
            inputs: [Columns::zeros(batch, PIXEL_VALUES), Columns::default()],
        })
    }
}

struct SceneBatches {
    pairs: Arc<[Pair]>,
    /// The pictures of the first pairs, once they have been drawn.
    kept: Vec<OnceCell<Contrasts>>,
    epochs: Epochs,
    generator: ChaCha8Rng,
    inputs: [Columns; 2],
}

impl Batches for SceneBatches {
    fn draw(&mut self) -> [Input<'_>; 2] {
        let Self { pairs, kept, epochs, generator, inputs } = self;
        let rows = epochs.draw(generator).iter().map(|&row| row as usize);
        let draw = |row: usize| contrasts(pairs[row].scene, pairs[row].pose);
        let others: Vec<Contrasts> =
            rows.clone().filter(|&row| row >= kept.len()).map(draw).collect();
        let mut others = others.iter();
        let picture = |row: usize| match kept.get(row) {
            Some(picture) => Some(picture.get_or_init(|| draw(row))),
            None => others.next(),
        };
        write_pictures(&Vec::from_iter(rows.clone().filter_map(picture)), &mut inputs[0]);
        inputs[1] = caption_vectors(rows.map(|row| pairs[row].caption));
        inputs.each_ref().map(Input::Dense)
    }
}
