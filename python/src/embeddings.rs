//! Embedding photos and texts, and scoring embeddings.

use std::path::PathBuf;

use pyo3::prelude::*;
use zeroshot_embed::{Folder, Model, Runner};
use zeroshot_evaluate::{Evaluation, Refusal, Request};
use zeroshot_files::File;

use crate::arrays::{Matrix, rows};
use crate::job::{Job, refused};

/// A folder, or some files.
#[derive(FromPyObject)]
pub enum Photos {
    Folder(PathBuf),
    Files(Vec<PathBuf>),
}

/// The embeddings, their files, and each skipped file with the reason.
type Embedded = (Matrix, Vec<String>, Vec<(String, String)>);

#[pyfunction]
pub fn embed_photos(photos: Photos, model: String, monitor: &Bound<PyAny>) -> PyResult<Embedded> {
    Job::run(monitor, move |job| {
        let folder = match photos {
            Photos::Folder(path) => Folder::list(&path).map_err(refused)?,
            Photos::Files(paths) => Folder::of("photos", paths),
        };
        let model = Model::open(&model, job).map_err(refused)?;
        let photos = model.embed_photos(&folder, job).map_err(refused)?;
        let skipped = photos.skipped.into_iter().map(|own| (own.file, own.reason)).collect();
        Ok((rows(&photos.embeddings, model.config.embedding_size()), photos.files, skipped))
    })
}

/// The embeddings, and the positions of the texts that were cut.
#[pyfunction]
pub fn embed_texts(
    texts: Vec<String>,
    model: String,
    monitor: &Bound<PyAny>,
) -> PyResult<(Matrix, Vec<usize>)> {
    Job::run(monitor, move |job| {
        let model = Model::open(&model, job).map_err(refused)?;
        let texts = model.embed_texts(&texts, job).map_err(refused)?;
        Ok((rows(&texts.embeddings, model.config.embedding_size()), texts.cut))
    })
}

/// An image's label, its predicted class and that score, and the runner-up and its score.
type Predicted = (Option<String>, String, f32, String, f32);

/// The JSON of `zslab evaluate`, its predictions, and the best prompts as JSON if any were chosen.
#[pyfunction]
pub fn evaluate(
    files: Vec<(String, Vec<u8>)>,
    request: &str,
    full: bool,
    target: Option<f64>,
    monitor: &Bound<PyAny>,
) -> PyResult<(String, Vec<Predicted>, Option<String>)> {
    let request: Request = serde_json::from_str(request).map_err(refused)?;
    Job::run(monitor, move |job| {
        let files = files.into_iter().map(|(name, bytes)| File::open(&name, bytes));
        let files = files.collect::<Result<Vec<_>, _>>().map_err(refused)?;
        let read = job.stage("Reading", |host| Evaluation::read(&files, &request, host));
        let mut evaluation = read.map_err(explained)?;
        drop(files);
        evaluation.set_target(target).map_err(refused)?;
        job.stage("Scoring", |host| evaluation.score(host));
        if full || target.is_some() || evaluation.report().understood.needs_full_report() {
            job.stage("Varying prompts", |host| evaluation.vary_prompts(host));
            job.stage("Learning from labels", |host| evaluation.probe(host));
        }
        let name = |class: usize| evaluation.report().understood.classes[class].clone();
        let predictions = evaluation.predictions(0).into_iter().map(|own| {
            let (predicted, runner_up) = (name(own.predicted), name(own.runner_up));
            (own.label.map(name), predicted, own.score, runner_up, own.runner_up_score)
        });
        Ok((evaluation.report().saved(), predictions.collect(), evaluation.chosen_prompts()))
    })
}

/// A refusal, with the arguments that answer it if it is a question.
fn explained(refusal: Refusal) -> PyErr {
    let Refusal::Ambiguous(question) = refusal else { return refused(refusal) };
    let lines = question.readings.iter().map(|reading| {
        format!("\n  answers={{{:?}: {:?}}}    {}", question.id, reading.answer, reading.text)
    });
    refused(format!("{} To choose, pass:{}", question.text, lines.collect::<String>()))
}
