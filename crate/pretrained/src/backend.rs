//! The operations that the networks are written in.

use crate::{Activation, Rounded};

/// An engine that computes with matrices. Each row of a matrix is a token, and the tokens of one
/// photo or text are consecutive rows.
pub trait Backend {
    /// A matrix of 32-bit floats.
    type Matrix;
    /// The weight of a linear layer.
    type Weight;

    /// Makes a matrix from its rows, which are laid end to end.
    fn matrix(&self, values: Vec<f32>, columns: usize) -> Self::Matrix;

    /// Prepares the weight of a linear layer, which has a row for each output.
    fn weight(&self, rounded: Rounded) -> Self::Weight;

    /// Computes x Wᵀ + b, where the bias b is a single row.
    fn linear(
        &self,
        x: &Self::Matrix,
        weight: &Self::Weight,
        bias: Option<&Self::Matrix>,
    ) -> Self::Matrix;

    /// Standardises each row, multiplies it by `gain` and adds `bias`.
    fn layer_norm(
        &self,
        x: &Self::Matrix,
        gain: &Self::Matrix,
        bias: &Self::Matrix,
        epsilon: f32,
    ) -> Self::Matrix;

    /// Applies `activation` to each element.
    fn activate(&self, x: Self::Matrix, activation: Activation) -> Self::Matrix;

    /// Adds two matrices of the same shape.
    fn add(&self, x: Self::Matrix, y: &Self::Matrix) -> Self::Matrix;

    /// Picks rows by their positions.
    fn rows(&self, x: &Self::Matrix, positions: &[usize]) -> Self::Matrix;

    /// Computes softmax(Q Kᵀ / √d) V for each sequence and head, where d is a head's width.
    fn attend(
        &self,
        queries: &Self::Matrix,
        keys: &Self::Matrix,
        values: &Self::Matrix,
        attention: Attention,
    ) -> Self::Matrix;
}

/// How the rows and columns of queries, keys and values are divided.
#[derive(Clone, Copy, Debug)]
pub struct Attention {
    /// The number of photos or texts, which have equal shares of the rows.
    pub sequences: usize,
    /// The number of heads, which have equal shares of the columns.
    pub heads: usize,
    /// Whether a token sees only itself and the tokens before it.
    pub is_causal: bool,
}
