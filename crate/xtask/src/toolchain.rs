//! Finds or installs a Rust toolchain that can build WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{CommandExt, announce, cache, command, run};

pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

/// A Rust toolchain that has the WebAssembly target.
pub struct Toolchain {
    /// The folder of conda-forge's Rust, if the user's own Rust cannot get the target.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// Prefers the user's own Rust, and adds the target to it if necessary.
    pub fn find() -> Result<Self> {
        let own = Self { bin: None };
        if own.has_wasm_target() {
            return Ok(own);
        }
        let prefix = cache()?.join(format!("rust-{CONDA_RUST}"));
        let conda = Self { bin: Some(prefix.join("bin")) };
        if conda.has_wasm_target() {
            return Ok(conda);
        }
        announce("Adding Rust's WebAssembly target");
        if run(&format!("rustup target add {WASM}")).is_ok() && own.has_wasm_target() {
            return Ok(own);
        }
        announce("rustup could not add the target, so conda-forge's Rust is installed instead");
        command(&format!("micromamba create -y -q -c conda-forge rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST} -p"))
            .with_context(|| format!("install Rust's {WASM} target, or micromamba, and try again"))?
            .arg(prefix)
            .run()?;
        Ok(conda)
    }

    fn has_wasm_target(&self) -> bool {
        let folder = self
            .program("rustc")
            .args(["--print", "target-libdir", "--target", WASM])
            .stdout_text();
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    /// This toolchain's `cargo`, with the words of `line` as its arguments.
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
