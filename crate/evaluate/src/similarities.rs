//! One image's cosine similarity to each prompt and to each class.

use serde::Serialize;
use zeroshot_files::{Error, refuse};

use crate::dataset::MAX_CLASSES;
use crate::matrix::{add, normalise};

/// Cosine similarities to one image.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Similarities {
    /// That of each prompt.
    pub prompts: Vec<f32>,
    /// That of the mean of each class's normalised prompts, which is the class's zero-shot score.
    pub classes: Vec<f32>,
}

/// Compares an image with `prompts`, which stand one after another and belong to `classes`.
pub fn similarities(
    image: &[f32],
    prompts: &[f32],
    classes: &[usize],
) -> Result<Similarities, Error> {
    let (width, count) = (image.len(), classes.iter().max().map_or(0, |last| last + 1));
    if width == 0 || prompts.len() != classes.len() * width || count > MAX_CLASSES {
        refuse!("Each prompt needs a class, and as many numbers as the image, which has {width}.");
    }
    let unit = |row: &[f32]| {
        let mut row = row.to_vec();
        normalise(&mut row);
        row
    };
    let image = unit(image);
    let cosine = |row: &[f32]| unit(row).iter().zip(&image).map(|(a, b)| a * b).sum();
    let mut sums = vec![vec![0.0; width]; count];
    for (prompt, &class) in prompts.chunks(width).zip(classes) {
        add(&mut sums[class], 1.0, &unit(prompt));
    }
    Ok(Similarities {
        prompts: prompts.chunks(width).map(cosine).collect(),
        classes: sums.iter().map(|sum| cosine(sum)).collect(),
    })
}
