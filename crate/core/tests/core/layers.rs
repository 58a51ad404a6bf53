//! The core's modules import only from the layers before their own.

use std::fs;
use std::path::Path;

/// Modules in one layer do not import each other. `Problem`, `Choice` and the numerics revision,
/// which `lib.rs` exports, are open to all.
const LAYERS: [&[&str]; 8] = [
    &["choice", "order", "problem"],
    &["kernel", "linear", "random"],
    &["train"],
    &["world"],
    &["theory", "predict", "estimate"],
    &["settings"],
    &["experiment"],
    &["view"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The code of a module, without its comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The modules that some code names after `crate::`, also inside braces.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(str::trim).collect(),
        None => vec![rest],
    });
    let names = paths.map(|path| path.split(|c: char| !c.is_alphanumeric()).next().unwrap());
    names.filter(|name| layer(name).is_some()).collect()
}

#[test]
fn imports_point_only_to_earlier_layers() {
    assert_eq!(imports("use crate::{Problem, view::Live}; crate::train::f()"), ["view", "train"]);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" {
            let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
            for other in imports(&code(&path)) {
                assert!(other == module || layer(other) < Some(own), "{module} imports {other}");
            }
        }
    }
}

#[test]
fn each_crate_depends_only_on_those_before_it() {
    for (name, allowed) in [
        ("core", &[][..]),
        ("files", &[]),
        ("photos", &[]),
        ("pretrained", &[]),
        ("gpu", &["core", "pretrained"]),
        ("emoji", &["core"]),
        ("evaluate", &["files"]),
        ("embed", &["files", "evaluate", "photos", "pretrained"]),
        ("jobs", &["core", "emoji", "files"]),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/Cargo.toml"));
        for line in fs::read_to_string(path).unwrap().lines() {
            let other =
                line.strip_prefix("zeroshot-").and_then(|rest| rest.split(['.', ' ']).next());
            assert!(other.is_none_or(|other| allowed.contains(&other)), "{name} has {line}");
        }
    }
}
