//! Tells the dimensions of an embedding from the indexes, ids and labels that are saved beside them.

use zeroshot_files::{Entry, Form, ValueType};

use super::selection::{is_list, is_matrix, stem, top_level};
use super::words::{Meaning, meaning, prefer};
use crate::order::natural_order;

/// So many numbered columns are an embedding, however many others the table has.
const SURE_FAMILY: usize = 8;

/// An array of embeddings, or the columns of a table that together hold one embedding in each row.
pub(super) struct Features<'a> {
    /// The name that picks it in its file.
    pub(super) name: String,
    pub(super) entries: Vec<&'a Entry>,
    pub(super) shape: Vec<usize>,
    /// Whether its columns are headed by one stem and a number.
    pub(super) is_numbered: bool,
}

/// Everything among `entries` that could be embeddings.
pub(super) fn find<'a>(entries: &[&'a Entry]) -> Vec<Features<'a>> {
    let entries = top_level(entries.to_vec());
    let of_array = |&entry: &&'a Entry| Features {
        name: entry.name.clone(),
        entries: vec![entry],
        shape: entry.shape.clone(),
        is_numbered: false,
    };
    let mut found: Vec<Features> =
        entries.iter().filter(|entry| is_matrix(entry)).map(of_array).collect();
    let is_number = |entry: &&Entry| {
        entry.form == Form::Column && is_list(entry) && entry.value_type != ValueType::Text
    };
    let columns: Vec<&Entry> = entries.into_iter().filter(is_number).collect();
    for table in columns.chunk_by(|a, b| a.group == b.group) {
        let has_lists = found.iter().any(|own| own.entries[0].group == table[0].group);
        found.extend(
            of_table(table)
                .into_iter()
                .filter(|own| !has_lists || own.entries.len() >= SURE_FAMILY),
        );
    }
    found
}

/// The families of numbered columns, such as d0, d1, d2. Without any, all the columns that have no other role.
fn of_table<'a>(columns: &[&'a Entry]) -> Vec<Features<'a>> {
    let role = |entry: &Entry| meaning(entry.heading.as_deref());
    let has_other_role = |entry: &Entry| match entry.heading.as_deref() {
        Some("y") => entry.value_type == ValueType::Integer,
        Some(heading) if stem(heading) != heading && entry.value_type == ValueType::Float => false,
        _ => {
            !matches!(role(entry), Meaning::Other | Meaning::Unheaded)
                && (entry.value_type == ValueType::Integer || role(entry) != Meaning::Key)
        }
    };
    let plain: Vec<&Entry> =
        columns.iter().copied().filter(|entry| !has_other_role(entry)).collect();

    let is_numbered = |entry: &&Entry| {
        entry.heading.as_deref().is_some_and(|own| stem(own) != own)
            && role(entry) != Meaning::Index
    };
    let numbered: Vec<&Entry> = columns.iter().copied().filter(is_numbered).collect();
    let order = natural_order(&numbered.iter().map(|entry| &entry.name).collect::<Vec<_>>());
    let numbered: Vec<&Entry> = order.into_iter().map(|at| numbered[at]).collect();
    let mut families: Vec<&[&Entry]> =
        numbered.chunk_by(|a, b| stem(&a.name) == stem(&b.name)).collect();
    families
        .retain(|own| own.len() >= SURE_FAMILY || (own.len() > 1 && 2 * own.len() >= plain.len()));
    prefer(&mut families, |own| role(own[0]) != Meaning::Label);

    let features = |entries: &[&'a Entry], name: &str| Features {
        name: name.into(),
        entries: entries.to_vec(),
        shape: vec![entries[0].shape[0], entries.len()],
        is_numbered: !families.is_empty(),
    };
    match families[..] {
        [] if plain.len() < 2 => Vec::new(),
        [] => vec![features(&plain, &plain[0].group)],
        [only] => vec![features(only, &only[0].group)],
        _ => families.iter().map(|own| features(own, stem(&own[0].name))).collect(),
    }
}

/// The columns at the two ends of a matrix that hold whole numbers, where the others hold fractions.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Margins {
    /// How many there are at the start, and at the end.
    pub(super) all: [usize; 2],
    /// The same, but 0 for an end whose columns are constant. Those may be dimensions that are never used.
    pub(super) varying: [usize; 2],
}

pub(super) fn margins(values: &[f32], width: usize) -> Margins {
    let column = |at: usize| values.iter().skip(at).step_by(width);
    let is_whole = |&at: &usize| column(at).all(|value| value.fract() == 0.0);
    let varies = |at: usize| column(at).any(|&value| value != values[at]);
    let all =
        [(0..width).take_while(is_whole).count(), (0..width).rev().take_while(is_whole).count()];
    if 2 * (all[0] + all[1]) >= width {
        // Among embeddings that are whole numbers themselves, only row numbers stand out.
        let counts = |&at: &usize| {
            let rows = (0..).map(|row| values[at] + row as f32);
            values.len() > 3 * width
                && [0.0, 1.0].contains(&values[at])
                && column(at).zip(rows).all(|(a, b)| *a == b)
        };
        let all = [(0..width.saturating_sub(2)).take_while(counts).count(), 0];
        return Margins { all, varying: all };
    }
    let ends = [0..all[0], width - all[1]..width];
    Margins { all, varying: ends.map(|end| if end.clone().any(varies) { end.len() } else { 0 }) }
}
