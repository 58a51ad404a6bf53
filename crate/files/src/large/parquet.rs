//! Parquet files, read one column chunk at a time.

use std::sync::Arc;

use bytes::Bytes;
use half::f16;
use parquet::basic::{Compression, ConvertedType, LogicalType, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescriptor;

use super::pages::Unpacked;
use super::{Columnar, Description, Values, bytes_at, footer};
use crate::archive::check_unpacked;
use crate::file::PARQUET;
use crate::{Error, MAX_NUMBERS, Source, ValueType, refuse};

const BATCH_ROWS: usize = 256;

pub(super) struct Parquet {
    source: Arc<dyn Source>,
    bytes: u64,
    metadata: ParquetMetaData,
}

fn damaged(cause: ParquetError) -> Error {
    Error::damaged("The Parquet file", cause)
}

impl Parquet {
    pub(super) fn open(source: &Arc<dyn Source>, bytes: u64) -> Result<Self, Error> {
        let (footer, footer_start) = footer(&**source, bytes, PARQUET)?;
        let metadata = ParquetMetaDataReader::decode_metadata(&footer).map_err(damaged)?;
        let chunks = || metadata.row_groups().iter().flat_map(|group| group.columns());
        let sizes = chunks().map(|chunk| chunk.uncompressed_size() as u64);
        check_unpacked(sizes.fold(0, u64::saturating_add), bytes)?;
        // A footer describes only its own file, so one that was appended to another leaves a gap.
        let gap = footer_start.saturating_sub(chunks().map(end).max().unwrap_or(footer_start));
        if gap > footer.len() as u64 {
            return Err(Error::trailing(gap));
        }
        Ok(Self { source: source.clone(), bytes, metadata })
    }

    /// Appends one column of one row group, or only its first row. That row then sets the shape.
    fn read_chunk(
        &self,
        group: usize,
        column: usize,
        values: &mut Values,
        is_first_only: bool,
    ) -> Result<(), Error> {
        let group = self.metadata.row_group(group);
        let (chunk, descriptor) = (group.column(column), group.column(column).column_descr());
        let (start, length) = (start(chunk), chunk.compressed_size() as u64);
        if start.saturating_add(length) > self.bytes {
            refuse!("It is truncated or damaged: a column claims more bytes than the file has.");
        }
        if chunk.num_values() as u64 > MAX_NUMBERS {
            refuse!("It has {} numbers, and the limit is {MAX_NUMBERS}.", chunk.num_values());
        }
        let compression = chunk.compression();
        if matches!(compression, Compression::BROTLI(_) | Compression::LZO) {
            refuse!(
                "It is compressed with Brotli or LZO. Save it with Snappy, Zstandard, gzip or LZ4."
            );
        }
        // The chunk's bytes are read by themselves, so its pages start at 0.
        let plain = (chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED))
            .set_dictionary_page_offset(None)
            .set_data_page_offset(0)
            .build()
            .map_err(damaged)?;
        let bytes = Arc::new(Bytes::from(bytes_at(&*self.source, start, length)?));
        let pages = SerializedPageReader::new(bytes, &plain, group.num_rows() as usize, None);
        let pages = Unpacked {
            pages: pages.map_err(damaged)?,
            compression,
            max_bytes: chunk.uncompressed_size().try_into().unwrap_or(0),
            max_values: (chunk.num_values() as u64).max(chunk.uncompressed_size() as u64),
        };
        let mut rows = RowReader { descriptor, values, is_first_only };
        let is_unsigned = element(descriptor).is_some_and(|(name, _)| name.starts_with('u'));
        let integer = |values: &mut Values, signed: i64, unsigned: u64| {
            values.push_integer(if is_unsigned { unsigned.into() } else { signed.into() });
            Ok(())
        };
        let float = |values: &mut Values, value: f64| {
            values.push_float(value);
            Ok(())
        };
        match get_column_reader(chunk.column_descr_ptr(), Box::new(pages)) {
            ColumnReader::BoolColumnReader(own) => {
                rows.read(own, |to, &x| integer(to, x.into(), x.into()))
            }
            ColumnReader::Int32ColumnReader(own) => {
                rows.read(own, |to, &x| integer(to, x.into(), (x as u32).into()))
            }
            ColumnReader::Int64ColumnReader(own) => {
                rows.read(own, |to, &x| integer(to, x, x as u64))
            }
            ColumnReader::FloatColumnReader(own) => rows.read(own, |to, &x| float(to, x.into())),
            ColumnReader::DoubleColumnReader(own) => rows.read(own, |to, &x| float(to, x)),
            ColumnReader::FixedLenByteArrayColumnReader(own) => rows.read(own, |to, x| {
                float(to, x.data().try_into().map_or(f64::NAN, |x| f16::from_le_bytes(x).into()))
            }),
            ColumnReader::ByteArrayColumnReader(own) => {
                rows.read(own, |to, x| to.push_text(x.as_utf8().map_err(damaged)?))
            }
            ColumnReader::Int96ColumnReader(_) => refuse!("It holds neither numbers nor text."),
        }
    }
}

fn start(chunk: &ColumnChunkMetaData) -> u64 {
    chunk.dictionary_page_offset().filter(|&at| at > 0).unwrap_or(chunk.data_page_offset()) as u64
}

