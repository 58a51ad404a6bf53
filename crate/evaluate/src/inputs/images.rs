//! Joins the images with their labels and their captions.

use zeroshot_files::{File, listed, refuse};

use super::classes::{Classes, Resolved};
use super::column::{Column, Typing, integer};
use super::embeddings::{Embeddings, concatenate};
use super::keys::{self, FILE_NAMES, Rows, best_key, is_binding};
use super::labels::Labels;
use super::words::{base_name, split, without_extension};
use super::{Context, aligned, groups, shards};
use crate::matrix::Matrix;
use crate::order::natural_order;
use crate::{Pick, Refusal, Request};

/// So many images show whether a layout of the prompts is plainly wrong.
const SAMPLE_IMAGES: usize = 300;

pub(super) struct Images {
    pub(super) values: Vec<f32>,
    width: usize,
    /// Each image's key, or nothing.
    pub(super) keys: Vec<String>,
    /// The columns that could hold the labels, with a row for each image. There may be none.
    pub(super) labels: Vec<Column>,
    /// The names that the metadata of the labels gives to their numbers.
    pub(super) categories: Vec<String>,
    /// The position of the labels among the recorded inputs.
    pub(super) record_of_labels: usize,
    pub(super) captions: Option<Vec<f32>>,
    /// Each image's group, or nothing.
    pub(super) groups: Vec<String>,
}

/// The same request, without the files of other splits if the images are of several.
pub(super) fn of_one_split(files: &[File], request: &Request) -> Result<Request, Refusal> {
    let name = |pick: &Pick| files.get(pick.file).map_or("", File::name);
    let mut request = request.clone();
    if let Some(kept) = shards::split_to_keep(
        &request.images.iter().map(name).collect::<Vec<_>>(),
        &request.answers,
    )? {
        for picks in [&mut request.images, &mut request.labels, &mut request.captions] {
            super::words::prefer(picks, |pick| split(name(pick)) == Some(kept));
        }
    }
    Ok(request)
}

/// The key columns of some shards together. Files with one embedding each are keyed by their names.
fn key_columns(arrays: &[Embeddings]) -> Vec<Column> {
    let mut columns =
        shards::common_columns(&arrays.iter().map(|own| &own.columns[..]).collect::<Vec<_>>());
    if arrays.len() > 1 && columns.is_empty() && arrays.iter().all(|own| own.shape[0] == 1) {
        let paths: Vec<String> = arrays
            .iter()
            .map(|own| without_extension(own.file.name()).replace('\\', "/"))
            .collect();
        let folder = |path: &String| path[..path.len() - base_name(path).len()].to_owned();
        let is_shared = |prefix: &&str| {
            prefix.is_empty()
                || (prefix.ends_with('/') && paths.iter().all(|own| own.starts_with(prefix)))
        };
        let first = folder(&paths[0]);
        let shared = (0..=first.len())
            .rev()
            .filter_map(|end| first.get(..end))
            .find(is_shared)
            .unwrap_or("");
        let items = paths.iter().map(|path| path[shared.len()..].into()).collect();
        columns.push(Column {
            heading: Some("file".into()),
            ..Column::new(&arrays[0].label, FILE_NAMES, items, Typing::Unknown)
        });
    }
    columns
}

fn names<'a>(arrays: &'a [Embeddings]) -> Vec<&'a str> {
    arrays.iter().map(|own| own.file.name()).collect()
}

/// The rows of some shards, as messages call them.
fn describe(arrays: &[Embeddings]) -> (String, usize) {
    let mut label = shards::label(&arrays.iter().map(|own| &*own.label).collect::<Vec<_>>());
    if arrays[0].record.shape.last() != arrays[0].shape.last()
        && arrays[0].record.shape[0] != arrays[0].shape[0]
    {
        label += &format!(
            " (transposed from {:?} to fit the width of the prompts)",
            arrays[0].record.shape
        );
    }
    (label, arrays.iter().map(Embeddings::rows).sum())
}

