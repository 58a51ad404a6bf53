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
use crate::theory::MODES;
use crate::train::Objective;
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
        /// The preset that the other settings start from.
        experiment: Preset = "custom", one_of::<Preset>();
        /// What to compute: a list of exact results and of learners' measures.
        series: Series = "direct_accuracy,indirect_accuracy,mse,clip_accuracy,vicreg_accuracy", one_of::<Series>();
        /// The first seed. It fixes the pairs, starting weights, batches, prompts and test images.
        seed: u32 = "0", Whole(0, 1_000_000_000);
        /// How many seeds to run, counting up from the first.
        seeds: u32 = "1", Whole(1, 1000);
        /// Where encoders train. The command line always uses the CPU.
        engine: Engine = "auto", one_of::<Engine>();
    }
    World {
        /// The paper's Gaussian clouds, a finite table of named images, labels and captions, or the emoji.
        world: WorldSource = "gaussian", Kind::World;
        /// How much the caption tells: at 1, all that the image knows of the label.
        theta: f64 = "0.5", Real(0.0, 1.0);
        /// The share of class 1. With more classes, it sets the odds of the last against the first.
        prior: f64 = "0.5", Real(0.01, 0.99);
        /// The variance of the first class's captions.
        a: f64 = "5", Real(0.1, 20.0);
        /// The variance of the last class's captions.
        b: f64 = "6", Real(0.1, 20.0);
        /// How strongly an image follows its caption.
        coupling: f64 = "0.5", Real(0.05, 3.0);
        /// How far each class's mean image lies from the origin, in every coordinate.
        separation: f64 = "0.7", Real(0.0, 3.0);
        /// The number of coordinates of an image, and of a caption.
        dim: usize = "2", Whole(1, 32);
        /// The number of classes. More than two lie on a circle, and need a dim of 2 or more.
        classes: usize = "2", Whole(2, MAX_CLASSES as u32);
        /// How far pre-training favours images with large coordinates over the images that are tested.
        image_shift: f64 = "0", Real(-2.0, 2.0);
        /// How far it favours images far from the origin. It must stay under one over the images' largest variance.
        image_broadening: f64 = "0", Real(-2.0, 1.0);
        /// Whether each emoji is pre-trained with its own caption, or as a control with another's.
        emoji_captions: EmojiCaptions = "real", one_of::<EmojiCaptions>();
        /// The share of the words of the emoji's captions that is kept. It plays the part of theta.
        words_kept: f64 = "1", Real(0.0, 1.0);
    }
    Prompts {
        /// How prompts are written. Unbiased prompts are real captions of the class.
        prompts: Prompts = "unbiased", one_of::<Prompts>();
        /// How far class-conditional and template prompts lie from real captions, in every coordinate.
        prompt_shift: f64 = "0", Real(-10.0, 10.0);
        /// How varied they are, as a multiple of real captions' standard deviation.
        prompt_spread: f64 = "1", Real(0.05, 5.0);
        /// The classes that the emoji are sorted into: 10 kinds of thing, or Unicode's 9 groups.
        emoji_labels: EmojiLabels = "classes", one_of::<EmojiLabels>();
        /// The emoji's prompts: their class names in the templates, or held-out captions of each class.
        emoji_prompts: EmojiPrompts = "names", one_of::<EmojiPrompts>();
        /// What the emoji's classes are called, in their order. Semicolons separate classes, and commas separate the names of one class.
        class_names: String = "", Kind::Text;
        /// Sentences that each of those names is put into at {}, separated by semicolons.
        templates: String = "", Kind::Text;
    }
    Theory {
        /// The draws behind each population value above 2 dimensions.
        monte_carlo_draws: usize = "20000", Whole(1000, 1_000_000);
    }
    Fit {
        /// The number of image and caption pairs to pre-train on.
        pairs: usize = "10000", Whole(2, 1_000_000);
        /// Pairs in a step. Those left over sit out that epoch.
        batch: usize = "500", Whole(2, 4096);
        /// Passes over the pairs.
        epochs: usize = "30", Whole(1, 10_000);
        /// Passes over the emoji's pictures.
        emoji_epochs: usize = "20", Whole(1, 200);
        /// Unless it is 0, training takes this many steps in place of epochs, whatever the batch and the pairs.
        steps: usize = "0", Whole(0, 10_000_000);
        /// The width of each encoder's hidden layer.
        hidden: usize = "16", Whole(1, 512);
        /// The number of coordinates of an embedding.
        embedding_dim: usize = "2", Whole(1, 128);
        /// AdamW's rate.
        learning_rate: f64 = "0.01", Real(0.000001, 1000.0);
        /// AdamW's decoupled weight decay.
        weight_decay: f64 = "0.01", Real(0.0, 1.0);
    }
    Clip {
        /// What CLIP multiplies cosines by: one over its temperature.
        clip_scale: f64 = "100", Real(0.01, 1000.0);
    }
    Vicreg {
        /// VICReg's weight on the distance between an image and its caption.
        vicreg_invariance: f64 = "25", Real(0.0, 1000.0);
        /// VICReg's weight on keeping each coordinate spread out.
        vicreg_variance: f64 = "25", Real(0.0, 1000.0);
        /// VICReg's weight on keeping coordinates uncorrelated.
        vicreg_covariance: f64 = "1", Real(0.0, 1000.0);
    }
    Barlow {
        /// Barlow Twins' weight on keeping different coordinates uncorrelated.
        barlow_redundancy: f64 = "1", Real(0.0, 1000.0);
    }
    Kernel {
        /// What kernel estimators use in place of one over an eigenvalue. The paper's is the cut-off.
        filter: Filter = "tikhonov", one_of::<Filter>();
        /// That filter's lambda. At 0, it is chosen from the training data.
        regularization: f64 = "0", Real(0.0, 10.0);
        /// The same, for the conditional mean's ridge regression on the prompts.
        prompt_regularization: f64 = "0", Real(0.0, 10.0);
        /// The images' bandwidth, as a multiple of their median distance.
        image_bandwidth: f64 = "1", Real(0.05, 20.0);
        /// The captions' bandwidth, as a multiple of their median distance.
        caption_bandwidth: f64 = "1", Real(0.05, 20.0);
        /// The most Nyström centres of a kernel. With as many as there are points, it is the dense estimator.
        centres: usize = "200", Whole(1, 1000);
    }
    Score {
        /// The number of prompts, over all classes.
        prompt_count: usize = "500", Whole(2, 100_000);
        /// Unless it is 0, it replaces prompt_count by this many times the number of classes.
        prompts_per_class: usize = "0", Whole(0, 10_000);
        /// How a class's prompts become its score: by their mean, by that mean at length 1, or for clip and spectral as a density.
        pooling: Pooling = "mean", one_of::<Pooling>();
        /// The number of images that a trained model is tested on.
        test_images: usize = "5000", Whole(2, 1_000_000);
    }
    Accuracy {
        /// Every accuracy counts an image as right if its class is among this many largest scores.
        top_k: usize = "1", Whole(1, MAX_LABELS as u32);
    }
    View {
        /// The screen that the page shows.
        screen: Screen = "why", one_of::<Screen>();
        /// The real images that the page shows: the built-in emoji, or embeddings from your own files.
        images: RealImages = "emoji", one_of::<RealImages>();
        /// Unless it is 0, the seed of the page's live panels. A sweep still starts from seed.
        live_seed: u32 = "0", Whole(0, 1_000_000_000);
        /// Where the page's slider stands while theta is swept.
        live_theta: f64 = "0.5", Real(0.0, 1.0);
        /// The strategy that the page shows live while prompts is swept.
        live_prompts: Prompts = "class-conditional", one_of::<Prompts>();
        /// The prompts for each class that the page shows live while prompts_per_class is swept.
        live_prompts_per_class: usize = "20", Whole(1, 10_000);
        /// The pairs that the page learns from live while pairs is swept.
        live_pairs: usize = "1000", Whole(2, 1_000_000);
        /// The prompts that the page uses live while prompt_count is swept.
        live_prompt_count: usize = "4000", Whole(2, 100_000);
        /// The width that the page trains live while embedding_dim is swept.
        live_embedding_dim: usize = "3", Whole(1, 128);
        /// The batch that the page trains with live while batch is swept.
        live_batch: usize = "500", Whole(2, 4096);
        /// The learner whose predictor and errors the page shows.
        learner: Learner = "conditional_mean", one_of::<Learner>();
        /// How many terms of the decomposition the page adds up, the constant one among them.
        rank: usize = "2", Whole(1, MODES as u32 + 1);
        /// The image that the page follows in the Gaussian world: its position along the line through the classes.
        chosen_along: f64 = "-2.2", Real(-1000.0, 1000.0);
        /// That image's position across the line through the classes.
        chosen_across: f64 = "0.9", Real(-1000.0, 1000.0);
        /// The image that the page follows in a finite world, counting from 1. At 0, the page picks one.
        chosen_image: usize = "0", Whole(0, MAX_NAMES as u32);
        /// The predictor whose regions and mistakes the page draws.
        predictor: Shown = "indirect", one_of::<Shown>();
        /// What the page's map of the error varies, besides theta.
        map: MapAxis = "prompt_shift", one_of::<MapAxis>();
        /// The objective that the page trains live.
        objective: Objective = "clip", one_of::<Objective>();
        /// Whether charts overlay the paper's published values.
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
