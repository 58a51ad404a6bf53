//! Text tables, as NumPy, pandas, R and spreadsheets save them.

mod dialect;
mod heading;
mod list;
mod matrix;

use std::io::{self, BufRead, BufReader, Cursor, Read};

use dialect::{Dialect, Row};

use crate::source::up_to;
use crate::{Error, Outline, Source, refuse};

/// Of a text that is held whole: a list, or any in UTF-16.
const MAX_WHOLE_BYTES: u64 = 300_000_000;

/// The dialect is told from this much: enough for a few rows of the widest embeddings.
const SAMPLE_BYTES: u64 = 1 << 20;
const SAMPLE_ROWS: usize = 50;

pub(crate) struct Table {
    dialect: Dialect,
    /// Whether its name promises columns. Otherwise a comma may be part of a sentence.
    is_csv: bool,
    sample: Vec<Row>,
    /// Its rows, as estimated from the sample's bytes.
    rows: usize,
}

impl Table {
    pub(crate) fn open(source: &dyn Source, extension: &str, bytes: u64) -> Result<Self, Error> {
        let mut head = up_to(&mut utf8(source)?, SAMPLE_BYTES)?;
        if head.contains(&0) {
            refuse!("It is neither text nor a known format: .npy, .npz, .safetensors or .pt.");
        }
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let is_cut = head.len() as u64 == SAMPLE_BYTES;
        if is_cut && let Some(end) = head.iter().rposition(is_end) {
            head.truncate(end);
        }
        let lines = head.split(is_end).filter(|line| !line.is_empty()).count();
        let rows =
            if is_cut { (lines as u64 * bytes / head.len().max(1) as u64) as usize } else { lines };
        let (dialect, sample) = Dialect::of(&head);
        if sample.is_empty() {
            refuse!("The file is empty: it has only blank lines.");
        }
        Ok(Self { dialect, is_csv: ["csv", "tsv"].contains(&extension), sample, rows })
    }

    /// The table, and a column of labels if it stands beside embeddings.
    pub(crate) fn outlines(&self) -> Vec<Outline> {
        let outline = |name: &str, shape, element: &str| Outline {
            name: name.into(),
            shape,
            element: element.into(),
        };
        match matrix::Layout::of(self) {
            Ok(layout) if layout.width() > 1 => {
                let rows = self.rows.saturating_sub(layout.skipped);
                let labels = layout.labels.iter().map(|name| outline(name, vec![rows], "text"));
                [outline("", vec![rows, layout.width()], "number")]
                    .into_iter()
                    .chain(labels)
                    .collect()
            }
            _ => vec![outline("", vec![self.rows], "text")],
        }
    }
}

/// A text in UTF-8, without its byte order mark. Spreadsheets and PowerShell also write UTF-16.
fn utf8(source: &dyn Source) -> Result<Box<dyn Read + '_>, Error> {
    let mut reader = BufReader::with_capacity(1 << 16, source.reader()?);
    let unit = match reader.fill_buf()? {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        head => {
            let mark = if head.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
            reader.consume(mark);
            return Ok(Box::new(reader));
        }
    };
    let bytes = within(&mut reader, MAX_WHOLE_BYTES)?;
    let units = bytes.as_chunks().0.iter().skip(1).map(|&pair| unit(pair));
    let text: Result<String, _> = char::decode_utf16(units).collect();
    Ok(Box::new(Cursor::new(text.map_err(io::Error::other)?)))
}

fn within(reader: &mut dyn Read, limit: u64) -> Result<Vec<u8>, Error> {
    let bytes = up_to(reader, limit + 1)?;
    if bytes.len() as u64 > limit {
        refuse!(
            "It is past the limit of {} MB for such a text. Save it as .npy.",
            limit / 1_000_000
        );
    }
    Ok(bytes)
}

/// All of a text.
pub(crate) fn whole(source: &dyn Source, limit: u64) -> Result<String, Error> {
    String::from_utf8(within(&mut utf8(source)?, limit)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        not_utf8(valid.split(|&byte| byte == b'\n').count() as u64)
    })
}

fn not_utf8(line: u64) -> Error {
    Error::new(format!(
        "Line {line} is not UTF-8. Save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")."
    ))
}
