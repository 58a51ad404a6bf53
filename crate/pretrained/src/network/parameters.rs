//! The tensors that a network declares, and their values on a back end.

use std::ops::Range;

use crate::{Backend, Error, Rounded, Weights};

/// How a tensor is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// In 32-bit floats. Such tensors are small.
    Exact,
    /// Rounded, as the weight of a linear layer.
    Weight,
    /// Rounded, as a table whose rows are looked up on the CPU.
    Table,
}

/// A tensor of a checkpoint, seen as a matrix with a row for each index of its first axis.
#[derive(Clone, Debug)]
pub(crate) struct Tensor {
    pub name: String,
    pub shape: Vec<usize>,
    /// The rows that are meant, since one tensor can hold several layers.
    pub rows: Range<usize>,
    pub form: Form,
}

impl Tensor {
    pub fn columns(&self) -> usize {
        self.shape[1..].iter().product()
    }

    /// The name under which the rows are stored.
    pub fn key(&self) -> String {
        if self.rows.len() == self.shape[0] {
            self.name.clone()
        } else {
            format!("{}[{:?}]", self.name, self.rows)
        }
    }
}

/// A tensor's position among those of the same [`Form`].
#[derive(Clone, Copy)]
pub(crate) struct Id(usize);

/// The tensors of a network, in the order of their declaration.
#[derive(Default)]
pub(crate) struct Layout {
    pub tensors: Vec<Tensor>,
}

impl Layout {
    pub fn declare(&mut self, form: Form, name: &str, shape: &[usize]) -> Id {
        self.declare_rows(form, name, shape, 0..shape[0])
    }

    pub fn declare_rows(
        &mut self,
        form: Form,
        name: &str,
        shape: &[usize],
        rows: Range<usize>,
    ) -> Id {
        let id = Id(self.tensors.iter().filter(|tensor| tensor.form == form).count());
        self.tensors.push(Tensor { name: name.into(), shape: shape.into(), rows, form });
        id
    }
}

/// A back end, with the values of a network's tensors.
pub(super) struct Parameters<B: Backend> {
    pub backend: B,
    exact: Vec<(Vec<f32>, B::Matrix)>,
    weights: Vec<B::Weight>,
    tables: Vec<Rounded>,
}

impl<B: Backend> Parameters<B> {
    pub fn load(layout: &Layout, mut stored: Weights, backend: B) -> Result<Self, Error> {
        let (mut exact, mut weights, mut tables) = (Vec::new(), Vec::new(), Vec::new());
        for tensor in &layout.tensors {
            match tensor.form {
                Form::Exact => {
                    let values = stored.take_exact(tensor)?;
                    exact.push((values.clone(), backend.matrix(values.clone(), values.len())));
                }
                Form::Weight => weights.push(backend.weight(stored.take_rounded(tensor)?)),
                Form::Table => tables.push(stored.take_rounded(tensor)?),
            }
        }
        Ok(Self { backend, exact, weights, tables })
    }

    /// An exact tensor's values, on the CPU.
    pub fn values(&self, id: Id) -> &[f32] {
        &self.exact[id.0].0
    }

    /// An exact tensor as a single row, on the back end.
    pub fn row(&self, id: Id) -> &B::Matrix {
        &self.exact[id.0].1
    }

    pub fn weight(&self, id: Id) -> &B::Weight {
        &self.weights[id.0]
    }

    pub fn table(&self, id: Id) -> &Rounded {
        &self.tables[id.0]
    }
}
