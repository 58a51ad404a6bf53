//! What a learner is measured against: the exact predictors and R, at given vectors.

use super::circle::NODES;
use super::gaussian::{direct, tabulated_indirect};
use super::{Estimate, FiniteSolution, Predictor};
use crate::kernel::Columns;
use crate::world::circle::{angles, even_angles, vectors};
use crate::world::{Joint, Law, Laws, PerClass, Sample, Simulation, World, ln_sum_exp};

/// Some images, with their masses, and the exact predictors by image, then class.
pub(super) struct Truth {
    pub(super) images: Columns,
    pub(super) masses: Vec<f64>,
    pub(super) direct: Vec<f64>,
    pub(super) indirect: Vec<f64>,
}

/// Visits all images of a finite world, evenly spaced ones of the circle, or else the test images of a law, a part at a time.
pub(super) fn against_truth(simulation: &Simulation, law: Law, visit: &mut dyn FnMut(Truth)) {
    match simulation.world.laws() {
        Laws::Table(table) => {
            let solution = FiniteSolution::shared(&simulation.world, table);
            let [direct, indirect] = [Predictor::Direct, Predictor::Indirect]
                .map(|route| solution.scores(route).concat());
            let masses = if law == Law::Evaluation {
                &solution.images
            } else {
                &solution.pretraining_images
            };
            let versions = match &simulation.world {
                World::Scenes(world) => world.posed_scenes().collect(),
                world => vec![world.listed_images()],
            };
            let masses: Vec<f64> = masses.iter().map(|mass| mass / versions.len() as f64).collect();
            for images in versions {
                let [masses, direct, indirect] = [&masses, &direct, &indirect].map(Vec::clone);
                visit(Truth { images, masses, direct, indirect });
            }
        }
        Laws::Circle(world) => {
            let nodes = even_angles(NODES);
            let direct = of_both_classes(world.posteriors(&nodes));
            let masses = vec![1.0 / NODES as f64; NODES];
            visit(Truth { images: vectors(&nodes), masses, indirect: direct.clone(), direct });
        }
        Laws::Gaussian(_) => test_images(simulation, law, &mut |part| {
            let TestImages { images, direct, indirect, .. } = part;
            let masses = vec![1.0 / simulation.test_count as f64; images.rows()];
            visit(Truth { images, masses, direct, indirect });
        }),
    }
}

/// Some of a run's test images, with the exact predictors at them by image, then class.
#[derive(Debug, Clone)]
pub struct TestImages {
    /// The images X, with a row for each.
    pub images: Columns,
    /// The labels Y.
    pub labels: Vec<u8>,
    /// The direct predictor, η⋆.
    pub direct: Vec<f64>,
    /// The indirect predictor, η.
    pub indirect: Vec<f64>,
}

/// Visits the test images of a law, a part at a time.
pub fn test_images(simulation: &Simulation, law: Law, visit: &mut dyn FnMut(TestImages)) {
    let mut visit_all = |predictors: &dyn Fn(&Sample) -> [Vec<f64>; 2]| {
        for sample in simulation.test_samples(law) {
            let [direct, indirect] = predictors(&sample);
            visit(TestImages { images: sample.images, labels: sample.labels, direct, indirect });
        }
    };
    match simulation.world.laws() {
        Laws::Table(table) => {
            let solution = FiniteSolution::shared(&simulation.world, table);
            let routes = [Predictor::Direct, Predictor::Indirect].map(|own| solution.scores(own));
            visit_all(&|sample| {
                let images = || sample.identities.iter().map(|&[image, _]| image);
                routes.each_ref().map(|rows| images().flat_map(|x| &rows[x]).copied().collect())
            });
        }
        Laws::Circle(world) => visit_all(&|sample| {
            let posteriors = of_both_classes(world.posteriors(&angles(&sample.images)));
            [posteriors.clone(), posteriors]
        }),
        Laws::Gaussian(world) => {
            let indirect = tabulated_indirect(world, law);
            visit_all(&|sample| {
                let points = world.space().points(&sample.images);
                [
                    points.iter().flat_map(|&image| direct(world, image)).collect(),
                    points.iter().flat_map(|&image| indirect(image)).collect(),
                ]
            });
        }
    }
}

fn of_both_classes(of_second: Vec<f64>) -> Vec<f64> {
    of_second.into_iter().flat_map(|p| [1.0 - p, p]).collect()
}

/// The largest ratio P_X / Q_X. In the Gaussian world, a shift leaves it finite only if Q is also broader.
pub(super) fn largest_density_ratio(world: &World) -> Estimate {
    match world {
        World::Finite(world) => {
            let FiniteSolution { images, pretraining_images, .. } = FiniteSolution::new(world);
            let ratios = images.iter().zip(pretraining_images).map(|(p, q)| p / q);
            Estimate::finite(ratios.fold(1.0, f64::max))
        }
        World::Scenes(_) | World::Circle(_) => Estimate::exact(1.0),
        World::Gaussian(world) if !world.is_shifted() => Estimate::exact(1.0),
        World::Gaussian(world) if world.parameters.image_broadening <= 0.0 => {
            Estimate::exact(f64::INFINITY)
        }
        World::Gaussian(world) => {
            let least_tilted = world.space().ones()
                * (-world.parameters.image_shift / world.parameters.image_broadening);
            let [p, q] = [&world.evaluation, &world.pretraining]
                .map(|law| law.images.classes[0].ln_joint(least_tilted));
            Estimate::finite(libm::exp(p - q))
        }
    }
}

/// The logarithm of the information density R(x, z). Each of `rows` pairs the image of one row of
/// `sample` with the caption of another.
pub fn ln_information_density(world: &World, sample: &Sample, rows: &[[usize; 2]]) -> Vec<f64> {
    match world.laws() {
        Laws::Table(world) => {
            let FiniteSolution { captions_given, pretraining_captions, .. } =
                FiniteSolution::new(world);
            let ratio = |x: usize, z: usize| captions_given[x][z] / pretraining_captions[z];
            let drawn = &sample.identities;
            rows.iter().map(|&[i, j]| libm::log(ratio(drawn[i][0], drawn[j][1]))).collect()
        }
        Laws::Circle(world) => {
            let [images, captions] = [&sample.images, &sample.captions].map(angles);
            let ratio = |&[i, j]: &[usize; 2]| world.information_density(images[i], captions[j]);
            // Where R is near 0, its truncated series can be negative.
            rows.iter().map(|row| libm::log(ratio(row).max(1e-9))).collect()
        }
        Laws::Gaussian(world) => {
            let vector = |side: &Columns, row| side.row(row).map(f64::from).collect::<Vec<_>>();
            let ratio = |&[i, j]: &[usize; 2]| {
                ln_ratio(
                    &world.pretraining,
                    &vector(&sample.images, i),
                    &vector(&sample.captions, j),
                )
            };
            rows.iter().map(ratio).collect()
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
