//! The one table of settings. Links, the command line, the page's controls and the reference page
//! all come from it. Defaults are part of the link format: changing one needs a new version.

use super::kind::Kind::{Real, Whole};
use super::kind::{Field, Kind};
use super::{
    EmojiCaptions, EmojiLabels, EmojiPrompts, Learner, MapAxis, Preset, RealImages, Screen, Series,
    Setting, Shown, Stage, Visibility, WorldSource,
};
use crate::choice::{Choice, choice};
use crate::estimate::Filter;
use crate::predict::Pooling;
use crate::train::Objective;
use crate::world::scenes::{Question, Scene};
use crate::world::{MAX_CLASSES, MAX_LABELS, MAX_NAMES, Prompts};

choice! {
    /// Where encoders train.
    Engine {
        /// The CPU, unless a measurement shows that WebGPU finishes sooner.
        Auto = "auto",
        /// SIMD kernels, with the same bits everywhere.
        Cpu = "cpu",
        /// burn on WebGPU.
        WebGpu = "webgpu",
    }
}

const fn one_of<T: Choice>() -> Kind {
    Kind::Choice(T::words)
}

macro_rules! settings {
    ($($stage:ident { $(#[doc = $help:literal] $name:ident: $type:ty = $default:literal, $kind:expr;)+ })+) => {
        /// One checked value for every setting.
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[doc = $help] pub $name: $type,)+)+
        }

        impl Settings {
            /// Takes one value for each row of [`TABLE`], in its order. Worlds and texts are no
            /// numbers, and are left at their defaults.
            pub(crate) fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter().copied();
                Self { $($($name: Field::from_value(values.next().expect("a value a setting")),)+)+ }
            }
        }

        /// Every setting.
        pub static TABLE: &[Setting] = &[$($(Setting {
            name: stringify!($name),
            help: $help.trim_ascii(),
            stage: Stage::$stage,
            default: $default,
            kind: $kind,
        },)+)+];
    };
}

