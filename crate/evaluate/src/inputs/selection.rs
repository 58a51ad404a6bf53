//! Finds the entries that a pick refers to, and those that belong beside them.

use std::collections::HashSet;

use zeroshot_files::{Entry, Error, File, Form, ValueType, listed, number, quoted, refuse};

use super::words::{Meaning, are_role_names, is_heading, meaning, split, without_extension};
use crate::Pick;

/// A file, and the entries in it that a pick leaves open.
pub(super) struct Selection<'a> {
    pub(super) file: &'a File,
    pub(super) entries: Vec<&'a Entry>,
    /// Whether the pick named exactly one entry.
    pub(super) is_exact: bool,
    /// What messages call it.
    pub(super) label: String,
}

impl<'a> Selection<'a> {
    pub(super) fn new(files: &'a [File], pick: &Pick) -> Result<Self, Error> {
        let Some(file) = files.get(pick.file) else { refuse!("There is no file {}.", pick.file) };
        let all = file.entries();
        let Some(name) = pick.array.as_deref() else {
            return Ok(Self {
                file,
                entries: all.iter().collect(),
                is_exact: false,
                label: join(file, ""),
            });
        };
        let first_line =
            |entry: &Entry| entry.texts().ok()?.into_iter().find(|line| !line.is_empty());
        let position = |entry: &Entry| all.iter().position(|own| std::ptr::eq(own, entry));
        let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let tests: [&dyn Fn(&Entry) -> bool; 7] = [
            &|entry| entry.name == name && !is_bundle(entry),
            &|entry| entry.group == name || without_extension(&entry.group) == name,
            &|entry| entry.heading.as_deref().or(entry.first_cell.as_deref()) == Some(name),
            &|entry| {
                entry.form == Form::Lines
                    && (name == "1" || first_line(entry).as_deref() == Some(name))
            },
            &|entry| entry.form == Form::Column && entry.name == format!("column {name}"),
            &|entry| {
                entry.form == Form::Column && by_number.is_some() && position(entry) == by_number
            },
            &|entry| {
                entry.form == Form::Column
                    && stem(&entry.name).trim_end_matches('_') == name.trim_end_matches('_')
            },
        ];
        let matches =
            tests.iter().map(|test| all.iter().filter(|entry| test(entry)).collect::<Vec<_>>());
        let Some(entries) = matches.into_iter().find(|entries| !entries.is_empty()) else {
            let names: Vec<String> =
                top_level(all.iter().collect()).iter().map(|entry| name_of(file, entry)).collect();
            let message = match &names[..] {
                [only] if only.is_empty() => {
                    format!("It holds one array, so {} picks nothing.", quoted(name))
                }
                _ => format!(
                    "It has no array or column {}. It holds {}.",
                    quoted(name),
                    listed(&names)
                ),
            };
            return Err(Error::new(message).of(file.name()));
        };
        let label = join(file, name);
        match entries[..] {
            [only] if let Some(problem) = only.problem() => Err(problem.clone().of(&label)),
            _ => Ok(Self { file, is_exact: entries.len() == 1, entries, label }),
        }
    }

    /// The error for a selection that holds nothing of what is `wanted`.
    pub(super) fn lacks(&self, wanted: &str) -> Error {
        let unreadable =
            self.entries.iter().find_map(|entry| Some((label(self.file, entry), entry.problem()?)));
        match unreadable {
            Some((label, problem)) => problem.clone().of(&label),
            None => Error::new(wanted).of(&self.label),
        }
    }
}

/// Whether it is a dictionary of unlike things, such as images and prompts, that only have a shape in common.
pub(super) fn is_bundle(entry: &Entry) -> bool {
    entry.form == Form::Collection && are_role_names(&entry.keys)
}

/// The entries that stand for themselves. A dictionary of classes or files stands for all its members.
pub(super) fn top_level(mut entries: Vec<&Entry>) -> Vec<&Entry> {
    entries.retain(|entry| !is_bundle(entry));
    let wholes = entries.iter().filter(|entry| entry.form == Form::Collection);
    let wholes: HashSet<&str> = wholes.map(|entry| &*entry.name).collect();
    entries.retain(|entry| entry.name == entry.group || !wholes.contains(&*entry.group));
    entries
}

/// Whether it is a list of single values.
pub(super) fn is_list(entry: &Entry) -> bool {
    entry.problem().is_none()
        && !entry.shape.is_empty()
        && entry.shape[1..].iter().all(|&length| length == 1)
}

/// Whether it holds rows of several numbers.
pub(super) fn is_matrix(entry: &Entry) -> bool {
    entry.value_type != ValueType::Text && entry.shape.len() > 1 && !is_list(entry)
}

/// The other lists of names or integers that have a value for each row of `entry`.
pub(super) fn beside<'a>(file: &'a File, entry: &Entry) -> Vec<&'a Entry> {
    let is_beside = |other: &&Entry| {
        let splits = [split(&entry.name), split(&other.name)];
        // Arrays of one length in an archive may be unrelated, so there the name must give a reason.
        let is_related = match entry.form {
            Form::Column => other.form == Form::Column,
            _ => {
                meaning(other.heading.as_deref()) != Meaning::Other
                    && (splits[1].is_none() || splits[0] == splits[1])
            }
        };
        let says_whole = matches!(meaning(other.heading.as_deref()), Meaning::Label | Meaning::Key);
        let may_be_whole =
            other.value_type != ValueType::Float || (says_whole && stem(&other.name) == other.name);
        other.group == entry.group
            && other.name != entry.name
            && entry.name != entry.group
            && other.keys == entry.keys
            && is_list(other)
            && other.shape.first() == entry.shape.first()
            && may_be_whole
            && is_related
    };
    file.entries().iter().filter(is_beside).collect()
}

/// An entry's heading. In a table of words, a reader cannot tell headings from a first row, but their
/// meaning can.
pub(super) fn heading(file: &File, entry: &Entry) -> Option<String> {
    let is_headed = || {
        let columns = file.entries().iter().filter(|other| other.group == entry.group);
        let mut cells = columns.filter_map(|other| other.first_cell.as_deref());
        let is_word =
            |cell: &str| cell == "0" || (number(cell).is_none() && without_extension(cell) == cell);
        cells.clone().all(is_word) && cells.any(is_heading)
    };
    entry.heading.clone().or_else(|| entry.first_cell.clone().filter(|_| is_headed()))
}

/// The name that best picks an entry in its file.
pub(super) fn name_of(file: &File, entry: &Entry) -> String {
    let promoted =
        heading(file, entry).filter(|heading| entry.heading.is_none() && !heading.is_empty());
    promoted.unwrap_or_else(|| entry.name.clone())
}

/// What messages call an entry.
pub(super) fn label(file: &File, entry: &Entry) -> String {
    join(file, &name_of(file, entry))
}

/// `FILE:NAME`, free of terminal controls.
pub(super) fn join(file: &File, name: &str) -> String {
    let separator = if name.is_empty() { "" } else { ":" };
    format!("{}{separator}{name}", file.name()).replace(char::is_control, "\u{fffd}")
}

/// A heading without the number at its end.
pub(super) fn stem(heading: &str) -> &str {
    heading.trim_end_matches(|c: char| c.is_ascii_digit())
}
