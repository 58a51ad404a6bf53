//! A file of any format. The format is told by the first bytes.

use std::io::{Read, SeekFrom};
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use crate::archive::{Archive, Member};
use crate::source::up_to;
use crate::tree::Node;
use crate::{Entry, Error, Source, json, npy, refuse, safetensors, text, torch};

/// Formats that people may bring, and that are better named than read as text.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x89HDF", "an HDF5 file"),
    (b"MATLAB", "a MATLAB file"),
    (b"\xd0\xcf\x11\xe0", "an .xls file, or a workbook with a password"),
    (b"FEA1", "a Feather file of version 1"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"\x80", "a plain pickle, which is never run"),
    (b"version https://git-lfs", "a Git LFS pointer, without its data"),
];

const BINARY_EXTENSIONS: [&str; 9] =
    ["npy", "npz", "pt", "pth", "safetensors", "parquet", "arrow", "feather", "xlsx"];
const FORMATS: &str = "Save it as .npy, .npz, .safetensors, .pt, .parquet, .xlsx, .csv or .json.";

pub(crate) const PARQUET: &[u8] = b"PAR1";
pub(crate) const ARROW_FILE: &[u8] = b"ARROW1";
pub(crate) const ARROW_STREAM: &[u8] = b"\xff\xff\xff\xff";
const UTF_16: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
const WORKBOOK: &str = "xl/workbook.xml";

/// The most bytes of a file inside an archive, other than a `.npy` file. It is held in memory.
const MAX_INNER_BYTES: u64 = 300_000_000;

/// A file whose layout has been read and checked. A clone shares the original's data.
#[derive(Clone)]
pub struct File(Arc<Opened>);

struct Opened {
    name: String,
    source: Arc<dyn Source>,
    bytes: u64,
    entries: Vec<Entry>,
    keeps_order: bool,
    sha256: OnceLock<Result<String, Error>>,
}

impl File {
    /// Finds the arrays and columns in `source`. An error starts with `name`.
    pub fn open(name: &str, source: impl Source + 'static) -> Result<Self, Error> {
        let source: Arc<dyn Source> = Arc::new(source);
        let open = || {
            let (head, bytes) = head(&*source)?;
            let entries = entries(name, &source, false)?;
            let (keeps_order, sha256) = (!safetensors::is_start(&head), OnceLock::new());
            Ok(Opened { name: name.into(), source, bytes, entries, keeps_order, sha256 })
        };
        open().map(|opened| Self(Arc::new(opened))).map_err(|error: Error| error.of(name))
    }

    /// The name that it was opened with.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its size in bytes.
    pub fn bytes(&self) -> u64 {
        self.0.bytes
    }

    /// Its arrays and columns. There is at least one.
    pub fn entries(&self) -> &[Entry] {
        &self.0.entries
    }

    /// Whether a dictionary's keys are in the order in which they were saved. safetensors sorts them.
    pub fn keeps_order(&self) -> bool {
        self.0.keeps_order
    }

    /// Its SHA-256, as `sha256sum` prints it. The hash is computed only once.
    pub fn sha256(&self) -> Result<String, Error> {
        let hash = || -> Result<String, Error> {
            let (mut reader, mut hasher, mut buffer) =
                (self.0.source.reader()?, Sha256::new(), vec![0; 1 << 18]);
            while let count @ 1.. = reader.read(&mut buffer)? {
                hasher.update(&buffer[..count]);
            }
            Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
        };
        self.0.sha256.get_or_init(hash).clone().map_err(|error| error.of(self.name()))
    }
}

/// Whether reading `source` takes the feature `large-readers`.
pub fn needs_large_readers(source: &dyn Source) -> bool {
    let is_large = |head: &[u8]| {
        [PARQUET, ARROW_FILE, ARROW_STREAM]
            .iter()
            .chain(&UTF_16)
            .any(|magic| head.starts_with(magic))
            && !safetensors::is_start(head)
    };
    let check = || -> Result<bool, Error> {
        let (head, bytes) = head(source)?;
        if !is_archive(&head) {
            let start = up_to(&mut text::utf8(source.reader()?)?, text::SAMPLE_BYTES)?;
            return Ok(is_large(&head) || json::is_lines(&start));
        }
        let mut archive = Archive::open(source)?;
        for (index, Member { name, .. }) in archive.members(bytes)?.iter().enumerate() {
            let is_array = name.ends_with(".npy") || name.contains("/data/");
            let mut start = || archive.read(index, |reader| Ok(up_to(reader, 64)?));
            if name == WORKBOOK
                || name.ends_with(".xlsx")
                || name.ends_with(".jsonl")
                || (!is_array && is_large(&start()?))
            {
                return Ok(true);
            }
        }
        Ok(false)
    };
    check().unwrap_or(false)
}

