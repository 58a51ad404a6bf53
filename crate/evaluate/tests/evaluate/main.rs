//! Evaluations, against NumPy and scikit-learn, and against models whose answers are known.

mod advice;
mod arrays;
mod captions;
mod forms;
mod groups;
mod joins;
mod label_table;
mod outlook;
mod refusals;
mod roles;
mod scores;
mod writers;

use std::fs;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use zeroshot_evaluate::report::Report;
use zeroshot_evaluate::{Evaluation, Host, Kind, Pick, PromptSet, Refusal, Request};
use zeroshot_files::File;

const MODEL: &str = "../../tests/reference/embeddings/model";

/// Files, and the request that is being made of them.
#[derive(Default)]
struct Job {
    files: Vec<(String, Vec<u8>)>,
    request: Request,
}

impl Job {
    /// The fixtures' images, labels and templates.
    fn of_fixtures() -> Self {
        let mut job = Self::default();
        (job.request.images, job.request.labels) =
            (vec![job.fixture("images.npy")], vec![job.fixture("labels.npy")]);
        let prompts = vec![job.fixture("templates.npy")];
        job.request.sets.push(PromptSet { prompts, ..PromptSet::default() });
        job
    }

    /// Images and their labels, with no prompts yet.
    fn of(images: &[f32], labels: &[usize]) -> Self {
        let mut job = Self::default();
        job.request.images =
            vec![job.array("images.npy", &[labels.len(), images.len() / labels.len()], images)];
        job.request.labels = vec![job.lines("labels.txt", labels)];
        job
    }

    fn with_set(mut self, name: &str, kind: Kind, shape: &[usize], values: &[f32]) -> Self {
        let prompts = vec![self.array(name, shape, values)];
        self.request.sets.push(PromptSet { prompts, kind: Some(kind), ..PromptSet::default() });
        self
    }

    fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Pick {
        self.files.push((name.into(), bytes.into()));
        (self.files.len() - 1).into()
    }

    fn fixture(&mut self, name: &str) -> Pick {
        self.add(name, fs::read(format!("{MODEL}/{name}")).unwrap())
    }

    fn lines(&mut self, name: &str, items: &[impl ToString]) -> Pick {
        self.add(name, items.iter().map(|item| item.to_string() + "\n").collect::<String>())
    }

    fn array(&mut self, name: &str, shape: &[usize], values: &[f32]) -> Pick {
        self.add(name, writers::npy(shape, values))
    }

    fn run(&self, host: Host) -> Result<Report, Refusal> {
        let files = self.files.iter().map(|(name, bytes)| File::open(name, bytes.clone()));
        let mut evaluation =
            Evaluation::read(&files.collect::<Result<Vec<_>, _>>()?, &self.request, host)?;
        evaluation.score(host);
        evaluation.vary_prompts(host);
        evaluation.probe(host);
        Ok(evaluation.report().clone())
    }

    fn report(&self) -> Report {
        self.run(Host::ALONE).unwrap()
    }
}

fn truth() -> Value {
    serde_json::from_slice(&fs::read(format!("{MODEL}/truth.json")).unwrap()).unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

/// Class k lies along axis k of `width`, and each row has uniform noise of up to `noise` added.
fn around(classes: &[usize], width: usize, noise: f32, seed: u64) -> Vec<f32> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let cells = classes.iter().flat_map(|&class| (0..width).map(move |axis| axis == class));
    cells.map(|is_own| f32::from(is_own) + noise * random.random_range(-1.0..1.0)).collect()
}

/// `each` rows of class 0, then of class 1, and so on.
fn blocks(classes: usize, each: usize) -> Vec<usize> {
    (0..classes * each).map(|row| row / each).collect()
}
