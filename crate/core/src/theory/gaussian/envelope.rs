//! A Gaussian upper bound on the integrand of E_P η̃², and importance sampling from it.
//!
//! η̃_k(x) = Σ_j P(j | x) ∫ ρ(k, z) P(z | x, j) / Q(z) dz. Only its divisions by the mixtures P(x)
//! and Q(z) keep it from being Gaussian. For any weights w that sum to 1, a mixture is at least the
//! geometric mean Π_l (its class l / w_l)^w_l, which is Gaussian. The weights that give the least
//! bound show how large the integral can be and where its mass lies, however far out that is.

use std::f64::consts::TAU;

use crate::random::{Normals, Purpose};
use crate::theory::{Estimate, Withheld};
use crate::world::{Channel, Class, GaussianWorld, Mixture, Normal, PerClass, Point};
use crate::world::{ln_sum_exp, softmax};

/// A term's bound is not tightened further once its logarithm is under this.
const LN_MODEST: f64 = 0.0;
/// The captions that are drawn for one estimate of a term at one image.
const CAPTION_DRAWS: usize = 4;
/// With a larger relative error, so few draws count that the error itself is unreliable.
const MAX_RELATIVE_ERROR: f64 = 0.1;

/// The function constant + ⟨linear, u⟩ − precision ‖u‖² / 2: the logarithm of a Gaussian function.
#[derive(Debug, Clone, Copy, Default)]
struct Quadratic {
    constant: f64,
    linear: Point,
    precision: f64,
}

impl Quadratic {
    /// The logarithm of a class's share times its density.
    fn of(class: &Class) -> Self {
        let precision = 1.0 / class.normal.variance;
        let constant = class.ln_joint(Point::default());
        Self { constant, linear: class.normal.mean * precision, precision }
    }

    /// A lower bound on the logarithm of a mixture's density.
    fn under(law: &Mixture, weights: &[f64]) -> Self {
        let classes = law.classes.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        classes.fold(Self::default(), |sum, (class, &weight)| {
            let sum = sum.plus(weight, Self::of(class));
            Self { constant: sum.constant - weight * libm::log(weight), ..sum }
        })
    }

    fn plus(self, factor: f64, other: Self) -> Self {
        Self {
            constant: self.constant + factor * other.constant,
            linear: self.linear + other.linear * factor,
            precision: self.precision + factor * other.precision,
        }
    }

    fn at(self, point: Point) -> f64 {
        self.constant + self.linear.dot(point) - 0.5 * self.precision * point.squared()
    }

    /// The log of the mean of this function's exponential over a channel's output, given the input.
    /// Also returns the channel whose outputs are reweighted by that exponential.
    fn through(self, channel: Channel, dim: usize) -> Option<(Self, Channel)> {
        let Channel { offset, slope, variance } = channel;
        let shrink = 1.0 / (1.0 + variance * self.precision);
        let gradient = self.linear - offset * self.precision;
        let gain = variance * shrink * gradient.squared() + dim as f64 * libm::log(shrink);
        let mean = Self {
            constant: self.at(offset) + 0.5 * gain,
            linear: gradient * (slope * shrink),
            precision: self.precision * slope * slope * shrink,
        };
        let (offset, variance) = (offset + gradient * (variance * shrink), variance * shrink);
        (shrink > 0.0).then_some((mean, Channel { offset, slope: slope * shrink, variance }))
    }
}

/// A bound on the part of η̃_k that passes through class j, which is called t below.
struct Term {
    /// An upper bound on log P(x) t(x).
    ln_score: Quadratic,
    /// The lower bound on log Q(z) that `ln_score` uses, and the captions that matter for an image.
    ln_captions: Quadratic,
    to_captions: Channel,
    /// An upper bound on log P(x) t(x)². The next two fields are its log integral and its shape.
    ln_square: Quadratic,
    ln_mass: f64,
    images: Normal,
}

impl Term {
    /// Returns `None` if these weights of the image and caption classes give an infinite bound.
    fn new(world: &GaussianWorld, [k, j]: [usize; 2], weights: &[PerClass; 2]) -> Option<Self> {
        let (p, dim) = (&world.evaluation, world.space().dim);
        let ln_captions = Quadratic::under(&world.pretraining.captions, &weights[1]);
        let ln_ratio = Quadratic::of(&world.prompts.mixture.classes[k]).plus(-1.0, ln_captions);
        let (ln_mean, to_captions) = ln_ratio.through(p.to_captions(j), dim)?;
        let ln_score = ln_mean.plus(1.0, Quadratic::of(&p.images.classes[j]));
        let ln_images = Quadratic::under(&p.images, &weights[0]);
        let ln_square = ln_score.plus(1.0, ln_score).plus(-1.0, ln_images);
        let variance = 1.0 / ln_square.precision;
        let images = Normal { mean: ln_square.linear * variance, variance };
        let ln_mass = ln_square.at(images.mean) + 0.5 * dim as f64 * libm::log(TAU * variance);
        let term = Self { ln_score, ln_captions, to_captions, ln_square, ln_mass, images };
        ln_mass.is_finite().then_some(term)
    }

