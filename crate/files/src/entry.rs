//! One named array or column of a file. Its values are read only when they are asked for.

use std::sync::Arc;

use crate::view::{Storage, View, with_room};
use crate::{Error, MAX_ITEMS, MAX_NUMBERS, Source, number, refuse};

/// The name, shape and stored type of one array or column.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outline {
    /// The name is empty if the file has no names.
    pub name: String,
    /// Its length along each axis.
    pub shape: Vec<usize>,
    /// The type that it is stored in, such as `float16` or `text`.
    pub element: String,
}

/// What kind of values an entry holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    /// Strings, or cells that are mostly words.
    Text,
    /// Integers or booleans, or cells whose numbers are all whole.
    Integer,
    /// Floating-point numbers, which may still be whole.
    Float,
    /// Values that cannot be read. Asking for them gives the reason.
    Unreadable,
}

/// How an entry is laid out in its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One array.
    Array,
    /// The members of a list or dictionary taken together, one after another along the first axis.
    Collection,
    /// A column of a table. The other columns of its group have the same rows.
    Column,
    /// Every line of a text with one column, including blank lines, comments and any heading.
    Lines,
}

/// A named array, or a column of a table.
#[derive(Clone)]
pub struct Entry {
    /// The name that picks it in its file. A column without a heading is called `column 1`, and so on.
    pub name: String,
    /// The name of the dictionary, sheet or archive member that it lies in. It is empty at the top.
    pub group: String,
    /// Its own key or heading within its group, if it has one.
    pub heading: Option<String>,
    /// Its length along each axis.
    pub shape: Vec<usize>,
    /// The type that it is stored in, such as `float16` or `text`.
    pub element: String,
    /// What kind of values it holds.
    pub value_type: ValueType,
    /// Whether the format tells strings from numbers, which plain text does not.
    pub is_typed: bool,
    /// How it is laid out.
    pub form: Form,
    /// The key of each member, if it is a dictionary.
    pub keys: Vec<String>,
    /// The keys that every member has, if it is a collection of dictionaries.
    pub member_keys: Vec<String>,
    /// The rows of each member, if it is a collection whose members differ in length.
    pub lengths: Vec<usize>,
    /// The names that the file's metadata gives to the values 0, 1, 2, … of a column.
    pub categories: Vec<String>,
    /// The first cell of a column without a heading. Only the caller can tell if it is one after all.
    pub first_cell: Option<String>,
    pub(crate) body: Body,
    /// The bytes that the views in `body` refer to.
    pub(crate) source: Option<Arc<dyn Source>>,
}

/// Where an entry's values are.
#[derive(Clone)]
pub(crate) enum Body {
    Stored(View),
    Numbers(Arc<[f32]>),
    Texts(Arc<[String]>),
    Members(Arc<[Body]>),
    Column(Arc<dyn Columns>, usize),
    /// One unreadable entry must not keep anyone from the others.
    Unreadable(Error),
}

/// A table in any format.
pub(crate) trait Columns: Send + Sync {
    /// The `count` numbers of some columns, row after row.
    fn numbers(&self, columns: &[usize], count: usize) -> Result<Vec<f32>, Error>;

    /// The values of one column as text. A missing value is an empty string.
    fn texts(&self, column: usize) -> Result<Vec<String>, Error>;
}

impl Entry {
    pub(crate) fn new(shape: Vec<usize>, element: &str, value_type: ValueType, body: Body) -> Self {
        Self {
            name: String::new(),
            group: String::new(),
            heading: None,
            shape,
            element: element.into(),
            value_type,
            is_typed: true,
            form: Form::Array,
            keys: Vec::new(),
            member_keys: Vec::new(),
            lengths: Vec::new(),
            categories: Vec::new(),
            first_cell: None,
            body,
            source: None,
        }
    }

    pub(crate) fn of_view(view: Result<View, Error>) -> Self {
        view.map_or_else(Self::unreadable, |view| {
            let (element, value_type) = (view.element.to_string(), view.element.value_type());
            Self::new(view.shape.clone(), &element, value_type, Body::Stored(view))
        })
    }

    pub(crate) fn unreadable(error: Error) -> Self {
        Self::new(Vec::new(), "unreadable", ValueType::Unreadable, Body::Unreadable(error))
    }

    /// The same entry, under the key `heading` of the group `group`.
    pub(crate) fn named(self, group: &str, heading: &str) -> Self {
        let name = path(group, heading);
        Self { name, group: group.into(), heading: Some(heading.into()), ..self }
    }

    /// The same entry, moved into the sheet or archive member `outer`.
    pub(crate) fn within(self, outer: &str) -> Self {
        Self { name: path(outer, &self.name), group: path(outer, &self.group), ..self }
    }

    /// Its name, shape and stored type.
    pub fn outline(&self) -> Outline {
        Outline {
            name: self.name.clone(),
            shape: self.shape.clone(),
            element: self.element.clone(),
        }
    }

    /// Why it cannot be read, if that is already known.
    pub fn problem(&self) -> Option<&Error> {
        if let Body::Unreadable(error) = &self.body { Some(error) } else { None }
    }

