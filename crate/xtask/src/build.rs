//! Builds the WebAssembly modules, then the npm package, and then the static site.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{CommandExt, announce, cache, root, run};
use crate::toolchain::{Toolchain, WASM};
use crate::{generate, node};

/// The folder of what the package loads at run time: the modules, and the WebGPU module's script.
const MODULES: &str = "pkg/wasm";

/// Modules that one run of Cargo builds, so that they share their dependencies' features.
struct Group {
    title: &'static str,
    /// Each module's crate, and its name in the package.
    modules: &'static [(&'static str, &'static str)],
    profile: &'static str,
    flags: &'static [&'static str],
}

const GROUPS: &[Group] = &[
    Group {
        title: "the core",
        modules: &[
            ("zeroshot-wasm", "core"),
            ("zeroshot-learning-wasm", "learning"),
            ("zeroshot-emoji-wasm", "emoji"),
        ],
        profile: "wasm",
        flags: &CORE_FLAGS,
    },
    Group {
        title: "the scoring of users' embeddings",
        modules: &[("zeroshot-evaluate-wasm", "evaluate")],
        profile: "evaluate",
        flags: &[SIMD_FLAG],
    },
    // In the group above, Cargo would give the large readers to the small module too.
    Group {
        title: "the large readers",
        modules: &[("zeroshot-evaluate-large-wasm", "evaluate-large")],
        profile: "evaluate",
        flags: &[SIMD_FLAG],
    },
    Group {
        title: "the pretrained model and the decoding of photos",
        modules: &[("zeroshot-photos-wasm", "photos")],
        profile: "wasm",
        flags: &[SIMD_FLAG],
    },
];

const SIMD_FLAG: &str = "-Ctarget-feature=+simd128";

/// These flags reduce inlining and unrolling, which makes the download a fifth smaller. The SIMD
/// kernels stay fast, because they ask for their own inlining and unrolling.
const CORE_FLAGS: [&str; 4] = [
    SIMD_FLAG,
    "-Cllvm-args=-inline-threshold=30",
    "-Cllvm-args=-inlinehint-threshold=325",
    "-Cllvm-args=-unroll-runtime=false",
];

/// Builds the package and the site, with or without the WebGPU module.
pub fn everything(toolchain: &Toolchain, with_gpu: bool) -> Result<()> {
    package(toolchain)?;
    if with_gpu {
        gpu_module(toolchain)?;
    }
    site()
}

/// Builds the npm package, except for the WebGPU module.
pub fn package(toolchain: &Toolchain) -> Result<()> {
    package_with(toolchain, |_| true)
}

/// Builds the npm package, and of its CPU modules only those whose names are `wanted`.
pub fn package_with(toolchain: &Toolchain, wanted: impl Fn(&str) -> bool) -> Result<()> {
    node::install_packages()?;
    for group in GROUPS {
        let modules: Vec<_> = group.modules.iter().filter(|(_, name)| wanted(name)).collect();
        if !modules.is_empty() {
            announce(&format!("Building {} for WebAssembly", group.title));
            build_modules(toolchain, &modules, group.profile, group.flags)?;
        }
    }
    fs::write("pkg/src/generated/types.ts", generate::types())?;
    fs::write("pkg/src/generated/report.ts", zeroshot_evaluate::typescript())?;

    announce("Building the npm package");
    run("npm run --silent build --workspace pkg")
}

/// The names of the CPU modules in the package.
pub fn module_names() -> Vec<&'static str> {
    GROUPS.iter().flat_map(|group| group.modules).map(|(_, name)| *name).collect()
}

/// Builds some modules in one run of Cargo, and adds them and their bindings to the package.
fn build_modules(
    toolchain: &Toolchain,
    modules: &[&(&str, &str)],
    profile: &str,
    flags: &[&str],
) -> Result<()> {
    let target = shared_target(toolchain)?;
    toolchain
        .cargo(&format!("build --locked --target {WASM} --profile {profile} --target-dir"))
        .arg(&target)
        .args(modules.iter().flat_map(|(package, _)| ["-p", package]))
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    fs::create_dir_all(MODULES)?;
    for (package, name) in modules {
        let built = package.replace('-', "_");
        generate_bindings(
            &target.join(WASM).join(format!("{profile}/{built}.wasm")),
            name,
            Path::new("pkg/src/generated"),
        )?;
        let finished = format!("{MODULES}/{name}.wasm");
        fs::rename(format!("pkg/src/generated/{name}_bg.wasm"), &finished)?;
        // Binaryen takes some seconds, and only this module has a limit on its size before compression.
        if *name == "emoji" {
            run(&format!("npx wasm-opt -Os {finished} --output {finished}"))?;
        }
    }
    Ok(())
}

/// Builds the WebGPU module, and adds it to the package.
pub fn gpu_module(toolchain: &Toolchain) -> Result<()> {
    announce("Building the WebGPU module. The first time, burn takes 10 minutes or more");
    let target = shared_target(toolchain)?;
    let line =
        format!("build --locked -p zeroshot-gpu-wasm --target {WASM} --profile gpu --target-dir");
    toolchain.cargo(&line).arg(&target).run()?;
    let bindings = Path::new("target/gpu-module");
    generate_bindings(&target.join(WASM).join("gpu/zeroshot_gpu_wasm.wasm"), "gpu", bindings)?;

    // The page takes gpu.json as the sign that the module is ready, so it is written last. It holds
    // the module's size for the progress bar, because a server that compresses does not send that.
    let bytes = fs::copy(bindings.join("gpu_bg.wasm"), Path::new(MODULES).join("gpu.wasm"))?;
    fs::copy(bindings.join("gpu.js"), Path::new(MODULES).join("gpu.js"))?;
    Ok(fs::write(Path::new(MODULES).join("gpu.json"), format!("{{ \"bytes\": {bytes} }}\n"))?)
}

/// Builds the static site from the package as it stands.
pub fn site() -> Result<()> {
    announce("Building the site in dist/");
    run("npm run --silent build --workspace www")
}

/// The target folder that all checkouts share, so that a fresh clone builds only the lab's own crates.
pub fn shared_target(toolchain: &Toolchain) -> Result<PathBuf> {
    let target = cache()?.join("target");
    let (marker, checkout) = (target.join("checkout"), root()?.display().to_string());
    if fs::read_to_string(&marker).is_ok_and(|last| last != checkout) {
        // Cargo compares only file times, so it would reuse the crates that another checkout built.
        for variant in
            ["", "--profile wasm --target", "--profile evaluate --target", "--profile gpu --target"]
        {
            let platform = if variant.is_empty() { "" } else { WASM };
            let line = format!("clean --quiet --workspace {variant} {platform} --target-dir");
            toolchain.cargo(&line).arg(&target).run()?;
        }
    }
    fs::create_dir_all(&target)?;
    fs::write(marker, checkout)?;
    Ok(target)
}

/// Writes a module's JavaScript bindings to `folder`, with a copy of it that has no debug names.
fn generate_bindings(module: &Path, name: &str, folder: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
