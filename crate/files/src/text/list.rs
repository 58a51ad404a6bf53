//! A text as a list: its lines, one of its columns, or its only row.

use super::dialect::{Dialect, NO_DELIMITER, Row, number, usual_width};
use super::heading::{are_distinct, count_up, heads, heads_index, is_heading};
use super::matrix::Layout;
use super::{Table, not_utf8, utf8};
use crate::{Error, List, MAX_ITEMS, Purpose, Source, listed, quoted, refuse};

/// Of a list's table, which is held whole.
const MAX_CELLS: usize = 4 * MAX_ITEMS as usize;

impl Table {
    pub(crate) fn list(
        &self,
        source: &dyn Source,
        pick: Option<&str>,
        purpose: Purpose,
        counts: &[usize],
    ) -> Result<List, Error> {
        let fits = |rows: usize| counts.contains(&rows);
        let mut rows = self.list_rows(source, pick, purpose, fits)?;
        if !fits(rows.len()) {
            rows.retain(|row| !row.is_comment());
        }
        let width = usual_width(&rows);
        let is_title = |row: &Row| {
            width > 1 && row.cells[1..].iter().all(String::is_empty) && !is_heading(&row.cells[0])
        };
        let titles = if fits(rows.len()) {
            0
        } else {
            rows.iter().position(|row| !is_title(row)).unwrap_or(0)
        };
        rows.drain(..titles);

        let mut notes = Vec::new();
        let mut headings = Vec::new();
        // A heading over one item too few must not pass for an item.
        let is_named = |row: &Row| self.is_csv && row.cells.iter().any(|cell| heads(cell, purpose));
        if matches!(&rows[..], [only] if is_named(only) && !fits(1)) {
            refuse!("It has headings, but no rows.");
        }
        if rows.len() > 1
            && (!fits(rows.len()) || is_named(&rows[0]))
            && self.has_headings(&rows, fits(rows.len() - 1))
        {
            let Row { line, cells } = rows.remove(0);
            notes
                .push(format!("Line {line}, {}, was read as a heading.", quoted(&cells.join(","))));
            // R gives its row names no heading.
            headings = [vec![String::new(); width.saturating_sub(cells.len())], cells].concat();
        }
        let column = choose(&rows, &headings, pick, purpose)?;
        let item = |Row { line, mut cells }: Row| match cells.get(column) {
            Some(cell) if cell.contains('\u{fffd}') => Err(not_utf8(line)),
            _ if cells.iter().skip(width).any(|cell| !cell.is_empty()) => {
                refuse!("Line {line} has {} cells, but the other rows have {width}.", cells.len())
            }
            Some(cell) if !cell.is_empty() => Ok(match number(cell) {
                Some(value) if purpose == Purpose::Labels && cell.contains(',') => {
                    value.to_string()
                }
                _ => cells.swap_remove(column),
            }),
            _ => refuse!("Line {line} has nothing in column {}.", column + 1),
        };
        let items = rows.into_iter().map(item).collect::<Result<_, _>>()?;
        Ok(List { items, element: "text".into(), groups: Vec::new(), notes })
    }

    /// Its rows, parted into cells only if it is evidently a table.
    fn list_rows(
        &self,
        source: &dyn Source,
        pick: Option<&str>,
        purpose: Purpose,
        fits: impl Fn(usize) -> bool,
    ) -> Result<Vec<Row>, Error> {
        // Beside embeddings, only the other columns are worth their memory.
        let layout =
            Layout::of(self).ok().filter(|layout| !layout.labels.is_empty() && layout.width() > 8);
        let read = |dialect: Dialect| {
            let (mut rows, mut cells) = (Vec::new(), 0);
            for row in dialect.rows(utf8(source)?) {
                let mut row = row?;
                if let Some(layout) = &layout {
                    row.cells = layout.beside(row.cells);
                }
                cells += row.cells.len();
                if cells > MAX_CELLS || rows.len() as u64 > MAX_ITEMS {
                    refuse!(
                        "It is too large for a list: the limit is {MAX_ITEMS} rows or {MAX_CELLS} cells."
                    );
                }
                rows.push(row);
            }
            Ok(rows)
        };
        let rows = read(self.dialect)?;
        if let [Row { line, cells }] = &rows[..]
            && fits(cells.len())
            && !fits(1)
        {
            return Ok(cells
                .iter()
                .map(|cell| Row { line: *line, cells: vec![cell.clone()] })
                .collect());
        }
        if pick.is_some() || self.has_columns(&rows, purpose) {
            return Ok(rows);
        }
        let is_quoted = self.is_csv
            || super::whole(source, super::MAX_WHOLE_BYTES)?
                .lines()
                .map(str::trim)
                .all(|line| line.is_empty() || (line.starts_with('"') && line.ends_with('"')));
        read(Dialect { delimiter: NO_DELIMITER, has_quotes: is_quoted })
    }

