//! JSON Lines, read as a table with a row for each line.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::entry::path;
use crate::grid::{self, Header, MAX_COLUMNS, Row, Rows};
use crate::json::MAX_BYTES;
use crate::text::{not_utf8, utf8};
use crate::{Entry, Error, Source, refuse};

const MAX_DEPTH: usize = 4;

/// The columns of a JSON Lines file: one for each key that any line has.
pub(crate) fn json_lines(source: &Arc<dyn Source>) -> Result<Vec<Entry>, Error> {
    let (mut headings, mut columns) = (Vec::new(), HashMap::new());
    each_line(&**source, &mut |_, fields| {
        for (name, _) in fields {
            columns.entry(name).or_insert_with_key(|name| {
                headings.push(name.clone());
                headings.len() - 1
            });
        }
        Ok(headings.len() <= MAX_COLUMNS)
    })?;
    let header = Header { first_line: 0, width: headings.len(), headings: Some(headings) };
    grid::entries(Lines { source: source.clone(), columns }, header)
}

type Fields<'a> = Vec<(String, &'a str)>;

/// Shows `visit` the number and the fields of each line, until that returns false.
fn each_line(
    source: &dyn Source,
    visit: &mut dyn FnMut(u64, Fields) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (mut text, mut bytes) = (utf8(source.reader()?)?, Vec::new());
    for line in 1.. {
        bytes.clear();
        if std::io::Read::take(&mut text, MAX_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let json = std::str::from_utf8(&bytes).map_err(|_| not_utf8(line))?.trim();
        let mut fields = Vec::new();
        if !json.is_empty() {
            let result = match json.starts_with('{') {
                true => add_fields("", json, 0, &mut fields),
                false => serde_json::from_str::<&RawValue>(json)
                    .map(|_| fields.push((String::new(), json))),
            };
            result.map_err(|cause| Error::damaged(&format!("The JSON on line {line}"), cause))?;
            if !visit(line, fields)? {
                break;
            }
        }
    }
    Ok(())
}

/// Adds the fields of an object, and those of the objects inside it, each under its path.
fn add_fields<'a>(
    name: &str,
    object: &'a str,
    depth: usize,
    fields: &mut Fields<'a>,
) -> serde_json::Result<()> {
    for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(object)? {
        match value.get().starts_with('{') && depth < MAX_DEPTH {
            true => add_fields(&path(name, &key), value.get(), depth + 1, fields)?,
            false => fields.push((path(name, &key), value.get())),
        }
    }
    Ok(())
}

struct Lines {
    source: Arc<dyn Source>,
    /// The position of each key among the columns.
    columns: HashMap<String, usize>,
}

impl Rows for Lines {
    fn each(&self, visit: &mut dyn FnMut(&Row) -> Result<bool, Error>) -> Result<(), Error> {
        each_line(&*self.source, &mut |line, fields| {
            let mut values = vec!["null"; self.columns.len()];
            for (name, value) in fields {
                let Some(&column) = self.columns.get(&name) else {
                    refuse!("The file changed while it was being read.")
                };
                values[column] = value;
            }
            let mut row = Row { line, ..Row::default() };
            for value in values {
                let string =
                    value.starts_with('"').then(|| serde_json::from_str::<String>(value).ok());
                let plain = if value == "null" { "" } else { value };
                row.are_strings.push(string.is_some());
                row.cells.push_field(string.flatten().as_deref().unwrap_or(plain));
            }
            visit(&row)
        })
    }
}
