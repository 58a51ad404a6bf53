//! How many classes there are, what they are called, and which one each label means.

use std::collections::{BTreeSet, HashMap};

use zeroshot_files::{Error, Purpose, listed, quoted, refuse};

use super::sets::Draft;
use super::shelf::{Named, Shelf};
use crate::Pick;

const MAX_CLASSES: usize = 100_000;

pub(super) struct Classes {
    /// Their numbers, if they have no names.
    pub(super) names: Vec<String>,
    /// The array that says how many there are.
    pub(super) source: String,
    positions: HashMap<String, usize>,
}

/// A list's numbers, if most of its items are numbers.
fn numbers(labels: &Named) -> Option<Vec<Option<f64>>> {
    let numbers: Vec<Option<f64>> =
        labels.list.items.iter().map(|item| item.parse().ok()).collect();
    (2 * numbers.iter().flatten().count() > numbers.len()).then_some(numbers)
}

/// The names in a list, sorted; nothing if it holds numbers.
fn sorted_names(labels: &Named) -> Option<Vec<String>> {
    let distinct =
        || labels.list.items.iter().collect::<BTreeSet<_>>().into_iter().cloned().collect();
    numbers(labels).is_none().then(distinct)
}

/// How many classes a list of labels implies.
pub(super) fn implied(labels: &Named) -> usize {
    let largest = || numbers(labels).into_iter().flatten().flatten().fold(0.0, f64::max);
    sorted_names(labels).map_or_else(|| (largest() + 1.0) as usize, |names| names.len())
}

/// The classes that no label names.
pub(super) fn absent(labels: &[usize], classes: usize) -> Vec<usize> {
    let mut is_present = vec![false; classes];
    labels.iter().for_each(|&label| is_present[label] = true);
    (0..classes).filter(|&class| !is_present[class]).collect()
}

