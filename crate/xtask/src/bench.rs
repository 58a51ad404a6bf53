//! Builds what the benchmark measures, and runs `bench/main.js`.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{CommandExt, announce, cache, command, run};
use crate::toolchain::Toolchain;
use crate::{browser, build};

const PYTHON_PACKAGES: [&str; 6] =
    ["numpy", "onnx", "onnxruntime", "pillow", "torch", "transformers"];

/// Measures the named `parts`, or all if there are none, `rounds` times each.
pub fn bench(parts: &[String], rounds: u8) -> Result<()> {
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    build::everything(&Toolchain::find()?, wants("webgpu"))?;
    let mut node = command(&format!("node bench/main.js {rounds}"))?;
    if wants("training") || wants("embeddings") || wants("pretrained") {
        announce("Installing zslab in target/installed, as a user would");
        run("cargo install --quiet --locked --force --path crate/cli --root target/installed")?;
        node.env("ZSLAB_PYTHON", python()?);
    }
    node.env("ZSLAB_CHROMIUM", browser::chromium()?);
    announce("Measuring. Keep the machine otherwise idle");
    node.args(parts).run()
}

/// A Python with PyTorch: the one that `ZSLAB_PYTHON` names, or else one that is set up in the cache.
fn python() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("ZSLAB_PYTHON") {
        return Ok(chosen.into());
    }
    let folder = cache()?.join("pytorch");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if Command::new(&python)
        .args(["-c", "import onnxruntime, torch, transformers"])
        .stdout_text()
        .is_none()
    {
        announce("Installing PyTorch and the other baselines. It is a large download");
        command("python3 -m venv").or_else(|_| command("python -m venv"))?.arg(&folder).run()?;
        Command::new(&python).args(["-m", "pip", "install", "-q"]).args(PYTHON_PACKAGES).run()?;
    }
    Ok(python)
}