    /// Its numbers, with the last axis running fastest.
    pub fn numbers(&self) -> Result<Vec<f32>, Error> {
        Self::side_by_side(&[self])
    }

    /// The numbers of some columns of one table, row after row.
    pub fn side_by_side(columns: &[&Self]) -> Result<Vec<f32>, Error> {
        let count = columns.iter().map(|column| column.count()).fold(0, u64::saturating_add);
        if count > MAX_NUMBERS {
            refuse!("It has {count} numbers, and the limit is {MAX_NUMBERS}.");
        }
        let Some(first) = columns.first() else { return Ok(Vec::new()) };
        if columns.iter().any(|column| column.shape != first.shape || column.group != first.group) {
            refuse!("Its columns have unequal lengths.");
        }
        let position = |column: &&Self| match (&column.body, &first.body) {
            (Body::Column(own, at), Body::Column(table, _)) if Arc::ptr_eq(own, table) => Some(*at),
            _ => None,
        };
        let positions: Option<Vec<usize>> = columns.iter().map(position).collect();
        let numbers = match (&first.body, positions) {
            (Body::Column(table, _), Some(positions)) => {
                table.numbers(&positions, count as usize)?
            }
            _ if columns.len() > 1 => interleave(
                columns.iter().map(|column| column.numbers()).collect::<Result<_, _>>()?,
            )?,
            _ => {
                let mut numbers = with_room(count as usize)?;
                first.body.append_numbers(&mut first.storage(), &mut numbers)?;
                numbers
            }
        };
        first.checked(numbers, count)
    }

    /// Its values as text, with integers exact. A missing value is an empty string.
    pub fn texts(&self) -> Result<Vec<String>, Error> {
        if self.count() > MAX_ITEMS {
            refuse!("Its shape is {:?}, and a list's limit is {MAX_ITEMS} items.", self.shape);
        }
        let mut texts = Vec::new();
        self.body.append_texts(&mut self.storage(), &mut texts)?;
        self.checked(texts, self.count())
    }

    fn checked<T>(&self, values: Vec<T>, count: u64) -> Result<Vec<T>, Error> {
        if values.len() as u64 != count {
            refuse!("It is damaged: it claims {count} values, but holds {}.", values.len());
        }
        Ok(values)
    }

    fn count(&self) -> u64 {
        self.shape.iter().fold(1, |count: u64, &length| count.saturating_mul(length as u64))
    }

    fn storage(&self) -> Storage<'_> {
        Storage::new(self.source.as_deref(), matches!(self.body, Body::Members(_)))
    }
}

impl Body {
    fn append_numbers(&self, storage: &mut Storage, numbers: &mut Vec<f32>) -> Result<(), Error> {
        match self {
            Self::Stored(view) if !view.element.is_text() => view.numbers(storage, numbers)?,
            Self::Numbers(own) => numbers.extend_from_slice(own),
            Self::Members(members) => {
                members.iter().try_for_each(|member| member.append_numbers(storage, numbers))?;
            }
            _ => {
                let mut texts = Vec::new();
                self.append_texts(storage, &mut texts)?;
                for text in texts {
                    match number(&text) {
                        Some(value) => numbers.push(value as f32),
                        None if text.is_empty() => numbers.push(f32::NAN),
                        None => refuse!("It holds text, where numbers are needed."),
                    }
                }
            }
        }
        Ok(())
    }

    fn append_texts(&self, storage: &mut Storage, texts: &mut Vec<String>) -> Result<(), Error> {
        match self {
            Self::Stored(view) => texts.extend(view.texts(storage)?),
            Self::Numbers(own) => texts.extend(own.iter().map(|&value| float_text(value.into()))),
            Self::Texts(own) => texts.extend_from_slice(own),
            Self::Members(members) => {
                members.iter().try_for_each(|member| member.append_texts(storage, texts))?;
            }
            Self::Column(table, column) => texts.extend(table.texts(*column)?),
            Self::Unreadable(error) => return Err(error.clone()),
        }
        Ok(())
    }
}

/// A number as text. NaN is how NumPy and pandas store a missing value, so it gives an empty string.
pub(crate) fn float_text(value: f64) -> String {
    if value.is_nan() { String::new() } else { value.to_string() }
}

/// The name of `key` within `group`.
pub(crate) fn path(group: &str, key: &str) -> String {
    if group.is_empty() || key.is_empty() {
        format!("{group}{key}")
    } else {
        format!("{group}.{key}")
    }
}

/// The numbers of some columns, row after row.
pub(crate) fn interleave(mut columns: Vec<Vec<f32>>) -> Result<Vec<f32>, Error> {
    if columns.len() == 1 {
        return Ok(columns.remove(0));
    }
    let rows = columns.iter().map(Vec::len).min().unwrap_or(0);
    let mut numbers = with_room(rows * columns.len())?;
    (0..rows).for_each(|row| numbers.extend(columns.iter().map(|column| column[row])));
    Ok(numbers)
}
