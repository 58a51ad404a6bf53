//! `FILE` and `FILE:NAME`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use zeroshot_evaluate::Pick;
use zeroshot_files::{Error, File, Reader, Source};

/// The files that arguments name, each once.
#[derive(Default)]
pub struct Paths(Vec<String>);

impl Paths {
    pub fn pick(&mut self, argument: &str) -> Pick {
        // A path may have colons of its own, and so may an array's name.
        let splits = argument
            .rmatch_indices(':')
            .map(|(at, _)| (&argument[..at], Some(&argument[at + 1..])));
        let mut readings = [(argument, None)].into_iter().chain(splits);
        let (path, array) =
            readings.find(|(path, _)| Path::new(path).exists()).unwrap_or((argument, None));
        let file = self.0.iter().position(|known| known == path).unwrap_or_else(|| {
            self.0.push(path.into());
            self.0.len() - 1
        });
        Pick { file, array: array.map(String::from) }
    }

    pub fn open(&self) -> Result<Vec<File>, Error> {
        self.0.iter().map(|path| open(path)).collect()
    }
}

fn open(path: &str) -> Result<File, Error> {
    let unread = |cause| Error::from(cause).of(path);
    let metadata = fs::metadata(path).map_err(unread)?;
    if metadata.is_file() {
        return File::open(path, OnDisk(path.into()));
    }
    if metadata.is_dir() {
        return Err(Error::new(format!(
            "It is a folder. Name its files, as in {}.",
            Path::new(path).join("*").display()
        ))
        .of(path));
    }
    // A pipe can be read only once.
    let mut bytes = Vec::new();
    let mut pipe = io::Read::take(fs::File::open(path).map_err(unread)?, MAX_PIPED_BYTES + 1);
    if io::copy(&mut pipe, &mut bytes).map_err(unread)? > MAX_PIPED_BYTES {
        return Err(Error::new("A pipe's limit is 1 GB. Save it as a file.").of(path));
    }
    File::open(path, bytes)
}

const MAX_PIPED_BYTES: u64 = 1_000_000_000;

struct OnDisk(PathBuf);

impl Source for OnDisk {
    fn reader(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(Box::new(fs::File::open(&self.0)?))
    }
}
