//! Joins the rows of two files by the keys that both have, such as file names or ids.

use std::collections::HashMap;

use zeroshot_files::{Error, listed, quoted, refuse};

use super::column::{Column, Typing, integer};
use super::words::{Meaning, base_name, without_extension};
use crate::question::ask;
use crate::{Answers, Refusal};

/// A key without the differences that do not matter: case, surrounding spaces, `_` or `-` for a space,
/// and whether an accent is stored apart from its letter, as it is in the names of files on macOS.
pub(super) fn fold(key: &str) -> String {
    let key = key.trim().to_lowercase().replace(['_', '-', '\u{a0}'], " ").replace('\\', "/");
    if key.is_ascii() { key } else { composed(&key) }
}

/// The text in Unicode's normalisation form C.
fn composed(text: &str) -> String {
    #[cfg(target_os = "unknown")]
    return js_sys::JsString::from(text).normalize("NFC").into();
    #[cfg(not(target_os = "unknown"))]
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// Gives names that fold alike, such as "Fox" and "fox", the spelling of the first of them.
pub(super) fn respell(names: &mut [String]) {
    let mut firsts = HashMap::new();
    for name in names {
        *name = firsts.entry(fold(name)).or_insert_with(|| name.clone()).clone();
    }
}

/// The outcome of looking a key up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    At(usize),
    /// It could mean either of two positions.
    Repeated(usize, usize),
    Nowhere,
}

/// Finds keys among some others. An exact match comes first, so folding never merges two keys.
#[derive(Default)]
pub(super) struct KeyIndex {
    exact: HashMap<String, Found>,
    folded: HashMap<String, Found>,
}

impl KeyIndex {
    pub(super) fn new(keys: &[impl AsRef<str>]) -> Self {
        let mut index = Self::default();
        index.add(keys);
        index
    }

    /// Adds another name for each position.
    pub(super) fn add(&mut self, keys: &[impl AsRef<str>]) {
        for (at, key) in keys.iter().map(AsRef::as_ref).enumerate() {
            for (map, key) in [(&mut self.exact, key.into()), (&mut self.folded, fold(key))] {
                let found = map.entry(key).or_insert(Found::At(at));
                if let Found::At(first) = *found
                    && first != at
                {
                    *found = Found::Repeated(first, at);
                }
            }
        }
    }

    pub(super) fn find(&self, key: &str) -> Found {
        *self.exact.get(key).or_else(|| self.folded.get(&fold(key))).unwrap_or(&Found::Nowhere)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.find(key) != Found::Nowhere
    }
}

/// How surely a column identifies its rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// Row numbers. They may come from an earlier order of the rows, or from the present one.
    RowNumbers,
    /// Distinct values under an unknown heading. They are keys only if the other file has them too.
    Possible,
    Ids,
    Names,
}

pub(super) fn strength(column: &Column) -> Option<Strength> {
    let is_mostly_distinct = || 2 * column.distinct_count() > column.items.len();
    Some(match (column.meaning(), column.looks_numeric()) {
        (Meaning::Label | Meaning::Text, _) => return None,
        (Meaning::Other, true) if column.is_distinct() => Strength::Possible,
        (Meaning::Other, true) => return None,
        (_, false) if column.has_file_names() => Strength::Names,
        _ if !is_mostly_distinct() => return None,
        (Meaning::Other, false) => Strength::Possible,
        (_, false) => Strength::Names,
        (Meaning::Key, true) => Strength::Ids,
        (Meaning::Unheaded, true) if column.is_distinct() && !column.is_permutation() => {
            Strength::Ids
        }
        (_, true) => return column.is_distinct().then_some(Strength::RowNumbers),
    })
}

/// The column that best identifies the rows.
pub(super) fn best_key(columns: &[Column]) -> Option<&Column> {
    columns
        .iter()
        .rev()
        .filter_map(|own| Some((strength(own)?, own)))
        .max_by_key(|own| own.0)
        .map(|own| own.1)
}

/// Whether a column must find its partners, if the other file has such a column too.
pub(super) fn is_binding(column: &Column) -> bool {
    strength(column) >= Some(Strength::Ids) && !column.is_counter()
}

