//! How a text parts its cells and spells its numbers.

use std::borrow::Cow;
use std::io::{self, Read};

use super::SAMPLE_ROWS;
use crate::Error;

/// One row that is not blank. Bytes that are not UTF-8 stand as U+FFFD, as they may not matter.
#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// A spreadsheet's errors start as comments do.
    pub(super) fn is_comment(&self) -> bool {
        const ERRORS: [&str; 7] =
            ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
        self.cells[0].starts_with('#') && !ERRORS.contains(&&*self.cells[0])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
    pub(super) has_quotes: bool,
}

/// It never occurs, so each line is one cell.
pub(super) const NO_DELIMITER: u8 = 0;

impl Dialect {
    /// The dialect of a text that starts with `head`, and its first rows. It is the one that gives
    /// rows of equal lengths, with the largest share of numbers.
    pub(super) fn of(head: &[u8]) -> (Self, Vec<Row>) {
        let trial = |delimiter| {
            let dialect = Self { delimiter, has_quotes: true };
            let rows = dialect.rows(head).map_while(Result::ok);
            (dialect, rows.take(SAMPLE_ROWS).collect::<Vec<_>>())
        };
        let mut best = (0.0, trial(NO_DELIMITER));
        for (dialect, rows) in b"\t;,| ".map(trial) {
            let width = usual_width(&rows);
            let usual = rows.iter().filter(|row| row.cells.len() == width);
            let numbers =
                usual.clone().flat_map(|row| &row.cells).filter(|cell| number(cell).is_some());
            let merit = 1.0 + numbers.count() as f64 / (usual.count() * width) as f64;
            // Words alone are no reason to part at spaces.
            let least = if dialect.delimiter == b' ' && !head.contains(&b'"') { 1.0 } else { 0.0 };
            if width > 1 && merit > f64::max(best.0, least) {
                best = (merit, (dialect, rows));
            }
        }
        best.1
    }

    pub(super) fn rows(self, text: impl Read) -> impl Iterator<Item = Result<Row, Error>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .quoting(self.has_quotes)
            .has_headers(false)
            .flexible(true)
            .from_reader(PlainEnds { text: text.chain(&b"\n"[..]), is_after_return: false });
        let mut record = csv::ByteRecord::new();
        let mut next = move || {
            while reader.read_byte_record(&mut record).map_err(io::Error::from)? {
                // Runs of spaces line columns up, and part them only once.
                let cells = record.iter().filter(|cell| self.delimiter != b' ' || !cell.is_empty());
                let cells: Vec<String> =
                    cells.map(|cell| String::from_utf8_lossy(cell).trim().into()).collect();
                if cells.iter().any(|cell| !cell.is_empty()) && !cells[0].starts_with("sep=") {
                    return Ok(Some(Row { line: reader.position().line() - 1, cells }));
                }
            }
            Ok(None)
        };
        std::iter::from_fn(move || next().transpose())
    }
}

/// Ends every line with a bare `\n`. Only then does `csv` count lines as an editor does.
struct PlainEnds<R> {
    text: R,
    is_after_return: bool,
}

impl<R: Read> Read for PlainEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.text.read(buffer)?, 0);
            for at in 0..count {
                let byte = buffer[at];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(byte != b'\n' || !self.is_after_return);
                self.is_after_return = byte == b'\r';
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The length of most rows; the larger of two that are as common.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let rows = rows.iter().take(SAMPLE_ROWS);
    let weight = |row: &Row| if row.is_comment() { 1 } else { SAMPLE_ROWS };
    let votes = |width: usize| {
        rows.clone().filter(|row| row.cells.len() == width).map(weight).sum::<usize>()
    };
    rows.clone().map(|row| row.cells.len()).max_by_key(|&width| (votes(width), width)).unwrap_or(0)
}

/// A cell's number, with a decimal point or comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| {
        let is_decimal_comma = cell
            .split_once(',')
            .is_some_and(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()));
        let cell =
            if is_decimal_comma { cell.replacen(',', ".", 1).into() } else { Cow::from(cell) };
        cell.replace('−', "-").parse().ok()
    })
}
