//! The plain arrays that are scored, and the checks that they fit together.

use std::sync::Arc;

use zeroshot_files::{Error, listed, quoted, refuse};

use crate::Kind;
use crate::data::{Data, Training};
use crate::folds::shared_images;
use crate::matrix::{Matrix, normalise};
use crate::order::{natural_order, order_by};
use crate::prompts::{Ensemble, Texts};
use crate::sampling::{Strata, by_class, numbered};

pub(crate) const MAX_SETS: usize = 8;
pub(crate) const MAX_CLASSES: usize = 100_000;

/// Embeddings of images and prompts, as plain arrays. They need not have length 1.
#[derive(Debug, Clone, Default)]
pub struct Dataset {
    /// The number of dimensions of every embedding.
    pub width: usize,
    /// The image embeddings, one after another.
    pub images: Vec<f32>,
    /// Each image's class, as a position in `classes`. An image without one is classified, but left out
    /// of the accuracy. If this is empty, no image has a label.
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
    /// The embeddings of separate images to learn from, one after another, or nothing.
    pub train_images: Vec<f32>,
    /// The class of each training image. One without a class is left out.
    pub train_labels: Vec<Option<usize>>,
    /// Each image's group, such as its session or its source, or nothing. Folds keep a group together.
    /// An image with an empty name is a group by itself.
    pub image_groups: Vec<String>,
    /// Each class's group, or nothing. A class with an empty name is a group by itself.
    pub class_groups: Vec<String>,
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

/// The classes that do not occur in `labels`.
pub(crate) fn absent(labels: &[usize], classes: usize) -> Vec<usize> {
    let mut is_present = vec![false; classes];
    labels.iter().for_each(|&label| is_present[label] = true);
    (0..classes).filter(|&class| !is_present[class]).collect()
}

impl Dataset {
    /// Checks the arrays, and normalises the embeddings.
    pub(crate) fn prepare(
        self,
        seed: u32,
        notes: &mut Vec<String>,
    ) -> Result<(Data, Vec<Ensemble>), Error> {
        let Self { width, mut labels, keys, classes, sets, mut class_groups, .. } = self;
        if !(1..=MAX_SETS).contains(&sets.len()) {
            refuse!("It takes 1 to {MAX_SETS} sets of prompts, but has {}.", sets.len());
        }
        if !(2..=MAX_CLASSES).contains(&classes.len()) {
            refuse!("It takes 2 to {MAX_CLASSES} classes, but has {}.", classes.len());
        }
        if width < 2 {
            refuse!("The width is {width}, but an embedding has at least 2 numbers.");
        }
        let noun = if labels.is_empty() { "images" } else { "labels" };
        if labels.is_empty() {
            labels = vec![None; self.images.len() / width];
        }
        if labels.is_empty() {
            refuse!("There are no images.");
        }
        for (name, count, other, expected) in [
            ("keys", keys.len(), noun, labels.len()),
            ("image groups", self.image_groups.len(), noun, labels.len()),
            ("class groups", class_groups.len(), "classes", classes.len()),
        ] {
            if count != 0 && count != expected {
                refuse!("There are {count} {name}, but {expected} {other}. The counts must match.");
            }
        }
        check_classes(&labels, classes.len()).map_err(|error| error.of("labels"))?;
        let checked =
            |values, name| unit_rows(values, labels.len(), width).map_err(|error| error.of(name));
        let images = checked(self.images, "images")?;
        let captions =
            self.captions.map(|values| checked(values, "captions").map(Arc::new)).transpose()?;
        let groups = numbered(&self.image_groups);
        if groups.len() > 1 && groups.iter().all(|&group| group == 0) {
            refuse!("All the images are in one group, so none can be held out from the others.");
        }
        for (group, class) in class_groups.iter_mut().zip(&classes).filter(|own| own.0.is_empty()) {
            group.clone_from(class);
        }
        let training =
            training(self.train_images, &self.train_labels, &images, classes.len(), notes)?;

        let mut ensembles = Vec::new();
        for set in sets {
            let name = format!("The set {}", quoted(&set.name));
            ensembles.push(set.prepare(width, &classes, notes).map_err(|error| error.of(&name))?);
        }
        let inputs: Vec<usize> = (0..labels.len()).collect();
        let mut data = Data {
            images,
            captions,
            labels: Vec::new(),
            classes: classes.len(),
            strata: Strata::default(),
            seed,
            sorted: if keys.is_empty() { inputs.clone() } else { natural_order(&keys) },
            inputs,
            given: labels,
            keys,
            groups,
            class_groups,
            training,
        };
        data.add_labels(&[])?;
        Ok((data, ensembles))
    }
}

/// The labelled training images, if there are any.
fn training(
    values: Vec<f32>,
    labels: &[Option<usize>],
    scored: &Matrix,
    classes: usize,
    notes: &mut Vec<String>,
) -> Result<Option<Training>, Error> {
    if values.is_empty() && labels.is_empty() {
        return Ok(None);
    }
    let known: Vec<usize> = labels.iter().copied().flatten().collect();
    if known.is_empty() {
        refuse!("The training images have no labels, so nothing can be learned from them.");
    }
    check_classes(labels, classes).map_err(|error| error.of("training labels"))?;
    let mut images = unit_rows(values, labels.len(), scored.width)
        .map_err(|error| error.of("training images"))?;
    images.reorder(&order_by(labels.len(), &|a, b| labels[a].is_none().cmp(&labels[b].is_none())));
    images.values.truncate(known.len() * scored.width);
    if known.len() < labels.len() {
        notes.push(format!(
            "{} training images are unlabelled and were left out.",
            labels.len() - known.len()
        ));
    }
    if let shared @ 1.. = shared_images(scored, &images) {
        notes.push(format!(
            "{shared} of the {} training images are also among the scored images. If they are the same files, what labels gain is overstated.",
            known.len()
        ));
    }
    Ok(Some(Training { images, labels: known }))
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
        check_classes(&classes.iter().copied().map(Some).collect::<Vec<_>>(), names.len())?;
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
                    "The set {} has unequal numbers of prompts per class, so it is taken as class-conditional.",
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

fn check_classes(classes: &[Option<usize>], count: usize) -> Result<(), Error> {
    match classes.iter().copied().enumerate().find(|&(_, class)| class >= Some(count)) {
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