/// The rows of one file or of its shards.
pub(super) struct Rows<'a> {
    pub(super) label: &'a str,
    /// What they are, in the plural.
    pub(super) noun: &'a str,
    pub(super) count: usize,
    pub(super) keys: &'a [Column],
}

/// A key column of each file, and where each key of the second is in the first.
struct Pairing<'a> {
    columns: [&'a Column; 2],
    strength: Strength,
    found: Vec<Found>,
    matched: usize,
}

impl<'a> Pairing<'a> {
    fn new(left: &'a Column, right: &'a Column) -> Option<Self> {
        let strength = match [strength(left)?, strength(right)?] {
            strengths if strengths.contains(&Strength::RowNumbers) => Strength::RowNumbers,
            strengths if strengths.contains(&Strength::Ids) => Strength::Ids,
            _ => Strength::Names,
        };
        let columns = [left, right];
        let is_unknown_number =
            |own: &&Column| own.meaning() == Meaning::Other && own.looks_numeric();
        if columns.iter().any(is_unknown_number) && !have_one_heading(columns) {
            return None;
        }
        // One file often has whole paths where the other has bare names, or names without extensions.
        let has_folders = columns.map(|own| own.items.iter().any(|key| base_name(key) != key));
        let has_extensions = columns.map(Column::has_file_names);
        let is_array_file = left.name == FILE_NAMES;
        let are_numbers =
            columns.iter().any(|own| own.typing != Typing::Strings && own.looks_numeric());
        let keys = columns.map(|own| {
            let shorten = |key: &String| {
                let key = key.trim().trim_start_matches("./");
                let key = if has_folders[0] == has_folders[1] { key } else { base_name(key) };
                let key = if has_extensions[0] == has_extensions[1] && !is_array_file {
                    key
                } else {
                    without_extension(key)
                };
                integer(key)
                    .filter(|_| are_numbers)
                    .map_or_else(|| key.into(), |number| number.to_string())
            };
            own.items.iter().map(shorten).collect::<Vec<String>>()
        });
        let index = KeyIndex::new(&keys[0]);
        // Keys may repeat if both files list them in the same order.
        let found: Vec<Found> = match keys[0] == keys[1] {
            true => (0..keys[0].len()).map(Found::At).collect(),
            false => keys[1].iter().map(|key| index.find(key)).collect(),
        };
        let matched = found.iter().filter(|&&own| own != Found::Nowhere).count();
        Some(Self { columns, strength, found, matched })
    }

    /// Whether both columns are surely keys, so that a key without a partner is an error.
    fn is_binding(&self) -> bool {
        let are_namesakes = have_one_heading(self.columns) && self.strength > Strength::RowNumbers;
        self.columns.iter().all(|own| is_binding(own) || (are_namesakes && !own.is_counter()))
    }

    /// For each row of the first file, its partner in the second.
    fn partners(&self) -> Result<Vec<Option<usize>>, Error> {
        let [left, right] = self.columns;
        let lone = self.found.iter().zip(&right.items).filter(|own| *own.0 == Found::Nowhere);
        let lone: Vec<&String> = lone.map(|own| own.1).collect();
        if !lone.is_empty() {
            refuse!(
                "{}: {} of its keys have no partner in {}: {}. The keys there are {}.",
                right.label,
                lone.len(),
                left.label,
                listed(&lone),
                listed(&left.items)
            );
        }
        let mut partners = vec![None; left.items.len()];
        for (row, &found) in self.found.iter().enumerate() {
            let (column, rows) = match found {
                Found::At(at) => match partners[at].replace(row) {
                    Some(earlier) => (right, [earlier, row]),
                    None => continue,
                },
                Found::Repeated(first, second) => (left, [first, second]),
                Found::Nowhere => continue,
            };
            refuse!(
                "{}: Rows {} and {} (counting from 0) both have the key {}, so they cannot be matched by it.",
                column.label,
                rows[0],
                rows[1],
                quoted(&right.items[row])
            );
        }
        Ok(partners)
    }
}

fn have_one_heading(columns: [&Column; 2]) -> bool {
    let [a, b] = columns.map(|own| own.heading.as_deref().map(fold));
    a.is_some() && a == b
}

