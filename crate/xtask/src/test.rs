//! Every check and test, quickest first.

use anyhow::Result;

use crate::shell::{Run, cache, command, run, say};
use crate::toolchain::{Toolchain, WASM};
use crate::{browser, build};

const WITHOUT_BURN: &str =
    "--locked --workspace --exclude zeroshot-gpu --exclude zeroshot-gpu-wasm";

pub fn test() -> Result<()> {
    let toolchain = Toolchain::find()?;
    if run("cargo fmt --version").and(run("cargo clippy --version")).is_err() {
        say("Adding rustfmt and clippy");
        run("rustup component add rustfmt clippy")?;
    }
    say("Checking and testing the Rust that needs no burn");
    run("cargo fmt --all --check")?;
    let target = build::shared_target(&toolchain)?;
    let cargo = |line: &str| toolchain.cargo(line).env("CARGO_TARGET_DIR", &target).run();
    cargo(&format!("clippy {WITHOUT_BURN} --all-targets -- -D warnings"))?;
    cargo(&format!("test {WITHOUT_BURN}"))?;
    run("cargo build --locked --release -p zslab")?;

    build::package(&toolchain)?;
    say("Checking the TypeScript and Svelte");
    run("npm run --silent check")?;

    say(
        "Checking and testing the WebGPU engine on burn's CPU back end. The first time, this takes minutes",
    );
    cargo("clippy --locked -p zeroshot-gpu --all-targets -- -D warnings")?;
    cargo("test --locked -p zeroshot-gpu")?;
    cargo(&format!(
        "clippy --locked -p zeroshot-gpu-wasm --target {WASM} --profile gpu -- -D warnings"
    ))?;
    build::gpu_module(&toolchain)?;
    build::site()?;

    say("Testing the npm package in Node");
    let files = std::fs::read_dir("tests")?.filter_map(|entry| Some(entry.ok()?.path()));
    command("node --test")?
        .args(files.filter(|file| file.to_string_lossy().ends_with(".test.js")))
        .run()?;
    let (chromium, firefox) = (browser::chromium()?, browser::firefox()?);
    say("Testing the page in Chromium and Firefox");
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
    say("Installing the command, the crates and the npm package in fresh folders");
    command("node --test-reporter spec tests/installs.js")?
        .env("ZSLAB_CHROMIUM", chromium)
        .env("CARGO_TARGET_DIR", cache()?.join("installs"))
        .run()
}
