//! Finds the classes and their order where no file lists them.

use std::collections::{HashMap, HashSet};

use zeroshot_files::{listed, refuse};

use super::classes::{Classes, is_unlabelled};
use super::column::{Column, integer};
use super::keys::{KeyIndex, fold};
use super::layout::Block;
use crate::dataset::MAX_CLASSES;
use crate::order::{natural_order, sort_by};
use crate::question::ask;
use crate::{Answers, Refusal};

/// The distinct labels of a column, in the order of their first rows.
pub(super) fn distinct(column: &Column) -> Vec<String> {
    let mut seen = HashSet::new();
    let names = column.items.iter().map(|item| item.trim());
    // A class may really be called "None".
    let names =
        names.filter(|item| (*item == "None" || !is_unlabelled(item)) && seen.insert(*item));
    names.map(String::from).collect()
}

/// How many classes a column of labels implies.
pub(super) fn implied(column: &Column) -> usize {
    let largest = || column.items.iter().filter_map(|item| integer(item)).max().unwrap_or(0);
    let numbered = || usize::try_from(largest()).map_or(0, |largest| largest.saturating_add(1));
    column
        .one_hot_width
        .unwrap_or_else(|| if column.looks_numeric() { numbered() } else { distinct(column).len() })
}

fn sorted(mut names: Vec<String>) -> Vec<String> {
    sort_by(&mut names, Ord::cmp);
    names
}

/// The classes of some labels and prompts. Keeps only those candidates for the labels that can be used.
pub(super) fn find(
    labels: &mut Vec<Column>,
    sets: &[&[Block]],
    categories: &[String],
    answers: &Answers,
) -> Result<Classes, Refusal> {
    let of_set = |blocks: &[Block], column: fn(&Block) -> Option<&Column>| {
        let columns: Vec<&Column> = blocks.iter().map(column).collect::<Option<_>>()?;
        Some(columns[0].with_items(columns.iter().flat_map(|own| own.items.clone()).collect()))
    };
    let is_positional = |block: &&Block| block.names.is_none() && block.numbers.is_none();
    let positional = sets.iter().copied().flatten().find(is_positional);
    let named =
        sets.iter().find_map(|blocks| Some((of_set(blocks, |own| own.names.as_ref())?, *blocks)));
    let are_all_named = sets.iter().copied().flatten().all(|block| block.names.is_some());

    if let Some((names, blocks)) = named {
        let index = KeyIndex::new(&names.items);
        let is_joined =
            |own: &Column| own.has_names() && own.items.iter().any(|item| index.has(item));
        if labels.iter().any(is_joined) || labels.iter().all(Column::has_names) {
            super::words::prefer(labels, is_joined);
            // With names on every side, the order of the classes is of no account.
            if are_all_named {
                return Ok(Classes::named(sorted(distinct(&names)), &names.label));
            }
        }
        return match of_set(blocks, |own| own.numbers.as_ref())
            .and_then(|numbers| paired(&numbers, &names))
        {
            Some(pairs) => {
                let ids = pairs.iter().map(|pair| pair.0).collect();
                Ok(Classes {
                    ids,
                    ..Classes::named(pairs.into_iter().map(|pair| pair.1).collect(), &names.label)
                })
            }
            None => {
                in_order_of_prompts(&names, &blocks[0], labels.first().map_or(0, implied), answers)
            }
        };
    }

    let numbers = sets.iter().find_map(|blocks| of_set(blocks, |own| own.numbers.as_ref()));
    let (count, source) = match (positional, &numbers) {
        (Some(block), _) => (block.count, &block.label),
        (None, Some(numbers)) => (implied(numbers), &numbers.label),
        (None, None) => (sets[0][0].count, &sets[0][0].label),
    };
    if !(2..=MAX_CLASSES).contains(&count) {
        refuse!("{source}: It has prompts for {count} classes, but it takes 2 to {MAX_CLASSES}.");
    }
    if labels.is_empty() {
        return Ok(Classes::numbered(count, source));
    }
    let Some(by_number) = labels.iter().find(|own| !own.has_names()) else {
        return in_order_of_labels(labels, count, source, answers);
    };
    let names = labels.iter().filter(|own| own.has_names()).find_map(|own| paired(by_number, own));
    let names = names
        .filter(|pairs| pairs.iter().map(|pair| pair.0).eq(0..count as i64))
        .map(|pairs| pairs.into_iter().map(|pair| pair.1).collect());
    let names = if categories.len() == count { Some(categories.to_vec()) } else { names };
    labels.retain(|own| !own.has_names());
    Ok(names
        .map_or_else(|| Classes::numbered(count, source), |names| Classes::named(names, source)))
}

