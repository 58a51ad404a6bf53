//! Running other programs, and the folders that they work in.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The root of the checkout. It is read at run time, so that it stays right if the checkout moves.
pub fn root() -> Result<PathBuf> {
    let here =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?);
    here.ancestors().nth(2).map(PathBuf::from).context("xtask is not in crate/xtask")
}

/// The folder for slow downloads and builds. It is outside the checkout, so that a fresh clone reuses them.
pub fn cache() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("ZSLAB_CACHE") {
        return Ok(std::path::absolute(chosen)?);
    }
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("there is no home folder; set ZSLAB_CACHE")?.join("zeroshot-lab"))
}

/// Tells the user which step starts now.
pub fn announce(message: &str) {
    eprintln!("\n==> {message}");
}

/// The command for a line of words without quoting. The program is looked up as a shell would do it,
/// so that `npm` is found on Windows too.
pub fn command(line: &str) -> Result<Command> {
    let mut words = line.split_whitespace();
    let program = words.next().context("an empty command")?;
    let mut command =
        Command::new(which::which(program).with_context(|| format!("{program} is not installed"))?);
    command.args(words);
    Ok(command)
}

/// Runs a line of words without quoting, and fails if the program does.
pub fn run(line: &str) -> Result<()> {
    command(line)?.run()
}

/// Two ways to run a command to its end.
pub trait CommandExt {
    /// Runs the command, and fails if the program does.
    fn run(&mut self) -> Result<()>;

    /// Runs the command, and gives its standard output if it succeeds.
    fn stdout_text(&mut self) -> Option<String>;
}

impl CommandExt for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("{self:?} did not start"))?;
        ensure!(status.success(), "{self:?} failed ({status})");
        Ok(())
    }

    fn stdout_text(&mut self) -> Option<String> {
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
        assert!(command("cargo --version").unwrap().stdout_text().unwrap().starts_with("cargo 1."));
        assert_eq!(command("cargo --no-such-option").unwrap().stdout_text(), None);
    }
}
