//! How a text separates its cells.

use std::collections::HashSet;
use std::io::{self, Read};

use super::not_utf8;
use crate::cell::list_shape;
use crate::grid::{Row, SAMPLE_ROWS, usual_width};
use crate::{Error, number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    pub(super) delimiter: u8,
}

/// This byte never occurs in a text, so each line is one cell.
pub(super) const NO_DELIMITER: u8 = 0;

impl Dialect {
    /// The dialect of a text that starts with `head`, and its first rows. Of the delimiters that
    /// make it a table, the one that gives the largest share of numbers wins.
    pub(super) fn of(head: &[u8], is_csv: bool) -> (Self, Vec<Row>) {
        let trial = |delimiter| {
            let (dialect, mut rows) = (Self { delimiter }, Vec::new());
            // A fault is reported when the whole file is read.
            _ = dialect.each_row(&mut String::from_utf8_lossy(head).as_bytes(), &mut |row| {
                rows.push(row.clone());
                Ok(rows.len() < SAMPLE_ROWS)
            });
            (dialect, rows)
        };
        let mut best = (0.0, trial(NO_DELIMITER));
        for (dialect, rows) in b"\t;,| ".map(trial) {
            let width = usual_width(&rows);
            let usual = rows.iter().filter(|row| row.cells.len() == width);
            // Splitting at spaces would find the numbers inside a list, so a list outweighs them.
            let worth = |cell: &str| match number(cell) {
                Some(_) => 1,
                None => width * usize::from(list_shape(cell).is_some()),
            };
            let numbers: usize = usual.clone().flat_map(Row::texts).map(worth).sum();
            let share = (numbers as f64 / (usual.count() * width) as f64).min(1.0);
            let merit =
                if dialect.delimiter == b' ' && is_csv && best.0 > 0.0 { 0.0 } else { 1.0 + share };
            if width > 1 && merit > best.0 && dialect.makes_table(&rows, share, is_csv) {
                best = (merit, (dialect, rows));
            }
        }
        best.1
    }

    /// Names and prompts hold spaces and commas of their own, so those alone do not make a table.
    fn makes_table(self, rows: &[Row], share_of_numbers: f64, is_csv: bool) -> bool {
        let width = usual_width(rows);
        let body: Vec<&Row> = rows.iter().filter(|row| !row.is_comment()).skip(1).collect();
        let is_title = |row: &&Row| {
            row.cells.len() != width && (self.delimiter != b' ' || share_of_numbers > 0.5)
        };
        let body: Vec<&Row> = body.into_iter().skip_while(is_title).collect();
        // Cutting a list apart would turn its first and last numbers into words, such as "[0.5".
        let is_cut_list =
            |cell: &str| cell.starts_with('[') && (cell == "[" || number(&cell[1..]).is_some());
        let is_regular = body.iter().all(|row| row.cells.len() == width);
        let column = |at: usize| body.iter().map(move |row| row.cell(at));
        let is_distinct = |at| column(at).collect::<HashSet<_>>().len() == body.len();
        let is_numeric = |at| column(at).all(|cell| cell.is_empty() || number(cell).is_some());
        let is_numbering = |at| {
            let is_small = |cell: &str| cell.parse().is_ok_and(|n: usize| n <= rows.len());
            is_distinct(at)
                && (column(at).all(is_small) || (rows.len() == SAMPLE_ROWS && is_numeric(at)))
        };
        let is_file = |cell: &str| cell.contains('/') || cell.trim_end_matches('.').contains('.');
        let is_keyed = is_distinct(0) && column(0).all(is_file);
        let is_id = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
        let has_ids = is_distinct(0) && column(0).all(is_id) && is_numeric(width - 1);
        match self.delimiter {
            _ if body.is_empty() || body[0].texts().any(is_cut_list) => false,
            b'\t' => true,
            _ if share_of_numbers > 0.5 => true,
            b' ' => {
                let is_numbered = is_numbering(0) || (is_distinct(0) && is_numbering(width - 1));
                is_regular && (is_keyed || has_ids || is_numbered)
            }
            _ if is_csv => {
                2 * body.iter().filter(|row| row.cells.len() == width).count() > body.len()
            }
            _ => is_regular && (is_keyed || (0..width).any(is_numeric)),
        }
    }

    /// Shows each row that is not blank to `visit`, until that returns false.
    pub(super) fn each_row(
        self,
        text: &mut dyn Read,
        visit: &mut dyn FnMut(&Row) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(PlainEnds { text: text.chain(&b"\n"[..]), is_after_return: false });
        let mut row = Row::default();
        loop {
            let result = reader.read_record(&mut row.cells);
            row.line = reader.position().line() - 1;
            match result {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(error) if error.is_io_error() => return Err(io::Error::from(error).into()),
                Err(_) => return Err(not_utf8(row.line)),
            }
            // A run of spaces lines columns up, and separates them only once.
            if self.delimiter == b' ' && row.texts().any(str::is_empty) {
                row.cells = row.texts().filter(|cell| !cell.is_empty()).collect();
            }
            let is_blank = row.texts().all(str::is_empty) || row.cell(0).starts_with("sep=");
            if !is_blank && !visit(&row)? {
                return Ok(());
            }
        }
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
