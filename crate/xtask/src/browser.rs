//! Browsers for the tests.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{Run, cache, command, run, say};

/// `ZSLAB_CHROMIUM`, or one on the path, or else one that is installed now.
pub fn chromium() -> Result<PathBuf> {
    // The shell draws no window around a page, and so takes a third less time.
    const SHELL: &str = "chromium-headless-shell";
    let names = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    let find = || chosen("ZSLAB_CHROMIUM", &names).or_else(playwrights);
    if find().is_none() && !from_debian(SHELL)? {
        say("Downloading Playwright's Chromium for the browser tests");
        run("npx playwright install --no-shell chromium")?;
    }
    find().context("no Chromium was found; set ZSLAB_CHROMIUM to one")
}

/// The same for `ZSLAB_FIREFOX`. It is Mozilla's own build, and not Playwright's patched one.
pub fn firefox() -> Result<PathBuf> {
    let names = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"];
    if let Some(found) = chosen("ZSLAB_FIREFOX", &names) {
        return Ok(found);
    }
    let found = if from_debian("firefox-esr")? {
        chosen("ZSLAB_FIREFOX", &names)
    } else {
        say("Downloading Firefox for the browser tests");
        command("npx --yes @puppeteer/browsers@2 install firefox@stable --format {{path}} --path")?
            .arg(cache()?.join("browsers"))
            .read()
            .and_then(|said| said.lines().last().map(PathBuf::from))
    };
    found.context("no Firefox was found; set ZSLAB_FIREFOX to one")
}

fn chosen(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let on_path = || names.iter().find_map(|name| which::which(name).ok());
    env::var_os(variable).map(PathBuf::from).or_else(on_path)
}

/// Installs a package if this is Debian's root. Ubuntu's are snaps, which a container cannot run.
fn from_debian(package: &str) -> Result<bool> {
    let is_debian =
        std::fs::read_to_string("/etc/os-release").is_ok_and(|text| text.contains("\nID=debian"));
    if !is_debian || command("id -u")?.read().as_deref() != Some("0") {
        return Ok(false);
    }
    say(&format!("Installing Debian's {package} for the browser tests"));
    run("apt-get update -qq")?;
    command(&format!("apt-get install -y -qq {package}"))?
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    Ok(true)
}

fn playwrights() -> Option<PathBuf> {
    let path =
        command("node -p require('@playwright/test').chromium.executablePath()").ok()?.read()?;
    Some(PathBuf::from(path)).filter(|path| path.exists())
}
