//! Node, and the npm packages that the build needs.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::{CommandExt, announce, command, run};

/// The versions on which the bundler runs, as `engines` in each `package.json` spells them.
const SUPPORTED: &str = "^20.19.0 || >=22.12.0";

/// Fails unless a supported Node is installed.
pub fn check_version() -> Result<()> {
    let advice = format!("the lab needs Node 20.19 or a later 20, or 22.12 or later ({SUPPORTED})");
    let version =
        command("node --version").context(advice.clone())?.stdout_text().unwrap_or_default();
    ensure!(is_supported(&version), "{advice}, but `node --version` gives {version:?}");
    Ok(())
}

fn is_supported(version: &str) -> bool {
    let mut numbers =
        version.trim_start_matches('v').split('.').map(|part| part.parse::<u32>().ok());
    let (major, minor) = (numbers.next().flatten(), numbers.next().flatten());
    matches!(major.zip(minor), Some((20, 19..) | (22, 12..) | (23.., _)))
}

/// Installs the locked npm packages, unless they are already installed.
pub fn install_packages() -> Result<()> {
    let (lock, installed_lock) = (fs::read("package-lock.json")?, "node_modules/.installed-lock");
    if fs::read(installed_lock).ok().as_ref() != Some(&lock) {
        announce("Installing npm packages");
        run("npm ci --loglevel error")?;
        fs::write(installed_lock, lock)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_versions_that_the_bundler_runs_on_pass() {
        for version in
            ["v20.19.0", "v20.20.2", "v22.12.0", "v23.0.0", "v24.1.0", "v100.0.0-nightly"]
        {
            assert!(is_supported(version), "{version}");
        }
        for version in
            ["v18.20.8", "v20.9.0", "v20.18.3", "v21.7.3", "v22.0.0", "v22.11.0", "v24", ""]
        {
            assert!(!is_supported(version), "{version}");
        }
    }

    #[test]
    fn every_package_states_the_same_versions() {
        for manifest in ["package.json", "pkg/package.json", "www/package.json"] {
            let text = fs::read_to_string(crate::shell::root().unwrap().join(manifest)).unwrap();
            assert!(text.contains(&format!(r#""node": "{SUPPORTED}""#)), "{manifest}");
        }
    }
}
