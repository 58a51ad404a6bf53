//! A Rust that can build WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, cache, command, run, say};

pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

pub struct Toolchain {
    /// The programs of a second Rust, where the user's own cannot get the target.
    bin: Option<PathBuf>,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let own = Self { bin: None };
        if own.has_wasm() {
            return Ok(own);
        }
        let prefix = cache()?.join(format!("rust-{CONDA_RUST}"));
        let conda = Self { bin: Some(prefix.join("bin")) };
        if conda.has_wasm() {
            return Ok(conda);
        }
        say("Adding Rust's WebAssembly target");
        if run(&format!("rustup target add {WASM}")).is_ok() && own.has_wasm() {
            return Ok(own);
        }
        say("rustup could not add it, so a Rust that has it comes from conda-forge");
        command(&format!("micromamba create -y -q -c conda-forge rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST} -p"))
            .with_context(|| format!("install Rust's {WASM} target, or micromamba, and try again"))?
            .arg(prefix)
            .run()?;
        Ok(conda)
    }

    fn has_wasm(&self) -> bool {
        let folder =
            self.program("rustc").args(["--print", "target-libdir", "--target", WASM]).read();
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    /// `cargo`, with the words of `line`.
    pub fn cargo(&self, line: &str) -> Command {
        let mut cargo = self.program("cargo");
        cargo.args(line.split_whitespace());
        cargo
    }

    fn program(&self, name: &str) -> Command {
        let Some(bin) = &self.bin else { return Command::new(name) };
        let mut command = Command::new(bin.join(name));
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)));
        command
            .env("PATH", path.unwrap_or_default())
            .env("RUSTC", bin.join("rustc"))
            .env("CARGO", bin.join("cargo"));
        command
    }
}
