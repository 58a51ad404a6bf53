//! Runs the stages of an evaluation, tells the user what they found, and writes the files that were asked for.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use zeroshot_evaluate::Evaluation;
use zeroshot_evaluate::report::{Input, Report, SetOutline, Understood};
use zeroshot_files::{Error, File, listed, quoted, refuse};

use super::shown;
use crate::output::note;

/// The most arrays of one role that are described.
const SHOWN_INPUTS: usize = 4;

/// What to find out, and where to put it.
#[derive(Args, Clone)]
pub struct Output {
    /// Add the outlook (what more prompts, better wording and labels would gain), curves, and the best and worst prompts
    #[arg(long)]
    full: bool,
    /// The accuracy that you need, such as 0.9 or 90%. The outlook names the cheapest step that reaches it. Implies --full
    #[arg(long, value_name = "ACCURACY", value_parser = accuracy)]
    target: Option<f64>,
    /// Write a CSV table with each image's label, zero-shot class, score and runner-up
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write the prompts of the best wording and their class vectors, as JSON. Implies --full
    #[arg(long, value_name = "FILE")]
    best_prompts: Option<PathBuf>,
}

impl Output {
    /// Refuses, before any work is done, a file that cannot be written or that is one of the `inputs`.
    pub fn check(&self, inputs: &[File]) -> Result<(), Error> {
        if self.predictions.is_some() && self.predictions == self.best_prompts {
            refuse!("--predictions and --best-prompts name the same file.");
        }
        for path in self.predictions.iter().chain(&self.best_prompts) {
            let (name, own) = (path.display(), fs::canonicalize(path).ok());
            let folder = path.parent().filter(|own| !own.as_os_str().is_empty());
            if path.is_dir() || folder.is_some_and(|own| !own.is_dir()) {
                refuse!("{name}: It cannot be written. Name a file in a folder that exists.");
            }
            if own.is_some() && inputs.iter().any(|file| fs::canonicalize(file.name()).ok() == own)
            {
                refuse!(
                    "{name}: It is one of the inputs, and would be overwritten. Name another file."
                );
            }
        }
        Ok(())
    }
}

fn accuracy(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse::<f64>().unwrap_or(f64::NAN);
    let share = if text.ends_with('%') || number > 1.0 { number / 100.0 } else { number };
    (share > 0.0 && share <= 1.0).then_some(share).ok_or("it takes an accuracy such as 0.9 or 90%")
}

/// The report, as JSON. What was understood, progress and advice go to standard error.
pub fn finish(
    mut evaluation: Evaluation,
    output: &Output,
    threads: usize,
) -> Result<String, Error> {
    evaluation.set_target(output.target)?;
    let understood = &evaluation.report().understood;
    describe(understood);
    let told = understood.notes.len();
    let is_full = output.full
        || output.target.is_some()
        || output.best_prompts.is_some()
        || understood.needs_full_report();

    shown("Scoring", threads, |host| evaluation.score(host));
    if let Some(path) = &output.predictions {
        write(path, &evaluation.predictions_csv())?;
    }
    if is_full {
        shown("Varying prompts", threads, |host| evaluation.vary_prompts(host));
        shown("Learning from labels", threads, |host| evaluation.probe(host));
    } else {
        note!("--full adds the outlook: what more prompts, better wording and labels would gain.");
    }
    if let Some(path) = &output.best_prompts {
        let Some(prompts) = evaluation.chosen_prompts() else {
            refuse!(
                "--best-prompts: Choosing prompts takes labelled images, and at least 2 prompts per class."
            );
        };
        write(path, &prompts)?;
    }

    let report = evaluation.report();
    report.understood.notes[told..].iter().for_each(|note| note!("{note}"));
    conclude(report, is_full);
    Ok(report.saved())
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    fs::write(path, text)
        .map_err(|error| Error::new(format!("{}: It cannot be written: {error}.", path.display())))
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
        note!("set {}: {kind}, {least}{most} per class", quoted(name));
    }
    notes.iter().for_each(|note| note!("{note}"));
}

/// Prints the hints, the outlook as a table, and the advice.
fn conclude(report: &Report, is_full: bool) {
    for set in &report.sets {
        set.hint.iter().for_each(|hint| note!("{}: {hint}", quoted(&set.name)));
    }
    if let Some(share) = report.predicted.as_ref().and_then(|own| own.agreement) {
        note!(
            "A single prompt per class predicts the same class as all of them for {:.0}% of the images.",
            100.0 * share
        );
    }
    let Some(outlook) = report.outlook.as_ref().filter(|_| is_full) else { return };
    note!("\nThe outlook for {}, with 95% intervals:", quoted(&report.sets[0].name));
    for step in outlook.steps() {
        let [top1, low, high] =
            [step.top1, step.range[0], step.range[1]].map(|share| 100.0 * share);
        note!("  {:<30}{top1:>5.1}%  ({low:.1} to {high:.1})", step.name);
    }
    let target = outlook.target.iter().map(|own| &own.sentence);
    outlook.summary.iter().chain(target).for_each(|sentence| note!("{sentence}"));
}
