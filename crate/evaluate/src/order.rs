//! Sorting. Every sort in this crate goes through one function, because each instance of the standard
//! library's adds several kilobytes to the page's download.

use std::cmp::Ordering;

/// The numbers from 0 to `count`, in a stable order by `compare`.
pub(crate) fn order_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Sorts `items` stably by `compare`.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    permute(&order_by(items.len(), &|a, b| compare(&items[a], &items[b])), &mut |a, b| {
        items.swap(a, b)
    });
}

/// Calls `swap` until the item that was at `order[i]` is at i, for every i.
pub(crate) fn permute(order: &[usize], swap: &mut dyn FnMut(usize, usize)) {
    let mut is_placed = vec![false; order.len()];
    for start in 0..order.len() {
        let mut at = start;
        while !std::mem::replace(&mut is_placed[at], true) && order[at] != start {
            swap(at, order[at]);
            at = order[at];
        }
    }
}

/// The positions of `names` in natural order, in which "img_2" comes before "img_10".
pub fn natural_order(names: &[impl AsRef<str>]) -> Vec<usize> {
    let keys: Vec<Vec<u8>> = names.iter().map(|name| sort_key(name.as_ref())).collect();
    order_by(keys.len(), &|a, b| keys[a].cmp(&keys[b]))
}

/// Each run of digits becomes its length and then its digits, so that plain comparison sorts by value.
fn sort_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros).min(255) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    [&key, &[0][..], name.as_bytes()].concat()
}
