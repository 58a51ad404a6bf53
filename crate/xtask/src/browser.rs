//! Finds or installs the browsers that the tests use.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{CommandExt, announce, cache, command, run};

/// The Chromium that `ZSLAB_CHROMIUM` names, or one on the path. If there is none, one is installed.
pub fn chromium() -> Result<PathBuf> {
    // The headless shell draws no window, so the tests take a third less time in it.
    const SHELL: &str = "chromium-headless-shell";
    let names = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    let find = || find_program("ZSLAB_CHROMIUM", &names).or_else(playwright_chromium);
    if find().is_none() && !install_with_apt(SHELL)? {
        announce("Downloading Playwright's Chromium for the browser tests");
        run("npx playwright install --no-shell chromium")?;
    }
    find().context("no Chromium was found; set ZSLAB_CHROMIUM to one")
}

/// The Firefox that `ZSLAB_FIREFOX` names, or one on the path. If there is none, Mozilla's own build
/// is installed, and not Playwright's patched one.
pub fn firefox() -> Result<PathBuf> {
    let names = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"];
    if let Some(found) = find_program("ZSLAB_FIREFOX", &names) {
        return Ok(found);
    }
    let found = if install_with_apt("firefox-esr")? {
        find_program("ZSLAB_FIREFOX", &names)
    } else {
        announce("Downloading Firefox for the browser tests");
        command("npx --yes @puppeteer/browsers@2 install firefox@stable --format {{path}} --path")?
            .arg(cache()?.join("browsers"))
            .stdout_text()
            .and_then(|output| output.lines().last().map(PathBuf::from))
    };
    found.context("no Firefox was found; set ZSLAB_FIREFOX to one")
}

/// The program that an environment variable names, or else the first of `names` that is on the path.
fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let on_path = || names.iter().find_map(|name| which::which(name).ok());
    env::var_os(variable).map(PathBuf::from).or_else(on_path)
}

/// Installs a package if the system is Debian and the user is root, and says whether it did.
/// Ubuntu is left out, because its browsers are snaps, which a container cannot run.
fn install_with_apt(package: &str) -> Result<bool> {
    let is_debian =
        std::fs::read_to_string("/etc/os-release").is_ok_and(|text| text.contains("\nID=debian"));
    if !is_debian || command("id -u")?.stdout_text().as_deref() != Some("0") {
        return Ok(false);
    }
    announce(&format!("Installing Debian's {package} for the browser tests"));
    run("apt-get update -qq")?;
    command(&format!("apt-get install -y -qq {package}"))?
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    Ok(true)
}

/// The Chromium that Playwright has downloaded, if there is one.
fn playwright_chromium() -> Option<PathBuf> {
    let path = command("node -p require('@playwright/test').chromium.executablePath()")
        .ok()?
        .stdout_text()?;
    Some(PathBuf::from(path)).filter(|path| path.exists())
}
