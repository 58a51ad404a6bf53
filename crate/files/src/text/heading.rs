//! What a column's heading and its values say of it.

use super::dialect::number;
use crate::Purpose;

const INDEX: &[&str] = &["id", "idx", "index", "unnamed", "row", "no", "nr", "n"];
const LABELS: &[&str] = &["label", "labels", "class", "classes", "target", "targets", "category"];
const NAMES: &[&str] = &["name", "names", "classname", "classnames"];
const TEXTS: &[&str] =
    &["text", "texts", "prompt", "prompts", "template", "templates", "caption", "captions"];
/// What pandas and R call a column that has no name, and words that only qualify another.
const OTHERS: &[&str] = &["0", "x", "y", "v1", "true", "gt"];

fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// "class_id" heads a column of classes, but "class 3" is a name and "label_7" a feature.
fn has(heading: &str, vocabulary: &[&str]) -> bool {
    is_heading(heading) && words(heading).iter().any(|word| vocabulary.contains(&&**word))
}

/// Whether it is made of words that head columns, and of no others.
pub(super) fn is_heading(cell: &str) -> bool {
    let is_known = |word: &String| {
        [INDEX, LABELS, NAMES, TEXTS, OTHERS].iter().any(|known| known.contains(&&**word))
    };
    let words = words(cell);
    cell == "0" || (number(cell).is_none() && !words.is_empty() && words.iter().all(is_known))
}

pub(super) fn heads_index(heading: &str) -> bool {
    words(heading).last().is_none_or(|word| INDEX.contains(&&**word))
        || heading.starts_with("Unnamed")
}

pub(super) fn heads(heading: &str, purpose: Purpose) -> bool {
    match purpose {
        Purpose::Labels => has(heading, LABELS),
        Purpose::Names => (has(heading, NAMES) || has(heading, LABELS)) && !heads_index(heading),
        Purpose::Texts => has(heading, TEXTS),
    }
}

/// Whether some cells count up from 0 or 1, as row numbers and default headings do.
pub(super) fn count_up<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let mut cells = cells.map(|cell| cell.parse::<usize>().ok()).peekable();
    let Some(&Some(first @ 0..=1)) = cells.peek() else { return false };
    cells.zip(first..).all(|(cell, expected)| cell == Some(expected))
}

/// The order that sorts headings such as d0, d1, d10, d2 by their numbers, if they need sorting.
pub(super) fn numbered_order(headings: &[&str]) -> Option<Vec<usize>> {
    let stem = headings.first()?.trim_end_matches(|c: char| c.is_ascii_digit());
    let numbers = headings.iter().map(|heading| heading.strip_prefix(stem)?.parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_by_key(|&at| numbers[at]);
    (!numbers.is_sorted()).then_some(order)
}

pub(super) fn are_distinct<'a>(cells: impl Iterator<Item = &'a String>) -> bool {
    let mut seen = std::collections::HashSet::new();
    cells.into_iter().all(|cell| seen.insert(cell))
}
