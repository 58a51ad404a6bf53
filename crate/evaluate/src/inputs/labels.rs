//! Finds the columns of a file that could hold classes, and the keys of their rows.

use zeroshot_files::{Entry, Error, File, Form, ValueType, number, refuse};

use super::column::{Column, Typing};
use super::keys::{Strength, strength};
use super::selection::{Selection, beside, heading, is_list, is_matrix, join, label, top_level};
use super::words::{
    Meaning, PREDICTIONS, has_word, is_heading, keep_split, meaning, prefer, split, words,
};
use crate::question::ask;
use crate::{Answers, Refusal};

/// The most columns that are read in search of labels and keys.
const MAX_COLUMNS: usize = 16;

/// A class for each row, in one or more versions, such as a number and a name.
#[derive(Clone)]
pub(super) struct Labels<'a> {
    pub(super) label: String,
    pub(super) file: &'a File,
    /// The entry of the first candidate.
    pub(super) entry: &'a Entry,
    pub(super) candidates: Vec<Column>,
    pub(super) keys: Vec<Column>,
}

impl<'a> Labels<'a> {
    /// Reads the labels in a selection. They are expected to number `count`, and to be of `split`.
    pub(super) fn read(
        selection: &Selection<'a>,
        count: usize,
        wanted_split: Option<&str>,
        answers: &Answers,
    ) -> Result<Self, Refusal> {
        let file = selection.file;
        let entries = choose(selection, count, wanted_split, answers)?;
        let (mut candidates, mut keys, entry) = (Vec::new(), Vec::new(), entries[0]);
        let one_hot = if selection.is_exact { None } else { one_hot_columns(file, &entries)? };
        let (mut entries, is_one_hot) = (entries, one_hot.is_some());
        if let Some((column, used)) = one_hot {
            entries.retain(|own| !used.contains(&own.name));
            entries.retain(|own| meaning(heading(file, own).as_deref()) == Meaning::Label);
            candidates.push(column);
        }
        if entries.len() > MAX_COLUMNS {
            refuse!(
                "{}: It has {} columns, and no heading says which holds the labels. Head that one \"label\".",
                selection.label,
                entries.len()
            );
        }
        for own in &entries {
            let columns = columns_of(file, own, count)?;
            let name_of = |item: &String| own.categories.get(item.parse::<usize>().ok()?).cloned();
            if !own.categories.is_empty() {
                let items = columns[0]
                    .items
                    .iter()
                    .map(|item| name_of(item).unwrap_or_else(|| item.clone()));
                let name = format!("{} names", own.name);
                candidates.push(Column::new(
                    &join(file, &name),
                    &name,
                    items.collect(),
                    Typing::Strings,
                ));
            }
            candidates.extend(columns);
        }
        let rows = candidates[0].items.len();
        let dictionary_keys = Column::of_keys(file, entry, rows);
        // A dictionary may map files to classes, or classes to lists of files.
        match entry.value_type == ValueType::Text && entry.form == Form::Collection {
            true => candidates.extend(dictionary_keys),
            false => keys.extend(dictionary_keys),
        }
        let is_used = |other: &&Entry| entries.iter().any(|own| own.name == other.name);
        let may_be_key = |other: &&Entry| match meaning(heading(file, other).as_deref()) {
            Meaning::Label => false,
            Meaning::Other => !is_one_hot || other.value_type == ValueType::Text,
            Meaning::Unheaded => !is_one_hot || other.value_type == ValueType::Text,
            _ => true,
        };
        for other in beside(file, entry)
            .into_iter()
            .filter(|own| !is_used(own))
            .filter(may_be_key)
            .take(MAX_COLUMNS)
        {
            keys.push(Column::read(file, other)?);
        }
        // Labels repeat, and keys do not.
        let is_key =
            |own: &Column| strength(own).is_some() && (own.is_distinct() || own.has_file_names());
        while candidates.len() > 1
            && let Some(at) = candidates.iter().position(is_key)
        {
            keys.push(candidates.remove(at));
        }
        keys.retain(|own| own.items.len() == rows);
        let label = if candidates.len() == 1 && entry.form != Form::Column {
            candidates[0].label.clone()
        } else {
            selection.label.clone()
        };
        let mut labels = Self { label, file, entry, candidates, keys };
        labels.drop_unknown_headings(count);
        Ok(labels)
    }

    pub(super) fn count(&self) -> usize {
        self.candidates[0].items.len()
    }

