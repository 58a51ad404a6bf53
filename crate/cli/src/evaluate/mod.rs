//! `zslab evaluate`.

mod paths;
mod sets;

use std::thread;

use clap::Args;
use paths::Paths;
use sets::Sets;
use zeroshot_evaluate::report::{Input, SetOutline, Understood};
use zeroshot_evaluate::{Evaluation, Host, Question, Refusal, Request, Settings};
use zeroshot_files::{Error, listed, quoted};

use crate::output::note;
use crate::progress::with_progress;

pub const HELP: &str = "Files may be .npy, .npz, .safetensors, .pt, .parquet, .arrow, .xlsx, .json, .jsonl or text tables. FILE:NAME picks an array, \
a list or a column. Images, labels, captions and prompts may be several files or a folder. Rows are joined by \
their file names, ids or class names where both sides have them.

Examples:
  zslab evaluate --images images.npy --labels labels.npy --prompts prompts.npy
  zslab evaluate --images all.npz:images --labels all.npz:labels --prompts templates/*.pt --full
  zslab evaluate --images img_emb/ --labels metadata/:label --prompts prompts.npy
  zslab evaluate --images images.pt --labels labels.csv --classes classes.txt --full \\
      --prompts templates.npy --prompt-texts templates.txt \\
      --prompts written.npy --prompt-classes written-classes.npy --kind class-conditional";

/// The most arrays of one role that are described.
const SHOWN_INPUTS: usize = 4;

#[derive(Args)]
pub struct Arguments {
    /// Image embeddings: [image, dim]
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    images: Vec<String>,
    /// Each image's class, by its number from 0 or by its name. -1 or an empty cell leaves the image out
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    labels: Vec<String>,
    #[command(flatten)]
    sets: Sets,
    /// The classes' names, in the order of their numbers
    #[arg(long, value_name = "FILE")]
    classes: Option<String>,
    /// Embeddings of each image's own caption: [image, dim]. Implies --full
    #[arg(long, value_name = "FILE", num_args = 1..)]
    captions: Vec<String>,
    /// Chooses between two readings of the files, when an error has asked for that
    #[arg(long, value_name = "QUESTION=ANSWER", value_parser = answer)]
    answer: Vec<(String, String)>,
    /// Add accuracy against prompts per class, the best and worst prompts, a linear probe and advice
    #[arg(long)]
    full: bool,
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
    let Arguments {
        images,
        labels,
        sets,
        classes,
        captions,
        answer,
        full,
        seed,
        draws,
        curve_images,
        threads,
    } = arguments;
    let mut paths = Paths::default();
    let request = Request {
        images: paths.pick_all(&images)?,
        labels: paths.pick_all(&labels)?,
        classes: paths.pick_one(classes)?,
        captions: paths.pick_all(&captions)?,
        sets: sets.pick(&mut paths)?,
        answers: answer.into_iter().collect(),
        settings: Settings { seed, draws, curve_images },
    };
    let threads =
        threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
    let files = with_progress("Opening", |progress| paths.open(|share| progress.set_share(share)))?;

    let mut evaluation = shown("Reading", threads, |host| Evaluation::read(&files, &request, host))
        .map_err(explained)?;
    let understood = &evaluation.report().understood;
    describe(understood);
    let told = understood.notes.len();
    shown("Scoring", threads, |host| evaluation.score(host));
    if full || !request.captions.is_empty() {
        shown("Varying prompts", threads, |host| evaluation.vary_prompts(host));
        shown("Probing", threads, |host| evaluation.probe(host));
    } else {
        note!("--full adds curves, the best and worst prompts, a linear probe and advice.");
    }

    let report = evaluation.report();
    report.understood.notes[told..].iter().for_each(|note| note!("{note}"));
    for set in &report.sets {
        let advice = set
            .advice
            .as_ref()
            .map(|advice| format!("This suggests {}. {}", advice.suggests, advice.reason));
        set.hint.iter().chain(&advice).for_each(|text| note!("{}: {text}", quoted(&set.name)));
    }
    Ok(report.saved())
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
    with_progress(stage, |progress| work(Host::new(threads, &|share| progress.set_share(share))))
}

fn describe(Understood { classes, inputs, sets, notes, .. }: &Understood) {
    for alike in inputs.chunk_by(|a, b| a.role == b.role) {
        for Input { role, name, shape, element, details } in alike.iter().take(SHOWN_INPUTS) {
            note!("{role}: {name}, {shape:?}, {element}. {}", details.join(" "));
        }
        if alike.len() > SHOWN_INPUTS {
            note!("and {} more arrays of {}", alike.len() - SHOWN_INPUTS, alike[0].role);
        }
    }
    note!("{} classes: {}", classes.len(), listed(classes));
    for SetOutline { name, kind, fewest, most, .. } in sets {
        let least = if fewest < most { format!("{fewest} to ") } else { String::new() };
        note!("set {}: {kind}, {least}{most} a class", quoted(name));
    }
    notes.iter().for_each(|note| note!("{note}"));
}
