//! Arguments that name files: `FILE`, `FILE:NAME`, a folder, or a pattern with wildcards.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use zeroshot_evaluate::{Pick, is_data_file, natural_order};
use zeroshot_files::{Error, File, Reader, Source, refuse};

const MAX_PIPED_BYTES: u64 = 1_000_000_000;
const MAX_FOLDER_DEPTH: usize = 8;

/// The files that the arguments name, each once.
#[derive(Default)]
pub struct Paths {
    paths: Vec<String>,
    positions: HashMap<String, usize>,
}

impl Paths {
    /// Every file that some arguments stand for.
    pub fn pick_all(&mut self, arguments: &[String]) -> Result<Vec<Pick>, Error> {
        let mut picks = Vec::new();
        for argument in arguments {
            let (paths, array) = expand(argument);
            for path in paths {
                let files = if Path::new(&path).is_dir() { folder(&path)? } else { vec![path] };
                let array = array.map(String::from);
                picks.extend(
                    files
                        .into_iter()
                        .map(|path| Pick { file: self.position(path), array: array.clone() }),
                );
            }
        }
        Ok(picks)
    }

    /// The one file that an argument stands for, if the argument was given.
    pub fn pick_one(&mut self, argument: Option<String>) -> Result<Option<Pick>, Error> {
        let mut picks = self.pick_all(argument.as_slice())?;
        if let (Some(argument), count @ 2..) = (argument, picks.len()) {
            refuse!("{argument}: It stands for {count} files, but this option takes one.");
        }
        Ok(picks.pop())
    }

    fn position(&mut self, path: String) -> usize {
        *self.positions.entry(path).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.paths.len() - 1
        })
    }

    pub fn open(&self, on_progress: impl Fn(f64)) -> Result<Vec<File>, Error> {
        let open = |(done, path): (usize, &String)| {
            if done > 0 {
                on_progress(done as f64 / self.paths.len() as f64);
            }
            open(path)
        };
        self.paths.iter().enumerate().map(open).collect()
    }
}

/// The paths in an argument, and the name after them. Wildcards are expanded here, because `cmd.exe`
/// never does that, and no shell does it for `*.parquet:label`.
fn expand(argument: &str) -> (Vec<String>, Option<&str>) {
    // A path may have colons of its own, and so may an array's name.
    let splits =
        argument.rmatch_indices(':').map(|(at, _)| (&argument[..at], Some(&argument[at + 1..])));
    let mut readings = [(argument, None)].into_iter().chain(splits);
    if let Some((path, array)) = readings.clone().find(|(path, _)| Path::new(path).exists()) {
        return (vec![path.into()], array);
    }
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        case_sensitive: !cfg!(windows),
        ..Default::default()
    };
    let matches = |(pattern, array)| {
        let paths = glob::glob_with(pattern, options).ok()?.flatten();
        let paths: Vec<String> = paths.map(|path| path.display().to_string()).collect();
        (!paths.is_empty()).then_some((paths, array))
    };
    readings.find_map(matches).unwrap_or((vec![argument.into()], None))
}

/// The data files in a folder and in those below it, in the order of the numbers in their names.
fn folder(path: &str) -> Result<Vec<String>, Error> {
    fn collect(folder: &Path, depth: usize, files: &mut Vec<String>) -> io::Result<()> {
        if depth > MAX_FOLDER_DEPTH {
            return Err(io::Error::other(format!(
                "its folders are nested over {MAX_FOLDER_DEPTH} deep"
            )));
        }
        for entry in fs::read_dir(folder)? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            match path.is_dir() {
                _ if !is_data_file(&name.to_string_lossy()) => {}
                true => collect(&path, depth + 1, files)?,
                false => files.push(path.display().to_string()),
            }
        }
        Ok(())
    }
    let mut files = Vec::new();
    collect(Path::new(path), 0, &mut files).map_err(|cause| Error::from(cause).of(path))?;
    if files.is_empty() {
        refuse!("{path}: The folder has no files of data.");
    }
    Ok(natural_order(&files).into_iter().map(|at| files[at].clone()).collect())
}

fn open(path: &str) -> Result<File, Error> {
    let unread = |cause| Error::from(cause).of(path);
    if fs::metadata(path).map_err(unread)?.is_file() {
        return File::open(path, OnDisk(path.into()));
    }
    // A pipe can be read only once.
    let mut bytes = Vec::new();
    let mut pipe = io::Read::take(fs::File::open(path).map_err(unread)?, MAX_PIPED_BYTES + 1);
    if io::copy(&mut pipe, &mut bytes).map_err(unread)? > MAX_PIPED_BYTES {
        refuse!("{path}: A pipe's limit is 1 GB. Save it as a file.");
    }
    File::open(path, bytes)
}

struct OnDisk(PathBuf);

impl Source for OnDisk {
    fn reader(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(Box::new(fs::File::open(&self.0)?))
    }
}