    /// A table of words can have headings that mean nothing here. Their row is one too many, or has no file name.
    fn drop_unknown_headings(&mut self, expected: usize) {
        let is_odd = |own: &Column| {
            number(&own.items[0]).is_none() && !own.items[1..].contains(&own.items[0])
        };
        let lacks_file = |own: &Column| own.has_file_names() && !own.items[0].contains('.');
        let is_unheaded = self.entry.first_cell.is_some() && self.candidates[0].heading.is_none();
        let is_extra = self.count() == expected + 1 || self.keys.iter().any(lacks_file);
        let has_keys = self.keys.iter().any(|own| {
            strength(own) > Some(Strength::RowNumbers) && own.has_file_names() && !lacks_file(own)
        });
        if is_unheaded
            && self.count() > 1
            && is_extra
            && !has_keys
            && self.candidates.iter().all(is_odd)
        {
            for column in self.candidates.iter_mut().chain(&mut self.keys) {
                column.heading = Some(column.items.remove(0));
            }
        }
    }
}

/// The entries that could hold the labels. They are all in one table, or there is only one.
fn choose<'a>(
    selection: &Selection<'a>,
    count: usize,
    wanted_split: Option<&str>,
    answers: &Answers,
) -> Result<Vec<&'a Entry>, Refusal> {
    let role = |entry: &Entry| meaning(heading(selection.file, entry).as_deref());
    let mut entries = if selection.is_exact {
        selection.entries.clone()
    } else {
        top_level(selection.entries.clone())
    };
    entries.retain(|entry| entry.problem().is_none() && !entry.shape.is_empty());
    if !selection.is_exact {
        entries.retain(|entry| !has_word(&entry.name, PREDICTIONS));
    }
    prefer(&mut entries, |entry| role(entry) == Meaning::Label);
    prefer(&mut entries, |entry| {
        entry.value_type != ValueType::Float || role(entry) == Meaning::Label
    });
    prefer(&mut entries, |entry| {
        !is_matrix(entry) || entry.form == Form::Collection || role(entry) == Meaning::Label
    });
    prefer(&mut entries, |entry| role(entry) != Meaning::Text);
    if entries.iter().any(|entry| split(&entry.name).is_some()) {
        keep_split(&mut entries, wanted_split, |entry| entry.name.clone());
    }
    prefer(&mut entries, |entry| {
        entry.shape[0] == count || entry.form == Form::Lines || entry.form == Form::Column
    });
    let mut tables: Vec<&[&Entry]> =
        entries.chunk_by(|a, b| a.group == b.group && a.shape[0] == b.shape[0]).collect();
    prefer(&mut tables, |own| (count..=count + 1).contains(&own[0].shape[0]));
    let reading = |own: &&[&Entry]| {
        let name = if own.len() > 1 { &own[0].group } else { &own[0].name };
        (name.clone(), format!("{name}, with {} rows", own[0].shape[0]))
    };
    let text = format!("{}: Which of its sheets or arrays holds the labels?", selection.label);
    match tables[..] {
        [] => Err(selection.lacks("It holds no list of labels.").into()),
        [only] => Ok(only.to_vec()),
        _ => Ok(tables[ask(answers, "labels-table", text, tables.iter().map(reading).collect())?]
            .to_vec()),
    }
}

/// The lists in one entry, which may be a column, a stack of batches, one-hot rows or a narrow table.
fn columns_of(file: &File, entry: &Entry, count: usize) -> Result<Vec<Column>, Error> {
    let (rows, total) =
        (entry.shape[0], entry.shape.iter().fold(1, |a: usize, &b| a.saturating_mul(b)));
    let is_by_class = entry.value_type == ValueType::Text && !entry.keys.is_empty();
    if is_list(entry) || total == count || rows == 1 || is_by_class {
        return Ok(vec![Column::list(file, entry, &[count])?]);
    }
    let (label, width) = (label(file, entry), entry.shape[entry.shape.len() - 1]);
    if entry.value_type != ValueType::Text {
        let numbers = entry.numbers().map_err(|error| error.of(&label))?;
        if numbers.iter().all(is_binary) {
            let names: Vec<String> = (0..width).map(|class| class.to_string()).collect();
            let column = Column::new(&label, &entry.name, Vec::new(), Typing::Numbers);
            return Ok(vec![one_hot(
                &numbers,
                &names,
                Column { element: entry.element.clone(), ..column },
            )?]);
        }
        if entry.form == Form::Collection && entry.value_type == ValueType::Integer && rows != count
        {
            return Ok(vec![Column::read(file, entry)?]);
        }
        if width > 2 || numbers.iter().any(|value| value.fract() != 0.0) {
            refuse!(
                "{label}: Its shape is {:?}, but labels are one list of {count}, or one-hot rows of 0 and 1.",
                entry.shape
            );
        }
    }
    let whole = Column::read(file, entry)?;
    let column = |at: usize| {
        let items = whole.items.iter().skip(at).step_by(width).cloned().collect();
        Column { name: format!("column {}", at + 1), heading: None, ..whole.with_items(items) }
    };
    Ok((0..width.min(MAX_COLUMNS)).map(column).collect())
}