impl Images {
    pub(super) fn join<'a>(
        mut images: Vec<Embeddings<'a>>,
        mut captions: Vec<Embeddings<'a>>,
        picks: &[Pick],
        groups: Option<&Pick>,
        context: &mut Context<'a>,
    ) -> Result<Self, Refusal> {
        for array in images.iter_mut().chain(&mut captions) {
            array.flatten();
            array.check_rows()?;
        }
        let mut labels = read_labels(&images, picks, context)?;
        let are_keyed = |columns: &[Column]| {
            columns.iter().any(is_binding) && key_columns(&images).iter().any(is_binding)
        };
        let mut by_position = Vec::new();
        if !labels.is_empty() && !are_keyed(&label_keys(&labels)) {
            by_position.push(labels.iter().map(|own| own.file.name()).collect());
        }
        if !captions.is_empty() && !are_keyed(&key_columns(&captions)) {
            by_position.push(names(&captions));
        }
        if shards::use_numeric_order(&names(&images), &by_position, context.answers)? {
            shards::sort_numbered(&mut images, |own| own.file.name());
            shards::sort_numbered(&mut captions, |own| own.file.name());
            shards::sort_numbered(&mut labels, |own| own.file.name());
        }

        let ((label, count), columns, width) =
            (describe(&images), key_columns(&images), images[0].width());
        let rows = Rows { label: &label, noun: "images", count, keys: &columns };
        let is_same_table = |tables: Vec<(&File, &str)>| {
            tables.len() == images.len()
                && tables.iter().zip(&images).all(|((file, group), own)| {
                    std::ptr::eq(*file, own.file) && *group == own.entry.group
                })
        };
        let join = |other: Rows, is_beside: bool| match is_beside && other.count == count {
            true => {
                Ok(((0..count).map(Some).collect(), "Its rows stand beside the images.".into()))
            }
            false => keys::join(&rows, &other, context.answers),
        };

        let mut found = None;
        if !labels.is_empty() {
            let candidates = shards::common_labels(
                &labels.iter().map(|own| &own.candidates[..]).collect::<Vec<_>>(),
            )?;
            let is_beside = labels[0].entry.keys == images[0].entry.keys
                && is_same_table(labels.iter().map(|own| (own.file, &*own.entry.group)).collect());
            let label_of_labels =
                shards::label(&labels.iter().map(|own| &*own.label).collect::<Vec<_>>());
            let of_labels = Rows {
                label: &label_of_labels,
                noun: "labels",
                count: candidates[0].items.len(),
                keys: &label_keys(&labels),
            };
            found = Some((join(of_labels, is_beside)?, candidates));
        }

        let mut caption_values = None;
        if !captions.is_empty() {
            let (label, count) = describe(&captions);
            let is_beside = captions[0].entry.keys == images[0].entry.keys
                && is_same_table(
                    captions.iter().map(|own| (own.file, &*own.entry.group)).collect(),
                );
            let (partners, how) = join(
                Rows { label: &label, noun: "captions", count, keys: &key_columns(&captions) },
                is_beside,
            )?;
            let Some(order) = partners.iter().copied().collect::<Option<Vec<usize>>>() else {
                let keys = best_key(&columns).map_or(&[][..], |own| &own.items);
                let lone: Vec<&String> = keys
                    .iter()
                    .zip(&partners)
                    .filter(|own| own.1.is_none())
                    .map(|own| own.0)
                    .collect();
                refuse!("{label}: These images have no caption: {}.", listed(&lone))
            };
            let mut matrix = Matrix { width, values: concatenate(&mut captions) };
            matrix.reorder(&order);
            caption_values = Some(matrix.values);
            captions[0].record.details.push(how);
        }

        context.inputs.extend(images.iter().map(|own| own.record.clone()));
        let record_of_labels = context.inputs.len();
        let mut candidates = Vec::new();
        if let Some(((partners, how), own)) = found {
            context.record("labels", &own[0], vec![how]);
            candidates = aligned(&own, &partners);
        }
        context.inputs.extend(captions.iter().map(|own| own.record.clone()));
        Ok(Self {
            groups: groups
                .map_or(Ok(Vec::new()), |pick| groups::of_images(pick, &rows, context))?,
            keys: best_key(&columns)
                .filter(|own| own.is_distinct())
                .map_or_else(Vec::new, |own| own.items.clone()),
            values: concatenate(&mut images),
            width,
            labels: candidates,
            categories: labels.first().map_or_else(Vec::new, |own| own.entry.categories.clone()),
            record_of_labels,
            captions: caption_values,
        })
    }

    /// The class of each image, or nothing if there are no labels. Questions have ids that start with `id`.
    pub(super) fn resolved(
        &self,
        classes: &Classes,
        id: &str,
        context: &mut Context,
    ) -> Result<Resolved, Refusal> {
        if self.labels.is_empty() {
            return Ok(Vec::new());
        }
        let (labels, column) = classes.resolve_best(&self.labels, id, context.answers)?;
        let record = &mut context.inputs[self.record_of_labels];
        (record.name, record.element) = (column.label.clone(), column.element.clone());
        record
            .details
            .extend(column.one_hot_width.map(|width| format!("They are one-hot rows of {width}.")));
        Ok(labels)
    }

    /// The embeddings and their labels, sorted by key so that the order of the rows does not matter.
    pub(super) fn for_training(
        self,
        classes: &Classes,
        context: &mut Context,
    ) -> Result<(Vec<f32>, Resolved), Refusal> {
        let mut labels = self.resolved(classes, "train-labels", context)?;
        let mut images = Matrix { width: self.width, values: self.values };
        if !self.keys.is_empty() {
            let order = natural_order(&self.keys);
            images.reorder(&order);
            labels = order.iter().map(|&row| labels[row]).collect();
        }
        Ok((images.values, labels))
    }

    /// Some images from all over the file, with their labels. It is empty if the labels are names.
    pub(super) fn sample(&self) -> (Matrix, Vec<usize>) {
        let items =
            self.labels.iter().find(|own| !own.has_names()).map_or(&[][..], |own| &own.items);
        let labelled = items
            .iter()
            .enumerate()
            .filter_map(|(row, item)| Some((row, usize::try_from(integer(item)?).ok()?)));
        let (rows, labels): (Vec<usize>, Vec<usize>) =
            labelled.step_by(items.len().div_ceil(SAMPLE_IMAGES).max(1)).unzip();
        let values = rows
            .iter()
            .flat_map(|row| &self.values[row * self.width..][..self.width])
            .copied()
            .collect();
        (Matrix { width: self.width, values }, labels)
    }
}

fn read_labels<'a>(
    images: &[Embeddings],
    picks: &[Pick],
    context: &Context<'a>,
) -> Result<Vec<Labels<'a>>, Refusal> {
    let total = images.iter().map(Embeddings::rows).sum();
    let read = |(at, pick): (usize, &Pick)| {
        let count = if picks.len() == images.len() { images[at].rows() } else { total };
        Labels::read(
            &context.select(pick)?,
            count,
            split(&images[0].name).or(split(base_name(images[0].file.name()))),
            context.answers,
        )
    };
    picks.iter().enumerate().map(read).collect()
}

fn label_keys(labels: &[Labels]) -> Vec<Column> {
    shards::common_columns(&labels.iter().map(|own| &own.keys[..]).collect::<Vec<_>>())
}
