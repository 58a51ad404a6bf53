//! The development server.

use anyhow::{Result, ensure};

use crate::build;
use crate::shell::{announce, command};
use crate::toolchain::Toolchain;

/// Serves the page as soon as the CPU engine is built. The WebGPU module joins it when it is ready.
pub fn serve(port: u16, open: bool, with_gpu: bool) -> Result<()> {
    let toolchain = Toolchain::find()?;
    build::package(&toolchain)?;
    announce("Serving the lab. Ctrl-C stops it");
    let open = if open { "--open" } else { "" };
    let mut server =
        command(&format!("npm run --silent serve --workspace www -- --port {port} {open}"))?
            .spawn()?;
    if with_gpu {
        match build::gpu_module(&toolchain) {
            Ok(()) => announce("The WebGPU module is ready: choose it under Figure 2"),
            Err(error) => announce(&format!(
                "The lab stays on the CPU, as the WebGPU module did not build: {error}"
            )),
        }
    }
    let status = server.wait()?;
    ensure!(status.success(), "the server stopped ({status})");
    Ok(())
}