fn is_binary(value: &f32) -> bool {
    [0.0, 1.0].contains(value)
}

/// The labels in a table's one-hot columns, as `pandas.get_dummies` writes them, and those columns' names.
fn one_hot_columns(
    file: &File,
    entries: &[&Entry],
) -> Result<Option<(Column, Vec<String>)>, Error> {
    let may_be_flag = |entry: &&Entry| {
        let is_plain =
            entry.heading.as_deref().is_some_and(|own| is_heading(own) || ["", "y"].contains(&own));
        entry.form == Form::Column
            && is_list(entry)
            && entry.value_type != ValueType::Text
            && !is_plain
    };
    let flags: Vec<&Entry> = entries.iter().copied().filter(may_be_flag).collect();
    // A column that cannot be read as numbers is not one-hot. It may still hold labels, with gaps.
    let Some(numbers) = (flags.len() > 1).then(|| Entry::side_by_side(&flags).ok()).flatten()
    else {
        return Ok(None);
    };
    let binary: Vec<usize> = (0..flags.len())
        .filter(|&at| numbers[at..].iter().step_by(flags.len()).all(is_binary))
        .collect();
    let numbers: Vec<f32> =
        numbers.chunks(flags.len()).flat_map(|row| binary.iter().map(|&at| row[at])).collect();
    // Two columns of 0 and 1 may as well be two sets of labels.
    let are_unrelated = |a: usize, b: usize| {
        let share_prefix = words(&flags[a].name).first() == words(&flags[b].name).first();
        numbers.chunks(2).any(|row| row == [1.0, 1.0] || (row == [0.0, 0.0] && !share_prefix))
    };
    if binary.len() < 2 || (binary.len() == 2 && are_unrelated(binary[0], binary[1])) {
        return Ok(None);
    }
    let headings: Vec<String> = binary
        .iter()
        .zip(0..)
        .map(|(&at, n)| flags[at].heading.clone().unwrap_or(n.to_string()))
        .collect();
    // The classes' names follow a prefix that all the headings share, as in "label_cat" or "class3".
    let is_shared = |prefix: &&str| {
        headings.iter().all(|own| own.len() > prefix.len() && own.starts_with(prefix))
    };
    let separated = headings[0].split_inclusive(['_', '=', ':', '.', ' ']).next();
    let prefixes = [
        Some(super::selection::stem(&headings[0])),
        separated.filter(|own| own.len() < headings[0].len()),
    ];
    let prefix =
        prefixes.into_iter().flatten().filter(|own| !own.is_empty()).find(is_shared).unwrap_or("");
    let names: Vec<String> = headings.iter().map(|own| own[prefix.len()..].into()).collect();
    let column =
        Column::new(&join(file, &flags[0].group), "one-hot columns", Vec::new(), Typing::Unknown);
    Ok(Some((
        one_hot(&numbers, &names, column)?,
        binary.iter().map(|&at| flags[at].name.clone()).collect(),
    )))
}

/// Fills `column` with the name of the 1 in each row. A row of zeros has no label.
fn one_hot(numbers: &[f32], names: &[String], column: Column) -> Result<Column, Error> {
    let item = |(at, row): (usize, &[f32])| {
        let mut ones = row.iter().zip(names).filter(|(value, _)| **value == 1.0);
        match (ones.next(), ones.count()) {
            (first, 0) => Ok(first.map_or_else(String::new, |(_, name)| name.clone())),
            (_, more) => refuse!(
                "{}: Row {at} (counting from 0) marks {} classes, but an image has one label.",
                column.label,
                more + 1
            ),
        }
    };
    let items = numbers.chunks(names.len()).enumerate().map(item).collect::<Result<_, Error>>()?;
    Ok(Column { items, one_hot_width: Some(names.len()), ..column })
}
