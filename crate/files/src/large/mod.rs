//! The readers that a web page loads only on demand: Parquet, Arrow, Excel and JSON Lines.

mod arrow;
mod excel;
mod json_lines;
mod pages;
mod parquet;

use std::io::SeekFrom;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub(crate) use excel::sheet_entries;
pub(crate) use json_lines::json_lines;
use serde_json::Value;

use crate::entry::{Body, Columns, float_text, interleave};
use crate::file::{ARROW_FILE, ARROW_STREAM, PARQUET};
use crate::source::exactly;
use crate::view::with_room;
use crate::{Entry, Error, Form, MAX_ITEMS, Source, ValueType, refuse};

/// The most bytes of a footer or of a message's header.
const MAX_HEADER_BYTES: u64 = 100_000_000;
/// The most bytes of text in one column. A dictionary can repeat one long string in every row.
const MAX_TEXT_BYTES: usize = 1 << 30;

/// The columns of a Parquet or Arrow file, or `None` if `head` starts neither.
pub(crate) fn columnar_entries(
    head: &[u8],
    source: &Arc<dyn Source>,
    bytes: u64,
) -> Option<Result<Vec<Entry>, Error>> {
    if head.starts_with(PARQUET) {
        return Some(guarded(|| entries(parquet::Parquet::open(source, bytes)?)));
    }
    let is_file = head.starts_with(ARROW_FILE);
    (is_file || head.starts_with(ARROW_STREAM))
        .then(|| guarded(|| entries(arrow::Arrow::open(source, bytes, is_file)?)))
}

/// Runs `work`, and turns a panic into an error. The libraries panic on some damaged files.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::damaged("The file", "its contents contradict each other")))
}

/// A table that is stored column by column.
trait Columnar: Send + Sync + 'static {
    fn rows(&self) -> u64;

    /// The JSON in which Hugging Face describes the columns, if the file has it.
    fn features(&self) -> Option<&str>;

    fn describe(&self) -> Result<Vec<Description>, Error>;

    /// Appends the values of each column to its own `Values`.
    fn read(&self, columns: &[usize], values: &mut [Values]) -> Result<(), Error>;
}

struct Description {
    name: String,
    /// The stored type, and the kind of values. It is `None` for types such as dates and images.
    element: Option<(String, ValueType)>,
    /// The shape of the list in the first row. It is empty if the column holds no lists.
    list_shape: Vec<usize>,
}

fn entries(table: impl Columnar) -> Result<Vec<Entry>, Error> {
    let rows = match table.rows() {
        0 => refuse!("It has headings, but no rows."),
        rows if rows > MAX_ITEMS => refuse!("It has {rows} rows, and the limit is {MAX_ITEMS}."),
        rows => rows as usize,
    };
    let features: Value = table.features().and_then(|json| json.parse().ok()).unwrap_or_default();
    let descriptions = table.describe()?;
    let shapes = descriptions.iter().map(|column| column.list_shape.clone()).collect();
    let table: Arc<dyn Columns> = Arc::new(Reading { table, list_shapes: shapes });
    let entry = |(at, Description { name, element, list_shape }): (usize, Description)| {
        let names = features["info"]["features"][&name]["names"].as_array().into_iter().flatten();
        let entry = match element.filter(|_| !list_shape.contains(&0)) {
            Some((element, value_type)) => {
                let shape = [&[rows], &list_shape[..]].concat();
                Entry::new(shape, &element, value_type, Body::Column(table.clone(), at))
            }
            None if list_shape.contains(&0) => {
                Entry::unreadable(Error::new("Its first row is empty."))
            }
            None => Entry::unreadable(Error::new("It holds neither numbers nor text.")),
        };
        let categories = names.filter_map(Value::as_str).map(String::from).collect();
        Entry { form: Form::Column, categories, ..entry.named("", &name) }
    };
    Ok(descriptions.into_iter().enumerate().map(entry).collect())
}

