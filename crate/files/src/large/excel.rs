//! Excel workbooks. Each sheet is a table, and is held in memory.

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::guarded;
use crate::grid::{self, Header, Row, Rows};
use crate::{Entry, Error, MAX_ITEMS, Source, refuse};

/// The most cells in a workbook, counting the empty ones between those that are filled.
const MAX_CELLS: u64 = 4 * MAX_ITEMS;
const MAX_TEXT_BYTES: usize = 300_000_000;

/// The position and text of a filled cell, and whether it is stored as a string.
type Cell = ((u32, u32), String, bool);

fn damaged(cause: XlsxError) -> Error {
    Error::damaged("The workbook", cause)
}

/// The columns of each sheet that is not empty. If there are several, each is a group.
pub(crate) fn sheet_entries(source: &dyn Source) -> Result<Vec<Entry>, Error> {
    let sheets = guarded(|| read_sheets(source))?;
    let is_alone = sheets.len() == 1;
    let mut entries = Vec::new();
    for (name, cells) in sheets {
        let columns = columns(cells).unwrap_or_else(|error| vec![Entry::unreadable(error)]);
        entries.extend(
            columns.into_iter().map(|entry| entry.within(if is_alone { "" } else { &name })),
        );
    }
    Ok(entries)
}

fn read_sheets(source: &dyn Source) -> Result<Vec<(String, Vec<Cell>)>, Error> {
    let mut workbook = Xlsx::new(source.reader()?).map_err(damaged)?;
    let (mut sheets, mut earlier_cells, mut text_bytes) = (Vec::new(), 0, 0);
    for name in workbook.sheet_names() {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(damaged)?,
        };
        let (mut cells, mut rows, mut columns) = (Vec::new(), 0, 0);
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (text, is_string) = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::String(text) => (text.clone(), true),
                DataRef::SharedString(text) => (text.to_string(), true),
                other => (calamine::Data::from(other.clone()).to_string(), false),
            };
            let (row, column) = cell.get_position();
            (rows, columns) = (rows.max(u64::from(row) + 1), columns.max(u64::from(column) + 1));
            text_bytes += text.len();
            let size = rows.saturating_mul(columns).max(cells.len() as u64);
            if size > MAX_CELLS - earlier_cells || rows > MAX_ITEMS || text_bytes > MAX_TEXT_BYTES {
                refuse!(
                    "It is past the limit of {MAX_CELLS} cells or {} MB of text. Save it as CSV.",
                    MAX_TEXT_BYTES / 1_000_000
                );
            }
            if !text.trim().is_empty() {
                cells.push(((row, column), text, is_string));
            }
        }
        earlier_cells += rows * columns;
        if !cells.is_empty() {
            sheets.push((name, cells));
        }
    }
    Ok(sheets)
}

fn columns(mut cells: Vec<Cell>) -> Result<Vec<Entry>, Error> {
    cells.sort_by_key(|cell| cell.0);
    let first = cells.iter().map(|cell| cell.0.1).min().unwrap_or(0);
    let last = cells.iter().map(|cell| cell.0.1).max().unwrap_or(0);
    if first == last {
        let are_strings = cells.iter().all(|cell| cell.2);
        let mut lines = Vec::new();
        for ((row, _), text, _) in cells {
            lines.resize(row as usize, String::new());
            lines.push(text.trim().into());
        }
        return Ok(vec![grid::lines(lines, are_strings)?]);
    }
    let row = |filled: &[Cell]| {
        let mut row = Row { line: u64::from(filled[0].0.0) + 1, ..Row::default() };
        for column in first..=last {
            let cell = filled.binary_search_by_key(&column, |cell| cell.0.1).map(|at| &filled[at]);
            row.cells.push_field(cell.map_or("", |cell| &cell.1));
            row.are_strings.push(cell.is_ok_and(|cell| cell.2));
        }
        row
    };
    let sheet = Sheet(cells.chunk_by(|a, b| a.0.0 == b.0.0).map(row).collect());
    let header = Header::find(&sheet.0[..sheet.0.len().min(grid::SAMPLE_ROWS)]);
    grid::entries(sheet, header)
}

struct Sheet(Vec<Row>);

impl Rows for Sheet {
    fn each(&self, visit: &mut dyn FnMut(&Row) -> Result<bool, Error>) -> Result<(), Error> {
        for row in &self.0 {
            if !visit(row)? {
                break;
            }
        }
        Ok(())
    }
}