    /// Names and prompts hold spaces and commas of their own.
    fn has_columns(&self, rows: &[Row], purpose: Purpose) -> bool {
        let (width, delimiter) = (usual_width(rows), self.dialect.delimiter);
        let body: Vec<&Row> = rows.iter().filter(|row| !row.is_comment()).skip(1).collect();
        let is_regular = body
            .iter()
            .skip_while(|row| row.cells.len() != width)
            .all(|row| row.cells.len() == width);
        let firsts = || body.iter().map(|row| &row.cells[0]);
        let is_numbered = || {
            let start = firsts()
                .next()
                .and_then(|cell| cell.parse::<usize>().ok())
                .filter(|&start| start <= 2);
            start
                .is_some_and(|start| firsts().zip(start..).all(|(cell, at)| cell.parse() == Ok(at)))
        };
        let is_keyed = || {
            purpose == Purpose::Labels
                && are_distinct(firsts())
                && body.iter().all(|row| row.cells.last().and_then(|cell| number(cell)).is_some())
        };
        let is_headed = rows.first().is_some_and(|row| {
            row.cells.len() == width
                && row.cells.iter().all(|cell| cell.is_empty() || is_heading(cell))
        });
        match delimiter {
            NO_DELIMITER => false,
            b'\t' => true,
            b' ' => is_regular && (is_numbered() || is_keyed()),
            _ => is_headed || (is_regular && (self.is_csv || is_numbered() || is_keyed())),
        }
    }

    /// Whether the first row heads the others. Only with `is_one_over` is a hint enough.
    fn has_headings(&self, rows: &[Row], is_one_over: bool) -> bool {
        let [first, rest @ ..] = rows else { return false };
        let is_odd = |(column, cell): (usize, &String)| {
            let mut below = rest.iter().filter_map(|row| row.cells.get(column));
            let is_unique = below.clone().all(|other| other != cell);
            match number(cell) {
                // pandas heads an unnamed column "0", which is also the commonest first label.
                Some(_) => is_one_over && self.is_csv && cell == "0" && first.cells.len() == 1,
                None if cell.is_empty() => below.all(|other| !other.is_empty()),
                None if below.clone().all(|other| number(other).is_some()) => {
                    is_one_over || is_heading(cell) || first.cells.len() > 1
                }
                None => {
                    is_unique
                        && (is_heading(cell)
                            || (is_one_over && !are_distinct(below) && self.is_csv))
                }
            }
        };
        first.cells.len() < rest[0].cells.len() || first.cells.iter().enumerate().any(is_odd)
    }
}

/// The column that is picked, or else the only one that suits the purpose.
fn choose(
    rows: &[Row],
    headings: &[String],
    pick: Option<&str>,
    purpose: Purpose,
) -> Result<usize, Error> {
    let width = usual_width(rows);
    if let Some(pick) = pick {
        let by_number = pick.parse().ok().filter(|at| (1..=width).contains(at)).map(|at| at - 1);
        return headings.iter().position(|heading| heading == pick).or(by_number).ok_or_else(
            || {
                let known =
                    if headings.is_empty() { format!("1 to {width}") } else { listed(headings) };
                Error::new(format!("It has no column {}. Its columns are {known}.", quoted(pick)))
            },
        );
    }
    let cells = |column: usize| rows.iter().filter_map(move |row| row.cells.get(column));
    let heading = |column: usize| headings.get(column).map(String::as_str);
    let is_numeric = |column| cells(column).all(|cell| number(cell).is_some());
    if purpose == Purpose::Names
        && width > 1
        && let Some(column) = (0..width).find(|&column| is_shuffled(cells(column)))
    {
        refuse!(
            "The numbers in column {} are out of order. Sort the classes by their number.",
            column + 1
        );
    }
    let tests: [&dyn Fn(usize) -> bool; 5] = [
        &|column| heading(column).is_some_and(|name| heads(name, purpose)),
        &|column| cells(column).any(|cell| !cell.is_empty()),
        &|column| {
            column > 0
                || !(count_up(cells(0))
                    || heading(0).is_some_and(|name| heads_index(name) && !heads(name, purpose)))
        },
        &|column| {
            if purpose == Purpose::Labels {
                !are_distinct(cells(column))
            } else {
                !is_numeric(column)
            }
        },
        // Where a class stands both by number and by name, the number needs no order of names.
        &|column| {
            purpose == Purpose::Labels
                && is_numeric(column)
                && heading(column).is_some_and(|name| heads(name, purpose))
        },
    ];
    let mut columns: Vec<usize> = (0..width).collect();
    for test in tests {
        if columns.iter().any(|&column| test(column)) {
            columns.retain(|&column| test(column));
        }
    }
    match columns[..] {
        [column] => Ok(column),
        [] => refuse!("It has only comments."),
        _ if headings.is_empty() => refuse!(
            "It has {width} columns, but a list is one. Pick it by its number, as in FILE:{width}."
        ),
        _ => refuse!(
            "It has the columns {}, but a list is one. Pick it, as in FILE:NAME.",
            listed(headings)
        ),
    }
}

/// Whether the cells would count up from 0 or 1, but only if they were sorted.
fn is_shuffled<'a>(cells: impl Iterator<Item = &'a String> + Clone) -> bool {
    let mut sorted: Vec<&String> = cells.clone().collect();
    sorted.sort_by_key(|cell| cell.parse::<usize>().ok());
    count_up(sorted.into_iter()) && !count_up(cells)
}
