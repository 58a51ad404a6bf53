//! `zslab evaluate`.

mod paths;
mod sets;

use std::thread;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use paths::Paths;
use sets::Sets;
use zeroshot_evaluate::report::{Input, SetOutline, Understood};
use zeroshot_evaluate::{Evaluation, Host, Request, Settings};
use zeroshot_files::{Error, listed, quoted};

pub const HELP: &str = "Files may be .npy, .npz, .safetensors, .pt, .json or text tables. FILE:NAME picks an array, a list or a column.

Examples:
  zslab evaluate --images images.npy --labels labels.npy --prompts prompts.npy
  zslab evaluate --images all.npz:images --labels all.npz:labels --prompts templates/*.pt --full
  zslab evaluate --images images.pt --labels labels.csv --classes classes.txt --full \\
      --prompts templates.npy --prompt-texts templates.txt \\
      --prompts written.npy --prompt-classes written-classes.npy --kind class-conditional";

/// Of many arrays, so many are described.
const SHOWN_INPUTS: usize = 12;

#[derive(Args)]
pub struct Arguments {
    /// Image embeddings: [image, dim]
    #[arg(long, value_name = "FILE")]
    images: String,
    /// Each image's class, by its number from 0 or by its name
    #[arg(long, value_name = "FILE")]
    labels: String,
    #[command(flatten)]
    sets: Sets,
    /// The classes' names, in the order of their numbers
    #[arg(long, value_name = "FILE")]
    classes: Option<String>,
    /// Embeddings of each image's own caption: [image, dim]. Implies --full
    #[arg(long, value_name = "FILE")]
    captions: Option<String>,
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
        full,
        seed,
        draws,
        curve_images,
        threads,
    } = arguments;
    let mut paths = Paths::default();
    let request = Request {
        images: paths.pick(&images),
        labels: paths.pick(&labels),
        classes: classes.map(|classes| paths.pick(&classes)),
        captions: captions.map(|captions| paths.pick(&captions)),
        sets: sets.pick(&mut paths),
        settings: Settings { seed, draws, curve_images },
    };
    let threads =
        threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
    let files = paths.open()?;

    let mut evaluation =
        shown("Reading", threads, |host| Evaluation::read(&files, &request, host))?;
    let understood = &evaluation.report().understood;
    describe(understood);
    let told = understood.notes.len();
    shown("Scoring", threads, |host| evaluation.score(host));
    if full || request.captions.is_some() {
        shown("Varying prompts", threads, |host| evaluation.vary_prompts(host));
        shown("Probing", threads, |host| evaluation.probe(host));
    } else {
        eprintln!("--full adds curves, the best and worst prompts, a linear probe and advice.");
    }

    let report = evaluation.report();
    report.understood.notes[told..].iter().for_each(|note| eprintln!("{note}"));
    for set in &report.sets {
        let advice = set
            .advice
            .as_ref()
            .map(|advice| format!("This suggests {}. {}", advice.suggests, advice.reason));
        set.hint.iter().chain(&advice).for_each(|text| eprintln!("{}: {text}", quoted(&set.name)));
    }
    Ok(report.saved())
}

/// Does some work under a progress bar.
fn shown<T>(stage: &'static str, threads: usize, work: impl FnOnce(Host) -> T) -> T {
    const TICKS: f64 = 1000.0;
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("a valid template");
    let bar = ProgressBar::new(TICKS as u64).with_style(style).with_message(stage);
    bar.tick();
    let result = work(Host::new(threads, &|share| bar.set_position((share * TICKS) as u64)));
    bar.finish_and_clear();
    result
}

fn describe(Understood { classes, inputs, sets, notes, .. }: &Understood) {
    for Input { role, name, shape, element } in inputs.iter().take(SHOWN_INPUTS) {
        eprintln!("{role}: {name}, {shape:?}, {element}");
    }
    if inputs.len() > SHOWN_INPUTS {
        eprintln!("and {} more arrays", inputs.len() - SHOWN_INPUTS);
    }
    eprintln!("{} classes: {}", classes.len(), listed(classes));
    for SetOutline { name, kind, fewest, most, .. } in sets {
        let least = if fewest < most { format!("{fewest} to ") } else { String::new() };
        eprintln!("set {}: {kind}, {least}{most} a class", quoted(name));
    }
    notes.iter().for_each(|note| eprintln!("{note}"));
}
