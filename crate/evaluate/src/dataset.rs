//! The plain arrays that are scored, and the checks that they fit together.

use std::sync::Arc;

use zeroshot_files::{Error, listed, quoted, refuse};

use crate::Kind;
use crate::matrix::{Matrix, normalise};
use crate::order::{natural_order, sort_by};
use crate::prompts::{Ensemble, Texts};
use crate::sampling::{Strata, by_class};

pub(crate) const MAX_SETS: usize = 8;
pub(crate) const MAX_CLASSES: usize = 100_000;

/// Embeddings of images and prompts, as plain arrays. They need not have length 1.
#[derive(Debug, Clone, Default)]
pub struct Dataset {
    /// The number of dimensions of every embedding.
    pub width: usize,
    /// The image embeddings, one after another.
    pub images: Vec<f32>,
    /// Each image's class, as a position in `classes`. An image without one is left out.
    pub labels: Vec<Option<usize>>,
    /// Each image's file name or id, or nothing. If they are given, random draws follow their sorted
    /// order, so the order of the rows does not affect the report.
    pub keys: Vec<String>,
    /// The names of the classes. They may repeat.
    pub classes: Vec<String>,
    /// The sets of prompts to compare, from 1 to 8.
    pub sets: Vec<PromptEmbeddings>,
    /// The embedding of each image's own caption, one after another.
    pub captions: Option<Vec<f32>>,
}

/// A set of prompts that is pooled into one classifier.
#[derive(Debug, Clone, Default)]
pub struct PromptEmbeddings {
    /// What the report calls the set.
    pub name: String,
    /// By default they are templates, unless the classes have unequal numbers of prompts.
    pub kind: Option<Kind>,
    /// The prompt embeddings, one after another. The nth prompt of each class is of the nth template.
    pub embeddings: Vec<f32>,
    /// Each prompt's class, as a position in the dataset's `classes`.
    pub classes: Vec<usize>,
    /// The text of each template, or of each prompt, or nothing.
    pub texts: Vec<String>,
}

/// The labelled images. Their embeddings have length 1.
pub(crate) struct Data {
    pub(crate) images: Matrix,
    pub(crate) captions: Option<Arc<Matrix>>,
    pub(crate) labels: Vec<usize>,
    pub(crate) classes: usize,
    pub(crate) strata: Strata,
}

impl Data {
    /// How many classes have images.
    pub(crate) fn present(&self) -> usize {
        self.classes - absent(&self.labels, self.classes).len()
    }
}

/// The classes that do not occur in `labels`.
pub(crate) fn absent(labels: &[usize], classes: usize) -> Vec<usize> {
    let mut is_present = vec![false; classes];
    labels.iter().for_each(|&label| is_present[label] = true);
    (0..classes).filter(|&class| !is_present[class]).collect()
}

impl Dataset {
    /// Checks the arrays, normalises the embeddings and leaves out the unlabelled images.
    pub(crate) fn prepare(
        self,
        seed: u32,
        notes: &mut Vec<String>,
    ) -> Result<(Data, Vec<Ensemble>), Error> {
        let Self { width, images, labels, keys, classes, sets, captions } = self;
        if !(1..=MAX_SETS).contains(&sets.len()) {
            refuse!("It takes 1 to {MAX_SETS} sets of prompts, but has {}.", sets.len());
        }
        if !(2..=MAX_CLASSES).contains(&classes.len()) {
            refuse!("It takes 2 to {MAX_CLASSES} classes, but has {}.", classes.len());
        }
        if width < 2 {
            refuse!("The width is {width}, but an embedding has at least 2 numbers.");
        }
        if !keys.is_empty() && keys.len() != labels.len() {
            refuse!(
                "There are {} keys, but {} labels. The counts must match.",
                keys.len(),
                labels.len()
            );
        }
        check_classes(labels.iter().copied(), classes.len()).map_err(|error| error.of("labels"))?;

        let mut rows =
            if keys.is_empty() { (0..labels.len()).collect() } else { natural_order(&keys) };
        sort_by(&mut rows, |&a, &b| labels[a].is_none().cmp(&labels[b].is_none()));
        let known: Vec<usize> = rows.iter().map_while(|&row| labels[row]).collect();
        match labels.len() - known.len() {
            _ if known.is_empty() => refuse!("No image has a label, so there is nothing to score."),
            0 => {}
            left_out => notes.push(format!(
                "{left_out} of the {} images are unlabelled and were left out. The other {} were scored.",
                labels.len(),
                known.len()
            )),
        }
        let labelled = |values, name| {
            let mut matrix =
                unit_rows(values, rows.len(), width).map_err(|error| error.of(name))?;
            matrix.reorder(&rows);
            matrix.values.truncate(known.len() * width);
            Ok::<_, Error>(matrix)
        };
        let images = labelled(images, "images")?;
        let captions =
            captions.map(|values| labelled(values, "captions").map(Arc::new)).transpose()?;

        let mut ensembles = Vec::new();
        for set in sets {
            let name = format!("The set {}", quoted(&set.name));
            ensembles.push(set.prepare(width, &classes, notes).map_err(|error| error.of(&name))?);
        }
        let strata = Strata::new(&known, classes.len(), seed);
        Ok((Data { images, captions, labels: known, classes: classes.len(), strata }, ensembles))
    }
}