/// The name of the key column that is made from the names of files with one embedding each.
pub(super) const FILE_NAMES: &str = "file names";

/// For each row of `left`, its partner in `right`, if any of their keys match.
pub(super) fn join_by_names(
    left: &Rows,
    right: &Rows,
) -> Result<Option<Vec<Option<usize>>>, Error> {
    let pairs =
        left.keys.iter().flat_map(|a| right.keys.iter().filter_map(move |b| Pairing::new(a, b)));
    let best = pairs.filter(|pairing| pairing.matched > 0).max_by_key(|pairing| pairing.matched);
    best.map(|pairing| pairing.partners()).transpose()
}

/// For each row of `left`, its partner in `right`, and a sentence that says how they were matched.
pub(super) fn join(
    left: &Rows,
    right: &Rows,
    answers: &Answers,
) -> Result<(Vec<Option<usize>>, String), Refusal> {
    let pairs =
        left.keys.iter().flat_map(|a| right.keys.iter().filter_map(move |b| Pairing::new(a, b)));
    let pairings: Vec<Pairing> = pairs.collect();
    let by_keys = |pairing: &Pairing| {
        let [a, b] = pairing.columns.map(|own| {
            quoted(own.heading.as_ref().filter(|own| !own.is_empty()).unwrap_or(&own.name))
        });
        Ok((
            pairing.partners()?,
            format!("Its rows were matched to the {} by key: its {b} with their {a}.", left.noun),
        ))
    };
    let rank = |own: &&Pairing| {
        (own.strength, own.matched, own.columns[0].heading == own.columns[1].heading)
    };
    let are_counters = |own: &Pairing| own.columns.iter().all(|column| column.is_counter());
    let matching =
        || pairings.iter().filter(|own| own.matched > 0 && own.strength > Strength::RowNumbers);
    // Ids that merely count the rows must not hide file names that disagree.
    let binding = || pairings.iter().filter(|own| own.is_binding());
    let best = matching().filter(|own| !are_counters(own)).max_by_key(rank);
    if let Some(pairing) =
        best.or_else(|| binding().max_by_key(rank)).or_else(|| matching().max_by_key(rank))
    {
        return by_keys(pairing);
    }

    // Numbers that are out of order may refer to the rows of the other file, even if that has no index.
    let in_order = (0..left.count).map(Some).collect::<Vec<_>>();
    let counters = [left, right].map(|own| {
        let items = (0..own.count).map(|row| row.to_string()).collect();
        Column::new(own.label, "row numbers", items, Typing::Numbers)
    });
    let implied = (right.keys.iter().filter_map(|b| Pairing::new(&counters[0], b)))
        .chain(left.keys.iter().filter_map(|a| Pairing::new(a, &counters[1])));
    let implied: Vec<Pairing> = implied.collect();
    let is_complete = |own: &&Pairing| {
        own.columns.iter().all(|column| column.looks_numeric()) && own.partners().is_ok()
    };
    let numbered = pairings
        .iter()
        .rfind(is_complete)
        .or_else(|| implied.iter().filter(is_complete).find(|own| !are_counters(own)));
    if let Some(pairing) =
        numbered.filter(|own| !are_counters(own) && own.partners().is_ok_and(|own| own != in_order))
    {
        let text = format!(
            "{}: Its rows and those of {} are numbered in different orders. How do the {} belong to the {}?",
            right.label, left.label, right.noun, left.noun
        );
        let mut readings =
            vec![("index".into(), "Rows with the same number belong together".into())];
        if left.count == right.count {
            readings.push(("position".into(), "The rows belong together as they stand".into()));
        }
        if ask(answers, "row-order", text, readings)? == 0 {
            return by_keys(pairing);
        }
    }
    if left.count != right.count {
        refuse!(
            "{}: It has {} rows, but there are {} {} in {}. The counts must match, unless both have keys such as file names.",
            left.label,
            left.count,
            right.count,
            right.noun,
            right.label
        );
    }
    Ok((in_order, format!("Its rows were matched to the {} by position.", left.noun)))
}
