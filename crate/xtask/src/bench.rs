//! Builds what the benchmark measures, and runs `bench/main.js`.

use anyhow::Result;

use crate::shell::{CommandExt, announce, command, run};
use crate::toolchain::Toolchain;
use crate::{browser, build, python};

/// Measures the named `parts`, or all if there are none, `rounds` times each.
pub fn bench(parts: &[String], rounds: u8) -> Result<()> {
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    build::everything(&Toolchain::find()?, wants("webgpu"))?;
    let mut node = command(&format!("node bench/main.js {rounds}"))?;
    if wants("training") || wants("embeddings") || wants("pretrained") {
        announce("Installing zslab in target/installed, as a user would");
        run("cargo install --quiet --locked --force --path crate/cli --root target/installed")?;
        node.env("ZSLAB_PYTHON", python::with_packages("bench/requirements.txt")?);
    }
    node.env("ZSLAB_CHROMIUM", browser::chromium()?);
    announce("Measuring. Keep the machine otherwise idle");
    node.args(parts).run()
}
