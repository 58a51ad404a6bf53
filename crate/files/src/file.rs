//! A file of any format, which is told by its first bytes.

use std::io::{Read, SeekFrom};

use sha2::{Digest, Sha256};

use crate::archive::Archive;
use crate::entry::Entry;
use crate::source::up_to;
use crate::text::{self, Table};
use crate::view::Region;
use crate::{
    Array, Error, List, Outline, Purpose, Source, json, listed, npy, quoted, refuse, safetensors,
    torch,
};

/// Formats that people may bring, and that are better named than read as text.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x89HDF", "an HDF5 file"),
    (b"PAR1", "a Parquet file"),
    (b"MATLAB", "a MATLAB file"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x80", "a plain pickle, which is never run"),
    (b"version https://git-lfs", "a Git LFS pointer, without its data"),
];

const FORMATS: &str = "Save it as .npy, .npz, .safetensors, .pt, .csv or .json.";

/// A file whose headers have been read and checked. Its errors start with its name.
pub struct File {
    name: String,
    source: Box<dyn Source>,
    bytes: u64,
    contents: Contents,
}

enum Contents {
    Entries(Vec<Entry>),
    Table(Table),
}

impl File {
    /// Reads what `source` holds, but none of its data.
    pub fn open(name: &str, source: impl Source + 'static) -> Result<Self, Error> {
        let (bytes, contents) = contents(name, &source).map_err(|error| error.of(name))?;
        Ok(Self { name: name.into(), source: Box::new(source), bytes, contents })
    }

    /// As it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Its SHA-256, as `sha256sum` prints it.
    pub fn sha256(&self) -> Result<String, Error> {
        let hash = || -> Result<String, Error> {
            let (mut reader, mut hasher, mut buffer) =
                (self.source.reader()?, Sha256::new(), vec![0; 1 << 18]);
            while let count @ 1.. = reader.read(&mut buffer)? {
                hasher.update(&buffer[..count]);
            }
            Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
        };
        hash().map_err(|error| error.of(&self.name))
    }

    /// All that it holds.
    pub fn outlines(&self) -> Vec<Outline> {
        match &self.contents {
            Contents::Entries(entries) => entries.iter().map(Entry::outline).collect(),
            Contents::Table(table) => table.outlines(),
        }
    }

    /// The numbers under the name `pick`, or its only ones.
    pub fn array(&self, pick: Option<&str>) -> Result<Array, Error> {
        match &self.contents {
            Contents::Table(table) => match pick {
                Some(name) => Err(Error::new(format!(
                    "A table is one array, so {} picks nothing.",
                    quoted(name)
                ))),
                None => table.array(&*self.source),
            }
            .map_err(|error| error.of(&self.name)),
            Contents::Entries(entries) => {
                let entry = self.choose(entries, pick)?;
                entry.array(&*self.source).map_err(|error| self.blame(entry, error))
            }
        }
    }

    /// The list or column under the name `pick`, or its only one. `counts` are the lengths that
    /// would fit: they tell a heading from an item, and choose among a JSON file's lists.
    pub fn list(
        &self,
        pick: Option<&str>,
        purpose: Purpose,
        counts: &[usize],
    ) -> Result<List, Error> {
        let entries = match &self.contents {
            Contents::Entries(entries) => entries,
            Contents::Table(table) => {
                return table
                    .list(&*self.source, pick, purpose, counts)
                    .map_err(|error| error.of(&self.name));
            }
        };
        let fits = |entry: &&Entry| counts.contains(&entry.outline().shape.iter().product());
        let is_open =
            pick.is_none() && entries.len() > 1 && self.name.to_lowercase().ends_with(".json");
        let (entry, note) = match entries.iter().filter(fits).collect::<Vec<_>>()[..] {
            [entry] if is_open => (
                entry,
                Some(format!("{} is its only list of the right length.", quoted(&entry.name))),
            ),
            _ => (self.choose(entries, pick)?, None),
        };
        let list = entry.list(&*self.source).map_err(|error| self.blame(entry, error))?;
        Ok(List { notes: note.into_iter().collect(), ..list })
    }

    fn choose<'a>(&self, entries: &'a [Entry], pick: Option<&str>) -> Result<&'a Entry, Error> {
        let names = listed(&entries.iter().map(|entry| &entry.name).collect::<Vec<_>>());
        let message = match (pick, entries) {
            (None, [only]) => return Ok(only),
            (None, _) => format!(
                "It holds {names}. Pick one, as in {}.",
                quoted(&format!("FILE:{}", entries[0].name))
            ),
            (Some(pick), _) => match entries.iter().find(|entry| entry.name == pick) {
                Some(entry) => return Ok(entry),
                None if entries[0].name.is_empty() => {
                    format!("It holds one array, so {} picks nothing.", quoted(pick))
                }
                None => format!("It has no array {}. It holds {names}.", quoted(pick)),
            },
        };
        Err(Error::new(message).of(&self.name))
    }

    fn blame(&self, entry: &Entry, error: Error) -> Error {
        error.of(format!("{}:{}", self.name, entry.name).trim_end_matches(':'))
    }
}

fn contents(name: &str, source: &dyn Source) -> Result<(u64, Contents), Error> {
    let mut reader = source.reader()?;
    let head = up_to(&mut reader, 64)?;
    let bytes = reader.seek(SeekFrom::End(0))?;
    reader.rewind()?;
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();

    let entries = if head.is_empty() {
        refuse!("The file is empty.")
    } else if head.starts_with(npy::MAGIC) {
        let body = npy::array(&mut reader, Region { member: None, start: 0, length: bytes })?;
        vec![Entry { name: String::new(), body: Ok(body) }]
    } else if head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06") {
        let mut archive = Archive::open(source)?;
        let members = archive.members(bytes)?;
        torch::tensors(&mut archive, &members)?
            .unwrap_or_else(|| npy::arrays(&mut archive, &members))
    } else if torch::is_legacy(&head) {
        torch::legacy_tensors(&mut *reader, bytes)?
    } else if safetensors::is_start(&head) {
        safetensors::tensors(&mut *reader, bytes)?
    } else if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        refuse!("It is {what}. {FORMATS}")
    } else if ["npy", "npz", "pt", "pth", "safetensors"].contains(&&*extension) {
        refuse!("It is truncated or damaged: it does not start as a .{extension} file does.")
    } else if extension == "json" {
        json::lists(&text::whole(source, json::MAX_BYTES)?)?
    } else {
        return Ok((bytes, Contents::Table(Table::open(source, &extension, bytes)?)));
    };
    match &entries[..] {
        [] => refuse!("It holds no array. {FORMATS}"),
        [Entry { name, body: Err(error) }] if name.is_empty() => Err(error.clone()),
        _ => Ok((bytes, Contents::Entries(entries))),
    }
}
