//! Population values against closed forms and inequalities, in seeded random worlds that reach the
//! ends of every setting's range.

use std::f64::consts::SQRT_2;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::Stamp;
use zeroshot_core::theory::Quantity::*;
use zeroshot_core::theory::{Estimate, Withheld};

use crate::{experiment, generator, population};

struct Draws(ChaCha8Rng);

impl Draws {
    /// A share of the way through a range. Two in five are at an end.
    fn position(&mut self) -> f64 {
        (self.0.random::<f64>() * 5.0 / 3.0 - 1.0 / 3.0).clamp(0.0, 1.0)
    }

    fn linear(&mut self, low: f64, high: f64) -> f64 {
        (low + (high - low) * self.position()).clamp(low, high)
    }

    fn logarithmic(&mut self, low: f64, high: f64) -> f64 {
        (low * (high / low).powf(self.position())).clamp(low, high)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// A value of `image_broadening` for images of this largest variance, up to nearly the limit.
    fn broadening(&mut self, variance: f64) -> f64 {
        let choices = [0.0, self.linear(-2.0, 0.0), self.linear(-1.0, 0.999) / variance];
        self.one_of(&choices)
    }

    /// A number of classes, and a dimension that can hold them.
    fn classes_and_dim(&mut self) -> (u32, u32) {
        self.one_of(&[(2, 1), (2, 2), (2, 2), (2, 3), (2, 5), (2, 32), (3, 2), (3, 4), (4, 32)])
    }
}

/// The value is within 1e-4 of `expected`, relatively if that is over 1, and four standard errors.
/// An `expected` of infinity stands for a finite value that overflows.
#[track_caller]
fn assert_is(found: Estimate, expected: f64, world: &str) {
    if expected.is_infinite() {
        assert!(
            found.value.is_nan() && found.withheld == Some(Withheld::Overflow),
            "{world}: {found:?}"
        );
    } else {
        let tolerance = 1e-4 * expected.max(1.0) + 4.0 * found.standard_error.unwrap_or(0.0);
        assert!((found.value - expected).abs() < tolerance, "{world}: {found:?}, not {expected:e}");
    }
}

fn normal_cdf(x: f64) -> f64 {
    0.5 * libm::erfc(-x / SQRT_2)
}

#[test]
fn total_variation_is_that_of_two_gaussians() {
    let mut draws = Draws(generator());
    for _ in 0..300 {
        let (v, c) = (draws.logarithmic(0.1, 20.0), draws.logarithmic(0.05, 3.0));
        let (p, (classes, dim)) = (1.0 + c * c * v, draws.classes_and_dim());
        let (shift, broadening) = match draws.one_of(&[true, false]) || dim > 2 {
            true => (draws.linear(-2.0, 2.0), if dim == 1 { draws.broadening(p) } else { 0.0 }),
            false => (0.0, draws.broadening(p)),
        };
        let q = 1.0 / (1.0 / p - broadening);
        let expected = if broadening == 0.0 {
            2.0 * normal_cdf(0.5 * shift.abs() * (p * f64::from(dim)).sqrt()) - 1.0
        } else if dim == 2 {
            // The squared length is exponential under both laws.
            let square = 2.0 * (q / p).ln() / broadening;
            ((-0.5 * square / p).exp() - (-0.5 * square / q).exp()).abs()
        } else {
            // The densities cross at the two roots of a quadratic.
            let root = (shift * shift + broadening * (q * shift * shift + (q / p).ln())).sqrt();
            let ends = [-root, root].map(|root| (root - shift) / broadening);
            let [from, to] =
                ends.map(|x| normal_cdf(x / p.sqrt()) - normal_cdf((x - q * shift) / q.sqrt()));
            (to - from).abs()
        };
        let world = format!(
            "a={v} b={v} coupling={c} separation=0 classes={classes} dim={dim} image_shift={shift} \
             image_broadening={broadening} monte_carlo_draws=5000"
        );
        // Monte Carlo cannot see an event that is rarer than one in its draws.
        let found = population(&world).get(TotalVariation);
        assert_is(
            Estimate { standard_error: found.standard_error.map(|e| e + 2e-4), ..found },
            expected,
            &world,
        );
    }
    for world in ["coupling=2 image_shift=2", "image_broadening=0.39 image_shift=1"] {
        assert_is(population(world).get(TotalVariation), 1.0, world);
    }
}

#[test]
fn where_classes_are_alike_the_unbounded_values_have_closed_forms() {
    let mut draws = Draws(generator());
    let mut kinds = [0; 3];
    let reported = [
        (0.1, 3.0, 3.0, 1.0, (2, 2)),
        (0.1, 3.0, 5.0, 1.0, (2, 2)),
        (20.0, 3.0, 10.0, 1.4, (2, 1)),
    ];
    let random = std::iter::repeat_with(|| {
        let (v, c) = (draws.logarithmic(0.1, 20.0), draws.logarithmic(0.05, 3.0));
        let spreads = [draws.logarithmic(0.05, 5.0), draws.linear(0.5, 1.41)];
        (
            v,
            c,
            draws.linear(-10.0, 10.0) * draws.one_of(&[0.1, 1.0]),
            draws.one_of(&spreads),
            draws.classes_and_dim(),
        )
    });
    for (v, c, shift, spread, (classes, dim)) in reported.into_iter().chain(random.take(60)) {
        // With more classes in more dimensions, the most extreme worlds take many seconds each.
        if classes > 2 && dim > 2 && (c * c * v > 4.0 || (1.3..SQRT_2).contains(&spread)) {
            continue;
        }
        let world = format!(
            "a={v} b={v} coupling={c} separation=0 theta=1 classes={classes} dim={dim} \
             prompts=template prompt_shift={shift} prompt_spread={spread} monte_carlo_draws=2000"
        );
        let population = population(&world);
        // 1 + χ² between Gaussians, given the first's mean and variance in units of the second's.
        let moment = |mean: f64, variance: f64| {
            let room = 2.0 - variance;
            let ln_each = mean * mean / room - 0.5 * (variance * room).ln();
            (room > 0.0).then(|| (f64::from(dim) * ln_each).exp())
        };
        // K η̃ is the density of the images that the prompts describe, over that of all images.
        let images = 1.0 + c * c * v;
        let described =
            moment(c * shift / images.sqrt(), (1.0 + c * c * v * spread * spread) / images);
        for (quantity, expected) in [
            (CaptionMismatch, moment(shift / v.sqrt(), spread * spread).map(|moment| moment - 1.0)),
            (DensityMse, described.map(|moment| (moment - 1.0) / f64::from(classes * classes))),
        ] {
            match expected {
                Some(expected) => {
                    assert_is(population.get(quantity), expected, &format!("{quantity} {world}"))
                }
                None => assert_eq!(population.get(quantity).value, f64::INFINITY, "{world}"),
            }
            kinds[expected.map_or(0, |value| 1 + usize::from(value.is_infinite()))] += 1;
        }
        assert_is(population.get(Dependence), images.powi(dim as i32) - 1.0, &world);
    }
    assert!(kinds.iter().all(|&count| count >= 5), "infinite, finite and overflowing: {kinds:?}");
}

#[test]
fn with_equal_variances_and_perfect_captions_only_the_diagonal_matters() {
    // Off the diagonal, prompts and captions then agree, so more coordinates change nothing.
    let mut draws = Draws(generator());
    for _ in 0..12 {
        let (v, c) = (draws.logarithmic(0.1, 20.0), draws.logarithmic(0.05, 3.0));
        let (separation, shift) =
            (draws.logarithmic(0.01, 3.0), draws.linear(-10.0, 10.0) * v.sqrt().min(1.0));
        let (prior, dim) = (draws.linear(0.01, 0.99), draws.one_of(&[2.0_f64, 3.0, 5.0, 32.0]));
        let world = |dim: f64| {
            format!(
                "a={v} b={v} coupling={c} theta=1 prior={prior} dim={dim} separation={} prompts=template prompt_shift={}",
                separation / dim.sqrt(),
                shift / dim.sqrt()
            )
        };
        // The integral over one coordinate, as a plain sum.
        let ln_mixture = |z: f64, share: f64| {
            let [zero, one] = [(1.0 - share, 1.0), (share, -1.0)]
                .map(|(share, side)| share.ln() - 0.5 * (z - side * separation / c).powi(2) / v);
            zero.max(one) + (-(zero - one).abs()).exp().ln_1p()
                - 0.5 * (std::f64::consts::TAU * v).ln()
        };
        let term = |z: f64| 1e-3 * (2.0 * ln_mixture(z - shift, 0.5) - ln_mixture(z, prior)).exp();
        let mismatch = (-130_000..130_000).map(|i| term(f64::from(i) * 1e-3)).sum::<f64>() - 1.0;
        let (line, space) = (population(&world(1.0)), population(&world(dim)));
        assert_is(space.get(CaptionMismatch), mismatch, &world(dim));
        assert_is(space.get(DensityMse), line.get(DensityMse).value, &world(dim));
    }
}

#[test]
fn the_published_residual_counts_rare_captions_in_any_dimension() {
    // At θ = 0 with a = b, S is a ratio of the images' densities, which is at most 2.
    let on_a_line = population("theta=0 b=5 dim=1 separation=2").get(ResidualDependenceAsPublished);
    let world = "theta=0 b=5 dim=16 separation=0.5";
    assert_is(population(world).get(ResidualDependenceAsPublished), on_a_line.value, world);
    for (dim, expected) in [(3, 9.1e10), (8, 3.0e31)] {
        let found =
            population(&format!("separation=3 dim={dim}")).get(ResidualDependenceAsPublished);
        assert!((found.value / expected - 1.0).abs() < 0.01 && found.standard_error.is_none());
    }
}

#[test]
fn every_value_is_in_its_range_or_says_why_it_is_withheld() {
    let mut draws = Draws(generator());
    for _ in 0..40 {
        let (a, b) = (draws.logarithmic(0.1, 20.0), draws.logarithmic(0.1, 20.0));
        let (c, (classes, dim)) = (draws.logarithmic(0.05, 3.0), draws.classes_and_dim());
        let dim = if classes > 2 { 2 } else { dim };
        let mut world = format!(
            "a={a} b={b} coupling={c} classes={classes} dim={dim} theta={} prior={} separation={} \
             prompts={} prompt_shift={} prompt_spread={} monte_carlo_draws=2000",
            draws.linear(0.0, 1.0),
            draws.linear(0.01, 0.99),
            draws.linear(0.0, 3.0),
            draws.one_of(&["unbiased", "class-conditional", "template", "posterior-matching"]),
            draws.linear(-10.0, 10.0),
            draws.logarithmic(0.05, 5.0),
        );
        let is_shifted = draws.one_of(&[true, false]);
        if is_shifted {
            let broadening = draws.broadening(1.0 + c * c * a.max(b));
            world +=
                &format!(" image_shift={} image_broadening={broadening}", draws.linear(-2.0, 2.0));
        }
        let found: Vec<_> = population(&world).iter().collect();
        for (quantity, Estimate { value, withheld, .. }) in &found {
            let may_be_huge = matches!(
                quantity,
                DensityMse | CaptionMismatch | Dependence | ResidualDependenceAsPublished
            );
            assert!(
                *value >= 0.0 || may_be_huge && withheld.is_some(),
                "{world}: {quantity} is {value}"
            );
            assert!(may_be_huge || value.is_finite(), "{world}: {quantity} is {value}");
        }
        let value = |quantity| found.iter().find(|(each, _)| *each == quantity).unwrap().1.value;
        assert!(value(DirectAccuracy) <= 1.0 && value(TotalVariation) <= 1.0, "{world}");
        for route in [IndirectAccuracy, DensityAccuracy, RuleAccuracy] {
            assert!(value(route) <= value(DirectAccuracy), "{world}: {route}");
        }
        // ‖η̃ − η‖² ≤ (1 + dependence) · caption_mismatch / K, under Q_X.
        let gap = ((1.0 + value(Dependence)) * value(CaptionMismatch) / f64::from(classes)).sqrt();
        let most = (gap + value(Mse).sqrt()).powi(2);
        assert!(is_shifted || most.is_nan() || value(DensityMse) <= 1.1 * most + 1e-3, "{world}");
    }
}

#[test]
fn a_value_that_overflows_is_withheld_and_is_no_diverged_run() {
    for assignments in [
        "series=caption_mismatch a=0.1 b=0.1 prompts=template prompt_shift=10",
        "series=conditional_mean_ratio_bound pairs=50 image_shift=1 image_broadening=0.0001",
    ] {
        let table = Table::run(&Sweep::new(&experiment(assignments)).unwrap());
        let point = &table.curves()[0].points[0];
        assert!(table.csv().ends_with(",NaN\n"));
        assert_eq!((point.diverged, point.withheld), (0, Some(Withheld::Overflow)));
        assert_eq!(table.rows().next().unwrap().withheld, point.withheld);
    }
}

#[test]
fn huge_and_tiny_numbers_get_exponents_and_keep_their_fingerprint() {
    let assignments =
        "series=few_shot_dependence theta=1 coupling=3 dim=32 regularization=1e-30,0.5";
    let csv = Table::run(&Sweep::new(&experiment(assignments)).unwrap()).csv();
    let (start, value) = csv.lines().nth(1).unwrap().rsplit_once(',').unwrap();
    assert!(start == "few_shot_dependence,1e-30," && value.ends_with("e55"), "{csv}");
    let plain = csv.replace(value, &value.parse::<f64>().unwrap().to_string());
    assert_eq!(Stamp::of(&csv), Stamp::of(&plain.replace("1e-30", &1e-30.to_string())));
}
