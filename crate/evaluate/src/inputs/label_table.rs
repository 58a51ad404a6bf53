//! Labels photos from a table of their file names, before they have embeddings.

use zeroshot_files::{File, listed, refuse};

use super::classes::Classes;
use super::column::{Column, Typing};
use super::keys::{Rows, join_by_names};
use super::labels::Labels;
use super::selection::Selection;
use super::words::{Meaning, prefer};
use super::{aligned, class_order};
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

    let candidates = aligned(&table.candidates, &partners);
    let mut names = classes.to_vec();
    if names.is_empty() {
        let mut named: Vec<&Column> = candidates.iter().filter(|own| own.has_names()).collect();
        prefer(&mut named, |column| column.meaning() == Meaning::Label);
        let Some(column) = named.first() else {
            refuse!("{}: Its labels are numbers, so the classes' names must be given.", table.label)
        };
        let found = class_order::distinct(column);
        names = natural_order(&found).into_iter().map(|at| found[at].clone()).collect();
    }
    let classes = Classes::named(names, "the list of classes");
    let (labels, _) = classes.resolve_best(&candidates, "labels", answers)?;
    Ok((classes.names, labels))
}
