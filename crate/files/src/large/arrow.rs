//! Arrow's file format, which is also called Feather, and its stream format, which Hugging Face saves.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_buffer::Buffer;
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{read_dictionary, read_record_batch};
use arrow_ipc::{CompressionType, root_as_footer, root_as_message};
use arrow_schema::{DataType, Field, SchemaRef};

use super::{Columnar, Description, MAX_HEADER_BYTES, Values, bytes_at, footer};
use crate::archive::check_unpacked;
use crate::entry::path;
use crate::file::{ARROW_FILE, ARROW_STREAM};
use crate::{Error, MAX_NUMBERS, Source, ValueType, refuse};

/// The most bytes of padding and end marks between a file's last message and its footer.
const MAX_PADDING: u64 = 128;

pub(super) struct Arrow {
    source: Arc<dyn Source>,
    bytes: u64,
    schema: SchemaRef,
    messages: Vec<Message>,
    rows: u64,
    columns: Vec<Column>,
}

/// A dictionary or a batch of rows.
struct Message {
    header: Vec<u8>,
    body_start: u64,
    body_length: u64,
}

/// A field of the schema, or a field inside one of its structs.
struct Column {
    name: String,
    /// Its position in the schema, and then in each struct.
    positions: Vec<usize>,
    data_type: DataType,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("The Arrow file", cause)
}

impl Arrow {
    pub(super) fn open(source: &Arc<dyn Source>, bytes: u64, is_file: bool) -> Result<Self, Error> {
        let (schema, messages) =
            if is_file { file(&**source, bytes)? } else { stream(&**source, bytes)? };
        let mut rows = 0_u64;
        for message in &messages {
            let batch = root_as_message(&message.header).map_err(damaged)?.header_as_record_batch();
            rows = rows.saturating_add(batch.map_or(0, |batch| batch.length() as u64));
        }
        let mut columns = Vec::new();
        for (at, field) in schema.fields().iter().enumerate() {
            add_columns(field, "", vec![at], &mut columns);
        }
        Ok(Self { source: source.clone(), bytes, schema, messages, rows, columns })
    }

