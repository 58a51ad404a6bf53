//! The Gaussian world of the paper's Appendix F.4, with more classes and shifted pre-training.

use std::f64::consts::TAU;

use super::{Law, Mixture, Normal, PerClass, Point, PromptLaw, Prompts, Sample, Space};
use crate::Problem;
use crate::kernel::Columns;
use crate::random::Normals;

/// The numbers that define a Gaussian world.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the settings of the same names describe the fields")]
pub struct GaussianParameters {
    pub theta: f64,
    pub prior: f64,
    pub a: f64,
    pub b: f64,
    pub coupling: f64,
    pub separation: f64,
    pub dim: usize,
    pub classes: usize,
    pub image_shift: f64,
    pub image_broadening: f64,
    pub prompts: Prompts,
    pub prompt_shift: f64,
    pub prompt_spread: f64,
}

/// Within each class, the image and the caption are jointly Gaussian. θ sets how much of the
/// class reaches the caption, and leaves the images as they are.
#[derive(Debug, Clone, PartialEq)]
pub struct GaussianWorld {
    /// The numbers that the laws were made from.
    pub parameters: GaussianParameters,
    /// The evaluation law, P.
    pub evaluation: Joint,
    /// The pre-training law, Q. An image gets the same captions as under P.
    pub pretraining: Joint,
    /// The law of prompts, ρ.
    pub prompts: PromptLaw,
}

impl GaussianWorld {
    /// Builds the laws, or refuses parameters that make no world together.
    pub fn new(parameters: GaussianParameters) -> Result<Self, Problem> {
        let GaussianParameters { classes, dim, a, b, coupling, image_broadening, .. } = parameters;
        if classes > 2 && dim < 2 {
            return Err(Problem::new(format!(
                "classes is {classes}, but more than 2 classes need a dim of at least 2."
            )));
        }
        // Any nearer to the limit, the variance of Q is mostly rounding error.
        let widest = 1.0 + coupling * coupling * a.max(b);
        if image_broadening * widest > 1.0 - 1e-9 {
            return Err(Problem::new(format!(
                "image_broadening is {image_broadening}, but it must be less than {:.4}. The limit is \
                 1 divided by the images' largest variance, 1 + coupling² × max(a, b).",
                1.0 / widest
            )));
        }
        let evaluation = Joint::new(parameters);
        Ok(Self {
            parameters,
            pretraining: evaluation.tilted(parameters.image_shift, image_broadening),
            prompts: PromptLaw::new(parameters, &evaluation.captions),
            evaluation,
        })
    }

    /// The space in which images and captions lie.
    pub fn space(&self) -> Space {
        self.evaluation.images.space
    }

    /// The evaluation law or the pre-training law.
    pub fn joint(&self, law: Law) -> &Joint {
        match law {
            Law::Evaluation => &self.evaluation,
            Law::Pretraining => &self.pretraining,
        }
    }

    /// Whether Q differs from P.
    pub fn is_shifted(&self) -> bool {
        self.pretraining != self.evaluation
    }
}

/// The law of one side of a pair, given the other side and the class.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Channel {
    /// The mean, where the other side is zero.
    pub offset: Point,
    /// The slope of the mean as a function of the other side.
    pub slope: f64,
    /// The variance of each coordinate.
    pub variance: f64,
}

impl Channel {
    /// The law of `unseen` given `seen`, whose covariance is a multiple of I.
    pub(crate) fn between(seen: Normal, unseen: Normal, covariance: f64) -> Self {
        let slope = covariance / seen.variance;
        let variance = unseen.variance - slope * covariance;
        Self { offset: unseen.mean - seen.mean * slope, slope, variance }
    }

    /// The conditional law, given that the other side is at `point`.
    pub fn at(self, point: Point) -> Normal {
        Normal { mean: self.offset + point * self.slope, variance: self.variance }
    }

    /// The law of this side when the other side follows `law`, and the two sides' covariance.
    pub(crate) fn carry(self, law: Normal) -> (Normal, f64) {
        let covariance = self.slope * law.variance;
        let variance = self.variance + self.slope * covariance;
        (Normal { variance, ..self.at(law.mean) }, covariance)
    }
}

/// A law of images, labels and captions.
#[derive(Debug, Clone, PartialEq)]
pub struct Joint {
    /// The law of images and their labels, (X, Y).
    pub images: Mixture,
    /// The law of captions and their labels, (Z, Y).
    pub captions: Mixture,
    /// Cov(Z, X | Y=k), as a multiple of I.
    pub covariances: PerClass,
}

