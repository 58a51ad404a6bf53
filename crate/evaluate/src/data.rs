//! The checked images, with the labelled ones first.

use std::sync::Arc;

use zeroshot_files::{Error, refuse};

use crate::dataset::absent;
use crate::matrix::Matrix;
use crate::sampling::{LABELLING, Strata, shuffled, stream};

/// The embeddings have length 1. An *image* is a position in the input, and a *row* is a position here.
pub(crate) struct Data {
    pub(crate) images: Matrix,
    pub(crate) captions: Option<Arc<Matrix>>,
    /// The labels of the first rows. The rows after them are unlabelled.
    pub(crate) labels: Vec<usize>,
    pub(crate) classes: usize,
    pub(crate) strata: Strata,
    pub(crate) seed: u32,
    /// The image in each row.
    pub(crate) inputs: Vec<usize>,
    /// The images in the order of their keys, which the rows follow so that the input's order does not matter.
    pub(crate) sorted: Vec<usize>,
    /// The label that each image came with.
    pub(crate) given: Vec<Option<usize>>,
    /// The key and the number of the group of each image, or nothing.
    pub(crate) keys: Vec<String>,
    pub(crate) groups: Vec<usize>,
    /// The name of each class's group, or nothing.
    pub(crate) class_groups: Vec<String>,
    pub(crate) training: Option<Training>,
}

/// Separate images to learn from.
pub(crate) struct Training {
    pub(crate) images: Matrix,
    pub(crate) labels: Vec<usize>,
}

impl Data {
    /// How many classes have images.
    pub(crate) fn present(&self) -> usize {
        self.classes - absent(&self.labels, self.classes).len()
    }

    pub(crate) fn has_groups(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The number of a row's group. Without groups, each row is one.
    pub(crate) fn group(&self, row: usize) -> usize {
        self.groups.get(self.inputs[row]).copied().unwrap_or(row)
    }

    /// An image's key, or else its position.
    pub(crate) fn name(&self, image: usize) -> String {
        self.keys.get(image).cloned().unwrap_or_else(|| image.to_string())
    }

    /// The row of each image.
    pub(crate) fn rows(&self) -> Vec<usize> {
        let mut rows = vec![0; self.inputs.len()];
        self.inputs.iter().enumerate().for_each(|(row, &image)| rows[image] = row);
        rows
    }

    /// All the images, in a random order that does not depend on their labels.
    pub(crate) fn labelling_order(&self) -> Vec<usize> {
        shuffled(self.sorted.clone(), &mut stream(self.seed, LABELLING))
    }

    pub(crate) fn reseed(&mut self, seed: u32) {
        (self.seed, self.strata) = (seed, Strata::new(&self.labels, self.classes, seed));
    }

    /// Takes the given labels and the `added` pairs of an image and its class, and moves the labelled rows
    /// to the front. If anything changed, it gives the earlier position of each row.
    pub(crate) fn add_labels(&mut self, added: &[[usize; 2]]) -> Result<Option<Vec<usize>>, Error> {
        let mut labels = self.given.clone();
        for &[image, class] in added {
            if image >= labels.len() || class >= self.classes {
                refuse!(
                    "Image {image} was given the class {class}, but there are {} images and {} classes.",
                    labels.len(),
                    self.classes
                );
            }
            labels[image] = self.given[image].or(Some(class));
        }
        let (mut inputs, unlabelled): (Vec<usize>, Vec<usize>) =
            self.sorted.iter().partition(|&&image| labels[image].is_some());
        let labels: Vec<usize> = inputs.iter().filter_map(|&image| labels[image]).collect();
        inputs.extend(unlabelled);
        if inputs == self.inputs && labels == self.labels {
            return Ok(None);
        }
        let rows = self.rows();
        let order: Vec<usize> = inputs.iter().map(|&image| rows[image]).collect();
        self.images.reorder(&order);
        self.captions.iter_mut().for_each(|captions| Arc::make_mut(captions).reorder(&order));
        (self.inputs, self.labels) = (inputs, labels);
        self.reseed(self.seed);
        Ok(Some(order))
    }
}