impl Classes {
    /// The prompts say how many there are. Their names come from `given`, or else from wherever names stand.
    pub(super) fn find(
        given: Option<&Pick>,
        labels: &Named,
        drafts: &[Draft],
        shelf: &mut Shelf,
    ) -> Result<Self, Error> {
        let first = drafts.iter().find(|draft| draft.flat_classes.is_none()).unwrap_or(&drafts[0]);
        let (count, source) = (first.classes(), first.source());
        let given = given
            .map(|pick| shelf.list("class names", pick, Purpose::Names, &[count]))
            .transpose()?;
        if given.as_ref().is_none_or(|given| given.list.items.len() != count) {
            first.check_axes(
                given.as_ref().map_or_else(|| implied(labels), |given| given.list.items.len()),
            )?;
        }
        if !(2..=MAX_CLASSES).contains(&count) {
            refuse!(
                "{source}: It has prompts for {count} classes, but it takes 2 to {MAX_CLASSES}."
            );
        }
        let names = match given {
            Some(given) => checked(given, count, first)?,
            None => found(labels, first, shelf)?,
        };
        let positions = names.iter().cloned().zip(0..).collect();
        Ok(Self { names, source, positions })
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub(super) fn listed(&self, classes: &[usize]) -> String {
        listed(&classes.iter().map(|&class| &self.names[class]).collect::<Vec<_>>())
    }

    pub(super) fn of_images(&self, labels: &Named, shelf: &mut Shelf) -> Result<Vec<usize>, Error> {
        let classes = self.of(labels)?;
        let absent = absent(&classes, self.names.len());
        if !absent.is_empty() {
            let cause = match absent[0] {
                0 => " Do the labels start at 1?",
                _ if 2 * absent.len() >= self.names.len() => {
                    " If the prompts are a flat list, give their classes too."
                }
                _ => "",
            };
            shelf.notes.push(format!(
                "{}: {} of the {} classes have no images, and are left out of the mean recall: {}.{cause}",
                labels.name, absent.len(), self.names.len(), self.listed(&absent)
            ));
        }
        Ok(classes)
    }

    /// The class that each label means.
    pub(super) fn of(&self, labels: &Named) -> Result<Vec<usize>, Error> {
        let (Named { name, list }, count) = (labels, self.names.len());
        let at = |row: usize| {
            format!(
                "{name}: Row {row} (counting from 0) has the label {}",
                quoted(&list.items[row])
            )
        };
        // Names may be numbers themselves, such as years.
        let is_named = |numbers: &[Option<f64>]| {
            numbers.iter().flatten().any(|label| !(0.0..count as f64).contains(label))
                && list.items.iter().all(|item| self.position(item).is_some())
        };
        let Some(numbers) = numbers(labels).filter(|numbers| !is_named(numbers)) else {
            let class = |(row, item): (usize, &String)| match self.position(item) {
                Some(class) => Ok(class),
                None => {
                    // Such names look alike and differ. Folder names on macOS often have them.
                    let is_decomposed =
                        |text: &String| text.contains(|c| ('\u{300}'..'\u{370}').contains(&c));
                    let cause = match is_decomposed(item) != self.names.iter().any(is_decomposed) {
                        true => {
                            " One side stores accents apart from their letters: normalise both to NFC."
                        }
                        false => "",
                    };
                    refuse!(
                        "{}, which is not among the class names: {}.{cause}",
                        at(row),
                        listed(&self.names)
                    )
                }
            };
            return list.items.iter().enumerate().map(class).collect();
        };
        let is_from_one =
            numbers.iter().flatten().all(|label| (1.0..=count as f64).contains(label));
        let class = |(row, number): (usize, Option<f64>)| match number
            .filter(|number| number.fract() == 0.0)
        {
            None => refuse!("{}, which is not a whole number.", at(row)),
            Some(label) if (0.0..count as f64).contains(&label) => Ok(label as usize),
            Some(_) if is_from_one => {
                refuse!(
                    "{}, and none is 0: the labels seem to start at 1. Subtract 1, so that they run from 0 to {}.",
                    at(row),
                    count - 1
                )
            }
            Some(_) => refuse!(
                "{}, which is out of range: {} has {count} classes, so labels run from 0 to {}.",
                at(row),
                self.source,
                count - 1
            ),
        };
        numbers.into_iter().enumerate().map(class).collect()
    }
}

fn checked(Named { name, list }: Named, count: usize, first: &Draft) -> Result<Vec<String>, Error> {
    let names = list.items;
    if names.len() != count {
        let flat = first.flat_classes.as_ref();
        let is_from_one =
            flat.and_then(numbers).is_some_and(|numbers| !numbers.contains(&Some(0.0)));
        let cause = if is_from_one { " The prompts' classes seem to start at 1." } else { "" };
        refuse!(
            "{name}: It has {} class names, but {} has {count} classes.{cause}",
            names.len(),
            first.source()
        );
    }
    let mut seen = HashMap::new();
    for (class, text) in names.iter().enumerate() {
        if let Some(earlier) = seen.insert(text, class) {
            refuse!(
                "{name}: The class name {} is a duplicate: classes {earlier} and {class} (counting from 0) both have it. Give each its own.",
                quoted(text)
            );
        }
    }
    Ok(names)
}

/// The names, where no file lists them.
fn found(labels: &Named, first: &Draft, shelf: &mut Shelf) -> Result<Vec<String>, Error> {
    let (count, of_labels) = (first.classes(), sorted_names(labels));
    let of_rows: BTreeSet<&String> = first.row_names().iter().collect();
    if of_rows.len() == count
        && first.flat_classes.is_none()
        && of_labels.iter().flatten().all(|name| of_rows.contains(name))
    {
        return Ok(first.row_names().to_vec());
    }
    let of_prompts = first.flat_classes.as_ref().and_then(sorted_names);
    let (names, source) = match (of_labels, of_prompts) {
        (None, None) => return Ok((0..count).map(|class| class.to_string()).collect()),
        // With names on both sides, their order is of no account.
        (Some(_), Some(names)) => return Ok(names),
        (Some(names), None) => (names, labels.name.clone()),
        (None, Some(names)) => (names, first.source()),
    };
    if names.len() != count {
        refuse!(
            "{source}: It names {} classes ({}), but {} has {count}. Give the class names, in the prompts' order.",
            names.len(),
            listed(&names),
            first.source()
        );
    }
    shelf.notes.push(format!(
        "{source}: No class names were given, so the classes are taken to be numbered in sorted order: {}.", listed(&names)
    ));
    Ok(names)
}
