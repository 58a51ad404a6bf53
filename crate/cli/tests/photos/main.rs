//! `zslab embed` and `zslab evaluate --photos`, with the tiny models of `zeroshot-pretrained`.

mod embed;
mod evaluate;
mod hub;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use zeroshot_files::{Entry, File};

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../pretrained/tests/models");
const PHOTOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference/photos/files");

/// A working folder with its own caches, and with copies of the models in `siglip/` and `clip/`.
struct Desk {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

/// What a command did.
struct Run {
    code: i32,
    printed: Vec<u8>,
    told: String,
}

impl Run {
    #[track_caller]
    fn expect(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, code, "{}", self.told);
        phrases.iter().for_each(|phrase| assert!(self.told.contains(phrase), "{}", self.told));
        self
    }
}

impl Desk {
    fn new() -> Self {
        let variables = vec![("HF_HUB_OFFLINE", "1".into())];
        let desk = Self { folder: TempDir::new().unwrap(), variables };
        for model in ["siglip", "clip"] {
            for file in fs::read_dir(Path::new(MODELS).join(model)).unwrap().flatten() {
                let name = format!("{model}/{}", file.file_name().display());
                desk.write(&name, fs::read(file.path()).unwrap());
            }
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies one of the reference photos to `name`.
    fn photo(&self, name: &str, source: &str) {
        self.write(name, fs::read(Path::new(PHOTOS).join(source)).unwrap());
    }

    fn run(&self, line: &str) -> Run {
        let mut zslab = Command::new(env!("CARGO_BIN_EXE_zslab"));
        zslab.current_dir(&self.folder).args(line.split(' '));
        zslab.env("ZSLAB_CACHE", self.path("cache")).env("HF_HOME", self.path("hub"));
        zslab.env_remove("HF_HUB_CACHE").env_remove("HF_TOKEN").envs(self.variables.clone());
        let output = zslab.output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        Run { code: output.status.code().unwrap(), printed: output.stdout, told }
    }

    fn array<T>(&self, archive: &str, name: &str, read: impl Fn(&Entry) -> T) -> T {
        let file = File::open(archive, fs::read(self.path(archive)).unwrap()).unwrap();
        read(file.entries().iter().find(|entry| entry.name == name).unwrap())
    }

    fn rows(&self, archive: &str, name: &str) -> Vec<Vec<f32>> {
        self.array(archive, name, |entry| {
            entry.numbers().unwrap().chunks(entry.shape[1]).map(Vec::from).collect()
        })
    }
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}
