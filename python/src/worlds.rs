//! A world's samples, and the measures of their embeddings.

use pyo3::prelude::*;
use zeroshot_core::Problem;
use zeroshot_core::experiment::{Embeddings, Samples};
use zeroshot_core::theory::TestImages;
use zeroshot_core::world::{Data, Sample};

use crate::arrays::{Matrix, columns, stacked};
use crate::job::{Job, refused};
use crate::sweeps::Experiment;

/// The test images, their labels, and the direct and the indirect predictor at them.
type Tests = (Matrix, Vec<u8>, Vec<f64>, Vec<f64>);

fn with_samples<T: Send + 'static>(
    experiment: &Experiment,
    monitor: &Bound<PyAny>,
    work: impl FnOnce(&Samples) -> Result<T, Problem> + Send + 'static,
) -> PyResult<T> {
    let settings = experiment.single()?;
    Job::run(monitor, move |job| {
        job.start("Drawing samples".into());
        Samples::new(&settings).and_then(|samples| work(&samples)).map_err(refused)
    })
}

/// The pre-training images, their captions and their labels.
#[pyfunction]
pub fn pairs(
    experiment: &Experiment,
    monitor: &Bound<PyAny>,
) -> PyResult<(Matrix, Matrix, Vec<u8>)> {
    with_samples(experiment, monitor, |samples| {
        let Sample { images, captions, labels, .. } = samples.simulation.pairs();
        Ok((stacked([&images]), stacked([&captions]), labels))
    })
}

/// The prompts and their labels.
#[pyfunction]
pub fn prompts(experiment: &Experiment, monitor: &Bound<PyAny>) -> PyResult<(Matrix, Vec<u8>)> {
    with_samples(experiment, monitor, |samples| {
        let prompts = samples.simulation.prompts();
        Ok((stacked([&prompts.captions]), prompts.labels))
    })
}

#[pyfunction]
pub fn test_images(experiment: &Experiment, monitor: &Bound<PyAny>) -> PyResult<Tests> {
    with_samples(experiment, monitor, |samples| {
        let parts = samples.test_images();
        let joined =
            |of: fn(&TestImages) -> &Vec<f64>| parts.iter().flat_map(of).copied().collect();
        Ok((
            stacked(parts.iter().map(|part| &part.images)),
            parts.iter().flat_map(|part| &part.labels).copied().collect(),
            joined(|part| &part.direct),
            joined(|part| &part.indirect),
        ))
    })
}

#[pyfunction]
pub fn spectrum_images(experiment: &Experiment, monitor: &Bound<PyAny>) -> PyResult<Matrix> {
    with_samples(experiment, monitor, |samples| Ok(stacked([&samples.spectrum_images()?])))
}

#[pyfunction]
pub fn measure(
    experiment: &Experiment,
    monitor: &Bound<PyAny>,
    images: Matrix,
    prompts: Matrix,
    spectrum_images: Option<Matrix>,
    are_cosines: bool,
) -> PyResult<Vec<(String, f64)>> {
    with_samples(experiment, monitor, move |samples| {
        let [images, prompts] = [&images, &prompts].map(columns);
        let spectrum_images = spectrum_images.as_ref().map(columns);
        samples.measure(Embeddings { images, prompts, spectrum_images, are_cosines })
    })
}
