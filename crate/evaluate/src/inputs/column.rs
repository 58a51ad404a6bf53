//! A list of labels, names, keys or texts, read from any kind of entry.

use std::collections::HashSet;

use zeroshot_files::{Entry, Error, File, Form, ValueType, is_missing, number};

use super::selection::{heading, label};
use super::words::{Meaning, is_heading, meaning, without_extension};
use crate::order::sort_by;

/// Whether a file says that a column's values are strings or numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Typing {
    Strings,
    Numbers,
    /// Plain text does not say.
    Unknown,
}

#[derive(Debug, Clone)]
pub(super) struct Column {
    /// What messages call it: its file, and its name in that file.
    pub(super) label: String,
    /// The name that picks it in its file.
    pub(super) name: String,
    pub(super) heading: Option<String>,
    pub(super) items: Vec<String>,
    pub(super) typing: Typing,
    pub(super) element: String,
    /// The number of one-hot columns that it was read from, if any.
    pub(super) one_hot_width: Option<usize>,
}

impl Column {
    /// A column without a heading.
    pub(super) fn new(label: &str, name: &str, items: Vec<String>, typing: Typing) -> Self {
        let element = if typing == Typing::Numbers { "number" } else { "text" }.into();
        Self {
            label: label.into(),
            name: name.into(),
            heading: None,
            items,
            typing,
            element,
            one_hot_width: None,
        }
    }

    /// All the values of an entry, without a first row that turns out to hold the headings.
    pub(super) fn read(file: &File, entry: &Entry) -> Result<Self, Error> {
        let (label, heading) = (label(file, entry), heading(file, entry));
        let mut items = entry.texts().map_err(|error| error.of(&label))?;
        if heading != entry.heading {
            items.remove(0);
        }
        let typing = match entry.value_type {
            _ if !entry.is_typed => Typing::Unknown,
            ValueType::Text => Typing::Strings,
            _ => Typing::Numbers,
        };
        Ok(Self {
            heading,
            element: entry.element.clone(),
            ..Self::new(&label, &entry.name, items, typing)
        })
    }

    /// The keys of a dictionary, each repeated for the `rows` of its member.
    pub(super) fn of_keys(file: &File, entry: &Entry, rows: usize) -> Option<Self> {
        let each = rows.checked_div(entry.keys.len())?;
        let repeated = |(at, key): (usize, &String)| {
            vec![key.clone(); *entry.lengths.get(at).unwrap_or(&each)]
        };
        let items = entry.keys.iter().enumerate().flat_map(repeated).collect();
        Some(Self::new(&label(file, entry), "keys", items, Typing::Unknown))
    }

    /// An entry as a list whose length is preferably one of `counts`.
    pub(super) fn list(file: &File, entry: &Entry, counts: &[usize]) -> Result<Self, Error> {
        let mut column = Self::read(file, entry)?;
        if entry.form == Form::Lines {
            let is_table = [".csv", ".tsv", ".xlsx"]
                .iter()
                .any(|end| file.name().to_lowercase().ends_with(end));
            (column.heading, column.items) = items_of_lines(column.items, counts, is_table);
        }
        Ok(column)
    }

    pub(super) fn meaning(&self) -> Meaning {
        meaning(self.heading.as_deref())
    }

    /// Its items that are not missing.
    pub(super) fn present(&self) -> impl Iterator<Item = &String> + Clone {
        self.items.iter().filter(|item| !is_missing(item.trim()))
    }

    /// Whether most of its items look like numbers, however they are stored.
    pub(super) fn looks_numeric(&self) -> bool {
        2 * self.present().filter(|item| number(item).is_some()).count() >= self.present().count()
    }

    /// Whether it holds names. Strings are names even if they look like numbers.
    pub(super) fn has_names(&self) -> bool {
        self.typing == Typing::Strings || !self.looks_numeric()
    }

    /// Its items as integers, if all of them are.
    pub(super) fn integers(&self) -> Option<Vec<i64>> {
        self.items.iter().map(|item| integer(item)).collect()
    }

    pub(super) fn distinct_count(&self) -> usize {
        self.items.iter().map(String::as_str).collect::<HashSet<_>>().len()
    }

    pub(super) fn is_distinct(&self) -> bool {
        self.distinct_count() == self.items.len()
    }

    /// Whether it counts its rows, from 0 or 1.
    pub(super) fn is_counter(&self) -> bool {
        self.integers().is_some_and(|numbers| counts_up(&numbers))
    }

    /// Whether it would count its rows if it were sorted.
    pub(super) fn is_permutation(&self) -> bool {
        self.integers().is_some_and(|mut numbers| {
            sort_by(&mut numbers, Ord::cmp);
            counts_up(&numbers)
        })
    }

    /// Whether most of its items end in an extension, as file names do.
    pub(super) fn has_file_names(&self) -> bool {
        2 * self.items.iter().filter(|item| without_extension(item) != *item).count()
            > self.items.len()
    }

