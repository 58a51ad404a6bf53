//! Reads the names of the classes, and the texts of the prompts.

use zeroshot_files::{Entry, Error, Form, ValueType};

use super::column::{Column, integer};
use super::selection::{Selection, beside, heading, is_bundle, is_list};
use super::words::{Meaning, has_word, meaning, prefer};
use crate::question::ask;
use crate::{Answers, Refusal};

const MAX_COLUMNS: usize = 16;

/// A list of words, and the other columns that describe its rows.
pub(super) struct WordList {
    pub(super) words: Column,
    pub(super) others: Vec<Column>,
}

/// The list in a selection whose heading has the `wanted` meaning, and whose length is one of `counts`.
pub(super) fn read(
    selection: &Selection,
    (wanted, id, noun): (Meaning, &str, &str),
    counts: &[usize],
    answers: &Answers,
) -> Result<WordList, Refusal> {
    let file = selection.file;
    let suits = |heading: Option<&str>| {
        meaning(heading) == wanted || (wanted == Meaning::Label && heading.is_some_and(says_name))
    };
    let fits = |entry: &Entry| {
        let total = entry.shape.iter().fold(1, |a: usize, &b| a.saturating_mul(b));
        matches!(entry.form, Form::Lines | Form::Column)
            || counts.contains(&total)
            || (wanted == Meaning::Label
                && counts.contains(&entry.shape[0])
                && entry.lengths.is_empty()
                && entry.keys.len() > 2)
    };
    let mut entries = selection.entries.clone();
    entries
        .retain(|entry| entry.problem().is_none() && !entry.shape.is_empty() && !is_bundle(entry));
    entries.retain(|entry| entry.value_type == ValueType::Text || is_list(entry));
    prefer(&mut entries, |entry| entry.value_type == ValueType::Text || !entry.keys.is_empty());
    prefer(&mut entries, |entry| fits(entry));
    // A dictionary that fits as a whole holds the prompts of each class, and not several lists to choose from.
    prefer(&mut entries, |entry| entry.form == Form::Collection);
    prefer(&mut entries, |entry| suits(heading(file, entry).as_deref()));
    if wanted == Meaning::Label {
        prefer(&mut entries, |entry| heading(file, entry).as_deref().is_some_and(says_name));
    }
    prefer(&mut entries, |entry| entry.value_type == ValueType::Text);
    prefer(&mut entries, |entry| {
        counts.iter().any(|count| (*count..=count + 1).contains(&entry.shape[0]))
    });
    let is_one_table =
        entries.iter().all(|entry| entry.form == Form::Column && entry.group == entries[0].group);
    let entry = match entries[..] {
        [] => return Err(selection.lacks(&format!("It holds no list of {noun}.")).into()),
        [only] => only,
        // Every column of a table of classes can be joined on, so this choice only affects what is shown.
        [.., last] if is_one_table && (wanted == Meaning::Label || last.heading.is_none()) => last,
        _ => {
            let reading = |own: &&Entry| {
                (own.name.clone(), format!("{}, of shape {:?}", own.name, own.shape))
            };
            let text = format!("{}: Which of its lists holds the {noun}?", selection.label);
            entries[ask(answers, id, text, entries.iter().map(reading).collect())?]
        }
    };

    let mut words = Column::list(file, entry, counts)?;
    // In an archive, an array of the same length describes the same rows only if it says that it numbers them.
    let describes_rows = |own: &&Entry| {
        entry.form == Form::Column || has_word(&own.name, &["id", "ids", "idx", "index"])
    };
    let others = beside(file, entry).into_iter().filter(describes_rows).take(MAX_COLUMNS);
    let mut others: Vec<Column> =
        others.map(|own| Column::read(file, own)).collect::<Result<_, Error>>()?;
    if let [rows, width] = entry.shape[..]
        && width > 1
        && wanted == Meaning::Label
        && rows > 1
    {
        // ImageNet's index has a synset and a name under each number.
        let column = |at: usize| {
            words.with_items(words.items.iter().skip(at).step_by(width).cloned().collect())
        };
        others.extend((0..width - 1).take(MAX_COLUMNS).map(column));
        words = column(width - 1);
    }
    if let Some(mut keys) = Column::of_keys(file, entry, words.items.len()) {
        // The names are the keys in {"cat": 0}, and the values in {"0": "cat"}.
        if entry.value_type != ValueType::Text
            && words.items.iter().all(|item| integer(item).is_some())
        {
            std::mem::swap(&mut words, &mut keys);
            keys.heading = None;
        }
        others.push(keys);
    }
    Ok(WordList { words, others })
}

pub(super) fn says_name(heading: &str) -> bool {
    has_word(heading, &["name", "names", "classname", "classnames", "labelname"])
}