/// Each number and its name in the order of the numbers, if two columns number and name the same classes.
fn paired(numbers: &Column, names: &Column) -> Option<Vec<(i64, String)>> {
    let (mut pairs, mut positions) = (Vec::new(), HashMap::new());
    for (number, name) in numbers.items.iter().zip(&names.items).filter(|own| !is_unlabelled(own.0))
    {
        let number = integer(number)?;
        let at: usize = *positions.entry(number).or_insert(pairs.len());
        if at == pairs.len() {
            pairs.push((number, name.clone()));
        } else if pairs[at].1 != *name {
            return None;
        }
    }
    sort_by(&mut pairs, |a, b| a.0.cmp(&b.0));
    Some(pairs)
}

/// The prompts name their classes, and something else refers to those by number.
fn in_order_of_prompts(
    names: &Column,
    first: &Block,
    implied: usize,
    answers: &Answers,
) -> Result<Classes, Refusal> {
    let appearing = distinct(names);
    // A row for each class is a documented layout, even where two classes share a name.
    let is_row_each = first.count == names.items.len()
        && (names.is_distinct() || (appearing.len() + 1..=first.count).contains(&implied));
    if is_row_each && first.keeps_order {
        return Ok(Classes::named(names.items.clone(), &names.label));
    }
    let mut orders = vec![("sorted", "In sorted order", sorted(appearing.clone()))];
    if first.keeps_order {
        if orders[0].2 == appearing {
            return Ok(Classes::named(appearing, &names.label));
        }
        orders.push(("prompts", "In the order of the prompts", appearing));
    }
    let text = format!(
        "{}: It names its classes, but the labels or other prompts refer to them by number. How are the \
         classes numbered? For any other order, add a file of class names.",
        names.label
    );
    Ok(Classes::named(choose_order(orders, text, answers)?, &names.label))
}

/// The labels are names, and the prompts do not say which class each is for.
fn in_order_of_labels(
    labels: &mut Vec<Column>,
    count: usize,
    source: &str,
    answers: &Answers,
) -> Result<Classes, Refusal> {
    let names_of = |column: &Column| {
        let all = sorted(distinct(column));
        let (folded, mut seen): (Vec<String>, _) =
            (all.iter().map(|name| fold(name)).collect(), HashSet::new());
        // Spellings of one name are one class, unless the number of classes says otherwise.
        all.iter()
            .zip(&folded)
            .filter(|own| all.len() == count || seen.insert(own.1.as_str()))
            .map(|own| own.0.clone())
            .collect::<Vec<_>>()
    };
    super::words::prefer(labels, |own| names_of(own).len() == count);
    let (label, names) = (&labels[0].label, names_of(&labels[0]));
    let are_positions =
        names.iter().all(|name| integer(name).is_some_and(|own| (0..count as i64).contains(&own)));
    if are_positions
        && (count <= 10 || names.iter().all(|name| name.len() == names[0].len() && name.len() > 1))
    {
        return Ok(Classes::numbered(count, source));
    }
    if names.len() != count {
        refuse!(
            "{label}: It names {} classes ({}), but {source} has {count}. Add the class names, in the order of the prompts.",
            names.len(),
            listed(&names)
        );
    }
    let numeric: Vec<String> =
        natural_order(&names).into_iter().map(|at| names[at].clone()).collect();
    let mut orders = vec![("sorted", "In sorted order", names)];
    if numeric != orders[0].2 {
        orders.push(("numeric", "In the order of their numbers", numeric));
    }
    let text = format!(
        "{label}: The labels are names, and nothing says which class each prompt in {source} is for. The \
         prompts may be in sorted order, or in another. For any other order, add a file of class names."
    );
    Ok(Classes::named(choose_order(orders, text, answers)?, source))
}

fn choose_order(
    mut orders: Vec<(&str, &str, Vec<String>)>,
    text: String,
    answers: &Answers,
) -> Result<Vec<String>, Refusal> {
    let readings = orders
        .iter()
        .map(|(answer, how, names)| (answer.to_string(), format!("{how}: {}", listed(names))));
    let chosen = ask(answers, "class-order", text, readings.collect())?;
    Ok(orders.swap_remove(chosen).2)
}
