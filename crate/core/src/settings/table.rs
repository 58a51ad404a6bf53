//! The one table of settings. Links, the command line, the page's controls and the reference page
//! all come from it. Defaults are part of the link format: changing one needs a new version.

use super::kind::Kind::{Real, Whole};
use super::kind::{Choice, Field, Kind, choice};
use super::{Setting, Stage};
use crate::experiment::{Preset, Series};
use crate::predict::Pooling;
use crate::train::Objective;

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

choice! {
    /// ρ, the law that prompts are drawn from.
    Prompts {
        /// Real captions of the class: ρ = P(Y, Z).
        Unbiased = "unbiased",
    }
}

choice! {
    /// Whether a layer of a chart is drawn.
    Visibility {
        /// It is left out.
        Hide = "hide",
        /// It is drawn.
        Show = "show",
    }
}

const fn one_of<T: Choice>() -> Kind {
    Kind::Choice(T::words)
}

macro_rules! settings {
    ($($stage:ident { $(#[doc = $help:literal] $name:ident: $type:ty = $default:literal, $kind:expr;)+ })+) => {
        /// One checked value for every setting.
        #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        pub struct Settings {
            $($(#[doc = $help] pub $name: $type,)+)+
        }

        impl Settings {
            /// Takes one value for each row of [`TABLE`], in its order.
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
        /// How much the caption tells: at 1, all that the image knows of the label.
        theta: f64 = "0.5", Real(0.0, 1.0);
        /// The share of class 1.
        prior: f64 = "0.5", Real(0.01, 0.99);
        /// The variance of class 0's captions.
        a: f64 = "5", Real(0.1, 20.0);
        /// The variance of class 1's captions.
        b: f64 = "6", Real(0.1, 20.0);
        /// How strongly an image follows its caption.
        coupling: f64 = "0.5", Real(0.05, 3.0);
        /// How far each class's mean image lies from the origin, in every coordinate.
        separation: f64 = "0.7", Real(0.0, 3.0);
        /// The number of coordinates of an image, and of a caption.
        dim: usize = "2", Whole(1, 32);
        /// The number of classes.
        classes: usize = "2", Whole(2, 2);
    }
    Prompts {
        /// How prompts are written. Unbiased prompts are real captions of the class.
        prompts: Prompts = "unbiased", one_of::<Prompts>();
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
    Score {
        /// The number of prompts, over all classes.
        prompt_count: usize = "500", Whole(2, 100_000);
        /// How a class's prompts become one vector: their mean, or that mean scaled to length 1.
        pooling: Pooling = "mean", one_of::<Pooling>();
        /// The number of images that a trained model is tested on.
        test_images: usize = "5000", Whole(2, 1_000_000);
    }
    View {
        /// Where the page's slider stands while theta is swept.
        live_theta: f64 = "0.5", Real(0.0, 1.0);
        /// The objective that the page trains live.
        objective: Objective = "clip", one_of::<Objective>();
        /// Whether charts overlay the paper's published values.
        published: Visibility = "hide", one_of::<Visibility>();
    }
}