    /// The tightest bound. It is convex in the weights, which are optimised one class at a time.
    fn tightest(world: &GaussianWorld, [k, j]: [usize; 2]) -> Option<Self> {
        let laws = [&world.evaluation.images, &world.pretraining.captions];
        let classes = laws[0].classes.len();
        let only = |class: usize| (0..classes).map(|l| f64::from(l == class)).collect::<PerClass>();
        let widest = |law: &Mixture| {
            let [_, sd] = law.sd_range();
            only(law.normals().position(|normal| normal.sd() == sd).unwrap_or(0))
        };
        let ln_mass = |weights: &[PerClass; 2]| {
            Self::new(world, [k, j], weights).map_or(f64::INFINITY, |term| term.ln_mass)
        };
        // The widest classes give a finite bound whenever the integral is finite.
        let (own, widest) = ([only(j), only(j)], laws.map(widest));
        let mut weights = if ln_mass(&own) <= ln_mass(&widest) { own } else { widest };
        let mut least = ln_mass(&weights);
        for _ in 0..100 {
            let before = least;
            for (side, class) in (0..2 * classes).map(|each| (each % 2, each / 2)) {
                let (share, mut step) = (weights[side][class], 1.0_f64);
                // Steps of either sign shrink until one lowers the bound.
                while step.abs() > 1e-4 && least > LN_MODEST && share < 1.0 {
                    let (mut moved, next) = (weights.clone(), (share + step).clamp(0.0, 1.0));
                    moved[side]
                        .iter_mut()
                        .for_each(|weight| *weight *= (1.0 - next) / (1.0 - share));
                    moved[side][class] = next;
                    let total: f64 = moved[side].iter().sum();
                    moved[side].iter_mut().for_each(|weight| *weight /= total);
                    let bound = if next == share { least } else { ln_mass(&moved) };
                    if bound < least {
                        (weights, least) = (moved, bound);
                        break;
                    }
                    step *= if step > 0.0 { -1.0 } else { -0.4 };
                }
            }
            if before - least < 0.003 {
                break;
            }
        }
        Self::new(world, [k, j], &weights)
    }
}

/// A bound for each pair of a class of the prompts and a class of the images.
pub(super) struct Envelope {
    terms: Vec<Term>,
}

impl Envelope {
    /// Returns `None` if E_P η̃² is infinite.
    pub(super) fn new(world: &GaussianWorld) -> Option<Self> {
        let classes = world.evaluation.images.classes.len();
        let term = |each: usize| Term::tightest(world, [each / classes, each % classes]);
        Some(Self { terms: (0..classes * classes).map(term).collect::<Option<_>>()? })
    }

    /// The logarithm of the sum of the terms' bounds.
    pub(super) fn ln_mass(&self) -> f64 {
        ln_sum_exp(&self.terms.iter().map(|term| term.ln_mass).collect::<Vec<_>>())
    }

    /// ‖η̃ − η⋆‖², from images that are drawn by the bounds, and by P for the sake of η⋆. No draw can
    /// then weigh more than the bounds allow, so the standard error is sound.
    pub(super) fn density_mse(&self, world: &GaussianWorld, draws: usize) -> Estimate {
        let (space, p) = (world.space(), &world.evaluation.images);
        let classes = p.classes.len();
        let ln_shares = p.classes.iter().map(|class| class.ln_share);
        let mut shares: Vec<f64> = self.terms.iter().map(|t| t.ln_mass).chain(ln_shares).collect();
        let ln_total = ln_sum_exp(&shares);
        softmax(&mut shares);

        let mut normals = Normals::new(2, Purpose::MonteCarlo);
        let [mut sum, mut squares] = [0.0; 2];
        for _ in 0..draws {
            let picked = normals.pick(&shares);
            let (k, images) = match self.terms.get(picked) {
                Some(term) => (picked / classes, term.images),
                None => (picked % classes, p.classes[picked % classes].normal),
            };
            let image = space.point(&images.draw(space, &mut normals));
            let (terms, ln_class) =
                (&self.terms[k * classes..][..classes], p.classes[k].ln_joint(image));
            let ln_drawn: Vec<f64> =
                terms.iter().map(|t| t.ln_square.at(image)).chain([ln_class]).collect();
            let ln_scale = 0.5 * (p.ln_density(image) + ln_sum_exp(&ln_drawn));
            // The square is the product of two independent estimates of η̃_k − η⋆_k.
            let mut weight = 1.0 / classes as f64;
            for _ in 0..2 {
                let mut gap = -libm::exp(ln_class - ln_scale);
                for term in terms {
                    let ln_bound = term.ln_score.at(image) - ln_scale;
                    for _ in 0..if ln_bound > -20.0 { CAPTION_DRAWS } else { 0 } {
                        let caption =
                            space.point(&term.to_captions.at(image).draw(space, &mut normals));
                        let ln_excess = world.pretraining.captions.ln_density(caption)
                            - term.ln_captions.at(caption);
                        gap += libm::exp(ln_bound - ln_excess) / CAPTION_DRAWS as f64;
                    }
                }
                weight *= gap;
            }
            sum += weight;
            squares += weight * weight;
        }

        let n = draws as f64;
        let (mean, error) =
            (sum / n, ((squares - sum * sum / n).max(0.0) / (n * (n - 1.0))).sqrt());
        let [value, standard_error] = [mean, error].map(|x| libm::exp(ln_total + libm::log(x)));
        // A bound this far past the largest float means overflow, even if few draws come near it.
        if value.is_infinite() || ln_total > 1000.0 {
            Estimate::withheld(Withheld::Overflow)
        } else if error < MAX_RELATIVE_ERROR * mean {
            Estimate { standard_error: Some(standard_error), ..Estimate::exact(value) }
        } else {
            Estimate::withheld(Withheld::NoConvergence)
        }
    }
}
