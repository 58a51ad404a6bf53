//! `zslab evaluate`.

mod paths;
mod photos;
mod report;
mod sets;

use clap::Args;
use paths::Paths;
use photos::PhotoOptions;
use report::Output;
use serde_json::Value;
use sets::Sets;
use zeroshot_embed::Runner;
use zeroshot_evaluate::{Evaluation, Host, Question, Refusal, Request, Settings};
use zeroshot_files::Error;

use crate::progress::{Stages, with_progress};

pub const HELP: &str = "Files may be .npy, .npz, .safetensors, .pt, .parquet, .arrow, .xlsx, .json, .jsonl or text tables. FILE:NAME picks an array, \
a list or a column. Images, labels, captions and prompts may be several files or a folder. Rows are joined by \
their file names, ids or class names where both sides have them.

Examples:
  zslab evaluate --photos pets/ --classes classes.txt --templates templates.txt
  zslab evaluate --images images.npy --labels labels.npy --prompts prompts.npy
  zslab evaluate --images all.npz:images --labels all.npz:labels --prompts templates/*.pt --full
  zslab evaluate --images test.npy --labels test.csv --prompts prompts.npy --target 90% \\
      --train-images train.npy --train-labels train.csv --predictions predictions.csv
  zslab evaluate --images img_emb/ --labels metadata/:label --prompts prompts.npy
  zslab evaluate --images images.pt --labels labels.csv --classes classes.txt --full \\
      --prompts templates.npy --prompt-texts templates.txt \\
      --prompts written.npy --prompt-classes written-classes.npy --kind class-conditional";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    photos: PhotoOptions,
    /// Image embeddings: [image, dim]
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "photos")]
    images: Vec<String>,
    /// Each image's class, by its number from 0 or by its name. -1 or an empty cell leaves the image unlabelled. Without labels, the images are only classified
    #[arg(long, value_name = "FILE", num_args = 1..)]
    labels: Vec<String>,
    #[command(flatten)]
    sets: Sets,
    /// The classes' names, in the order of their numbers
    #[arg(long, value_name = "FILE")]
    classes: Option<String>,
    /// Embeddings of each image's own caption: [image, dim]. Implies --full
    #[arg(long, value_name = "FILE", num_args = 1..)]
    captions: Vec<String>,
    /// Embeddings of separate images, from which the outlook learns what labels gain. Implies --full
    #[arg(long, value_name = "FILE", num_args = 1..)]
    train_images: Vec<String>,
    /// The labels of the training images
    #[arg(long, value_name = "FILE", num_args = 1..)]
    train_labels: Vec<String>,
    /// A column that names each image's group, such as its session or its source. Folds keep a group together
    #[arg(long, value_name = "FILE")]
    image_groups: Option<String>,
    /// A table from classes to groups, for the accuracy by group
    #[arg(long, value_name = "FILE", alias = "groups")]
    class_groups: Option<String>,
    /// Chooses between two readings of the files, when an error has asked for that
    #[arg(long, value_name = "QUESTION=ANSWER", value_parser = answer)]
    answer: Vec<(String, String)>,
    #[command(flatten)]
    output: Output,
    /// Fixes the draws of prompts and of held-out images
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// Draws of prompts at each point of a curve
    #[arg(long, value_name = "N", default_value_t = Settings::default().draws)]
    draws: u32,
    /// Images to test curves and single templates on [default: all, unless that would be slow]
    #[arg(long, value_name = "N")]
    curve_images: Option<u32>,
    /// The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// The report, as JSON. What was understood, progress and hints go to standard error.
pub fn evaluate(arguments: Arguments) -> Result<String, Error> {
    let (stages, output) = (Stages::new(arguments.threads), arguments.output.clone());
    let (evaluation, photos) = read(arguments, &stages)?;
    let report = report::finish(evaluation, &output, stages.threads)?;
    Ok(match photos {
        Some(photos) => report.replacen('{', &format!("{{\n  \"photos\": {photos},"), 1),
        None => report,
    })
}

/// Reads the files that the arguments name, and joins them. Photos also give an account of themselves.
fn read(arguments: Arguments, stages: &Stages) -> Result<(Evaluation, Option<Value>), Error> {
    let Arguments { seed, draws, curve_images, .. } = arguments;
    let mut paths = Paths::default();
    let mut request = Request {
        images: paths.pick_all(&arguments.images)?,
        labels: paths.pick_all(&arguments.labels)?,
        classes: paths.pick_one(arguments.classes)?,
        captions: paths.pick_all(&arguments.captions)?,
        sets: arguments.sets.pick(&mut paths)?,
        train_images: paths.pick_all(&arguments.train_images)?,
        train_labels: paths.pick_all(&arguments.train_labels)?,
        image_groups: paths.pick_one(arguments.image_groups)?,
        class_groups: paths.pick_one(arguments.class_groups)?,
        answers: arguments.answer.into_iter().collect(),
        settings: Settings { seed, draws, curve_images },
    };
    let mut files =
        with_progress("Opening", |progress| paths.open(|share| progress.set_share(share)))?;
    arguments.output.check(&files)?;
    let photos = arguments.photos.embed(&mut files, &mut request, stages)?;
    let evaluation = stages.stage("Reading", |host| Evaluation::read(&files, &request, host));
    Ok((evaluation.map_err(explained)?, photos))
}

fn answer(text: &str) -> Result<(String, String), &'static str> {
    let (id, answer) =
        text.split_once('=').ok_or("it takes QUESTION=ANSWER, as in class-order=sorted")?;
    Ok((id.into(), answer.into()))
}

/// A refusal, with the options that answer it if it is a question.
fn explained(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Invalid(error) => error,
        Refusal::Ambiguous(Question { id, text, readings }) => {
            let lines = readings.iter().map(|reading| {
                let is_plain =
                    reading.answer.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
                let quote = if is_plain { "" } else { "\"" };
                format!("\n  --answer {quote}{id}={}{quote}    {}", reading.answer, reading.text)
            });
            Error::new(format!("{text} To choose, add:{}", lines.collect::<String>()))
        }
    }
}

/// Does one stage of the work, and shows its progress.
fn shown<T>(stage: &str, threads: usize, work: impl FnOnce(Host) -> T) -> T {
    Stages { threads }.stage(stage, work)
}
