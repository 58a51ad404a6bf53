//! The classes: their order, their names, and the class that each label means.

use zeroshot_files::{Error, is_missing, listed, number, quoted, refuse};

use super::column::{Column, Typing, integer};
use super::keys::{Found, KeyIndex};
use super::lists::WordList;
use super::words::Meaning;
use crate::order::order_by;
use crate::question::ask;
use crate::{Answers, Refusal};

pub(super) struct Classes {
    /// If the classes have no names, these are their numbers.
    pub(super) names: Vec<String>,
    pub(super) are_named: bool,
    /// The array that says how many there are.
    pub(super) source: String,
    /// The numbers that a table gives them, if those do not count from 0.
    pub(super) ids: Vec<i64>,
    pub(super) index: KeyIndex,
}

/// The class of each row, or `None` for a row that is unlabelled.
pub(super) type Resolved = Vec<Option<usize>>;

/// Whether a label says that there is none.
pub(super) fn is_unlabelled(item: &str) -> bool {
    is_missing(item.trim()) || number(item) == Some(-1.0)
}

impl Classes {
    pub(super) fn named(names: Vec<String>, source: &str) -> Self {
        Self {
            index: KeyIndex::new(&names),
            names,
            are_named: true,
            source: source.into(),
            ids: Vec::new(),
        }
    }

    pub(super) fn numbered(count: usize, source: &str) -> Self {
        Self {
            are_named: false,
            ..Self::named((0..count).map(|class| class.to_string()).collect(), source)
        }
    }

    /// The classes in a list of names. If a column numbers them, they are put in that order.
    pub(super) fn of_list(
        WordList { words, others }: WordList,
        answers: &Answers,
    ) -> Result<Self, Refusal> {
        if let Some(row) = words.items.iter().position(|name| name.trim().is_empty()) {
            refuse!("{}: Row {row} (counting from 0) has no class name.", words.label);
        }
        let is_numbering = |own: &&Column| {
            !matches!(own.meaning(), Meaning::Other | Meaning::Text) && own.is_distinct()
        };
        let mut numberings: Vec<(&Column, Vec<i64>)> = others
            .iter()
            .filter(is_numbering)
            .filter_map(|own| Some((own, own.integers()?)))
            .collect();
        let is_explicit = |own: &Column| {
            own.meaning() != Meaning::Index
                || own.heading.as_deref().is_some_and(|own| ["index", "idx"].contains(&own))
        };
        super::words::prefer(&mut numberings, |own| is_explicit(own.0));

        let rows: Vec<usize> = (0..words.items.len()).collect();
        let mut orders: Vec<(&str, Vec<usize>)> = Vec::new();
        for (column, numbers) in &numberings {
            orders.push((&column.name, order_by(rows.len(), &|a, b| numbers[a].cmp(&numbers[b]))));
        }
        if !numberings.iter().any(|own| is_explicit(own.0) && own.0.is_permutation()) {
            orders.push(("rows", rows));
        }
        let in_order = |items: &[String], order: &[usize]| {
            order.iter().map(|&row| items[row].clone()).collect::<Vec<_>>()
        };
        let mut chosen = 0;
        if orders.iter().any(|own| own.1 != orders[0].1) {
            let reading = |(name, order): &(&str, Vec<usize>)| {
                (name.to_string(), format!("By {name}: {}", listed(&in_order(&words.items, order))))
            };
            let text = format!(
                "{}: Its classes are numbered in more than one order. In which order are the prompts?",
                words.label
            );
            chosen = ask(answers, "class-order", text, orders.iter().map(reading).collect())?;
        }
        let order = &orders[chosen].1;
        let mut classes = Self::named(in_order(&words.items, order), &words.label);
        for alias in others.iter().filter(|own| !own.looks_numeric() && own.is_distinct()) {
            classes.index.add(&in_order(&alias.items, order));
        }
        if let Some((_, numbers)) =
            numberings.get(chosen).or(numberings.first()).filter(|own| is_explicit(own.0))
        {
            classes.ids = order.iter().map(|&row| numbers[row]).collect();
        }
        Ok(classes)
    }

    pub(super) fn listed(&self, classes: &[usize]) -> String {
        listed(&classes.iter().map(|&class| &self.names[class]).collect::<Vec<_>>())
    }

