//! Tables whose cells are text: CSV files, JSON Lines and spreadsheets. One pass finds each column's
//! type and length, and later passes read the columns that are asked for.

use std::collections::HashSet;
use std::sync::Arc;

use crate::cell::{is_missing, list_items, list_shape, number};
use crate::entry::{Body, Columns};
use crate::view::with_room;
use crate::{Entry, Error, Form, MAX_ITEMS, ValueType, quoted, refuse};

/// A table's width and heading are told from so many rows.
pub(crate) const SAMPLE_ROWS: usize = 50;
pub(crate) const MAX_COLUMNS: usize = 1 << 17;

/// One row that is not blank.
#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// Its line in the file or its row in the sheet, from 1.
    pub(crate) line: u64,
    pub(crate) cells: csv::StringRecord,
    /// Which cells are stored as strings. It is empty for plain text, which does not say.
    pub(crate) are_strings: Vec<bool>,
}

/// Rows that can be read any number of times.
pub(crate) trait Rows: Send + Sync {
    /// Shows each row to `visit`, until that returns false.
    fn each(&self, visit: &mut dyn FnMut(&Row) -> Result<bool, Error>) -> Result<(), Error>;
}

impl Row {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// A spreadsheet's errors, such as `#DIV/0!`, start as comments do.
    pub(crate) fn is_comment(&self) -> bool {
        let first = self.cell(0);
        first.starts_with('#') && first != "#N/A" && !first.ends_with(['!', '?'])
    }

    fn is_string(&self, column: usize) -> bool {
        self.are_strings.get(column) == Some(&true)
    }

    /// Whether a cell holds a number or a list of numbers.
    fn is_numeric(&self, column: usize) -> bool {
        let cell = self.cell(column);
        (!self.is_string(column) && number(cell).is_some()) || list_shape(cell).is_some()
    }

    fn has_fraction(&self) -> bool {
        self.texts().filter_map(number).any(|value| value.fract() != 0.0)
    }
}

/// The number of cells in most rows. Of two numbers that are as common, it is the larger.
pub(crate) fn usual_width(rows: &[Row]) -> usize {
    let weight = |row: &Row| if row.is_comment() { 1 } else { SAMPLE_ROWS };
    let votes =
        |width| rows.iter().filter(|row| row.cells.len() == width).map(weight).sum::<usize>();
    rows.iter().map(|row| row.cells.len()).max_by_key(|&width| (votes(width), width)).unwrap_or(0)
}

/// Where a table's data starts, and what its columns are called.
pub(crate) struct Header {
    /// It is 0 for a format that has no titles, comments or rows of headings.
    pub(crate) first_line: u64,
    pub(crate) width: usize,
    pub(crate) headings: Option<Vec<String>>,
}

impl Header {
    /// Skips titles and comments, and takes the next row as headings if it is unlike those below it.
    pub(crate) fn find(sample: &[Row]) -> Self {
        let width = usual_width(sample);
        let filled = |row: &Row| row.texts().filter(|cell| !cell.is_empty()).count();
        let is_title = |row: &Row| {
            let has_data = (0..row.cells.len()).any(|column| row.is_numeric(column));
            let is_lone = width > 1 && filled(row) == 1 && !row.cell(0).is_empty();
            let is_ragged = !(width - 1..=width).contains(&row.cells.len());
            // A spreadsheet may head its row numbers with "#".
            let is_numbered = sample[sample.len() - 1].cell(0).parse::<u64>().is_ok();
            let heads_numbers = row.cell(0) == "#" && row.cells.len() == width && is_numbered;
            (row.is_comment() && !heads_numbers) || (!has_data && (is_lone || is_ragged))
        };
        let start = sample.iter().position(|row| !is_title(row)).unwrap_or(0);
        let (first, below) = (&sample[start], &sample[start + 1..]);
        let headings_of = |row: &Row| {
            // R gives its row names no heading.
            let missing = std::iter::repeat_n("", width.saturating_sub(row.cells.len()));
            missing.chain(row.texts()).map(String::from).collect::<Vec<_>>()
        };
        if !below.is_empty() && is_heading(first, below, width) {
            return Self { first_line: first.line + 1, width, headings: Some(headings_of(first)) };
        }
        // NumPy writes its headings as a comment.
        let comment = sample[..start].last().filter(|row| {
            row.cells.len() == width && filled(row) == width && row.cell(0).starts_with("# ")
        });
        let headings = comment.map(headings_of).map(|mut headings| {
            headings[0].replace_range(..2, "");
            headings
        });
        Self { first_line: first.line, width, headings }
    }
}

