//! Finds the photos in a folder and in those below it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zeroshot_files::{Error, refuse};
use zeroshot_photos::{check_format, is_ignored};

/// This is more than the largest allowed photo takes without compression, at 16 bits a channel.
const MAX_FILE_BYTES: u64 = 3_000_000_000;

/// A file that has no embedding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Its path, relative to the folder.
    pub file: String,
    /// Why it was skipped, as a sentence.
    pub reason: String,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        Error::new(&self.reason).of(&self.file).fmt(formatter)
    }
}

/// The files in a folder, apart from hidden ones and thumbnails.
pub struct Folder {
    /// The folder's path, for messages.
    pub name: String,
    /// The files' paths relative to the folder, with `/` between their parts, in sorted order.
    pub files: Vec<String>,
    pub(crate) paths: Vec<PathBuf>,
    /// The folders and links that could not be followed.
    pub(crate) unreadable: Vec<Skipped>,
}

impl Folder {
    /// Lists a folder, and follows its links.
    pub fn list(folder: &Path) -> Result<Self, Error> {
        let name = folder.display().to_string();
        if let Err(cause) = folder.read_dir() {
            refuse!("{name}: It cannot be read as a folder ({cause}).");
        }
        let relative = |path: &Path| {
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        let (mut found, mut unreadable) = (Vec::new(), Vec::new());
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_ignored(&relative(entry.path()))) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.push((relative(entry.path()), entry.into_path())),
                Err(cause) => {
                    let file = relative(cause.path().unwrap_or(folder));
                    let reason = match cause.io_error() {
                        Some(cause) => format!("It could not be read ({cause})."),
                        None => "It links to a folder that contains it.".into(),
                    };
                    unreadable.extend((!is_ignored(&file)).then_some(Skipped { file, reason }));
                }
            }
        }
        if found.is_empty() {
            refuse!("{name}: The folder has no photos.");
        }
        found.sort();
        let (files, paths) = found.into_iter().unzip();
        Ok(Self { name, files, paths, unreadable })
    }

    /// Some files from anywhere, in the given order. Each is named by its whole path.
    pub fn of(name: &str, paths: Vec<PathBuf>) -> Self {
        let files = paths.iter().map(|path| path.display().to_string()).collect();
        Self { name: name.into(), files, paths, unreadable: Vec::new() }
    }
}

/// A photo's bytes. Another kind of file is refused by its first bytes, however large it is.
pub(crate) fn read_photo(path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = path.metadata()?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        refuse!("It is not an ordinary file.");
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(64).read_to_end(&mut bytes)?;
    check_format(&bytes).map_err(|reason| Error::new(reason.to_string()))?;
    if metadata.len() > MAX_FILE_BYTES {
        refuse!("It is past the limit of {} GB.", MAX_FILE_BYTES / 1_000_000_000);
    }
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
