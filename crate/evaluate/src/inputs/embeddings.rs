//! Arrays of embeddings, and the faults that they come with.

use std::sync::Arc;

use zeroshot_files::{Array, Error, refuse};

use super::Shelf;
use crate::matrix::{Matrix, normalise};

/// Rows of length 1.
pub(super) struct Embeddings {
    pub(super) name: String,
    pub(super) matrix: Matrix,
    /// All that was read but its values.
    pub(super) array: Array,
}

impl Embeddings {
    pub(super) fn new(name: String, mut array: Array) -> Result<Self, Error> {
        let (&[_, width] | &[_, _, width]) = &array.shape[..] else {
            refuse!(
                "{name}: Its shape is {:?}, but embeddings are [row, dim] or [class, prompt, dim].",
                array.shape
            )
        };
        if width < 2 {
            refuse!(
                "{name}: Its shape is {:?}, but an embedding has at least 2 numbers.",
                array.shape
            );
        }
        let mut matrix = Matrix { width, values: std::mem::take(&mut array.values) };
        let faulty: Vec<usize> = matrix
            .rows_mut()
            .enumerate()
            .filter_map(|(at, row)| (!normalise(row)).then_some(at))
            .collect();
        let Some(&first) = faulty.first() else { return Ok(Self { name, matrix, array }) };

        let place = match array.shape[..] {
            [_, each, _] if each > 1 => format!("Class {}, prompt {}", first / each, first % each),
            _ => format!("Row {first}"),
        };
        let fault = match matrix.row(first).iter().enumerate().find(|(_, value)| !value.is_finite())
        {
            Some((column, value)) if value.is_nan() => format!("has NaN in column {column}"),
            Some((column, _)) => {
                format!("is infinite, or too large for float32, in column {column}")
            }
            None => "is all zeros, so it has no direction".into(),
        };
        let others = match faulty.len() - 1 {
            0 => String::new(),
            more => format!(" {more} more of its rows are zero or not finite."),
        };
        refuse!("{name}: {place} {fault} (counting from 0).{others}")
    }

    pub(super) fn record(&self, role: &str, shelf: &mut Shelf) {
        shelf.record(role, &self.name, &self.array.shape, &self.array.element, &self.array.notes);
    }

    /// With a row for each image. Stacking batches of one leaves an axis of length 1.
    pub(super) fn of_images(self, role: &str, shelf: &mut Shelf) -> Result<Self, Error> {
        let shape = &self.array.shape;
        if shape.len() == 3 && !shape[..2].contains(&1) {
            refuse!("{}: Its shape is {shape:?}, but {role} are [image, dim].", self.name);
        }
        self.record(role, shelf);
        Ok(self)
    }

    pub(super) fn of_captions(
        self,
        images: &Self,
        shelf: &mut Shelf,
    ) -> Result<Arc<Matrix>, Error> {
        let captions = self.of_images("captions", shelf)?;
        captions.check_width(images)?;
        captions.check_count(images.matrix.height(), &format!("images in {}", images.name))?;
        Ok(Arc::new(captions.matrix))
    }

    /// That it has a row for each of `count` others, which `what` names.
    pub(super) fn check_count(&self, count: usize, what: &str) -> Result<(), Error> {
        let (Self { name, matrix, array }, rows) = (self, self.matrix.height());
        match rows == count {
            true => Ok(()),
            false if matrix.width == count => refuse!(
                "{name}: Its shape is {:?}, and there are {count} {what}. It is likely transposed: save one embedding to a row.",
                array.shape
            ),
            false => refuse!(
                "{name}: It has {rows} rows, but there are {count} {what}. The counts must match."
            ),
        }
    }

    pub(super) fn check_width(&self, images: &Self) -> Result<(), Error> {
        let (shape, width) = (&self.array.shape, images.matrix.width);
        if self.matrix.width == width {
            return Ok(());
        }
        let cause = match shape.contains(&width) {
            true => "It is likely transposed: an embedding must lie along the last axis.",
            false => "Both must come from one model, after its projection.",
        };
        refuse!(
            "{}: Its shape is {shape:?}, so its width is {}, but that of the images in {} is {width}. {cause}",
            self.name,
            self.matrix.width,
            images.name
        )
    }
}
