//! The networks, defined once for every back end.
//!
//! A network declares its tensors in a [`Layout`], under the names that `transformers` gives
//! them. The same layout says which bytes to download, and which weights to load.

mod layers;
mod parameters;
mod text;
mod vision;

pub(crate) use parameters::{Form, Layout, Tensor};
pub use text::TextEncoder;
pub use vision::VisionEncoder;

use crate::{Config, Error, Matrix, Tower};

/// The tensors that one tower needs.
pub(crate) fn tensors(config: &Config, tower: Tower) -> Vec<Tensor> {
    let mut layout = Layout::default();
    match tower {
        Tower::Vision => drop(vision::Network::new(config, &mut layout)),
        Tower::Text => drop(text::Network::new(config, &mut layout)),
    }
    layout.tensors
}

/// How many inputs of `size` values there are in `length` values.
fn count(length: usize, size: usize, unit: &str) -> Result<usize, Error> {
    if length == 0 || !length.is_multiple_of(size) {
        return Err(Error(format!(
            "it takes {size} {unit} for each input, and was given {length}"
        )));
    }
    Ok(length / size)
}

/// Embeds inputs of `size` values one at a time, which bounds the memory and is no slower on a CPU.
fn embed_each<T>(
    inputs: &[T],
    size: usize,
    forward: impl Fn(&[T]) -> Result<Matrix, Error>,
) -> Result<Vec<f32>, Error> {
    let mut embeddings = Vec::new();
    for input in inputs.chunks(size) {
        embeddings.extend(forward(input)?.values);
    }
    if !embeddings.iter().all(|value| value.is_finite()) {
        return Err(Error("it gave an embedding that is not finite".into()));
    }
    Ok(embeddings)
}