    /// Shows `visit` some columns of each batch, until that returns false.
    fn each_batch(
        &self,
        columns: &[usize],
        visit: &mut dyn FnMut(Vec<ArrayRef>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut fields: Vec<usize> =
            columns.iter().map(|&at| self.columns[at].positions[0]).collect();
        fields.sort_unstable();
        fields.dedup();
        let column = |batch: &RecordBatch, at: usize| {
            let positions = &self.columns[at].positions;
            let outer = batch.column(fields.partition_point(|&field| field < positions[0]));
            positions[1..]
                .iter()
                .fold(outer, |array, &inner| array.as_struct().column(inner))
                .clone()
        };
        let (mut dictionaries, mut unpacked) = (HashMap::new(), 0_u64);
        for Message { header, body_start, body_length } in &self.messages {
            let message = root_as_message(header).map_err(damaged)?;
            let (dictionary, version) = (message.header_as_dictionary_batch(), message.version());
            let Some(batch) =
                message.header_as_record_batch().or(dictionary.and_then(|own| own.data()))
            else {
                refuse!("It holds a second schema, or a message that is not a table.")
            };
            let body = Buffer::from(bytes_at(&*self.source, *body_start, *body_length)?);
            unpacked = unpacked.saturating_add(unpacked_bytes(batch, &body)?);
            check_unpacked(unpacked, self.bytes)?;
            if let Some(dictionary) = dictionary {
                read_dictionary(&body, dictionary, &self.schema, &mut dictionaries, &version)
                    .map_err(damaged)?;
                continue;
            }
            let schema = self.schema.clone();
            let batch =
                read_record_batch(&body, batch, schema, &dictionaries, Some(&fields), &version)
                    .map_err(damaged)?;
            if batch.num_rows() > 0
                && !visit(columns.iter().map(|&at| column(&batch, at)).collect())?
            {
                break;
            }
        }
        Ok(())
    }
}

/// The message at `start`, or `None` at the mark that ends a stream. Also gives the position after it.
fn message(
    source: &dyn Source,
    start: u64,
    file_bytes: u64,
) -> Result<(Option<Message>, u64), Error> {
    let prefix = bytes_at(source, start, 8)?;
    let length = u32::from_le_bytes([prefix[4], prefix[5], prefix[6], prefix[7]]).into();
    if &prefix[..4] != ARROW_STREAM || length > MAX_HEADER_BYTES {
        return Err(damaged(format!("no message starts at byte {start}")));
    }
    if length == 0 {
        return Ok((None, start + 8));
    }
    let (header, body_start) = (bytes_at(source, start + 8, length)?, start + 8 + length);
    let body_length = root_as_message(&header).map_err(damaged)?.bodyLength() as u64;
    if body_length > file_bytes - body_start {
        refuse!("It is truncated or damaged: a batch claims more bytes than the file has.");
    }
    Ok((Some(Message { header, body_start, body_length }), body_start + body_length))
}

fn stream(source: &dyn Source, file_bytes: u64) -> Result<(SchemaRef, Vec<Message>), Error> {
    let (mut messages, mut at) = (Vec::new(), 0);
    while at < file_bytes {
        let found;
        (found, at) = message(source, at, file_bytes)?;
        match found {
            Some(message) => messages.push(message),
            None if at < file_bytes => return Err(Error::trailing(file_bytes - at)),
            None => {}
        }
    }
    let first = messages.first().and_then(|first| root_as_message(&first.header).ok());
    let schema = schema(first.and_then(|first| first.header_as_schema()))?;
    Ok((schema, messages.split_off(1)))
}

fn file(source: &dyn Source, file_bytes: u64) -> Result<(SchemaRef, Vec<Message>), Error> {
    let (footer, footer_start) = footer(source, file_bytes, ARROW_FILE)?;
    let footer = root_as_footer(&footer).map_err(damaged)?;
    let (mut messages, mut end, mut claimed) = (Vec::new(), 0, 0);
    for block in footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten() {
        let (found, after) = message(source, block.offset() as u64, file_bytes)?;
        messages.extend(found);
        (end, claimed) = (end.max(after), claimed + after - block.offset() as u64);
        if claimed > file_bytes {
            return Err(damaged("its batches overlap"));
        }
    }
    // A footer describes only its own file, so one that was appended to another leaves a gap.
    if end > 0 && footer_start > end + MAX_PADDING {
        return Err(Error::trailing(footer_start - end));
    }
    Ok((schema(footer.schema())?, messages))
}

fn schema(stored: Option<arrow_ipc::Schema>) -> Result<SchemaRef, Error> {
    let stored = stored.ok_or_else(|| damaged("it has no schema"))?;
    if !stored.endianness().equals_to_target_endianness() {
        refuse!("It is a big-endian Arrow file. Save it as Parquet.");
    }
    try_fb_to_schema(stored).map(Arc::new).map_err(damaged)
}

/// How many bytes a batch claims to unpack to. The library allocates them without a check.
fn unpacked_bytes(batch: arrow_ipc::RecordBatch, body: &[u8]) -> Result<u64, Error> {
    if let Some(node) =
        batch.nodes().into_iter().flatten().find(|node| node.length() as u64 > MAX_NUMBERS)
    {
        refuse!("It has {} numbers, and the limit is {MAX_NUMBERS}.", node.length());
    }
    let Some(compression) = batch.compression() else { return Ok(0) };
    if compression.codec() != CompressionType::LZ4_FRAME {
        refuse!("It is compressed with Zstandard. Save it with LZ4, uncompressed, or as Parquet.");
    }
    let claim = |buffer: &arrow_ipc::Buffer| {
        let prefix = body.get(usize::try_from(buffer.offset()).ok()?..)?.first_chunk()?;
        u64::try_from(i64::from_le_bytes(*prefix)).ok().filter(|_| buffer.length() > 0)
    };
    Ok(batch.buffers().into_iter().flatten().filter_map(claim).fold(0, u64::saturating_add))
}

fn add_columns(field: &Field, outer: &str, positions: Vec<usize>, columns: &mut Vec<Column>) {
    let name = path(outer, field.name());
    let DataType::Struct(fields) = field.data_type() else {
        return columns.push(Column { name, positions, data_type: field.data_type().clone() });
    };
    for (at, inner) in fields.iter().enumerate() {
        add_columns(inner, &name, [&positions[..], &[at]].concat(), columns);
    }
}

/// The type of a list's items, if `data_type` is a list.
fn item_type(data_type: &DataType) -> Option<&DataType> {
    match data_type {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

fn element(data_type: &DataType) -> Option<(String, ValueType)> {
    let name = || data_type.to_string().to_lowercase();
    match data_type {
        DataType::Dictionary(_, values) => element(values).filter(|_| item_type(values).is_none()),
        DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => {
            Some(("text".into(), ValueType::Text))
        }
        DataType::Boolean => Some(("bool".into(), ValueType::Integer)),
        _ if data_type.is_integer() => Some((name(), ValueType::Integer)),
        _ if data_type.is_floating() => Some((name(), ValueType::Float)),
        _ => element(item_type(data_type)?),
    }
}

/// The list in one row, if `array` holds lists. A missing list is empty.
fn list(array: &dyn Array, row: usize) -> Option<ArrayRef> {
    let items = match array.data_type() {
        DataType::List(_) => array.as_list::<i32>().value(row),
        DataType::LargeList(_) => array.as_list::<i64>().value(row),
        DataType::FixedSizeList(..) => array.as_fixed_size_list().value(row),
        _ => return None,
    };
    Some(if array.is_null(row) { items.slice(0, 0) } else { items })
}

/// The shape of the list in one row. An axis whose lists differ in length has the length 0.
fn list_shape(array: &dyn Array, row: usize) -> Vec<usize> {
    let Some(items) = list(array, row) else { return Vec::new() };
    if item_type(items.data_type()).is_none() || items.is_empty() {
        return vec![items.len()];
    }
    let inner = list_shape(&items, 0);
    let is_regular = (1..items.len()).all(|at| list_shape(&items, at) == inner);
    [vec![items.len()], if is_regular { inner } else { vec![0] }].concat()
}

/// Appends every value of `array`, and of the lists in it.
fn append(array: &dyn Array, values: &mut Values) -> Result<(), Error> {
    macro_rules! each {
        ($array:expr, $value:ident => $push:expr) => {
            for item in $array {
                match item {
                    Some($value) => $push,
                    None => values.push_missing(),
                }
            }
        };
    }
    macro_rules! integers {
        ($kind:ty) => {
            each!(array.as_primitive::<$kind>(), x => values.push_integer(x.into()))
        };
    }
    match array.data_type() {
        DataType::Float16 => {
            each!(array.as_primitive::<Float16Type>(), x => values.push_float(x.into()))
        }
        DataType::Float32 => {
            each!(array.as_primitive::<Float32Type>(), x => values.push_float(x.into()))
        }
        DataType::Float64 => each!(array.as_primitive::<Float64Type>(), x => values.push_float(x)),
        DataType::Boolean => each!(array.as_boolean(), x => values.push_integer(x.into())),
        DataType::Int8 => integers!(Int8Type),
        DataType::Int16 => integers!(Int16Type),
        DataType::Int32 => integers!(Int32Type),
        DataType::Int64 => integers!(Int64Type),
        DataType::UInt8 => integers!(UInt8Type),
        DataType::UInt16 => integers!(UInt16Type),
        DataType::UInt32 => integers!(UInt32Type),
        DataType::UInt64 => integers!(UInt64Type),
        DataType::Utf8 => each!(array.as_string::<i32>(), x => values.push_text(x)?),
        DataType::LargeUtf8 => each!(array.as_string::<i64>(), x => values.push_text(x)?),
        DataType::Utf8View => each!(array.as_string_view(), x => values.push_text(x)?),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let keys = if dictionary.values().is_empty() {
                Vec::new()
            } else {
                dictionary.normalized_keys()
            };
            let keys = (0..array.len()).map(|row| keys.get(row).filter(|_| array.is_valid(row)));
            each!(keys, key => append(&dictionary.values().slice(*key, 1), values)?);
        }
        _ => each!((0..array.len()).map(|row| list(array, row)), items => append(&items, values)?),
    }
    Ok(())
}

impl Columnar for Arrow {
    fn rows(&self) -> u64 {
        self.rows
    }

    fn features(&self) -> Option<&str> {
        self.schema.metadata().get("huggingface").map(|json| json.as_ref())
    }

    fn describe(&self) -> Result<Vec<Description>, Error> {
        let describe = |Column { name, data_type, .. }: &Column| Description {
            name: name.clone(),
            element: element(data_type),
            list_shape: Vec::new(),
        };
        let mut descriptions: Vec<Description> = self.columns.iter().map(describe).collect();
        let is_list = |&at: &usize| item_type(&self.columns[at].data_type).is_some();
        let lists: Vec<usize> = (0..self.columns.len()).filter(is_list).collect();
        if !lists.is_empty() {
            self.each_batch(&lists, &mut |arrays| {
                for (&at, array) in lists.iter().zip(arrays) {
                    descriptions[at].list_shape = list_shape(&array, 0);
                }
                Ok(false)
            })?;
        }
        Ok(descriptions)
    }

    fn read(&self, columns: &[usize], values: &mut [Values]) -> Result<(), Error> {
        self.each_batch(columns, &mut |arrays| {
            for (array, values) in arrays.iter().zip(&mut *values) {
                (0..array.len()).try_for_each(|row| values.start_row(&list_shape(array, row)))?;
                append(array, values)?;
            }
            Ok(true)
        })
    }
}