fn is_heading(first: &Row, below: &[Row], width: usize) -> bool {
    if first.has_fraction() {
        return false;
    }
    let most = |test: &dyn Fn(&Row) -> bool| {
        2 * below.iter().filter(|row| test(row)).count() > below.len()
    };
    let is_word_over_numbers = |column: usize| {
        let is_word = !first.is_numeric(column) && !is_missing(first.cell(column));
        is_word && most(&|row| row.is_numeric(column))
    };
    // pandas heads its index with nothing, and unnamed columns with 0, 1, 2, …
    let heads_index = first.cell(0).is_empty() && below.iter().all(|row| !row.cell(0).is_empty());
    let numbers: Vec<i64> = first.texts().filter_map(|cell| cell.parse().ok()).collect();
    let are_distinct = first.texts().collect::<HashSet<_>>().len() == first.cells.len();
    let counts_up = numbers.iter().copied().eq(0..numbers.len() as i64);
    let is_binary = |row: &Row| row.texts().all(|cell| !matches!(number(cell), Some(2.0)));
    let is_numbering = match most(&Row::has_fraction) {
        true => numbers.len() > 1 && (counts_up || (are_distinct && numbers.len() > 3)),
        false => {
            counts_up && (numbers.len() > 3 || (numbers.len() == 3 && below.iter().all(is_binary)))
        }
    };
    first.cells.len() + 1 == width && !first.is_numeric(first.cells.len() - 1)
        || heads_index
        || is_numbering
        || (0..width).any(is_word_over_numbers)
}

/// What the cells of one column hold.
#[derive(Clone, Default)]
struct Census {
    words: usize,
    strings: usize,
    numbers: usize,
    lists: usize,
    has_fraction: bool,
    /// The shape of its first list.
    list_shape: Vec<usize>,
    first_cell: Option<String>,
}

impl Census {
    fn add(&mut self, cell: &str, is_string: bool) {
        self.first_cell.get_or_insert_with(|| cell.chars().take(200).collect());
        if let Some(value) = number(cell).filter(|_| !is_string) {
            self.numbers += 1;
            self.has_fraction |= value.fract() != 0.0;
        } else if self.lists > 0 && cell.starts_with('[') {
            self.lists += 1;
        } else if let Some(shape) = list_shape(cell) {
            self.lists += 1;
            if self.list_shape.is_empty() {
                self.has_fraction |= list_items(cell).filter_map(number).any(|x| x.fract() != 0.0);
                self.list_shape = shape;
            }
        } else if !is_missing(cell) {
            self.words += 1;
            self.strings += usize::from(is_string);
        }
    }

    fn is_list(&self) -> bool {
        self.lists > self.numbers.max(self.words)
    }
}

struct Grid {
    rows: Box<dyn Rows>,
    header: Header,
    /// The numbers in each cell of each column, if the column holds lists.
    list_lengths: Vec<Option<usize>>,
}

/// The columns of a table.
pub(crate) fn entries(rows: impl Rows + 'static, header: Header) -> Result<Vec<Entry>, Error> {
    if header.width > MAX_COLUMNS {
        refuse!("It has {} columns, and the limit is {MAX_COLUMNS}.", header.width);
    }
    let mut grid = Grid { rows: Box::new(rows), header, list_lengths: Vec::new() };
    let (mut columns, mut count, mut is_typed) =
        (vec![Census::default(); grid.header.width], 0, false);
    let mut shortest = (usize::MAX, 0);
    grid.each(&mut |row| {
        if row.texts().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(ragged(row.line, row.cells.len(), columns.len()));
        }
        if count as u64 == MAX_ITEMS {
            refuse!("It has more than {MAX_ITEMS} rows, which is the limit.");
        }
        for (at, column) in columns.iter_mut().enumerate() {
            column.add(row.cell(at), row.is_string(at));
        }
        shortest = shortest.min((row.cells.len(), row.line));
        (count, is_typed) = (count + 1, !row.are_strings.is_empty());
        Ok(())
    })?;
    if count == 0 {
        refuse!("It has headings, but no rows.");
    }
    let is_filled = |column: &Census| column.words + column.numbers + column.lists > 0;
    let needed = columns.iter().rposition(is_filled).map_or(0, |last| last + 1);
    if shortest.0 < needed {
        return Err(ragged(shortest.1, shortest.0, needed));
    }
    let length = |column: &Census| column.is_list().then(|| column.list_shape.iter().product());
    grid.list_lengths = columns.iter().map(length).collect();

    let headings = grid.header.headings.clone();
    let table: Arc<dyn Columns> = Arc::new(grid);
    let entry = |(at, column): (usize, Census)| {
        let heading = headings.as_ref().map(|headings| headings[at].clone());
        let name = heading.clone().filter(|heading| !heading.is_empty());
        if name.is_none() && !is_filled(&column) {
            return None;
        }
        let (element, value_type) = match column.words > column.numbers + column.lists {
            true => ("text", ValueType::Text),
            false if column.has_fraction => ("number", ValueType::Float),
            false => ("number", ValueType::Integer),
        };
        let inner = if column.is_list() { &column.list_shape[..] } else { &[] };
        let body = Body::Column(table.clone(), at);
        Some(Entry {
            name: name.unwrap_or_else(|| format!("column {}", at + 1)),
            first_cell: column.first_cell.filter(|_| heading.is_none()),
            heading,
            form: Form::Column,
            // A sheet's column that mixes strings and numbers says no more than plain text does.
            is_typed: is_typed && (column.strings == 0 || column.numbers == 0),
            ..Entry::new([&[count], inner].concat(), element, value_type, body)
        })
    };
    Ok(columns.into_iter().enumerate().filter_map(entry).collect())
}

