//! Compresses the catalogue, which takes 100 KB off the WebAssembly module that holds it.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data/catalogue.tsv");
    let packed = miniz_oxide::deflate::compress_to_vec(&fs::read("data/catalogue.tsv")?, 10);
    fs::write(PathBuf::from_iter(env::var_os("OUT_DIR")).join("catalogue.deflate"), packed)
}
