//! `zslab`: the lab's exact values, sweeps and evaluations on the command line.

#![deny(clippy::print_stderr, clippy::print_stdout)]

mod embed;
mod emoji;
mod evaluate;
mod exact;
mod failure;
mod help;
mod output;
mod progress;
mod run;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;
use output::print;
use world::with_world;
use zeroshot_core::Problem;

/// Zero-Shot Lab: exact and trained predictors for Mehta and Harchaoui's
/// "A Generalization Theory for Zero-Shot Prediction".
#[derive(Parser)]
#[command(version, after_help = help::EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print one world's population values (its results with unlimited data), as JSON
    #[command(after_help = help::settings(exact::STAGES))]
    Exact {
        /// Settings that differ from the defaults
        #[arg(value_name = "NAME=VALUE")]
        settings: Vec<String>,
        /// A JSON file with a finite world, to use instead of the Gaussian world
        #[arg(long, value_name = "FILE")]
        world: Option<PathBuf>,
    },
    /// Pre-train a tiny CLIP on emoji and print its zero-shot accuracies, as CSV
    #[command(after_help = emoji::help())]
    Emoji {
        /// A link from the page (or just the part from its # on), and settings that override it
        #[arg(value_name = "LINK | NAME=VALUE")]
        arguments: Vec<String>,
        /// How many seeds to run at once. The rows do not depend on it [default: one for each core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
    },
    /// Run a sweep on the CPU and print its rows, as CSV
    #[command(after_help = help::sweeps())]
    Run {
        /// A link from the page (or just the part from its # on), and settings that override it
        #[arg(value_name = "LINK | NAME=VALUE")]
        arguments: Vec<String>,
        /// A JSON file with a finite world, to use instead of the link's world
        #[arg(long, value_name = "FILE")]
        world: Option<PathBuf>,
        /// How many runs to do at once. The rows do not depend on it [default: one for each core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// Keep every finished row in this file, and continue from it if it exists
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// Embed a folder of photos or a list of texts with a pretrained model, and save them for NumPy
    #[command(after_help = embed::HELP)]
    Embed(embed::Arguments),
    /// Score a folder of photos, or a model's embeddings, by zero-shot prediction, and print the report, as JSON
    #[command(after_help = evaluate::HELP)]
    Evaluate(Box<evaluate::Arguments>),
}

fn main() -> ExitCode {
    execute(Arguments::parse().command).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn execute(command: Command) -> Result<(), Failure> {
    match command {
        Command::Exact { settings, world } => {
            let (settings, worlds) = with_world(settings, world.as_deref())?;
            print(&exact::exact(&settings, &worlds)?)?;
        }
        Command::Emoji { arguments, threads } => {
            print(&emoji::emoji(&arguments, threads.map(usize::from))?)?;
        }
        Command::Run { arguments, world, threads, checkpoint } => {
            let (arguments, worlds) = with_world(arguments, world.as_deref())?;
            run::run(&arguments, &worlds, threads.map(usize::from), checkpoint.as_deref())?;
        }
        Command::Embed(arguments) => {
            embed::embed(arguments).map_err(|error| Problem::new(error.to_string()))?;
        }
        Command::Evaluate(arguments) => {
            let report = evaluate::evaluate(*arguments);
            print(&report.map_err(|error| Problem::new(error.to_string()))?)?;
        }
    }
    Ok(())
}