struct Reading<T> {
    table: T,
    list_shapes: Vec<Vec<usize>>,
}

impl<T: Columnar> Reading<T> {
    fn read(&self, columns: &[usize], as_text: bool, each: usize) -> Result<Vec<Values>, Error> {
        let empty = |&column: &usize| {
            let (numbers, list_shape) = (with_room(each)?, self.list_shapes[column].clone());
            Ok(Values { as_text, numbers, list_shape, ..Values::default() })
        };
        let mut values = columns.iter().map(empty).collect::<Result<Vec<_>, Error>>()?;
        guarded(|| self.table.read(columns, &mut values)).map(|()| values)
    }
}

impl<T: Columnar> Columns for Reading<T> {
    fn numbers(&self, columns: &[usize], count: usize) -> Result<Vec<f32>, Error> {
        let values = self.read(columns, false, count / columns.len())?;
        interleave(values.into_iter().map(|values| values.numbers).collect())
    }

    fn texts(&self, column: usize) -> Result<Vec<String>, Error> {
        Ok(self.read(&[column], true, 0)?.remove(0).texts)
    }
}

/// The values of one column, as numbers or as text.
#[derive(Default)]
struct Values {
    as_text: bool,
    numbers: Vec<f32>,
    texts: Vec<String>,
    text_bytes: usize,
    /// The shape that the list in every row must have.
    list_shape: Vec<usize>,
    rows: u64,
}

impl Values {
    fn push_float(&mut self, value: f64) {
        if self.as_text {
            self.texts.push(float_text(value))
        } else {
            self.numbers.push(value as f32)
        }
    }

    fn push_integer(&mut self, value: i128) {
        if self.as_text {
            self.texts.push(value.to_string())
        } else {
            self.numbers.push(value as f32)
        }
    }

    fn push_missing(&mut self) {
        self.push_float(f64::NAN);
    }

    fn push_text(&mut self, text: &str) -> Result<(), Error> {
        self.text_bytes += text.len();
        if !self.as_text {
            refuse!("It holds text, where numbers are needed.");
        }
        if self.text_bytes > MAX_TEXT_BYTES {
            refuse!("It holds more than {MAX_TEXT_BYTES} bytes of text, which is the limit.");
        }
        self.texts.push(text.into());
        Ok(())
    }

    /// Counts a row, and checks that its list has the shape of the first row's.
    fn start_row(&mut self, list_shape: &[usize]) -> Result<(), Error> {
        if list_shape != self.list_shape {
            refuse!(
                "Row {} (counting from 0) holds a list of shape {list_shape:?}, but the first row's is {:?}.",
                self.rows,
                self.list_shape
            );
        }
        self.rows += 1;
        if self.rows > MAX_ITEMS {
            refuse!("It has more than {MAX_ITEMS} rows, which is the limit.");
        }
        Ok(())
    }
}

/// The `length` bytes of a file from `start` on.
fn bytes_at(source: &dyn Source, start: u64, length: u64) -> Result<Vec<u8>, Error> {
    let mut reader = source.reader()?;
    reader.seek(SeekFrom::Start(start))?;
    Ok(exactly(&mut reader, length)?)
}

/// The footer of a file that ends with a footer, its length and `magic`, and the footer's position.
fn footer(source: &dyn Source, file_bytes: u64, magic: &[u8]) -> Result<(Vec<u8>, u64), Error> {
    let end = file_bytes.saturating_sub(4 + magic.len() as u64);
    let tail = bytes_at(source, end, 4 + magic.len() as u64)?;
    let length = u32::from_le_bytes([tail[0], tail[1], tail[2], tail[3]]).into();
    if &tail[4..] != magic || length > end.min(MAX_HEADER_BYTES) {
        refuse!("It is truncated or damaged: it does not end with its footer.");
    }
    Ok((bytes_at(source, end - length, length)?, end - length))
}
