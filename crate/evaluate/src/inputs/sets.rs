//! A set of prompts, from any of the forms that it comes in.

use zeroshot_files::{Error, listed, refuse};

use super::Context;
use super::classes::Classes;
use super::column::{Column, Typing};
use super::embeddings::{Embeddings, concatenate};
use super::keys::{self, Rows, fold};
use super::labels::Labels;
use super::layout::{Block, Expectation};
use super::lists::{self, WordList};
use super::shards;
use super::words::{Meaning, base_name, meaning, serial_numbers, without_extension};
use crate::dataset::absent;
use crate::order::natural_order;
use crate::question::ask;
use crate::sampling::by_class;
use crate::{PromptEmbeddings, PromptSet, Refusal};

/// A set of prompts before the classes are known.
pub(super) struct PromptFiles<'a> {
    request: &'a PromptSet,
    /// What the ids of questions about it end with: nothing for the first set, "-2" for the second.
    suffix: String,
    arrays: Vec<Embeddings<'a>>,
    /// The classes of a flat list, if a file gives them.
    given: Vec<Column>,
    pub(super) blocks: Vec<Block>,
}

pub(super) fn question_suffix(set: usize) -> String {
    if set == 0 { String::new() } else { format!("-{}", set + 1) }
}

impl<'a> PromptFiles<'a> {
    pub(super) fn new(
        request: &'a PromptSet,
        position: usize,
        mut arrays: Vec<Embeddings<'a>>,
        context: &mut Context<'a>,
    ) -> Result<Self, Refusal> {
        shards::sort_numbered(&mut arrays, |array| &array.label);
        let mut set = Self {
            request,
            suffix: question_suffix(position),
            arrays,
            given: Vec::new(),
            blocks: Vec::new(),
        };
        let Some(pick) = &request.classes else { return Ok(set) };
        let (rows, first) = (set.rows(), &set.arrays[0]);
        let labels = Labels::read(&context.select(pick)?, rows, None, context.answers)?;
        let is_class_each = set.arrays.len() == 1 && labels.count() == first.shape[0];
        let columns = shards::common_columns(
            &set.arrays.iter().map(|own| &own.columns[..]).collect::<Vec<_>>(),
        );
        let is_beside = std::ptr::eq(first.file, labels.file) && labels.count() == rows;
        let [columns, label_keys] = [columns, labels.keys.clone()].map(texts_as_keys);
        let has_keys = !is_beside
            && [&columns, &label_keys].iter().all(|own| own.iter().any(keys::is_binding));
        set.given = labels.candidates.clone();
        if has_keys {
            let prompts =
                Rows { label: &first.label, noun: "prompts", count: rows, keys: &columns };
            let classes = Rows {
                label: &labels.label,
                noun: "classes",
                count: labels.count(),
                keys: &label_keys,
            };
            set.given =
                super::aligned(&set.given, &keys::join(&prompts, &classes, context.answers)?.0);
        } else if labels.count() != rows && !is_class_each {
            refuse!(
                "{}: It gives the classes of {} prompts, but {} has {rows}. The counts must match.",
                labels.label,
                labels.count(),
                first.label
            );
        }
        context.record("prompts' classes", &set.given[0], Vec::new());
        Ok(set)
    }

    fn rows(&self) -> usize {
        self.arrays.iter().map(Embeddings::rows).sum()
    }

    /// The numbers of classes that its shapes and columns suggest.
    pub(super) fn class_counts(&self) -> Vec<usize> {
        let first = &self.arrays[0];
        let of_columns = self.given.iter().chain(&first.columns).map(Column::distinct_count);
        let of_shape =
            first.shape[..first.shape.len() - 1].iter().copied().filter(|_| self.given.is_empty());
        of_shape
            .chain(of_columns)
            .chain([self.arrays.len(), first.entry.lengths.len()])
            .filter(|&count| count > 1)
            .collect()
    }

