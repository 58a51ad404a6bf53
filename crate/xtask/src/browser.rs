//! A Chromium for the tests.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{Run, command, run, say};

/// `ZSLAB_CHROMIUM`, or one on the path, or else one that is installed now.
pub fn chromium() -> Result<PathBuf> {
    if let Some(found) =
        env::var_os("ZSLAB_CHROMIUM").map(PathBuf::from).or_else(on_path).or_else(playwrights)
    {
        return Ok(found);
    }
    // Ubuntu's package is only a pointer to a snap, which a container cannot run.
    let is_debian =
        std::fs::read_to_string("/etc/os-release").is_ok_and(|text| text.contains("\nID=debian"));
    if is_debian && command("id -u")?.read().as_deref() == Some("0") {
        say("Installing Debian's Chromium for the browser tests");
        run("apt-get update -qq")?;
        command("apt-get install -y -qq chromium")?
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    } else {
        say("Downloading Playwright's Chromium for the browser tests");
        run("npx playwright install --no-shell chromium")?;
    }
    on_path().or_else(playwrights).context("no Chromium was found; set ZSLAB_CHROMIUM to one")
}

fn on_path() -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    names.into_iter().find_map(|name| which::which(name).ok())
}

fn playwrights() -> Option<PathBuf> {
    let path =
        command("node -p require('@playwright/test').chromium.executablePath()").ok()?.read()?;
    Some(PathBuf::from(path)).filter(|path| path.exists())
}
