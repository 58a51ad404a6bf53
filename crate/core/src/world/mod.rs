//! Worlds: the laws of images, labels and captions, and samples from them.

mod gaussian;
mod mixture;

pub use gaussian::GaussianWorld;
pub(crate) use mixture::ln_sigmoid;
pub use mixture::{Mixture, Normal, Point};

use crate::kernel::Columns;

/// Draws from a world, class by class.
#[derive(Debug, Clone)]
pub struct Sample {
    /// X, a row for each draw.
    pub images: Columns,
    /// Z, a row for each draw.
    pub captions: Columns,
    /// Y.
    pub labels: Vec<u8>,
}

/// Splits `total` by `shares`, by largest remainder. A tie goes to the lower class.
pub(crate) fn apportion(total: usize, shares: &[f64]) -> Vec<usize> {
    let quotas: Vec<f64> = shares.iter().map(|share| share * total as f64).collect();
    let mut counts: Vec<usize> = quotas.iter().map(|&quota| quota as usize).collect();
    let mut order: Vec<usize> = (0..shares.len()).collect();
    order.sort_by(|&i, &j| quotas[j].fract().total_cmp(&quotas[i].fract()));
    let left = total - counts.iter().sum::<usize>();
    for &class in order.iter().take(left) {
        counts[class] += 1;
    }
    counts
}

/// As [`apportion`], but the largest class gives one to each class that would get none.
pub(crate) fn apportion_to_all(total: usize, shares: &[f64]) -> Vec<usize> {
    let mut counts = apportion(total, shares);
    while let Some(empty) = counts.iter().position(|&count| count == 0) {
        if let Some(largest) = counts.iter_mut().max().filter(|count| **count > 1) {
            *largest -= 1;
        }
        counts[empty] = 1;
    }
    counts
}

/// The labels of a sample with `counts` of each class.
pub(crate) fn labels(counts: &[usize]) -> Vec<u8> {
    (0..).zip(counts).flat_map(|(label, &count)| std::iter::repeat_n(label, count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_go_by_largest_remainder() {
        assert_eq!(apportion(10, &[0.66, 0.34]), [7, 3]);
        assert_eq!(apportion(5, &[0.5, 0.5]), [3, 2]);
        assert_eq!(apportion(500, &[0.7, 0.3]), [350, 150]);
        assert_eq!(apportion(10, &[0.99, 0.01]), [10, 0]);
        assert_eq!(apportion_to_all(10, &[0.99, 0.01]), [9, 1]);
    }
}