    /// Whether most of its items are templates or sentences, which are too long for class names.
    pub(super) fn has_sentences(&self) -> bool {
        let is_sentence = |item: &&String| {
            item.contains('{')
                || item
                    .to_lowercase()
                    .split(' ')
                    .any(|word| ["a", "an", "the", "of"].contains(&word))
        };
        2 * self.items.iter().filter(is_sentence).count() > self.items.len()
    }

    /// The same column with other items.
    pub(super) fn with_items(&self, items: Vec<String>) -> Self {
        let (label, name, heading) = (self.label.clone(), self.name.clone(), self.heading.clone());
        Self { label, name, heading, items, element: self.element.clone(), ..*self }
    }
}

pub(super) fn integer(item: &str) -> Option<i64> {
    let whole = || number(item).filter(|value| value.fract() == 0.0 && value.abs() < 9e15);
    item.parse().ok().or_else(|| whole().map(|value| value as i64))
}

fn counts_up(numbers: &[i64]) -> bool {
    matches!(numbers.first(), Some(&first @ 0..=1) if numbers.iter().copied().eq(first..first + numbers.len() as i64))
}

/// The heading and the items among some lines. A line may be a title, a heading, a comment, a blank or
/// a missing value, so the readings are tried from the plainest on, until one has one of `counts` items.
fn items_of_lines(
    lines: Vec<String>,
    counts: &[usize],
    is_table: bool,
) -> (Option<String>, Vec<String>) {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].is_empty()).collect();
    let is_comment = |at: usize| lines[at].starts_with('#') && lines[at] != "#N/A";
    let plain: Vec<usize> = filled.iter().copied().filter(|&at| !is_comment(at)).collect();
    let is_word = |at: usize| number(&lines[at]).is_none() && !is_missing(&lines[at]);
    let has_numbers = 2 * plain.iter().filter(|&&at| is_word(at)).count() < plain.len();
    let has_repeats =
        2 * plain.iter().map(|&at| &*lines[at]).collect::<HashSet<_>>().len() <= plain.len() + 2;
    let is_unique = |at: usize| lines.iter().filter(|line| **line == lines[at]).count() == 1;

    // A sure heading must not pass for an item when one item is missing.
    let top = || plain.iter().copied().take(4);
    let sure = match has_numbers {
        true => top().take_while(|&at| is_word(at)).last(),
        false => top().take(1).find(|&at| {
            is_table
                && is_heading(&lines[at])
                && (is_unique(at) || ["label", "labels"].contains(&&*lines[at]))
        }),
    };
    // pandas heads an unnamed column "0", and R heads it "x".
    let may_head = |&at: &usize| match &*lines[at] {
        "0" => is_table && at == plain[0],
        line => {
            is_unique(at)
                && (is_heading(line)
                    || (is_table && at == plain[0] && (has_repeats || line == "x")))
        }
    };
    let headings =
        [sure].into_iter().chain(top().filter(may_head).map(Some).filter(|_| sure.is_none()));

    let mut readings = Vec::new();
    for heading in headings {
        let start = heading.map_or(0, |at| at + 1);
        // Appending a batch to a CSV file writes the heading again.
        let repeats_heading = |at: usize| sure.is_some_and(|sure| lines[at] == lines[sure]);
        let after = |rows: &[usize]| {
            rows.iter()
                .copied()
                .filter(|&at| at >= start && !repeats_heading(at))
                .collect::<Vec<_>>()
        };
        readings.extend([(heading, after(&plain)), (heading, after(&filled))]);
    }
    // A blank line is an empty cell only if the count says so, and trailing ones may be either.
    for (heading, rows) in readings.clone().into_iter().step_by(2) {
        let all: Vec<usize> =
            (heading.map_or(0, |at| at + 1)..lines.len()).filter(|&at| !is_comment(at)).collect();
        let needed = rows.last().map_or(0, |last| all.partition_point(|at| at <= last));
        let fitting = counts.iter().filter(|count| (needed..=all.len()).contains(count));
        readings.extend(fitting.map(|&count| (heading, all[..count].to_vec())));
    }
    let fitting = readings.iter().find(|(_, rows)| counts.contains(&rows.len()));
    if let (None, &[only]) = (fitting, &plain[..]) {
        let cells = |by| {
            lines[only]
                .split(by)
                .map(|cell| cell.trim().trim_matches('"').into())
                .collect::<Vec<_>>()
        };
        if let Some(row) =
            ['\t', ';', ',', ' '].map(cells).into_iter().find(|row| counts.contains(&row.len()))
        {
            return (None, row);
        }
    }
    let (heading, rows) = fitting.unwrap_or(&readings[0]);
    (heading.map(|at| lines[at].clone()), rows.iter().map(|&at| lines[at].clone()).collect())
}
