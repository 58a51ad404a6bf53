//! Labels photos from a table of their file names, before they have embeddings.

use zeroshot_files::{File, listed, refuse};

use super::classes::Classes;
use super::column::{Column, Typing};
use super::keys::{Rows, join_by_names, respell};
use super::labels::Labels;
use super::selection::Selection;
use super::words::{Meaning, prefer};
use super::{aligned, class_order, lists};
use crate::order::natural_order;
use crate::{Answers, Pick, Refusal};

/// The classes, and the class of each of the photos at `paths`. A photo that the table omits is
/// unlabelled. Without `classes`, the table's labels are the classes.
pub fn labels_of(
    files: &[File],
    pick: &Pick,
    paths: &[String],
    classes: &[String],
    answers: &Answers,
) -> Result<(Vec<String>, Vec<Option<usize>>), Refusal> {
    let (table, candidates) = join(files, pick, paths, answers)?;
    let mut names = classes.to_vec();
    if names.is_empty() {
        let mut named: Vec<&Column> = candidates.iter().filter(|own| own.has_names()).collect();
        prefer(&mut named, |column| column.meaning() == Meaning::Label);
        let Some(column) = named.first() else {
            refuse!("{}: Its labels are numbers, so the classes' names must be given.", table)
        };
        let mut found = class_order::distinct(column);
        respell(&mut found);
        names = natural_order(&found).into_iter().map(|at| found[at].clone()).collect();
        names.dedup();
    }
    let classes = Classes::named(names, "the list of classes");
    let (labels, _) = classes.resolve_best(&candidates, "labels", answers)?;
    Ok((classes.names, labels))
}

/// The classes in a file, with the numbers and other names that the file gives them.
pub struct ClassList(Classes);

impl ClassList {
    /// Reads a list or a table of classes.
    pub fn read(files: &[File], pick: &Pick, answers: &Answers) -> Result<Self, Refusal> {
        let wanted = (Meaning::Label, "classes-array", "class names");
        let list = lists::read(&Selection::new(files, pick)?, wanted, &[], answers)?;
        Classes::of_list(list, answers).map(Self)
    }

    /// The names of the classes, in their order.
    pub fn names(&self) -> &[String] {
        &self.0.names
    }

    /// Like [`labels_of`], for a table that may use the classes' numbers or other names.
    pub fn labels(
        &self,
        files: &[File],
        pick: &Pick,
        paths: &[String],
        answers: &Answers,
    ) -> Result<Vec<Option<usize>>, Refusal> {
        let (_, candidates) = join(files, pick, paths, answers)?;
        Ok(self.0.resolve_best(&candidates, "labels", answers)?.0)
    }
}

/// The table's name, and those of its columns that may be the labels, with a row for each photo.
fn join(
    files: &[File],
    pick: &Pick,
    paths: &[String],
    answers: &Answers,
) -> Result<(String, Vec<Column>), Refusal> {
    let table = Labels::read(&Selection::new(files, pick)?, paths.len(), None, answers)?;
    let names = [Column {
        heading: Some("file".into()),
        ..Column::new("the photos", "file", paths.to_vec(), Typing::Unknown)
    }];
    let photos = Rows { label: "the photos", noun: "photos", count: paths.len(), keys: &names };
    let count = table.candidates[0].items.len();
    let rows = Rows { label: &table.label, noun: "labels", count, keys: &table.keys };
    // A folder has no order that its user would know, so rows are never matched by position.
    let Some(partners) = join_by_names(&photos, &rows)? else {
        refuse!(
            "{}: None of its columns names the photos, which are {}. A table of labels needs a column of file names.",
            table.label,
            listed(paths)
        )
    };

    Ok((table.label.clone(), aligned(&table.candidates, &partners)))
}
