//! The zero-shot rule (the paper's equation 1): name the class whose prompts' mean embedding has
//! the largest inner product with the image's.

use crate::kernel::{Columns, Finish, Weights, mix};
use crate::random::{Normals, Purpose};
use crate::settings::{Settings, choice};
use crate::train::{Shape, to_unit_length};
use crate::world::{GaussianWorld, Sample, apportion, apportion_to_all, labels};

choice! {
    /// How a class's prompts become its vector w.
    Pooling {
        /// Their mean embedding.
        Mean = "mean",
        /// That mean, scaled to length 1.
        UnitMean = "unit-mean",
    }
}

/// Rows drawn and encoded at once, which bounds memory.
const CHUNK: usize = 1024;

/// Trained encoders, and the class vectors that prompts gave them.
#[derive(Debug, Clone)]
pub struct Classifier<'a> {
    shape: Shape,
    weights: [&'a [f32]; 2],
    /// w, a row for each class.
    pub class_vectors: Columns,
}

impl<'a> Classifier<'a> {
    /// Pools the prompts that `settings` describe. Nothing, if the encoders have diverged.
    pub fn new(settings: &Settings, weights: &'a [f32]) -> Option<Self> {
        let shape = Shape::of(settings);
        let class_vectors = Columns::zeros(settings.classes, settings.embedding_dim);
        let mut classifier = Self { weights: shape.split(weights), shape, class_vectors };
        if !weights.iter().all(|weight| weight.is_finite()) {
            return None;
        }
        let world = GaussianWorld::new(settings);
        let counts = apportion_to_all(settings.prompt_count, &world.shares);
        let mut sums = vec![vec![0.0; settings.embedding_dim]; settings.classes];
        for prompts in chunks(&world, &counts, Normals::new(settings.seed, Purpose::Prompts)) {
            let embeddings = classifier.embed_captions(&prompts.captions)?;
            for (row, &label) in prompts.labels.iter().enumerate() {
                let sums = sums[usize::from(label)].iter_mut();
                sums.zip(embeddings.row(row)).for_each(|(sum, value)| *sum += f64::from(value));
            }
        }
        let mean = |class: usize, j: usize| (sums[class][j] / counts[class] as f64) as f32;
        classifier.class_vectors = Columns::from_fn(settings.classes, settings.embedding_dim, mean);
        if settings.pooling == Pooling::UnitMean {
            to_unit_length(&mut classifier.class_vectors, &mut vec![0.0; settings.classes])
                .then_some(())?;
        }
        Some(classifier)
    }

    /// α(x) for each row. Nothing, if one overflows.
    pub fn embed_images(&self, images: &Columns) -> Option<Columns> {
        self.embed(0, images)
    }

    /// β(z) for each row. Nothing, if one overflows.
    pub fn embed_captions(&self, captions: &Columns) -> Option<Columns> {
        self.embed(1, captions)
    }

    fn embed(&self, side: usize, input: &Columns) -> Option<Columns> {
        let mut embeddings = self.shape.encoders[side].encode(self.weights[side], input);
        let is_finite = match self.shape.objective.is_spherical() {
            true => to_unit_length(&mut embeddings, &mut vec![0.0; input.rows()]),
            false => embeddings.is_finite(),
        };
        is_finite.then_some(embeddings)
    }

    /// ⟨α(x), w_k⟩: a row for each image, and a column for each class. Nothing, if one overflows.
    pub fn scores(&self, images: &Columns) -> Option<Columns> {
        let (classes, width) = (self.class_vectors.rows(), self.class_vectors.width());
        let vectors: Vec<f32> =
            (0..classes).flat_map(|class| self.class_vectors.row(class)).collect();
        let mut scores = Columns::zeros(images.rows(), classes);
        mix(
            &self.embed_images(images)?,
            Weights::by_output(&vectors, width),
            &mut scores,
            Finish::Store,
        );
        scores.is_finite().then_some(scores)
    }

    /// The share of the test images that it names rightly. A tie goes to the lowest class.
    fn accuracy(&self, settings: &Settings) -> Option<f64> {
        let world = GaussianWorld::new(settings);
        let counts = apportion(settings.test_images, &world.shares);
        let mut right = 0;
        let draws = 2 * settings.dim * settings.test_images;
        for test in
            chunks(&world, &counts, Normals::repeated(settings.seed, Purpose::TestImages, draws))
        {
            let scores = self.scores(&test.images)?;
            let named = |row| {
                (1..scores.width()).fold(0, |best, k| {
                    if scores[(row, k)] > scores[(row, best)] { k } else { best }
                })
            };
            right += (0..scores.rows())
                .filter(|&row| named(row) == usize::from(test.labels[row]))
                .count();
        }
        Some(right as f64 / settings.test_images as f64)
    }
}

/// The zero-shot accuracy of trained `weights`; NaN if they have diverged.
pub fn accuracy(settings: &Settings, weights: &[f32]) -> f64 {
    let classifier = Classifier::new(settings, weights);
    classifier.and_then(|classifier| classifier.accuracy(settings)).unwrap_or(f64::NAN)
}

fn chunks(
    world: &GaussianWorld,
    counts: &[usize],
    mut normals: Normals,
) -> impl Iterator<Item = Sample> {
    let labels = labels(counts);
    (0..labels.len()).step_by(CHUNK).map(move |start| {
        world.sample(labels[start..labels.len().min(start + CHUNK)].to_vec(), &mut normals)
    })
}
