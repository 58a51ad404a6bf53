//! `cargo xtask`: sets up, builds, serves and tests the lab, with only Rust and Node to start from.

mod bench;
mod browser;
mod build;
mod generate;
mod node;
mod python;
mod serve;
mod shell;
mod test;
mod toolchain;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use toolchain::Toolchain;

/// Each task installs the tools that it needs, and says so.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Open the lab. It works on the CPU at once, while the WebGPU module builds
    Serve {
        /// The port on localhost; the next free one if it is taken
        #[arg(long, default_value_t = 5173)]
        port: u16,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
        /// Do not build the WebGPU module
        #[arg(long)]
        cpu_only: bool,
    },
    /// Build the npm package in pkg/ and the static site in dist/
    Build {
        /// Do not build the WebGPU module
        #[arg(long)]
        cpu_only: bool,
    },
    /// Rebuild only some WebAssembly modules and the npm package, after a whole build
    Modules {
        /// The modules' names in pkg/wasm
        #[arg(value_parser = build::module_names())]
        names: Vec<String>,
    },
    /// Run every check and test
    Test,
    /// Install the last commit's zslab, the crates and both packages outside the checkout, and run each
    Installs,
    /// Time the lab against compiled PyTorch, and the page against its targets. Needs Python 3
    Bench {
        /// What to measure [default: all of it]
        #[arg(value_parser = ["training", "page", "sliders", "finite", "estimators", "workers", "scenes", "emoji", "embeddings", "pretrained", "growth", "webgpu", "figure"])]
        parts: Vec<String>,
        /// How many times each figure is measured, for its median
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
        rounds: u8,
    },
    /// Rewrite docs/settings.md from the table of settings
    Docs,
}

fn main() -> ExitCode {
    let outcome = run(Task::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(task: Task) -> Result<()> {
    std::env::set_current_dir(shell::root()?)?;
    if !matches!(task, Task::Docs) {
        node::check_version()?;
    }
    match task {
        Task::Serve { port, no_open, cpu_only } => serve::serve(port, !no_open, !cpu_only),
        Task::Build { cpu_only } => build::everything(&Toolchain::find()?, !cpu_only),
        Task::Modules { names } => {
            build::package_with(&Toolchain::find()?, |name| names.iter().any(|n| n == name))
        }
        Task::Test => test::test(),
        Task::Installs => test::installs(),
        Task::Bench { parts, rounds } => bench::bench(&parts, rounds),
        Task::Docs => generate::write_settings_page(),
    }
}
