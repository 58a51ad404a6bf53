//! The Gaussian world of the paper's Appendix F.4.

use super::{Mixture, Normal, Point, Sample};
use crate::kernel::Columns;
use crate::random::Normals;
use crate::settings::Settings;

/// Within each class, the image and the caption are jointly Gaussian. θ sets how much of the
/// class reaches the caption, and leaves the images as they are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GaussianWorld {
    /// P(X, Y).
    pub images: Mixture,
    /// P(Z, Y).
    pub captions: Mixture,
    /// P(Y), exactly as it was set.
    pub shares: [f64; 2],
    /// Cov(Z, X | Y=k), as a multiple of I.
    covariance: [f64; 2],
}

impl GaussianWorld {
    /// The world that `settings` describe.
    pub fn new(settings: &Settings) -> Self {
        let Settings { theta, prior, a, b, coupling: c, separation, dim, .. } = *settings;
        let diagonal = Point { along: (dim as f64).sqrt(), across: 0.0 };
        let m = [diagonal * separation, diagonal * -separation];
        let v = [a, b];
        let t = [theta, theta.sqrt()];
        let mixture =
            |classes| Mixture { dim, prior_log_odds: libm::log(prior / (1.0 - prior)), classes };
        Self {
            images: mixture([0, 1].map(|k| Normal { mean: m[k], variance: 1.0 + c * c * v[k] })),
            captions: mixture([0, 1].map(|k| Normal { mean: m[k] * (t[k] / c), variance: v[k] })),
            shares: [1.0 - prior, prior],
            covariance: [0, 1].map(|k| c * v[k] * t[k]),
        }
    }

    /// P(Z, Y | X = image): the captions that an image might get.
    pub fn captions_given(&self, image: Point) -> Mixture {
        self.conditional(&self.captions, &self.images, image)
    }

    /// P(X, Y | Z = caption): the images that a caption might describe.
    pub fn images_given(&self, caption: Point) -> Mixture {
        self.conditional(&self.images, &self.captions, caption)
    }

    fn conditional(&self, unseen: &Mixture, seen: &Mixture, point: Point) -> Mixture {
        let classes = [0, 1].map(|k| {
            let slope = self.covariance[k] / seen.classes[k].variance;
            Normal {
                mean: unseen.classes[k].mean + (point - seen.classes[k].mean) * slope,
                variance: unseen.classes[k].variance - slope * self.covariance[k],
            }
        });
        Mixture { dim: seen.dim, prior_log_odds: seen.log_odds(point), classes }
    }

    /// Draws a pair for each label. The image comes first, so a seed's images are the same at every θ.
    pub(crate) fn sample(&self, labels: Vec<u8>, normals: &mut Normals) -> Sample {
        let dim = self.images.dim;
        let mut images = Columns::zeros(labels.len(), dim);
        let mut captions = images.clone();
        // Each coordinate of a class has the same law, and is independent of the others.
        let laws = [0, 1].map(|k| {
            let (image, caption) = (self.images.classes[k], self.captions.classes[k]);
            let means = [image, caption].map(|normal| normal.mean.along / (dim as f64).sqrt());
            let shared = self.covariance[k] / image.sd();
            (means, image.sd(), shared, (caption.variance - shared * shared).sqrt())
        });
        for (row, &label) in labels.iter().enumerate() {
            let ([image_mean, caption_mean], image_sd, shared_sd, own_sd) =
                laws[usize::from(label)];
            for column in 0..dim {
                let (shared, own) = (normals.draw(), normals.draw());
                images[(row, column)] = (image_mean + image_sd * shared) as f32;
                captions[(row, column)] = (caption_mean + shared_sd * shared + own_sd * own) as f32;
            }
        }
        Sample { images, captions, labels }
    }
}