/// The first bytes of a file, and its size.
fn head(source: &dyn Source) -> Result<(Vec<u8>, u64), Error> {
    let mut reader = source.reader()?;
    Ok((up_to(&mut reader, 64)?, reader.seek(SeekFrom::End(0))?))
}

fn is_archive(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

fn entries(name: &str, source: &Arc<dyn Source>, is_inner: bool) -> Result<Vec<Entry>, Error> {
    let ((head, bytes), mut reader) = (head(&**source)?, source.reader()?);
    let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
    #[cfg(not(feature = "large-readers"))]
    if needs_large_readers(&**source) {
        refuse!("Reading it takes the feature \"large-readers\" of zeroshot-files.");
    }

    let mut entries = if head.is_empty() {
        refuse!("The file is empty.")
    } else if head.starts_with(npy::MAGIC) {
        npy::arrays(&mut *reader, bytes)?.entries()
    } else if is_archive(&head) {
        archive_entries(source, bytes, is_inner)?
    } else if torch::is_legacy(&head) {
        torch::legacy_tensors(&mut *reader, bytes)?.entries()
    } else if safetensors::is_start(&head) {
        safetensors::tensors(&mut *reader, bytes)?.entries()
    } else if let Some(entries) = columnar_entries(&head, source, bytes) {
        entries?
    } else if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        refuse!("It is {what}. {FORMATS}")
    } else if BINARY_EXTENSIONS.contains(&&*extension) {
        refuse!("It is truncated or damaged: it does not start as a .{extension} file does.")
    } else {
        text::entries(source, &extension)?
    };
    for entry in &mut entries {
        entry.source.get_or_insert_with(|| source.clone());
    }
    match entries.first() {
        None => refuse!("It holds no array or list. {FORMATS}"),
        Some(first) => match first.problem().filter(|_| first.name.is_empty()) {
            Some(problem) => Err(problem.clone()),
            None => Ok(entries),
        },
    }
}

#[cfg(feature = "large-readers")]
use crate::large::columnar_entries;

#[cfg(not(feature = "large-readers"))]
fn columnar_entries(_: &[u8], _: &Arc<dyn Source>, _: u64) -> Option<Result<Vec<Entry>, Error>> {
    None
}

/// The entries of a workbook, of a PyTorch file, or else of the files in a zip archive such as `.npz`.
fn archive_entries(
    source: &Arc<dyn Source>,
    bytes: u64,
    is_inner: bool,
) -> Result<Vec<Entry>, Error> {
    let mut archive = Archive::open(&**source)?;
    let members = archive.members(bytes)?;
    #[cfg(feature = "large-readers")]
    if members.iter().any(|member| member.name == WORKBOOK) {
        return crate::large::sheet_entries(&**source);
    }
    if members.iter().any(|member| ["content.xml", "xl/workbook.bin"].contains(&&*member.name)) {
        refuse!("It is an .ods or .xlsb workbook. Save it as .xlsx or .csv.");
    }
    if let Some(tensors) = torch::tensors(&mut archive, &members)? {
        return Ok(tensors.entries());
    }
    let (mut arrays, mut others) = (Vec::new(), Vec::new());
    for (index, Member { name, region }) in members.iter().enumerate() {
        // Finder adds a shadow of each file to the archives that it makes.
        if name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store") {
            continue;
        }
        if let Some(name) = name.strip_suffix(".npy") {
            let view = archive.read(index, |reader| npy::member(reader, *region));
            arrays.push((name.into(), Node::array(Entry::of_view(view))));
            continue;
        }
        let inner = archive.read(index, |reader| {
            if is_inner || region.length > MAX_INNER_BYTES {
                refuse!(
                    "It is too large or too deeply nested to read in place. Unpack the archive."
                );
            }
            let inner: Arc<dyn Source> = Arc::new(up_to(reader, u64::MAX)?);
            entries(name, &inner, true)
        });
        let inner = inner.unwrap_or_else(|error| vec![Entry::unreadable(error)]);
        others.extend(inner.into_iter().map(|entry| entry.within(name)));
    }
    Ok(Node::Dictionary(arrays).entries().into_iter().chain(others).collect())
}
