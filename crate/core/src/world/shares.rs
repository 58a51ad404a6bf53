//! How many of a sample each class gets.

use crate::order::sorted;

/// Splits `total` by `shares`, by largest remainder. A tie goes to the lower class.
pub(crate) fn apportion(total: usize, shares: &[f64]) -> Vec<usize> {
    let quotas: Vec<f64> = shares.iter().map(|share| share * total as f64).collect();
    let mut counts: Vec<usize> = quotas.iter().map(|&quota| quota as usize).collect();
    let present = (0..shares.len()).filter(|&class| shares[class] > 0.0);
    let order = sorted(present, |&class| -quotas[class].fract());
    let left = total.saturating_sub(counts.iter().sum());
    for &class in order.iter().cycle().take(left) {
        counts[class] += 1;
    }
    counts
}

/// Like [`apportion`], but a class with a positive share gets at least one, from the largest.
pub(crate) fn apportion_to_all(total: usize, shares: &[f64]) -> Vec<usize> {
    let mut counts = apportion(total, shares);
    for class in 0..shares.len() {
        if counts[class] == 0 && shares[class] > 0.0 {
            if let Some(largest) = counts.iter_mut().max().filter(|count| **count > 1) {
                *largest -= 1;
            }
            counts[class] = 1;
        }
    }
    counts
}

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
        assert_eq!(apportion_to_all(2, &[0.5, 0.0, 0.4, 0.1]), [1, 0, 1, 1]);
    }
}
