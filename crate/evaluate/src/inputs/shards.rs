//! Puts shards in order, and joins their columns.

use zeroshot_files::{Error, listed, refuse};

use super::column::{Column, Typing};
use super::words::{are_numbered, base_name, serial_numbers, split};
use crate::order::{natural_order, permute, sort_by};
use crate::question::ask;
use crate::{Answers, Refusal};

/// Sorts files whose names differ only in their numbers by those numbers.
pub(super) fn sort_numbered<T>(items: &mut [T], name: impl Fn(&T) -> &str) {
    let names: Vec<&str> = items.iter().map(name).collect();
    if are_numbered(&names) {
        permute(&natural_order(&names), &mut |a, b| items.swap(a, b));
    }
}

/// Whether the shards of the images, and of what is matched to them by position, are to be sorted by number.
pub(super) fn use_numeric_order(
    images: &[&str],
    others: &[Vec<&str>],
    answers: &Answers,
) -> Result<bool, Refusal> {
    let numbers = |names: &[&str]| {
        serial_numbers(names).map(|mut numbers| {
            sort_by(&mut numbers, Ord::cmp);
            numbers
        })
    };
    let is_unsorted = |names: &&[&str]| are_numbered(names) && !natural_order(names).is_sorted();
    // Shards with the same numbers belong together, in whatever order they are given.
    let unpaired =
        others.iter().filter(|own| numbers(own).is_none() || numbers(own) != numbers(images));
    let Some(given) = unpaired.flat_map(|own| [images, own]).find(is_unsorted) else {
        return Ok(true);
    };
    let numeric: Vec<&str> = natural_order(given).into_iter().map(|at| given[at]).collect();
    let shown =
        |names: &[&str]| listed(&names.iter().map(|name| base_name(name)).collect::<Vec<_>>());
    let text = format!(
        "{}: The shards are not given in the order of their numbers, and their rows have no keys. In which order do the rows follow each other?",
        given[0]
    );
    let readings = vec![
        ("numeric".into(), format!("By their numbers: {}", shown(&numeric))),
        ("given".into(), format!("As they are given: {}", shown(given))),
    ];
    Ok(ask(answers, "shard-order", text, readings)? == 0)
}

/// The split to keep, if some files are of several splits, as in a folder with `train` and `test`.
pub(super) fn split_to_keep(
    names: &[&str],
    answers: &Answers,
) -> Result<Option<&'static str>, Refusal> {
    let splits: Vec<&str> = ["test", "validation", "train"]
        .into_iter()
        .filter(|&own| names.iter().any(|name| split(name) == Some(own)))
        .collect();
    if splits.len() < 2 {
        return Ok(None);
    }
    let text =
        format!("{}: The files of images are of several splits. Which are to be scored?", names[0]);
    let readings = splits.iter().map(|own| (own.to_string(), format!("The {own} split")));
    let all = ("all".into(), "All the files together".into());
    Ok(splits.get(ask(answers, "split", text, readings.chain([all]).collect())?).copied())
}

/// What messages call some shards together.
pub(super) fn label(names: &[&str]) -> String {
    match names {
        [first, _, ..] => format!("{first} and {} more", names.len() - 1),
        _ => names.concat(),
    }
}

/// The columns that every shard has, with the rows of one shard after another.
pub(super) fn common_columns(shards: &[&[Column]]) -> Vec<Column> {
    let whole = |first: &Column| {
        let mut column = first.with_items(Vec::new());
        for shard in shards {
            let own = shard.iter().find(|own| own.name == first.name)?;
            column.items.extend_from_slice(&own.items);
            if own.typing != column.typing {
                column.typing = Typing::Unknown;
            }
        }
        Some(column)
    };
    shards[0].iter().filter_map(whole).collect()
}

/// The same for labels. A shard's only list needs no name in common with the others.
pub(super) fn common_labels(shards: &[&[Column]]) -> Result<Vec<Column>, Error> {
    let renamed = |shard: &&[Column]| match (shard, shards[0]) {
        ([only], [first]) => vec![Column { name: first.name.clone(), ..only.clone() }],
        _ => shard.to_vec(),
    };
    let renamed: Vec<Vec<Column>> = shards.iter().map(renamed).collect();
    let columns = common_columns(&renamed.iter().map(Vec::as_slice).collect::<Vec<_>>());
    if columns.is_empty() {
        refuse!("{}: The other files of labels do not have this column.", shards[0][0].label);
    }
    Ok(columns)
}
