//! Works out which rows of an array of prompts belong to one class, and what says which class that is.

use zeroshot_files::Form;

use super::column::{Column, Typing};
use super::embeddings::Embeddings;
use super::keys::KeyIndex;
use super::lists::says_name;
use super::words::{Meaning, are_numbered};
use crate::matrix::{Matrix, add, normalise};
use crate::question::ask;
use crate::{Answers, Refusal};

/// An array of prompts, as `count` groups of rows. All the rows of one group are for one class.
pub(super) struct Block {
    pub(super) label: String,
    pub(super) count: usize,
    /// The group of each row.
    pub(super) groups: Vec<usize>,
    /// The class of each group, by name and by number. With neither, group k is for class k.
    pub(super) names: Option<Column>,
    pub(super) numbers: Option<Column>,
    /// Row numbers that are out of order, and so may or may not be the numbers of the classes.
    pub(super) index: Option<Column>,
    /// The text or template of each row.
    pub(super) texts: Option<Column>,
    /// Whether the order of the groups is the one that the user gave them.
    pub(super) keeps_order: bool,
}

/// What is known of the classes before the prompts are looked at.
pub(super) struct Expectation<'a> {
    /// The number of class names, or else the least number that the labels need.
    pub(super) count: usize,
    pub(super) is_certain: bool,
    /// The names in the list of classes and in the labels.
    pub(super) names: &'a KeyIndex,
    /// Some images, and their labels if those are numbers.
    pub(super) sample: &'a (Matrix, Vec<usize>),
}

/// One way to group the rows of an array that does not name its classes.
struct Grouping {
    answer: &'static str,
    text: String,
    count: usize,
    /// So many rows in a row are of one group. After the last group, the first follows again.
    run: usize,
}

impl Grouping {
    fn groups(&self, rows: usize) -> Vec<usize> {
        (0..rows).map(|row| row / self.run % self.count).collect()
    }
}

impl Block {
    /// A block in which each run of `each` rows has its class in `classes`.
    pub(super) fn of_classes(classes: Column, each: usize) -> Self {
        let (label, count) = (classes.label.clone(), classes.items.len());
        let groups = (0..count * each).map(|row| row / each).collect();
        let (names, numbers) =
            if classes.has_names() { (Some(classes), None) } else { (None, Some(classes)) };
        Self { label, count, groups, names, numbers, index: None, texts: None, keeps_order: true }
    }

    pub(super) fn of_array(
        array: &Embeddings,
        expected: &Expectation,
        id: &str,
        answers: &Answers,
    ) -> Result<Self, Refusal> {
        let (first, each) = (array.shape[0], array.rows() / array.shape[0]);
        let is_dictionary = |own: &Column| own.name == "keys" && own.heading.is_none();
        let matches =
            |own: &Column| own.items.iter().filter(|item| expected.names.has(item)).count();
        // The members of a dictionary may be templates or batches, each with a row for every class.
        let has_members = array.entry.form == Form::Collection && each > 1;
        let are_members_classes = !has_members || first == expected.count || each != expected.count;
        let is_class_column = |own: &Column| match own.meaning() {
            Meaning::Label => true,
            _ if own.has_sentences() => false,
            _ if is_dictionary(own) => {
                are_members_classes && !own.items.iter().all(|key| key.starts_with("arr_"))
            }
            Meaning::Key => own.heading.as_deref().is_some_and(says_name),
            Meaning::Text => false,
            Meaning::Other => own.is_distinct(),
            Meaning::Index | Meaning::Unheaded => true,
        };
        let words = || {
            array.columns.iter().filter(|own| {
                !own.looks_numeric() || (own.has_names() && own.meaning() != Meaning::Index)
            })
        };
        let rank = |own: &&Column| (matches(own), own.meaning() == Meaning::Label);
        let names = words()
            .filter(|own| matches(own) > 0 || is_class_column(own))
            .rev()
            .max_by_key(rank)
            .cloned();

        let numeric = || array.columns.iter().filter(|own| !own.has_names());
        let is_class_number = |own: &&Column| match own.meaning() {
            Meaning::Label => true,
            _ if is_dictionary(own) => are_members_classes,
            Meaning::Key => own.is_permutation() && first == expected.count && !own.is_counter(),
            Meaning::Unheaded => !own.is_distinct() && own.distinct_count() > 1,
            _ => false,
        };
        let numbers = numeric()
            .filter(is_class_number)
            .rev()
            .max_by_key(|own| own.meaning() == Meaning::Label)
            .cloned();
        let index = numeric().find(|own| own.is_permutation() && !own.is_counter()).cloned();
        let is_text = |own: &&Column| own.meaning() == Meaning::Text || own.has_sentences();
        let texts = array
            .columns
            .iter()
            .filter(is_text)
            .find(|own| names.as_ref().is_none_or(|names| names.name != own.name));
        let mut block = Self {
            label: array.label.clone(),
            count: first,
            groups: (0..first * each).map(|row| row / each).collect(),
            keeps_order: array.file.keeps_order() || array.entry.keys.is_empty(),
            texts: texts.filter(|_| each == 1).cloned(),
            names,
            numbers,
            index,
        };
        if block.names.is_some() || block.numbers.is_some() {
            return Ok(block);
        }

        let keys = array.columns.iter().find(|own| is_dictionary(own));
        let are_templates = keys.is_some_and(|own| {
            own.has_sentences() || are_numbered(&own.items) || own.looks_numeric()
        });
        if let Some(keys) = keys.filter(|_| has_members) {
            if !are_templates {
                let text = format!(
                    "{}: It has the members {}, which are not the classes. Are they templates to be pooled? \
                     If they are sets to be compared, pick each by itself.",
                    array.label,
                    zeroshot_files::listed(&keys.items)
                );
                ask(
                    answers,
                    id,
                    text,
                    vec![("templates".into(), "Pool them as the templates of one set".into())],
                )?;
            }
            if !keys.items[0].starts_with("arr_") {
                block.texts = Some(keys.with_items(
                    block.groups.iter().map(|&member| keys.items[member].clone()).collect(),
                ));
            }
        }
        let grouping =
            match keys.filter(|own| has_members && (own.has_sentences() || !are_templates)) {
                Some(_) => groupings(array, expected).swap_remove(1),
                None if !array.entry.lengths.is_empty() => {
                    return Ok(block.of_members(&array.entry.lengths, expected));
                }
                None => choose(array, expected, id, answers)?,
            };
        (block.count, block.groups) = (grouping.count, grouping.groups(array.rows()));
        if grouping.answer != "classes" {
            block.index = None;
            let member_keys =
                Column::new(&array.label, "keys", array.entry.member_keys.clone(), Typing::Unknown);
            block.names =
                Some(member_keys).filter(|own| own.items.len() == block.count && own.has_names());
        }
        Ok(block)
    }

