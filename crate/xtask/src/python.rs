//! Sets up a Python for the tests and the benchmark, and checks the Python package.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use crate::shell::{CommandExt, announce, cache, command};

/// What the package's tests and checks need.
pub const TEST_REQUIREMENTS: &str = "python/requirements-test.txt";

/// The Python that `ZSLAB_PYTHON` names, or else one in the cache that has the `requirements`.
pub fn with_packages(requirements: &str) -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("ZSLAB_PYTHON") {
        return Ok(chosen.into());
    }
    let folder = cache()?.join("python");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if Command::new(&python).args(["-m", "pip", "--version"]).stdout_text().is_none() {
        let venv =
            command("python3 -m venv --clear").or_else(|_| command("python -m venv --clear"));
        venv?.arg(&folder).run()?;
    }
    announce(&format!("Installing {requirements}. The first time, PyTorch is a large download"));
    let install = "-m pip install --quiet --disable-pip-version-check --no-compile -r";
    Command::new(&python).args(install.split(' ')).arg(requirements).run()?;
    Ok(python)
}

/// Copies the native module from a folder of Cargo's into the package, where maturin would put it.
pub fn place_module(built: &Path) -> Result<()> {
    let name = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    let library = built.join(format!("{DLL_PREFIX}zslab_native{DLL_SUFFIX}"));
    Ok(fs::copy(library, Path::new("python/zslab").join(name)).map(drop)?)
}

/// Lints all the Python code, checks the package's types, and tests it.
pub fn check() -> Result<()> {
    let python = with_packages(TEST_REQUIREMENTS)?;
    announce("Checking and testing the Python package");
    let checks = ["ruff check ..", "ruff format --check .", "mypy zslab", "pytest -q"];
    checks.into_iter().try_for_each(|line| {
        Command::new(&python).arg("-m").args(line.split(' ')).current_dir("python").run()
    })
}