/// The position after a chunk's pages, indexes and Bloom filter.
fn end(chunk: &ColumnChunkMetaData) -> u64 {
    let extras = [
        (chunk.column_index_offset(), chunk.column_index_length()),
        (chunk.offset_index_offset(), chunk.offset_index_length()),
        (chunk.bloom_filter_offset(), chunk.bloom_filter_length()),
    ];
    let end = |(start, length): (Option<i64>, Option<i32>)| {
        Some((start? as u64).saturating_add(length.unwrap_or(i32::MAX) as u64))
    };
    let pages = start(chunk).saturating_add(chunk.compressed_size() as u64);
    extras.into_iter().filter_map(end).fold(pages, u64::max)
}

fn element(column: &ColumnDescriptor) -> Option<(String, ValueType)> {
    use ConvertedType as Converted;
    let (name, value_type) = match (column.physical_type(), column.converted_type()) {
        _ if column.max_rep_level() > 2 => return None,
        _ if column.logical_type_ref() == Some(&LogicalType::Float16) => {
            ("float16", ValueType::Float)
        }
        (Type::FLOAT, _) => ("float32", ValueType::Float),
        (Type::DOUBLE, _) => ("float64", ValueType::Float),
        (Type::BOOLEAN, _) => ("bool", ValueType::Integer),
        (Type::BYTE_ARRAY, Converted::UTF8 | Converted::ENUM) => ("text", ValueType::Text),
        (_, Converted::INT_8) => ("int8", ValueType::Integer),
        (_, Converted::INT_16) => ("int16", ValueType::Integer),
        (_, Converted::UINT_8) => ("uint8", ValueType::Integer),
        (_, Converted::UINT_16) => ("uint16", ValueType::Integer),
        (_, Converted::UINT_32) => ("uint32", ValueType::Integer),
        (_, Converted::UINT_64) => ("uint64", ValueType::Integer),
        (Type::INT32, Converted::NONE | Converted::INT_32) => ("int32", ValueType::Integer),
        (Type::INT64, Converted::NONE | Converted::INT_64) => ("int64", ValueType::Integer),
        _ => return None,
    };
    Some((name.into(), value_type))
}

/// Puts values back into rows and lists, from their definition and repetition levels.
struct RowReader<'a> {
    descriptor: &'a ColumnDescriptor,
    values: &'a mut Values,
    is_first_only: bool,
}

impl RowReader<'_> {
    fn read<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        push: impl Fn(&mut Values, &T::T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (present, depth) = (self.descriptor.max_def_level(), self.descriptor.max_rep_level());
        loop {
            let (mut defined, mut repeated, mut stored) = (Vec::new(), Vec::new(), Vec::new());
            let wanted = if self.is_first_only { 1 } else { BATCH_ROWS };
            let (_, _, count) = reader
                .read_records(wanted, Some(&mut defined), Some(&mut repeated), &mut stored)
                .map_err(damaged)?;
            if count == 0 {
                return Ok(());
            }
            defined.resize(count, present);
            repeated.resize(count, 0);
            let (mut stored, mut defined) = (stored.iter(), &defined[..]);
            for row in repeated.chunk_by(|_, &level| level > 0) {
                let (own, rest) = defined.split_at(row.len());
                defined = rest;
                let is_empty = depth > 0 && own[0] < self.descriptor.repeated_ancestor_def_level();
                let shape = list_shape(if is_empty { &[] } else { row }, depth);
                if self.is_first_only {
                    self.values.list_shape = shape;
                    return Ok(());
                }
                self.values.start_row(&shape)?;
                for &level in own {
                    match (level == present).then(|| stored.next()).flatten() {
                        Some(value) => push(self.values, value)?,
                        None => self.values.push_missing(),
                    }
                }
            }
        }
    }
}

/// The shape of one row's list, from its repetition levels. Inner lists of unequal lengths count as one.
fn list_shape(levels: &[i16], depth: i16) -> Vec<usize> {
    let inner = levels.chunk_by(|_, &level| level == 2).map(<[i16]>::len);
    match (depth, inner.clone().next()) {
        (0, _) => Vec::new(),
        (2, Some(length)) if inner.clone().all(|other| other == length) => {
            vec![inner.count(), length]
        }
        _ => vec![levels.len()],
    }
}

impl Columnar for Parquet {
    fn rows(&self) -> u64 {
        self.metadata.file_metadata().num_rows() as u64
    }

    fn features(&self) -> Option<&str> {
        let pairs = self.metadata.file_metadata().key_value_metadata()?;
        pairs.iter().find(|pair| pair.key == "huggingface")?.value.as_deref()
    }

    fn describe(&self) -> Result<Vec<Description>, Error> {
        let group = self.metadata.row_groups().iter().position(|group| group.num_rows() > 0);
        let columns = self.metadata.file_metadata().schema_descr().columns().iter().enumerate();
        let describe = |(at, column): (usize, &Arc<ColumnDescriptor>)| {
            let (element, mut first) = (element(column), Values::default());
            let mut path = column.path().parts();
            if let (Some(group), Some(_), 1..) = (group, &element, column.max_rep_level()) {
                self.read_chunk(group, at, &mut first, true)?;
            }
            // Each level of a list adds two names of its own to the path, such as "list.element".
            while let [outer @ .., list, _] = path
                && !outer.is_empty()
                && ["list", "bag"].contains(&&**list)
            {
                path = outer;
            }
            Ok(Description { name: path.join("."), element, list_shape: first.list_shape })
        };
        columns.map(describe).collect()
    }

    fn read(&self, columns: &[usize], values: &mut [Values]) -> Result<(), Error> {
        for group in (0..self.metadata.num_row_groups())
            .filter(|&at| self.metadata.row_group(at).num_rows() > 0)
        {
            for (&column, values) in columns.iter().zip(&mut *values) {
                self.read_chunk(group, column, values, false)?;
            }
        }
        Ok(())
    }
}