impl Joint {
    pub(crate) fn new(parameters: GaussianParameters) -> Self {
        let GaussianParameters {
            theta, prior, a, b, coupling: c, separation, dim, classes, ..
        } = parameters;
        let space = Space { dim, span: if classes == 2 { 1 } else { 2 } };
        // How far a class is on the way from the first to the last.
        let f = |k: usize| k as f64 / (classes - 1) as f64;
        let v = |k| (1.0 - f(k)) * a + f(k) * b;
        let t = |k| libm::pow(theta, 1.0 - 0.5 * f(k));
        let m = |k: usize| {
            let (sin, cos) = libm::sincos(TAU * k as f64 / classes as f64);
            Point::new(cos, if classes == 2 { 0.0 } else { sin })
                * (space.ones().along * separation)
        };
        let weight = |k| libm::pow(1.0 - prior, 1.0 - f(k)) * libm::pow(prior, f(k));
        let total: f64 = (0..classes).map(weight).sum();
        let image = |k| {
            let share = weight(k) / total;
            (share, libm::log(share), Normal { mean: m(k), variance: 1.0 + c * c * v(k) })
        };
        let caption = |k| Normal { mean: m(k) * (t(k) / c), variance: v(k) };
        let images = Mixture::new(space, (0..classes).map(image));
        Self {
            captions: images.with_normals((0..classes).map(caption)),
            covariances: (0..classes).map(|k| c * v(k) * t(k)).collect(),
            images,
        }
    }

    /// This law, times exp(τ ⟨1, x⟩ + κ ‖x‖² / 2).
    fn tilted(&self, tau: f64, kappa: f64) -> Self {
        if tau == 0.0 && kappa == 0.0 {
            return self.clone();
        }
        let space = self.images.space;
        let tilted = self.images.normals().map(|Normal { mean, variance: before }| {
            let variance = 1.0 / (1.0 / before - kappa);
            Normal { mean: (mean * (1.0 / before) + space.ones() * tau) * variance, variance }
        });
        // The tilt is 1 at the origin, where a class's new density times its weight is the old one.
        let origin = Point::default();
        let ln_weights: PerClass = (self.images.ln_joint(origin).into_iter().zip(tilted.clone()))
            .map(|(before, after)| before - after.ln_peak(space.dim) + after.fall(origin))
            .collect();
        let images = Mixture::weighted(space, &ln_weights, tilted.clone());
        let carried = tilted.enumerate().map(|(k, image)| self.to_captions(k).carry(image));
        Self {
            captions: images.with_normals(carried.clone().map(|(caption, _)| caption)),
            covariances: carried.map(|(_, covariance)| covariance).collect(),
            images,
        }
    }

    /// The law of Z given X, within a class.
    pub fn to_captions(&self, class: usize) -> Channel {
        let [image, caption] = self.normals(class);
        Channel::between(image, caption, self.covariances[class])
    }

    /// The law of X given Z, within a class.
    pub fn to_images(&self, class: usize) -> Channel {
        let [image, caption] = self.normals(class);
        Channel::between(caption, image, self.covariances[class])
    }

    /// The laws of a class's images and of its captions.
    pub fn normals(&self, class: usize) -> [Normal; 2] {
        [&self.images, &self.captions].map(|side| side.classes[class].normal)
    }

    /// The law of (Z, Y) given X: the captions that an image might get.
    pub fn captions_given(&self, image: Point) -> Mixture {
        let normals = (0..self.covariances.len()).map(|k| self.to_captions(k).at(image));
        Mixture::weighted(self.images.space, &self.images.ln_joint(image), normals)
    }

    /// Draws a pair for each label. The image comes first, so a seed's images are the same at every θ.
    pub(crate) fn sample(&self, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        let space = self.images.space;
        let mut images = Columns::zeros(labels.len(), space.dim);
        let mut captions = images.clone();
        // The coordinates of a class are independent of each other.
        let law = |(k, covariance): (usize, &f64)| {
            let [image, caption] = self.normals(k);
            let shared = covariance / image.sd();
            let sds = [image.sd(), shared, (caption.variance - shared * shared).max(0.0).sqrt()];
            ([image, caption].map(|normal| space.vector(normal.mean)), sds)
        };
        let laws: Vec<_> = self.covariances.iter().enumerate().map(law).collect();
        for (row, &label) in labels.iter().enumerate() {
            let ([image_mean, caption_mean], [image_sd, shared_sd, own_sd]) =
                &laws[usize::from(label)];
            for (j, (image_mean, caption_mean)) in image_mean.iter().zip(caption_mean).enumerate() {
                let (shared, own) = (normals.draw(), normals.draw());
                images[(row, j)] = (image_mean + image_sd * shared) as f32;
                captions[(row, j)] = (caption_mean + shared_sd * shared + own_sd * own) as f32;
            }
        }
        Sample { images, captions, labels, identities: Vec::new() }
    }
}