impl PromptEmbeddings {
    fn prepare(
        self,
        width: usize,
        names: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Ensemble, Error> {
        let Self { name, kind, embeddings, classes, texts } = self;
        let vectors = Arc::new(unit_rows(embeddings, classes.len(), width)?);
        check_classes(classes.iter().copied().map(Some), names.len())?;
        let empty: Vec<&String> =
            absent(&classes, names.len()).iter().map(|&at| &names[at]).collect();
        if !empty.is_empty() {
            refuse!("These classes have no prompt: {}.", listed(&empty));
        }
        let pool = by_class(0..classes.len(), &classes, names.len());
        let uneven = pool.iter().position(|own| own.len() != pool[0].len());
        let kind = match (kind, uneven) {
            (None, None) => Kind::Templates,
            (None, Some(_)) => {
                notes.push(format!(
                    "The set {} has unequal numbers of prompts a class, so it is taken as class-conditional.",
                    quoted(&name)
                ));
                Kind::ClassConditional
            }
            (Some(Kind::Templates), Some(class)) => refuse!(
                "Class 0 has {} prompts and class {class} has {}, but templates serve all classes alike. \
                 Mark the set as class-conditional or real captions.",
                pool[0].len(),
                pool[class].len()
            ),
            (Some(kind), _) => kind,
        };
        let texts = match texts.len() {
            0 => None,
            count if count == classes.len() => Some(Texts::PerPrompt(texts)),
            count if count == pool[0].len() && uneven.is_none() => Some(Texts::PerTemplate(texts)),
            count => {
                refuse!("It has {count} texts, which is not one for each template or each prompt.")
            }
        };
        Ok(Ensemble { name, kind, vectors, pools: vec![pool], texts })
    }
}

fn check_classes(classes: impl Iterator<Item = Option<usize>>, count: usize) -> Result<(), Error> {
    match classes.enumerate().find(|&(_, class)| class >= Some(count)) {
        Some((row, Some(class))) => {
            refuse!(
                "Row {row} (counting from 0) has the class {class}, but there are {count} classes."
            )
        }
        _ => Ok(()),
    }
}

/// A matrix of `rows` embeddings, each scaled to length 1.
fn unit_rows(values: Vec<f32>, rows: usize, width: usize) -> Result<Matrix, Error> {
    if Some(values.len()) != rows.checked_mul(width) {
        refuse!("It has {} numbers, which is not {rows} rows of {width}.", values.len());
    }
    let mut matrix = Matrix { width, values };
    let faulty = matrix.rows_mut().position(|row| !normalise(row));
    match faulty {
        Some(row) => refuse!("Row {row} {} (counting from 0).", fault(matrix.row(row))),
        None => Ok(matrix),
    }
}

/// Says why an embedding that is zero or not finite cannot be normalised.
pub(crate) fn fault(row: &[f32]) -> String {
    match row.iter().enumerate().find(|(_, value)| !value.is_finite()) {
        Some((column, value)) if value.is_nan() => format!("has NaN in column {column}"),
        Some((column, _)) => format!("is infinite, or too large for float32, in column {column}"),
        None => "is all zeros, so it has no direction".into(),
    }
}