    /// Whether any of a column's items is the name of a class.
    pub(super) fn are_named_in(&self, column: &Column) -> bool {
        self.are_named && column.items.iter().any(|item| self.index.has(item))
    }

    /// The class that each item of a column means. A question about it has the id `id`.
    pub(super) fn resolve(
        &self,
        column: &Column,
        id: &str,
        answers: &Answers,
    ) -> Result<Resolved, Refusal> {
        let (label, count) = (&column.label, self.names.len());
        if let Some(width) = column.one_hot_width
            && (width > count || (width < count && column.items.contains(&String::new())))
        {
            refuse!(
                "{label}: It has {width} one-hot columns, but {} has {count} classes. Keep a column for each class.",
                self.source
            );
        }
        if !column.looks_numeric() {
            return Ok(self.by_name(column)?);
        }
        let (by_name, by_number) = (self.by_name(column), self.by_number(column));
        let is_sign = |item: &String| matches!(integer(item), Some(-1 | 1));
        let are_signs = column.present().all(is_sign)
            && [-1, 1].iter().all(|&sign| column.present().any(|item| integer(item) == Some(sign)));
        if are_signs && !self.index.has("-1") {
            let text = format!("{label}: Its labels are only -1 and 1. What does -1 mean?");
            let readings = [
                ("class", "The first of two classes, and 1 means the second"),
                ("unlabelled", "An unlabelled image, which is left out"),
            ];
            let class = |item: &String| integer(item).map(|sign| usize::from(sign > 0));
            if ask(
                answers,
                "minus-one",
                text,
                readings.map(|own| (own.0.into(), own.1.into())).into(),
            )? == 0
            {
                return Ok(column.items.iter().map(class).collect());
            }
        }
        let mut readings: Vec<(&str, String, Resolved)> = Vec::new();
        let by_name_text = format!("They are names, which are matched to {}", listed(&self.names));
        let by_number_text = "They are positions among the classes, counting from 0".to_string();
        match (column.typing, by_name, by_number) {
            (Typing::Strings, Ok(resolved), _) => return Ok(resolved),
            (Typing::Strings, Err(error), Ok(resolved)) => {
                let text = format!(
                    "{error} The labels are stored as strings, so they are names. Are they meant as numbers?"
                );
                ask(answers, id, text, vec![("positions".into(), by_number_text)])?;
                return Ok(resolved);
            }
            (Typing::Strings, Err(error), _) => return Err(error.into()),
            (typing, by_name, by_number) => {
                let by_id = self.by_id(column);
                let by_name = by_name.ok().filter(|_| {
                    self.are_named && (typing == Typing::Unknown || by_number.is_err() || are_signs)
                });
                if by_name.is_none() && by_id.is_none() || are_signs && by_name.is_some() {
                    return Ok(by_name.map_or(by_number, Ok)?);
                }
                readings.extend(by_name.map(|own| ("names", by_name_text, own)));
                readings.extend(by_id.map(|own| {
                    (
                        "ids",
                        format!("They are the numbers that {} gives the classes", self.source),
                        own,
                    )
                }));
                readings.extend(by_number.ok().map(|own| ("positions", by_number_text, own)));
            }
        }
        let mut chosen = 0;
        if readings.iter().any(|own| own.2 != readings[0].2) {
            let text = format!(
                "{label}: Its numbers can refer to the classes in more than one way. What are they?"
            );
            chosen = ask(
                answers,
                id,
                text,
                readings.iter().map(|own| (own.0.into(), own.1.clone())).collect(),
            )?;
        }
        Ok(readings.swap_remove(chosen).2)
    }

    fn by_name(&self, column: &Column) -> Result<Resolved, Error> {
        let mut unknown: Vec<&String> = Vec::new();
        let mut resolved = Vec::new();
        for item in &column.items {
            let as_integer =
                || integer(item).filter(|_| column.typing != Typing::Strings || !self.are_named);
            let found = match self.index.find(item) {
                Found::Nowhere => {
                    as_integer().map_or(Found::Nowhere, |own| self.index.find(&own.to_string()))
                }
                // Folding would turn "-1" into a match for the name "1".
                _ if is_unlabelled(item) && !self.names.contains(item) => Found::Nowhere,
                found => found,
            };
            match found {
                Found::At(class) => resolved.push(Some(class)),
                Found::Repeated(first, second) => refuse!(
                    "{}: The name {} could mean class {first} or class {second} (counting from 0) of {}. \
                     Give each class a name of its own, or refer to the classes by number.",
                    column.label,
                    quoted(item),
                    self.source
                ),
                Found::Nowhere if is_unlabelled(item) => resolved.push(None),
                Found::Nowhere if unknown.len() < 100 && !unknown.contains(&item) => {
                    unknown.push(item)
                }
                Found::Nowhere => {}
            }
        }
        if unknown.is_empty() {
            return Ok(resolved);
        }
        refuse!(
            "{}: These are not among the class names: {}. The classes of {} are {}.",
            column.label,
            listed(&unknown),
            self.source,
            listed(&self.names)
        )
    }

