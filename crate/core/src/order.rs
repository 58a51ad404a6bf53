//! The core's one sort. Each further copy of the standard library's adds 2 KB to the page's download.

/// `items`, from the smallest key to the largest. Ties keep their order.
pub(crate) fn sorted<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Vec<T> {
    let (keys, mut items): (Vec<f64>, Vec<Option<T>>) =
        items.into_iter().map(|item| (key(&item), Some(item))).unzip();
    positions(&keys).into_iter().filter_map(|position| items[position].take()).collect()
}

fn positions(keys: &[f64]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..keys.len()).collect();
    positions.sort_by(|&i, &j| keys[i].total_cmp(&keys[j]));
    positions
}
