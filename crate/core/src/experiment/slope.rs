//! The slope of an error against a sample size, on log-log axes.

use crate::theory::Estimate;

/// A mean that is further than this factor from the fitted line shows that there is no power law.
const MAX_MISFIT: f64 = 2.0;

/// The least-squares slope of log (mean over seeds) on log size. `values` has a row for each size,
/// and a column for each seed. Sizes share their seeds, so the standard error is a jackknife's over
/// those, and with one seed there is none. There is no slope unless the means lie near the line
/// and every value is above 0 and at most `most`.
pub(super) fn slope(sizes: &[f64], values: &[Vec<f64>], most: f64) -> Option<Estimate> {
    let seeds = values.first()?.len();
    let are_usable = |row: &Vec<f64>| {
        row.len() == seeds && row.iter().all(|value| *value > 0.0 && *value <= most)
    };
    if sizes.len() < 3 || sizes.contains(&0.0) || !values.iter().all(are_usable) {
        return None;
    }
    let centre = sizes.iter().map(|&size| libm::log(size)).sum::<f64>() / sizes.len() as f64;
    let offsets: Vec<f64> = sizes.iter().map(|&size| libm::log(size) - centre).collect();
    let without = |left_out: usize| {
        let ln_sum = |row: &Vec<f64>| {
            libm::log((0..seeds).filter(|&seed| seed != left_out).map(|seed| row[seed]).sum())
        };
        offsets.iter().zip(values).map(|(x, row)| x * ln_sum(row)).sum::<f64>()
            / offsets.iter().map(|x| x * x).sum::<f64>()
    };
    let value = without(seeds);
    let intercepts: Vec<f64> = offsets
        .iter()
        .zip(values)
        .map(|(x, row)| libm::log(row.iter().sum()) - value * x)
        .collect();
    let intercept = intercepts.iter().sum::<f64>() / sizes.len() as f64;
    if intercepts.iter().any(|each| (each - intercept).abs() > libm::log(MAX_MISFIT)) {
        return None;
    }
    let standard_error = (seeds > 1).then(|| {
        let (slopes, n): (Vec<f64>, _) = ((0..seeds).map(without).collect(), seeds as f64);
        let mean = slopes.iter().sum::<f64>() / n;
        (slopes.iter().map(|slope| (slope - mean) * (slope - mean)).sum::<f64>() * (n - 1.0) / n)
            .sqrt()
    });
    Some(Estimate { standard_error, ..Estimate::exact(value) })
}

#[cfg(test)]
mod tests {
    use super::slope;

    #[test]
    fn a_power_law_gives_its_exponent_and_seeds_that_disagree_give_an_error() {
        let sizes = [10.0, 100.0, 1000.0];
        let of = |powers: [f64; 2]| {
            slope(
                &sizes,
                &sizes.map(|n| vec![libm::pow(n, powers[0]), 3.0 * libm::pow(n, powers[1])]),
                1.0,
            )
            .unwrap()
        };
        assert!(
            (of([-0.7, -0.7]).value + 0.7).abs() < 1e-12
                && of([-0.7, -0.7]).standard_error < Some(1e-12)
        );
        assert!((of([-0.5, -1.0]).standard_error.unwrap() - 0.25).abs() < 1e-12);
        assert_eq!(slope(&sizes, &[vec![1.0], vec![0.0], vec![1.0]], 1.0), None);
    }

    #[test]
    fn errors_that_follow_no_power_law_have_no_slope() {
        for errors in [[3.6e9, 3.6e7, 3.6e5], [0.01, 0.5, 0.001], [0.5, 0.001, 0.001]] {
            assert_eq!(slope(&[10.0, 100.0, 1000.0], &errors.map(|error| vec![error]), 1.0), None);
        }
    }
}
