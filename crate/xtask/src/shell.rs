//! Running other programs, and the folders that they work in.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The checkout. Cargo names the crate's folder at run time, which stays right if the checkout moves.
pub fn root() -> Result<PathBuf> {
    let here =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?);
    here.ancestors().nth(2).map(PathBuf::from).context("xtask is not in crate/xtask")
}

/// Slow downloads and builds live outside the checkout, so that a fresh clone finds them.
pub fn cache() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("ZSLAB_CACHE") {
        return Ok(std::path::absolute(chosen)?);
    }
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("there is no home folder; set ZSLAB_CACHE")?.join("zeroshot-lab"))
}

pub fn say(message: &str) {
    eprintln!("\n==> {message}");
}

/// A command line of plain words. The program is looked up as a shell would, so `npm` is found on Windows too.
pub fn command(line: &str) -> Result<Command> {
    let mut words = line.split_whitespace();
    let program = words.next().context("an empty command")?;
    let mut command =
        Command::new(which::which(program).with_context(|| format!("{program} is not installed"))?);
    command.args(words);
    Ok(command)
}

pub fn run(line: &str) -> Result<()> {
    command(line)?.run()
}

pub trait Run {
    /// Waits for it, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// What it prints, if it succeeds.
    fn read(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("{self:?} did not start"))?;
        ensure!(status.success(), "{self:?} failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Option<String> {
        let output = self.output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_is_missing_or_fails_is_an_error_that_names_it() {
        let error = |line| run(line).unwrap_err().to_string();
        assert_eq!(error("no-such-program --help"), "no-such-program is not installed");
        assert!(error("cargo --no-such-option").contains("--no-such-option\" failed"));
        assert!(command("cargo --version").unwrap().read().unwrap().starts_with("cargo 1."));
        assert_eq!(command("cargo --no-such-option").unwrap().read(), None);
    }
}
