//! A text table as embeddings, one to a row.

use super::dialect::{Row, number, usual_width};
use super::heading::{are_distinct, count_up, heads, heads_index, numbered_order};
use super::{Table, not_utf8, utf8};
use crate::{Array, Error, MAX_NUMBERS, Purpose, Source, listed, quoted, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Numbers,
    /// Row numbers, or labels.
    Aside,
    Words,
    Empty,
}

/// Which rows and columns hold the embeddings.
pub(super) struct Layout {
    /// The rows of titles and headings.
    pub(super) skipped: usize,
    /// The headings of columns of labels.
    pub(super) labels: Vec<String>,
    columns: Vec<Column>,
    /// Of an embedding's numbers, if it is not that of the columns.
    order: Option<Vec<usize>>,
    first_line: u64,
    notes: Vec<String>,
}

fn is_whole(cell: &str) -> bool {
    cell.parse::<i64>().is_ok()
}

fn numbers(row: &Row) -> usize {
    row.cells.iter().filter(|cell| number(cell).is_some()).count()
}

impl Layout {
    pub(super) fn of(table: &Table) -> Result<Self, Error> {
        let sample = &table.sample;
        let usual = sample.iter().filter(|row| !row.is_comment()).map(numbers).max().unwrap_or(0);
        // A faulty first row must be refused, not taken for a title.
        let is_data = |row: &Row| !row.is_comment() && 2 * numbers(row) >= usual.max(1);
        let Some(mut start) = sample.iter().position(is_data) else {
            refuse!("It holds text, and embeddings are numbers.")
        };
        let has_fractions = |rows: &[Row]| {
            rows.iter()
                .flat_map(|row| &row.cells)
                .any(|cell| !is_whole(cell) && number(cell).is_some())
        };
        // pandas heads unnamed columns 0, 1, 2, …
        let figures: Vec<&String> =
            sample[start].cells.iter().filter(|cell| number(cell).is_some()).collect();
        let is_telling = figures.len() > 3 || has_fractions(&sample[start + 1..]);
        if start + 1 < sample.len()
            && figures.len() > 1
            && is_telling
            && count_up(figures.into_iter())
        {
            start += 1;
        }
        let rows: Vec<Row> =
            sample[start..].iter().filter(|row| !row.is_comment()).cloned().collect();
        let Some(first_line) = rows.first().map(|row| row.line) else {
            refuse!("It has headings, but no rows.")
        };
        let width = usual_width(&rows);
        let above =
            sample[..start].last().filter(|row| !row.is_comment()).map(|row| &row.cells[..]);
        let heading = |column: usize| match above {
            Some(headings) if headings.len() == width => Some(&*headings[column]),
            // R gives its row names no heading.
            Some(headings) if headings.len() + 1 == width && width > 2 => {
                Some(column.checked_sub(1).map_or("", |column| &*headings[column]))
            }
            _ => None,
        };
        let classify = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.cells.get(column));
            let is_index = || {
                let is_evident = (rows.len() > 2 && count_up(cells.clone()))
                    || (rows.len() > 9 && has_fractions(&rows) && are_distinct(cells.clone()));
                cells.clone().all(|cell| is_whole(cell))
                    && heading(0)
                        .map_or(is_evident, |name| heads_index(name) || (is_evident && name != "0"))
            };
            if cells.clone().all(String::is_empty) && heading(column).is_none_or(str::is_empty) {
                Column::Empty
            } else if cells.clone().all(|cell| number(cell).is_none() && !is_missing(cell)) {
                Column::Words
            } else if heading(column).is_some_and(|name| heads(name, Purpose::Labels))
                || (column == 0 && is_index())
            {
                Column::Aside
            } else {
                Column::Numbers
            }
        };
        let columns: Vec<Column> = (0..width).map(classify).collect();
        let left_out: Vec<String> = (0..width)
            .filter(|&column| matches!(columns[column], Column::Aside | Column::Words))
            .map(|column| {
                heading(column)
                    .filter(|name| !name.is_empty())
                    .map_or_else(|| format!("column {}", column + 1), String::from)
            })
            .collect();
        let mut notes = Vec::new();
        if start > 0 {
            notes.push(format!("Its numbers start on line {first_line}, under a heading."));
        }
        if !left_out.is_empty() {
            notes.push(format!("Left out, as an index, labels or words: {}.", listed(&left_out)));
        }
        let features = (0..width).filter(|&column| columns[column] == Column::Numbers);
        let order = numbered_order(&features.filter_map(heading).collect::<Vec<_>>());
        if order.is_some() {
            notes
                .push("Its columns were put in the order of the numbers in their headings.".into());
        }
        let labels = (0..width).filter_map(heading).filter(|name| heads(name, Purpose::Labels));
        Ok(Self {
            skipped: start,
            labels: labels.map(String::from).collect(),
            columns,
            order,
            first_line,
            notes,
        })
    }

    /// A row with its embedding left out, if it is a whole one.
    pub(super) fn beside(&self, cells: Vec<String>) -> Vec<String> {
        if cells.len() + 1 < self.columns.len()
            || (cells.len() < self.columns.len() && cells.len() == self.width())
        {
            return cells;
        }
        let cells = cells.into_iter().rev().zip(self.columns.iter().rev());
        cells
            .filter(|(_, column)| **column != Column::Numbers)
            .map(|(cell, _)| cell)
            .rev()
            .collect()
    }

    pub(super) fn width(&self) -> usize {
        self.columns.iter().filter(|&&column| column == Column::Numbers).count()
    }
}

fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A", "null", "NULL", "None"].contains(&cell)
}

impl Table {
    pub(crate) fn array(&self, source: &dyn Source) -> Result<Array, Error> {
        let layout = Layout::of(self)?;
        let (columns, width) = (&layout.columns, layout.width());
        let needed =
            columns.iter().rposition(|&column| column != Column::Empty).map_or(0, |last| last + 1);
        let names = columns.iter().position(|&column| column == Column::Words);
        let (mut values, mut row_names, mut rows) = (Vec::new(), Vec::new(), 0);
        // With room to spare, as growing would hold the numbers twice.
        let estimate = (self.rows as u64 * width as u64 * 21 / 20).min(MAX_NUMBERS);
        values.try_reserve_exact(estimate as usize).ok();
        for row in self.dialect.rows(utf8(source)?) {
            let row = row?;
            if row.line < layout.first_line || row.is_comment() {
                continue;
            }
            let Row { line, cells } = row;
            if cells.len() < needed || cells[needed..].iter().any(|cell| !cell.is_empty()) {
                refuse!("Line {line} has {} cells, but the other rows have {needed}.", cells.len());
            }
            if (values.len() + width) as u64 > MAX_NUMBERS || values.try_reserve(width).is_err() {
                refuse!(
                    "By line {line} it is past the memory, or the limit of {MAX_NUMBERS} numbers."
                );
            }
            for (at, (cell, column)) in cells.iter().zip(columns).enumerate() {
                let place = || format!("Line {line}, column {}", at + 1);
                match column {
                    Column::Numbers => match number(cell) {
                        Some(value) if value.is_finite() => values.push(value as f32),
                        _ if cell.is_empty() => {
                            refuse!("{} is empty, where a number should be.", place())
                        }
                        _ => refuse!(
                            "{} is {}, where a finite number should be.",
                            place(),
                            quoted(cell)
                        ),
                    },
                    Column::Empty if !cell.is_empty() => {
                        refuse!("{} is {}, but that column is empty above.", place(), quoted(cell))
                    }
                    Column::Words if Some(at) == names && cell.contains('\u{fffd}') => {
                        return Err(not_utf8(line));
                    }
                    Column::Words if Some(at) == names => row_names.push(cell.clone()),
                    _ => {}
                }
            }
            if let Some(order) = &layout.order {
                let row: Vec<f32> = values.drain(rows * width..).collect();
                values.extend(order.iter().map(|&at| row[at]));
            }
            rows += 1;
        }
        if width == 0 {
            refuse!("It has no column of embeddings, only an index, labels or words.");
        }
        Ok(Array {
            shape: vec![rows, width],
            values,
            element: "number".into(),
            row_names,
            notes: layout.notes,
        })
    }
}
