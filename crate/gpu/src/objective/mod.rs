//! The objectives, each written as its formula. Autodiff gives the gradients.

mod barlow;
mod clip;
mod spectral;
mod vicreg;

use burn::tensor::{Device, Tensor};
use zeroshot_core::train::{Fit, Objective};

/// A loss for each of several runs.
pub trait Loss {
    /// Takes embeddings [run, side, coordinate, pair], images first, and gives losses [run, 1, 1].
    fn evaluate(&self, embeddings: Tensor<4>) -> Tensor<3>;
}

/// The loss of `fits`, which have one shape but may each have their own rates and scales.
pub fn loss(fits: &[Fit], device: &Device) -> Box<dyn Loss> {
    let device = &device.clone().autodiff();
    match fits[0].shape.objective {
        Objective::Clip => Box::new(clip::Clip::new(fits, device)),
        Objective::Vicreg => Box::new(vicreg::Vicreg::new(fits, device)),
        Objective::Spectral => Box::new(spectral::Spectral),
        Objective::Barlow => Box::new(barlow::Barlow::new(fits, device)),
    }
}

/// The images' and the captions' embeddings, each [run, coordinate, pair].
fn sides(embeddings: Tensor<4>) -> [Tensor<3>; 2] {
    [0, 1].map(|side| embeddings.clone().narrow(1, side, 1).squeeze_dim(1))
}

/// The sum of all of each run's entries, as [run, 1, 1].
fn total<const D: usize>(tensor: Tensor<D>) -> Tensor<3> {
    let runs = tensor.dims()[0];
    let entries = tensor.shape().num_elements() / runs;
    tensor.reshape([runs, 1, entries]).sum_dim(2)
}
