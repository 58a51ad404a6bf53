//! `cargo xtask test` and `cargo xtask installs`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::{fs, thread};

use anyhow::{Result, anyhow};

use crate::shell::{CommandExt, announce, cache, command, run};
use crate::toolchain::{Toolchain, WASM};
use crate::{browser, build, python};

/// Cargo's arguments for every crate that does not need burn, which is slow to build.
const WITHOUT_BURN: &str =
    "--locked --workspace --exclude zeroshot-gpu --exclude zeroshot-gpu-wasm";

/// Runs every check and test.
pub fn test() -> Result<()> {
    let toolchain = Toolchain::find()?;
    if run("cargo fmt --version").and(run("cargo clippy --version")).is_err() {
        announce("Adding rustfmt and clippy");
        run("rustup component add rustfmt clippy")?;
    }
    run("cargo fmt --all --check")?;

    // The native checks and the web checks often use only one core, so they run side by side.
    let target = build::shared_target(&toolchain)?;
    thread::scope(|scope| {
        let native = scope.spawn(|| check_crates(&toolchain, &target));
        let web = check_and_build_site(&toolchain, &target);
        native.join().map_err(|_| anyhow!("the native checks panicked"))?.and(web)
    })?;
    test_end_to_end()
}

/// Checks and tests the crates and the Python package, and copies `zslab` to where the end-to-end tests look for it.
fn check_crates(toolchain: &Toolchain, target: &Path) -> Result<()> {
    let cargo = |line: &str| toolchain.cargo(line).env("CARGO_TARGET_DIR", target).run();
    announce("Checking and testing the Rust that needs no burn");
    cargo(&format!("clippy {WITHOUT_BURN} --all-targets -- -D warnings"))?;
    // `cargo test` would not build the Python module, and with tests the features are the same.
    cargo(&format!("build {WITHOUT_BURN} --all-targets"))?;
    cargo(&format!("test {WITHOUT_BURN}"))?;
    let zslab = format!("zslab{EXE_SUFFIX}");
    fs::create_dir_all("target/tested")?;
    fs::copy(target.join("debug").join(&zslab), Path::new("target/tested").join(&zslab))?;
    python::place_module(&target.join("debug"))?;
    python::check()?;

    announce("Checking and testing the WebGPU engine on burn's CPU back end");
    cargo("clippy --locked -p zeroshot-gpu --all-targets -- -D warnings")?;
    cargo("test --locked -p zeroshot-gpu")
}

/// Checks and builds the package and the site.
fn check_and_build_site(toolchain: &Toolchain, target: &Path) -> Result<()> {
    build::package(toolchain)?;
    announce("Checking the TypeScript and Svelte");
    run("npm run --silent check")?;
    let clippy = format!("clippy --locked -p zeroshot-gpu-wasm --target {WASM} --profile gpu");
    toolchain.cargo(&format!("{clippy} -- -D warnings")).env("CARGO_TARGET_DIR", target).run()?;
    build::gpu_module(toolchain)?;
    build::site()
}

/// Tests the built package in Node, and the built site in browsers.
fn test_end_to_end() -> Result<()> {
    announce("Testing the npm package in Node");
    let files = fs::read_dir("tests")?.filter_map(|entry| Some(entry.ok()?.path()));
    command("node --test")?
        .args(files.filter(|file| file.to_string_lossy().ends_with(".test.js")))
        .run()?;
    let (chromium, firefox) = (browser::chromium()?, browser::firefox()?);
    announce("Testing the page in Chromium and Firefox");
    command("npx playwright test")?
        .env("ZSLAB_CHROMIUM", chromium)
        .env("ZSLAB_FIREFOX", firefox)
        .run()
}

/// Installs each product outside the checkout, as its users would.
pub fn installs() -> Result<()> {
    let toolchain = Toolchain::find()?;
    build::package(&toolchain)?;
    build::gpu_module(&toolchain)?;
    let chromium = browser::chromium()?;
    announce("Installing the command, the crates and both packages in fresh folders");
    command("node --test-reporter spec tests/installs.js")?
        .env("ZSLAB_CHROMIUM", chromium)
        .env("ZSLAB_PYTHON", python::with_packages(python::TEST_REQUIREMENTS)?)
        .env("CARGO_TARGET_DIR", cache()?.join("installs"))
        .run()
}
