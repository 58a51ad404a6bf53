//! Reads the groups of the images, and those of the classes.

use zeroshot_files::{Entry, quoted, refuse};

use super::Context;
use super::classes::Classes;
use super::column::Column;
use super::keys::{self, Rows};
use super::labels::Labels;
use super::selection::{Selection, beside, heading, is_list, name_of};
use super::words::{Meaning, has_word, meaning, prefer};
use crate::{Pick, Refusal};

pub(super) fn says_groups(name: &str) -> bool {
    has_word(name, &["group", "groups", "superclass", "superclasses", "supercategory", "coarse"])
}

/// The lists in a selection. If a heading says which holds the groups, only that one is left.
fn lists<'a>(selection: &Selection<'a>) -> Vec<&'a Entry> {
    let mut entries = selection.entries.clone();
    entries.retain(|entry| is_list(entry));
    prefer(&mut entries, |entry| {
        says_groups(&name_of(selection.file, entry))
            || entry.first_cell.as_deref().is_some_and(says_groups)
    });
    entries
}

/// The group of each of the `images`. It is empty for an image that a table omits.
pub(super) fn of_images(
    pick: &Pick,
    images: &Rows,
    context: &mut Context,
) -> Result<Vec<String>, Refusal> {
    let mut selection = context.select(pick)?;
    let mut entries = lists(&selection);
    // Groups repeat, unlike the keys beside them, and they are not the labels.
    let file = selection.file;
    prefer(&mut entries, |entry| meaning(heading(file, entry).as_deref()) != Meaning::Label);
    prefer(&mut entries, |entry| Column::read(file, entry).is_ok_and(|own| !own.is_distinct()));
    if entries.len() > 1 {
        let name = name_of(file, entries[entries.len() - 1]);
        refuse!(
            "{}: Several of its columns could hold the groups. Pick one, such as {}.",
            selection.label,
            quoted(&name)
        );
    }
    if !entries.is_empty() {
        (selection.entries, selection.is_exact) = (entries, true);
    }
    let Labels { label, candidates, keys, .. } =
        Labels::read(&selection, images.count, None, context.answers)?;
    let own = Rows { label: &label, noun: "groups", count: candidates[0].items.len(), keys: &keys };
    let (partners, how) = keys::join(images, &own, context.answers)?;
    context.record("image groups", &candidates[0], vec![how]);
    Ok(trimmed(super::aligned(&candidates, &partners).swap_remove(0).items))
}

/// The group of each class. It is empty for a class that a table omits.
pub(super) fn of_classes(
    pick: &Pick,
    classes: &Classes,
    context: &mut Context,
) -> Result<Vec<String>, Refusal> {
    let (selection, count) = (context.select(pick)?, classes.names.len());
    let (file, mut entries) = (selection.file, lists(&selection));
    prefer(&mut entries, |entry| Column::read(file, entry).is_ok_and(|own| !own.is_distinct()));
    let Some(&entry) = entries.last() else {
        return Err(selection.lacks("It holds no list of groups.").into());
    };
    let mut groups = Column::list(file, entry, &[count])?;
    let mut others: Vec<Column> =
        Column::of_keys(file, entry, groups.items.len()).into_iter().collect();
    for other in beside(file, entry).into_iter().take(8) {
        others.push(Column::read(file, other)?);
    }
    // In a table of words, only its meaning tells a row of headings from the first class.
    if groups.heading.is_none()
        && groups
            .items
            .first()
            .is_some_and(|first| says_groups(first) && !groups.items[1..].contains(first))
    {
        others.iter_mut().chain([&mut groups]).for_each(|own| _ = own.items.remove(0));
    }
    // Without class names, a table of names can only be matched by position.
    others.retain(|own| {
        own.items.len() == groups.items.len() && (classes.are_named || own.looks_numeric())
    });
    prefer(&mut others, |own| classes.are_named_in(own));

    let (rows, how) = match others.first() {
        Some(own) => (
            classes.resolve(own, "class-groups-are", context.answers)?,
            "by their names or numbers",
        ),
        None if groups.items.len() == count => ((0..count).map(Some).collect(), "by position"),
        None => refuse!(
            "{}: It has {} groups, but there are {count} classes. Give one for each class, or a table of classes and groups.",
            groups.label,
            groups.items.len()
        ),
    };
    context.record(
        "class groups",
        &groups,
        vec![format!("Its rows were matched to the classes {how}.")],
    );
    let mut found = vec![String::new(); count];
    let mut names = trimmed(groups.items);
    keys::respell(&mut names);
    for (class, group) in rows.into_iter().zip(names) {
        let Some(class) = class else { continue };
        if !found[class].is_empty() && found[class] != group {
            refuse!(
                "{}: The class {} is in two groups.",
                groups.label,
                quoted(&classes.names[class])
            );
        }
        found[class] = group;
    }
    Ok(found)
}

fn trimmed(names: Vec<String>) -> Vec<String> {
    names.iter().map(|name| name.trim().into()).collect()
}
