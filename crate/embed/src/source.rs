//! A model's files, from a folder or from the hub.

use std::fs;
use std::path::{Path, PathBuf};

use zeroshot_files::{Error, refuse};

use crate::Runner;
use crate::hub::Hub;

pub(crate) enum Source {
    Folder(PathBuf),
    Hub(Hub),
}

impl Source {
    /// A folder of that name is preferred, as it is in `transformers`.
    pub fn new(name: &str) -> Result<Self, Error> {
        let is_word = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match Path::new(name) {
            path if path.is_dir() => Ok(Self::Folder(path.into())),
            path if path.exists() => {
                refuse!("It is a file. Name the folder that holds the model's config.json.")
            }
            _ if name.splitn(2, '/').all(is_word) => Ok(Self::Hub(Hub::new(name)?)),
            _ => refuse!("It is neither a folder nor a name on the hub, such as OWNER/MODEL."),
        }
    }

    /// The first of some alternative files that the model has. One on this computer is preferred.
    pub fn find(&self, files: &[&str], runner: &impl Runner) -> Result<Option<PathBuf>, Error> {
        let hub = match self {
            Self::Folder(folder) => {
                return Ok(files.iter().map(|file| folder.join(file)).find(|path| path.is_file()));
            }
            Self::Hub(hub) => hub,
        };
        let cached = files.iter().find_map(|file| hub.cached(file));
        if cached.is_some() || Hub::is_offline() {
            return Ok(cached);
        }
        let download = |file: &&str| {
            runner.stage(&format!("Downloading {file}"), |host| hub.download(file, host))
        };
        files.iter().map(download).find_map(Result::transpose).transpose()
    }

    /// Like [`Self::find`], for files that the model must have.
    pub fn require(&self, files: &[&str], runner: &impl Runner) -> Result<PathBuf, Error> {
        let file = files[0];
        self.find(files, runner)?.ok_or_else(|| {
            Error::new(match self {
                Self::Folder(_) => format!("The folder has no {file}."),
                Self::Hub(_) if Hub::is_offline() => {
                    format!("Its {file} is not downloaded, and HF_HUB_OFFLINE is set.")
                }
                Self::Hub(_) => {
                    format!("It is no folder, and the hub has no {file} under that name.")
                }
            })
        })
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|cause| Error::from(cause).of(&path.display().to_string()))
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    zeroshot_files::decode(&read(path)?).map_err(|error| error.of(&path.display().to_string()))
}

/// Makes a sentence of the reason why a model cannot be used.
pub(crate) fn unusable(reason: zeroshot_pretrained::Error) -> Error {
    Error::new(format!("The model cannot be used, as {reason}."))
}