fn ragged(line: u64, found: usize, width: usize) -> Error {
    Error::new(format!("Line {line} has {found} cells, but the other rows have {width}."))
}

impl Grid {
    /// Shows each row of data to `visit`.
    fn each(&self, visit: &mut dyn FnMut(&Row) -> Result<(), Error>) -> Result<(), Error> {
        let Header { first_line, width, headings } = &self.header;
        self.rows.each(&mut |row| {
            // Appending a batch to a CSV file writes the headings again.
            let is_heading = *first_line > 0
                && headings.as_ref().is_some_and(|headings| row.texts().eq(headings));
            let is_comment = row.is_comment()
                && (row.cells.len() != *width
                    || row.cell(0) == "#"
                    || row.cell(0).starts_with("# "));
            if row.line >= *first_line && !is_heading && !(is_comment && *first_line > 0) {
                visit(row)?;
            }
            Ok(true)
        })
    }

    /// Shows `visit` the value in a cell, or each item of its list.
    fn each_item(
        &self,
        row: &Row,
        column: usize,
        visit: &mut dyn FnMut(&str) -> Result<(), String>,
    ) -> Result<(), Error> {
        let cell = row.cell(column);
        let result = match self.list_lengths[column] {
            None => visit(cell),
            Some(_) if cell.contains("...") => Err("is a list that was printed with \"...\" for \
                most of its numbers. Save .tolist() of each array, or save the table as Parquet"
                .into()),
            Some(length) => {
                let mut found = 0;
                let items = list_items(cell).inspect(|_| found += 1);
                items
                    .enumerate()
                    .try_for_each(|(at, item)| if at < length { visit(item) } else { Ok(()) })
                    .and_then(|()| match found == length {
                        true => Ok(()),
                        false => {
                            Err(format!("has {found} numbers, but the first list has {length}"))
                        }
                    })
            }
        };
        result.map_err(|fault| {
            Error::new(format!("Line {}, column {} {fault}.", row.line, column + 1))
        })
    }
}

impl Columns for Grid {
    fn numbers(&self, columns: &[usize], count: usize) -> Result<Vec<f32>, Error> {
        let mut numbers = with_room(count)?;
        let mut push = |item: &str| match number(item) {
            Some(value) if value.is_finite() => {
                numbers.push(value as f32);
                Ok(())
            }
            _ if item.is_empty() => Err("is empty, where a number should be".into()),
            _ => Err(format!("is {}, where a finite number should be", quoted(item))),
        };
        self.each(&mut |row| {
            columns.iter().try_for_each(|&at| self.each_item(row, at, &mut push))
        })?;
        Ok(numbers)
    }

    fn texts(&self, column: usize) -> Result<Vec<String>, Error> {
        let mut texts = Vec::new();
        let mut push = |item: &str| {
            texts.push(item.into());
            Ok(())
        };
        self.each(&mut |row| self.each_item(row, column, &mut push))?;
        Ok(texts)
    }
}

/// A table of one column, with every line kept. Whether a line is a heading, a comment or a missing
/// value depends on how many items the caller expects.
pub(crate) fn lines(lines: Vec<String>, is_typed: bool) -> Result<Entry, Error> {
    if lines.len() as u64 > MAX_ITEMS {
        refuse!("It has more than {MAX_ITEMS} lines, which is the limit.");
    }
    let numbers = lines.iter().filter(|line| !is_typed && number(line).is_some()).count();
    let is_numeric = 2 * numbers > lines.iter().filter(|line| !line.is_empty()).count();
    let value_type = if is_numeric { ValueType::Integer } else { ValueType::Text };
    let entry = Entry::new(vec![lines.len()], "text", value_type, Body::Texts(lines.into()));
    Ok(Entry { form: Form::Lines, is_typed, ..entry })
}