settings! {
    Sweep {
        /// The preset that supplies the starting values of the other settings.
        experiment: Preset = "custom", one_of::<Preset>();
        /// The list of results to compute: exact values, and measurements of trained models.
        series: Series = "direct_accuracy,indirect_accuracy,mse,clip_accuracy,vicreg_accuracy", one_of::<Series>();
        /// The first random seed. It fixes the training pairs, initial weights, batches, prompts and test images.
        seed: u32 = "0", Whole(0, 1_000_000_000);
        /// The number of seeds to run, counting up from the first.
        seeds: u32 = "1", Whole(1, 1000);
        /// Whether encoders train on the CPU or on WebGPU. The command line always uses the CPU.
        engine: Engine = "auto", one_of::<Engine>();
    }
    World {
        /// The source of the data: the paper's Gaussian simulation, the animal scenes, angles on a circle, a finite table of images, labels and captions, or the emoji.
        world: WorldSource = "gaussian", Kind::World;
        /// How informative the captions are. At 1, a caption says everything that its image reveals about the label.
        theta: f64 = "0.5", Real(0.0, 1.0);
        /// The probability of the second of two classes. With more classes, it sets the odds of the last class against the first.
        prior: f64 = "0.5", Real(0.01, 0.99);
        /// The variance of the first class's captions.
        a: f64 = "5", Real(0.1, 20.0);
        /// The variance of the last class's captions.
        b: f64 = "6", Real(0.1, 20.0);
        /// How strongly an image depends on its caption.
        coupling: f64 = "0.5", Real(0.05, 3.0);
        /// The distance of each class's mean image from the origin, in each coordinate.
        separation: f64 = "0.7", Real(0.0, 3.0);
        /// The number of coordinates of an image and of a caption.
        dim: usize = "2", Whole(1, 32);
        /// The number of classes. With more than two, their means lie on a circle, and dim must be at least 2.
        classes: usize = "2", Whole(2, MAX_CLASSES as u32);
        /// How strongly pre-training favours images with large coordinates. The test images do not change.
        image_shift: f64 = "0", Real(-2.0, 2.0);
        /// How strongly pre-training favours images far from the origin. It must be less than 1 divided by the images' largest variance.
        image_broadening: f64 = "0", Real(-2.0, 1.0);
        /// Whether each emoji is pre-trained with its own caption or, as a control experiment, with the caption of another emoji.
        emoji_captions: EmojiCaptions = "real", one_of::<EmojiCaptions>();
        /// The fraction of words that are kept in the emoji's captions. Like theta, it sets how informative the captions are.
        words_kept: f64 = "1", Real(0.0, 1.0);
        /// How often a scene's caption names the animal.
        mention_animal: f64 = "0.9", Real(0.0, 1.0);
        /// How often a scene's caption names the place.
        mention_place: f64 = "0.6", Real(0.0, 1.0);
        /// How often a scene's caption says whether it is day or night.
        mention_time: f64 = "0.3", Real(0.0, 1.0);
        /// How often a scene's caption counts the animals.
        mention_count: f64 = "0.1", Real(0.0, 1.0);
        /// How often a scene's caption says which way the animals face.
        mention_facing: f64 = "0", Real(0.0, 1.0);
        /// The probability that a scene's animal is in its usual place, such as a camel in the desert.
        at_home: f64 = "0.7", Real(0.0, 1.0);
        /// How fast the circle's singular values fall. With a larger exponent, a caption says less about its image.
        pair_decay: f64 = "1", Real(0.51, 6.0);
        /// How fast the Fourier coefficients of the circle's labels fall. With a larger exponent, the labels vary more smoothly.
        label_decay: f64 = "2", Real(1.01, 6.0);
        /// How much of the circle is mirrored, in its images and labels. Above 0, the kernels no longer suit the data as the theorems assume.
        misalignment: f64 = "0", Real(0.0, 1.0);
    }
    Prompts {
        /// How the prompts are written. Unbiased prompts are real captions of the class.
        prompts: Prompts = "unbiased", one_of::<Prompts>();
        /// How far class-conditional and template prompts are shifted from real captions, in each coordinate.
        prompt_shift: f64 = "0", Real(-10.0, 10.0);
        /// The standard deviation of class-conditional and template prompts, as a multiple of that of real captions.
        prompt_spread: f64 = "1", Real(0.05, 5.0);
        /// The classes that the emoji are sorted into: 10 kinds of thing, or Unicode's 9 groups.
        emoji_labels: EmojiLabels = "classes", one_of::<EmojiLabels>();
        /// The prompts for the emoji: class names inserted into the templates, or captions of each class that were not used in training.
        emoji_prompts: EmojiPrompts = "names", one_of::<EmojiPrompts>();
        /// The names of the emoji's classes, in order. Semicolons separate classes, and commas separate the names of one class.
        class_names: String = "", Kind::Text;
        /// Sentences in which {} is replaced by each class name. Semicolons separate the sentences.
        templates: String = "", Kind::Text;
        /// What a scene's label says: one of its five traits, whether the animal is a bird, or whether it is lost (away from home).
        question: Question = "animal", one_of::<Question>();
        /// Your own prompts for the scenes, which replace drawn ones. Semicolons separate classes, and commas separate the prompts of one class.
        written_prompts: String = "", Kind::Text;
    }
    Theory {
        /// The number of random draws used to estimate each population value when dim is above 2.
        monte_carlo_draws: usize = "20000", Whole(1000, 1_000_000);
    }
    Fit {
        /// The number of image-caption pairs used for pre-training.
        pairs: usize = "10000", Whole(2, 1_000_000);
        /// The number of pairs in each training step. Pairs that do not fill a last batch are skipped in that epoch.
        batch: usize = "500", Whole(2, 4096);
        /// The number of passes over the training pairs.
        epochs: usize = "30", Whole(1, 10_000);
        /// The number of passes over the emoji's pictures.
        emoji_epochs: usize = "20", Whole(1, 200);
        /// The number of training steps, whatever the batch size and the number of pairs. At 0, epochs decides instead.
        steps: usize = "0", Whole(0, 10_000_000);
        /// The number of units in each encoder's hidden layer.
        hidden: usize = "16", Whole(1, 512);
        /// The number of coordinates of an embedding.
        embedding_dim: usize = "2", Whole(1, 128);
        /// The learning rate of the AdamW optimiser.
        learning_rate: f64 = "0.01", Real(0.000001, 1000.0);
        /// The decoupled weight decay of the AdamW optimiser.
        weight_decay: f64 = "0.01", Real(0.0, 1.0);
    }
    Clip {
        /// The factor by which CLIP multiplies cosine similarities. It is 1 divided by the temperature.
        clip_scale: f64 = "100", Real(0.01, 1000.0);
    }
    Vicreg {
        /// The weight of VICReg's term for the distance between the embeddings of an image and its caption.
        vicreg_invariance: f64 = "25", Real(0.0, 1000.0);
        /// The weight of VICReg's term that keeps each coordinate spread out.
        vicreg_variance: f64 = "25", Real(0.0, 1000.0);
        /// The weight of VICReg's term that keeps different coordinates uncorrelated.
        vicreg_covariance: f64 = "1", Real(0.0, 1000.0);
    }
    Barlow {
        /// The weight of Barlow Twins' term that keeps different coordinates uncorrelated.
        barlow_redundancy: f64 = "1", Real(0.0, 1000.0);
    }
    Kernel {
        /// How kernel estimators regularise the inverse of an eigenvalue. The paper uses the cut-off.
        filter: Filter = "tikhonov", one_of::<Filter>();
        /// The strength (lambda) of the kernel estimators' filter. At 0, it is chosen from the training data.
        regularization: f64 = "0", Real(0.0, 10.0);
        /// The strength of the conditional mean estimator's ridge regression on the prompts. At 0, it is chosen from the data.
        prompt_regularization: f64 = "0", Real(0.0, 10.0);
        /// The bandwidth of the kernel on images, as a multiple of the median distance between images.
        image_bandwidth: f64 = "1", Real(0.05, 20.0);
        /// The bandwidth of the kernel on captions, as a multiple of the median distance between captions.
        caption_bandwidth: f64 = "1", Real(0.05, 20.0);
        /// How fast the eigenvalues of the circle's kernel on images fall.
        image_decay: f64 = "2", Real(1.01, 6.0);
        /// How fast the eigenvalues of the circle's kernel on captions fall.
        caption_decay: f64 = "2", Real(1.01, 6.0);
        /// The largest number of points (Nyström centres) used to approximate a kernel. With a centre for every point, nothing is approximated. On the circle, it is the largest number of eigenfunctions.
        centres: usize = "200", Whole(1, 1000);
    }
    Score {
        /// The total number of prompts, over all classes.
        prompt_count: usize = "500", Whole(2, 100_000);
        /// The number of prompts for each class. At 0, prompt_count decides instead.
        prompts_per_class: usize = "0", Whole(0, 10_000);
        /// How a class's prompts are combined into a score: by their mean embedding, by that mean scaled to length 1, or as a density (clip and spectral only).
        pooling: Pooling = "mean", one_of::<Pooling>();
        /// The number of images that a trained model is tested on.
        test_images: usize = "5000", Whole(2, 1_000_000);
    }
    Accuracy {
        /// A prediction counts as correct if the true class is among this many highest-scoring classes.
        top_k: usize = "1", Whole(1, MAX_LABELS as u32);
    }
    View {
        /// The screen that the page shows.
        screen: Screen = "why", one_of::<Screen>();
        /// The step of the opening story that the page shows.
        chapter: usize = "1", Whole(1, 7);
        /// The real images that the page shows: the built-in emoji, embeddings from your own files, or photos that a pretrained model sorts.
        images: RealImages = "emoji", one_of::<RealImages>();
        /// The seed of the page's live panels. At 0, they use seed. A sweep always starts from seed.
        live_seed: u32 = "0", Whole(0, 1_000_000_000);
        /// The value of theta in the page's live panels while theta is swept.
        live_theta: f64 = "0.5", Real(0.0, 1.0);
        /// The prompt strategy in the page's live panels while prompts is swept.
        live_prompts: Prompts = "class-conditional", one_of::<Prompts>();
        /// The number of prompts for each class in the page's live panels while prompts_per_class is swept.
        live_prompts_per_class: usize = "20", Whole(1, 10_000);
        /// The number of training pairs in the page's live panels while pairs is swept.
        live_pairs: usize = "1000", Whole(2, 1_000_000);
        /// The number of prompts in the page's live panels while prompt_count is swept.
        live_prompt_count: usize = "4000", Whole(2, 100_000);
        /// The embedding dimension in the page's live panels while embedding_dim is swept.
        live_embedding_dim: usize = "3", Whole(1, 128);
        /// The batch size in the page's live panels while batch is swept.
        live_batch: usize = "500", Whole(2, 4096);
        /// The learning method whose predictor and errors the page shows.
        learner: Learner = "conditional_mean", one_of::<Learner>();
        /// The number of terms of the spectral decomposition that the page adds up, including the constant term.
        rank: usize = "2", Whole(1, Scene::COUNT as u32);
        /// The position of the selected image in the Gaussian world, measured along the line through the class means.
        chosen_along: f64 = "-2.2", Real(-1000.0, 1000.0);
        /// The position of the selected image in the Gaussian world, measured across the line through the class means.
        chosen_across: f64 = "0.9", Real(-1000.0, 1000.0);
        /// The selected image in a finite world, counting from 1. At 0, the page selects one.
        chosen_image: usize = "0", Whole(0, MAX_NAMES as u32);
        /// The predictor whose decision regions and mistakes the page draws.
        predictor: Shown = "indirect", one_of::<Shown>();
        /// The setting that the page's error map varies, together with theta.
        map: MapAxis = "prompt_shift", one_of::<MapAxis>();
        /// The training objective (loss function) that the page trains live.
        objective: Objective = "clip", one_of::<Objective>();
        /// Whether charts also show the values published in the paper.
        published: Visibility = "hide", one_of::<Visibility>();
    }
}

impl Settings {
    /// The number of classes in any world, which the paper calls K.
    pub fn class_count(&self) -> usize {
        self.sizes().classes
    }

    /// The number of prompts over all classes, which the paper calls M.
    pub fn total_prompts(&self) -> usize {
        match self.prompts_per_class {
            0 => self.prompt_count,
            each => each * self.class_count(),
        }
    }
}
