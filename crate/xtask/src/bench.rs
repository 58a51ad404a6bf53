//! Builds what the benchmark measures, and runs `bench/main.js`.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{Run, cache, command, run, say};
use crate::toolchain::Toolchain;
use crate::{browser, build};

pub fn bench(parts: &[String], rounds: u8) -> Result<()> {
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    build::everything(&Toolchain::find()?, wants("webgpu"))?;
    let mut node = command(&format!("node bench/main.js {rounds}"))?;
    if wants("training") || wants("embeddings") {
        say("Installing zslab in target/installed, as a user would");
        run("cargo install --quiet --locked --force --path crate/cli --root target/installed")?;
        node.env("ZSLAB_PYTHON", python()?);
    }
    node.env("ZSLAB_CHROMIUM", browser::chromium()?);
    say("Measuring. Keep the machine otherwise idle");
    node.args(parts).run()
}

/// `ZSLAB_PYTHON`, or else a Python with PyTorch in the cache.
fn python() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("ZSLAB_PYTHON") {
        return Ok(chosen.into());
    }
    let folder = cache()?.join("pytorch");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let with = |arguments: &[&str]| std::process::Command::new(&python).args(arguments).read();
    if with(&["-c", "import torch"]).is_none() {
        say("Installing PyTorch for the baseline. It is a large download");
        command("python3 -m venv").or_else(|_| command("python -m venv"))?.arg(&folder).run()?;
        std::process::Command::new(&python)
            .args(["-m", "pip", "install", "-q", "torch", "numpy"])
            .run()?;
    }
    Ok(python)
}