    fn by_id(&self, column: &Column) -> Option<Resolved> {
        let positions: std::collections::HashMap<i64, usize> =
            self.ids.iter().copied().zip(0..).collect();
        let class = |item: &String| match integer(item).and_then(|id| positions.get(&id)) {
            Some(&class) => Some(Some(class)),
            None => is_unlabelled(item).then_some(None),
        };
        column.items.iter().map(class).collect::<Option<_>>().filter(|_| !self.ids.is_empty())
    }

    fn by_number(&self, column: &Column) -> Result<Resolved, Error> {
        let count = self.names.len();
        let class = |(row, item): (usize, &String)| {
            let place = || {
                format!(
                    "{}: Row {row} (counting from 0) has the label {}",
                    column.label,
                    quoted(item)
                )
            };
            let is_from_one = || {
                let mut numbers = column
                    .items
                    .iter()
                    .filter(|item| !is_unlabelled(item))
                    .filter_map(|item| integer(item));
                numbers.all(|label| (1..=count as i64).contains(&label))
            };
            match integer(item) {
                Some(label) if (0..count as i64).contains(&label) => Ok(Some(label as usize)),
                _ if is_unlabelled(item) => Ok(None),
                None => refuse!("{}, which is not a whole number.", place()),
                Some(_) if is_from_one() => refuse!(
                    "{}, and none is 0: the labels seem to start at 1. Subtract 1, so that they run from 0 to {}.",
                    place(),
                    count - 1
                ),
                Some(_) => refuse!(
                    "{}, which is out of range: {} has {count} classes, so labels run from 0 to {}.",
                    place(),
                    self.source,
                    count - 1
                ),
            }
        };
        column.items.iter().enumerate().map(class).collect()
    }

    /// The labels, and the column that gives them. Columns that disagree are a question.
    pub(super) fn resolve_best<'a>(
        &self,
        candidates: &'a [Column],
        id: &str,
        answers: &Answers,
    ) -> Result<(Resolved, &'a Column), Refusal> {
        let mut usable: Vec<&Column> = candidates.iter().collect();
        // Names that match no class describe something else, such as a coarser category.
        super::words::prefer(&mut usable, |own| {
            !own.has_names() || self.are_named_in(own) || (!self.are_named && own.looks_numeric())
        });
        // Names are joined on where they can be, because numbers may count the classes in another order.
        let joins = |own: &&Column| own.has_names() && self.are_named && self.by_name(own).is_ok();
        let counts_more = |own: &&Column| {
            !own.has_names()
                && usable
                    .iter()
                    .filter(|other| joins(other))
                    .all(|names| names.distinct_count() < own.distinct_count())
        };
        if usable.len() > 1 && usable.iter().any(joins) && !usable.iter().any(counts_more) {
            usable.retain(|own| own.has_names());
        }
        let mut results: Vec<_> =
            usable.iter().map(|own| self.resolve(own, &format!("{id}-are"), answers)).collect();
        let mut chosen = 0;
        if results.iter().any(|own| *own != results[0]) {
            let reading = |own: &&Column| {
                (
                    own.name.clone(),
                    format!(
                        "{}: {}",
                        own.heading.as_ref().unwrap_or(&own.name),
                        listed(&own.items[..own.items.len().min(4)])
                    ),
                )
            };
            let text = format!(
                "{}: Several columns could hold the classes, and they disagree. Which is meant?",
                usable[0].label.rsplit_once(':').map_or(&*usable[0].label, |own| own.0)
            );
            chosen =
                ask(answers, &format!("{id}-column"), text, usable.iter().map(reading).collect())?;
        }
        Ok((results.swap_remove(chosen)?, usable[chosen]))
    }
}
