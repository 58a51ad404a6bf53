//! What a learner is measured against: the exact predictors and R, at given vectors.

use super::gaussian::{direct, tabulated_indirect};
use super::{Estimate, FiniteSolution, Predictor};
use crate::kernel::Columns;
use crate::predict::test_images;
use crate::settings::Settings;
use crate::world::{Joint, Law, PerClass, World, ln_sum_exp};

/// Some images, with their masses, and the exact predictors by image, then class.
pub(crate) struct Truth {
    pub(crate) images: Columns,
    pub(crate) masses: Vec<f64>,
    pub(crate) direct: Vec<f64>,
    pub(crate) indirect: Vec<f64>,
}

/// Visits all images of a finite world, or else the test images of a law, a part at a time.
pub(crate) fn against_truth(settings: &Settings, law: Law, visit: &mut dyn FnMut(Truth)) {
    match World::new(settings) {
        World::Finite(world) => {
            let solution = FiniteSolution::new(&world);
            let [direct, indirect] = [Predictor::Direct, Predictor::Indirect]
                .map(|route| solution.scores(route).concat());
            let masses =
                if law == Law::Evaluation { solution.images } else { solution.pretraining_images };
            visit(Truth { images: world.one_hot(0..masses.len()), masses, direct, indirect });
        }
        World::Gaussian(world) => {
            let indirect = tabulated_indirect(&world, law);
            for sample in test_images(settings, law) {
                let points = world.space().points(&sample.images);
                visit(Truth {
                    masses: vec![1.0 / settings.test_images as f64; points.len()],
                    direct: points.iter().flat_map(|&image| direct(&world, image)).collect(),
                    indirect: points.iter().flat_map(|&image| indirect(image)).collect(),
                    images: sample.images,
                });
            }
        }
    }
}

/// sup P_X / Q_X. In the Gaussian world, a shift leaves it finite only if Q is also broader.
pub(crate) fn largest_density_ratio(settings: &Settings) -> Estimate {
    match World::new(settings) {
        World::Finite(world) => {
            let FiniteSolution { images, pretraining_images, .. } = FiniteSolution::new(&world);
            let ratios = images.iter().zip(pretraining_images).map(|(p, q)| p / q);
            Estimate::finite(ratios.fold(1.0, f64::max))
        }
        World::Gaussian(world) if !world.is_shifted() => Estimate::exact(1.0),
        World::Gaussian(_) if settings.image_broadening <= 0.0 => Estimate::exact(f64::INFINITY),
        World::Gaussian(world) => {
            let least_tilted =
                world.space().ones() * (-settings.image_shift / settings.image_broadening);
            let [p, q] = [&world.evaluation, &world.pretraining]
                .map(|law| law.images.classes[0].ln_joint(least_tilted));
            Estimate::finite(libm::exp(p - q))
        }
    }
}

/// log R(x, z), for each row of `images` with the same row of `captions`.
pub fn ln_information_density(
    settings: &Settings,
    images: &Columns,
    captions: &Columns,
) -> Vec<f64> {
    let rows = 0..images.rows();
    match World::new(settings) {
        World::Finite(world) => {
            let solution = FiniteSolution::new(&world);
            let position = |vectors: &Columns, row| {
                vectors.row(row).position(|value| value == 1.0).unwrap_or(0)
            };
            let ratio = |x: usize, z: usize| {
                solution.captions_given[x][z] / solution.pretraining_captions[z]
            };
            rows.map(|row| libm::log(ratio(position(images, row), position(captions, row))))
                .collect()
        }
        World::Gaussian(world) => {
            let vector =
                |vectors: &Columns, row| vectors.row(row).map(f64::from).collect::<Vec<_>>();
            rows.map(|row| {
                ln_ratio(&world.pretraining, &vector(images, row), &vector(captions, row))
            })
            .collect()
        }
    }
}

/// log Q(z | x) / Q(z). Unlike either side's own law, it depends on more than their two points.
fn ln_ratio(q: &Joint, image: &[f64], caption: &[f64]) -> f64 {
    let space = q.images.space;
    let given = q.captions_given(space.point(image));
    let terms = given.classes.iter().enumerate().map(|(k, class)| {
        let channel = q.to_captions(k);
        let means = space
            .vector(channel.offset)
            .into_iter()
            .zip(image)
            .map(|(offset, x)| offset + channel.slope * x);
        let squares: f64 = means.zip(caption).map(|(mean, z)| (z - mean) * (z - mean)).sum();
        class.ln_share + class.normal.ln_peak(space.dim) - 0.5 * squares / channel.variance
    });
    ln_sum_exp(&terms.collect::<PerClass>()) - q.captions.ln_density(space.point(caption))
}