    /// Groups its rows by class.
    pub(super) fn arrange(
        &mut self,
        expected: &Expectation,
        context: &Context,
    ) -> Result<(), Refusal> {
        let stems: Vec<String> = self.arrays.iter().map(short_name).collect();
        let are_several = self.arrays.len() > 1;
        let numbers = serial_numbers(&stems).filter(|_| {
            meaning(Some(&stems[0])) == Meaning::Label && stems.len() == expected.count
        });
        let file_classes = match numbers {
            _ if are_several && stems.iter().all(|stem| expected.names.has(stem)) => {
                Some((stems, Typing::Strings))
            }
            Some(numbers) => Some((numbers.iter().map(u64::to_string).collect(), Typing::Numbers)),
            None => None,
        };
        if let Some(first) = self.given.first() {
            let mut block = Block::of_classes(first.clone(), self.rows() / first.items.len());
            let find =
                |has_names| self.given.iter().find(|own| own.has_names() == has_names).cloned();
            (block.names, block.numbers) = (find(true), find(false));
            if let [array] = &self.arrays[..] {
                block.texts = array
                    .columns
                    .iter()
                    .find(|own| own.meaning() == Meaning::Text && own.items.len() == array.rows())
                    .cloned();
            }
            self.blocks = vec![block];
        } else if let Some((classes, typing)) = file_classes {
            let block = |(array, class): (&Embeddings, String)| {
                Block::of_classes(
                    Column::new(&array.label, "file name", vec![class], typing),
                    array.rows(),
                )
            };
            self.blocks = self.arrays.iter().zip(classes).map(block).collect();
        } else {
            let id = format!("prompt-layout{}", self.suffix);
            let blocks = self
                .arrays
                .iter()
                .map(|array| Block::of_array(array, expected, &id, context.answers));
            self.blocks = blocks.collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    pub(super) fn finish(
        mut self,
        classes: &Classes,
        context: &mut Context<'a>,
    ) -> Result<PromptEmbeddings, Refusal> {
        let mut owners = Vec::new();
        let mut how = String::new();
        for block in &self.blocks {
            let of_groups;
            (of_groups, how) = self.classes_of(block, classes, context)?;
            owners.extend(block.groups.iter().map(|&group| of_groups[group]));
        }
        let source = &self.blocks[0].label;
        match &absent(&owners, classes.names.len())[..] {
            [] => {}
            [0] if !classes.are_named => refuse!(
                "{source}: Class 0 has no prompt. Do the classes start at 1? They must start at 0."
            ),
            absent => {
                refuse!("{source}: These classes have no prompt: {}.", classes.listed(absent))
            }
        }
        for array in &mut self.arrays {
            array.record.details.push(how.clone());
            context.inputs.push(array.record.clone());
        }
        let name = self.request.name.clone().unwrap_or_else(|| match &self.arrays[..] {
            [only] => short_name(only),
            arrays => format!("{} files", arrays.len()),
        });
        let texts = self.texts(&owners, classes, context)?;
        let mut set = PromptEmbeddings {
            name,
            kind: self.request.kind,
            embeddings: concatenate(&mut self.arrays),
            classes: owners,
            texts,
        };
        let columns: Option<Vec<&Column>> =
            self.blocks.iter().map(|block| block.texts.as_ref()).collect();
        if let Some(columns) = columns {
            let stored: Vec<String> = columns.iter().flat_map(|own| own.items.clone()).collect();
            let is_table = self.arrays.iter().all(|array| array.shape.len() == 2);
            if set.texts.is_empty() && !columns[0].looks_numeric() {
                set.texts = stored.clone();
            }
            if is_table {
                align_templates(&mut set, &stored, &classes.names);
            }
        }
        Ok(set)
    }

    /// The class of each group of a block, and a sentence that says how it was found.
    fn classes_of(
        &self,
        block: &Block,
        classes: &Classes,
        context: &Context,
    ) -> Result<(Vec<usize>, String), Refusal> {
        let (count, id) = (classes.names.len(), format!("prompt-classes{}", self.suffix));
        let in_order: Vec<usize> = (0..count).collect();
        // Names may repeat if the prompts list the very same ones in the same order.
        if let Some(names) = &block.names
            && names.items.iter().map(|own| fold(own)).eq(classes.names.iter().map(|own| fold(own)))
            && !names.is_distinct()
        {
            return Ok((in_order, "Its rows name the classes, in their order.".into()));
        }
        let stored = block
            .names
            .iter()
            .filter(|own| classes.are_named_in(own) || block.numbers.is_none())
            .chain(&block.numbers)
            .take(1);
        let candidates: Vec<Column> =
            if self.given.is_empty() { stored.cloned().collect() } else { self.given.clone() };
        if !candidates.is_empty() {
            let (resolved, column) = classes.resolve_best(&candidates, &id, context.answers)?;
            if let Some(row) = resolved.iter().position(Option::is_none) {
                refuse!(
                    "{}: Row {row} (counting from 0) has no class, but every prompt needs one.",
                    column.label
                );
            }
            let source =
                column.heading.as_ref().filter(|own| !own.is_empty()).unwrap_or(&column.name);
            let source = if self.given.is_empty() {
                zeroshot_files::quoted(source)
            } else {
                column.label.clone()
            };
            return Ok((
                resolved.into_iter().flatten().collect(),
                format!("The class of each prompt is taken from {source}."),
            ));
        }
        if block.count != count {
            refuse!(
                "{}: It has prompts for {} classes, but {} has {count}. If it is a flat list of prompts, add their classes too.",
                block.label,
                block.count,
                classes.source
            );
        }
        let by_index = block.index.as_ref().and_then(Column::integers).map(|numbers| {
            let least = numbers.iter().copied().min().unwrap_or(0);
            (
                "index",
                "Each row is for the class with its number",
                numbers.iter().map(|own| (own - least) as usize).collect(),
            )
        });
        let by_text = || {
            Some((
                "texts",
                "Each row is for the class that its text mentions",
                mentioned(block.texts.as_ref()?, classes)?,
            ))
        };
        if let Some((answer, meaning, order)) =
            by_index.or_else(by_text).filter(|own: &(_, _, Vec<usize>)| own.2 != in_order)
        {
            let text = format!(
                "{}: Its rows seem to be in another order than the classes. Which class is each row for?",
                block.label
            );
            let readings = vec![
                (answer.into(), meaning.into()),
                ("position".into(), "The rows are in the order of the classes".into()),
            ];
            if ask(context.answers, &format!("prompt-order{}", self.suffix), text, readings)? == 0 {
                return Ok((order, format!("{meaning}.")));
            }
        }
        let how = match block.groups.windows(2).all(|pair| pair[0] <= pair[1]) {
            true => "The prompts are taken to be in the order of the classes.",
            false => {
                "The prompts are taken template by template, each in the order of the classes."
            }
        };
        Ok((in_order, how.into()))
    }

    /// The text of each template or of each row, if a file or the files' names give them.
    fn texts(
        &self,
        owners: &[usize],
        classes: &Classes,
        context: &mut Context<'a>,
    ) -> Result<Vec<String>, Refusal> {
        let pool = by_class(0..owners.len(), owners, classes.names.len());
        let (each, all) = (pool[0].len(), owners.len());
        let is_even = pool.iter().all(|own| own.len() == each);
        let Some(pick) = &self.request.texts else {
            let is_file_each = self.arrays.iter().all(|array| array.rows() == pool.len())
                && self.blocks.iter().all(|own| own.count == pool.len() && own.texts.is_none());
            return Ok(self
                .arrays
                .iter()
                .filter(|_| is_file_each && is_even)
                .map(short_name)
                .collect());
        };
        let counts = if is_even { vec![each, all] } else { vec![all] };
        let wanted = (Meaning::Text, &*format!("texts-array{}", self.suffix), "prompts' texts");
        let WordList { words, others } =
            lists::read(&context.select(pick)?, wanted, &counts, context.answers)?;
        context.record("prompts' texts", &words, Vec::new());
        if !counts.contains(&words.items.len()) {
            let templates = if is_even { format!("{each} per class, or ") } else { String::new() };
            refuse!(
                "{}: It has {} texts, but the prompts are {templates}{all} in all.",
                words.label,
                words.items.len()
            );
        }
        if words.items.len() != all {
            let numbering =
                others.iter().find(|own| own.meaning() != Meaning::Other && own.is_permutation());
            let order =
                numbering.map_or_else(|| (0..each).collect(), |own| natural_order(&own.items));
            return Ok(order.into_iter().map(|at| words.items[at].clone()).collect());
        }
        // Texts that stand under their classes follow those, and any others follow the rows.
        let Some(key) = others.iter().find(|own| own.has_names() && classes.are_named_in(own))
        else {
            return Ok(words.items);
        };
        let mut rows: Vec<_> = pool.iter().map(|own| own.iter()).collect();
        let mut texts = vec![String::new(); all];
        for ((class, name), text) in
            classes.resolve(key, "", context.answers)?.into_iter().zip(&key.items).zip(words.items)
        {
            let Some(&row) = class.and_then(|class| rows[class].next()) else {
                return Err(Error::new(format!(
                    "It has more texts than there are prompts for {}.",
                    listed(&[name])
                ))
                .of(&words.label)
                .into());
            };
            texts[row] = text;
        }
        Ok(texts)
    }
}

/// The same columns, in which the text or the id of each prompt counts as its key.
fn texts_as_keys(mut columns: Vec<Column>) -> Vec<Column> {
    for column in
        columns.iter_mut().filter(|own| own.meaning() == Meaning::Text && own.is_distinct())
    {
        column.heading = Some("key".into());
    }
    columns
}

/// An array's name in its file, or else the file's name without its folders and extension.
fn short_name(array: &Embeddings) -> String {
    let is_named = !array.name.is_empty() && array.entry.form != zeroshot_files::Form::Column;
    if is_named {
        array.name.clone()
    } else {
        without_extension(base_name(array.file.name())).into()
    }
}

/// The class that each text mentions, if every class is mentioned by exactly one.
fn mentioned(texts: &Column, classes: &Classes) -> Option<Vec<usize>> {
    // Each text is searched for every name, so this is for lists of a usual size.
    if !classes.are_named || texts.items.len() != classes.names.len() || texts.items.len() > 2000 {
        return None;
    }
    let padded = |text: &String| format!(" {} ", fold(text).replace(['.', ','], " "));
    let names: Vec<String> = classes.names.iter().map(padded).collect();
    let longest = |text: String| {
        (0..names.len()).filter(|&at| text.contains(&names[at])).max_by_key(|&at| names[at].len())
    };
    let order: Vec<usize> = texts.items.iter().map(padded).map(longest).collect::<Option<_>>()?;
    absent(&order, names.len()).is_empty().then_some(order)
}

/// Sorts the rows of a table by class and template, so that the nth prompt of every class is of the same
/// template, and the order of the table's rows does not matter.
fn align_templates(set: &mut PromptEmbeddings, texts: &[String], names: &[String]) {
    let template = |(text, &class): (&String, &usize)| {
        fold(text).replace(&fold(&names[class]), "{}").replace("an {}", "a {}")
    };
    let templates: Vec<String> = texts.iter().zip(&set.classes).map(template).collect();
    let pool = by_class(natural_order(&templates), &set.classes, names.len());
    let of_class = |rows: &[usize]| rows.iter().map(|&row| &templates[row]).collect::<Vec<_>>();
    let are_shared = pool.iter().all(|rows| of_class(rows) == of_class(&pool[0]));
    let is_even = pool.iter().all(|rows| rows.len() == pool[0].len());
    // Texts for each template are in the order of the rows, and so are templates that cannot be told.
    if (is_even && !are_shared) || (!set.texts.is_empty() && set.texts.len() != texts.len()) {
        return;
    }
    let order = pool.concat();
    let width = set.embeddings.len() / order.len();
    let mut vectors = crate::matrix::Matrix { width, values: std::mem::take(&mut set.embeddings) };
    vectors.reorder(&order);
    set.embeddings = vectors.values;
    set.classes = order.iter().map(|&row| set.classes[row]).collect();
    set.texts = order.iter().filter_map(|&row| set.texts.get(row).cloned()).collect();
}