    /// A list of arrays of unequal lengths has one for each class, unless it has a row for each class.
    fn of_members(self, lengths: &[usize], expected: &Expectation) -> Self {
        if self.count == expected.count && lengths.len() != expected.count {
            return self;
        }
        let groups =
            lengths.iter().enumerate().flat_map(|(member, &length)| vec![member; length]).collect();
        Self { count: lengths.len(), groups, ..self }
    }
}

/// The ways to group an array's rows. The documented layout comes first.
fn groupings(array: &Embeddings, expected: &Expectation) -> Vec<Grouping> {
    let (first, each, count) =
        (array.shape[0], array.rows() / array.shape[0], expected.count.max(1));
    let grouping = |answer, text: &str, count, run| Grouping {
        answer,
        text: format!("{count} classes, {text}"),
        count,
        run,
    };
    let mut groupings = vec![grouping("classes", "along its first axis", first, each)];
    if each > 1 {
        groupings.push(grouping(
            "templates",
            "along its second axis, with a template along the first",
            each,
            1,
        ));
    } else if first > count && first % count == 0 && count > 1 {
        let run = first / count;
        groupings.push(grouping(
            "by-class",
            &format!("with the {run} prompts of each class one after another"),
            count,
            run,
        ));
        groupings.push(grouping(
            "by-template",
            &format!("with {run} templates that each run through all the classes"),
            count,
            1,
        ));
    }
    groupings
}

fn choose(
    array: &Embeddings,
    expected: &Expectation,
    id: &str,
    answers: &Answers,
) -> Result<Grouping, Refusal> {
    let mut groupings = groupings(array, expected);
    let is_exact = |own: &Grouping| own.count == expected.count;
    super::words::prefer(&mut groupings, |own| {
        is_exact(own) || (!expected.is_certain && own.count > expected.count)
    });
    if !groupings.iter().any(|own| own.count >= expected.count)
        || (expected.is_certain && !is_exact(&groupings[0]))
    {
        groupings.truncate(1);
    }
    let is_documented = groupings[0].answer == "classes"
        && (array.entry.form != Form::Collection || array.rows() == array.shape[0]);
    if !is_documented {
        super::words::prefer(&mut groupings, is_exact);
    }
    // Labels that use few of the classes also fit an array whose axes are swapped. Accuracy never
    // chooses a reading, but one that is far better than the documented one is a reason to ask.
    let accuracy = |own: &Grouping| rough_accuracy(array, own, expected.sample);
    let is_doubtful = groupings.len() > 1
        && (!is_documented || {
            let bar = 1.3 * accuracy(&groupings[0]) + 0.05;
            groupings[1..].iter().any(|own| accuracy(own) > bar)
        });
    let mut chosen = 0;
    if is_doubtful || (groupings.len() > 1 && answers.contains_key(id)) {
        let text = format!(
            "{}: Its shape is {:?}, which can be read in more than one way. Where are the classes?",
            array.label, array.record.shape
        );
        chosen = ask(
            answers,
            id,
            text,
            groupings.iter().map(|own| (own.answer.into(), own.text.clone())).collect(),
        )?;
    }
    Ok(groupings.swap_remove(chosen))
}

fn rough_accuracy(
    array: &Embeddings,
    grouping: &Grouping,
    (images, labels): &(Matrix, Vec<usize>),
) -> f64 {
    if labels.is_empty() {
        return 0.0;
    }
    let mut classes = Matrix::zeros(grouping.count, array.width());
    for (row, class) in array.values.chunks(array.width()).zip(grouping.groups(array.rows())) {
        let mut row = row.to_vec();
        normalise(&mut row);
        add(classes.row_mut(class), 1.0, &row);
    }
    classes.rows_mut().for_each(|row| _ = normalise(row));
    let is_right = |&(scores, &label): &(&[f32], &usize)| {
        scores.get(label).is_some_and(|own| scores.iter().all(|other| other <= own))
    };
    images.dots(&classes).rows().zip(labels).filter(is_right).count() as f64 / labels.len() as f64
}
