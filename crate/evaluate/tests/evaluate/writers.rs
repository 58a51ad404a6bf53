//! Saves tables and arrays in each format that the readers know.

use std::io::{Cursor, Write};
use std::sync::Arc;

use arrow_array::types::Float32Type;
use arrow_array::{ArrayRef, Int64Array, ListArray, RecordBatch, StringArray};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use parquet::data_type::{ByteArray, ByteArrayType, FloatType, Int64Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::{Map, Value, json};

/// The values of one column.
#[derive(Clone)]
pub enum Cells {
    Texts(Vec<String>),
    Integers(Vec<i64>),
    Vectors(Vec<Vec<f32>>),
}

/// Named columns of one length.
#[derive(Clone)]
pub struct Columns(pub Vec<(&'static str, Cells)>);

pub fn npy(shape: &[usize], values: &[f32]) -> Vec<u8> {
    npy_of("<f4", shape, values.iter().flat_map(|value| value.to_le_bytes()).collect())
}

fn npy_of(element: &str, shape: &[usize], data: Vec<u8>) -> Vec<u8> {
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let header = format!("{{'descr':'{element}','fortran_order':False,'shape':({shape})}}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &data].concat()
}

pub fn zip(members: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, stored).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

impl Cells {
    fn json(&self) -> Vec<Value> {
        match self {
            Self::Texts(texts) => texts.iter().map(|own| json!(own)).collect(),
            Self::Integers(numbers) => numbers.iter().map(|own| json!(own)).collect(),
            Self::Vectors(vectors) => vectors.iter().map(|own| json!(own)).collect(),
        }
    }

    pub fn npy(&self) -> Vec<u8> {
        let padded = |text: &String| format!("{text:\0<40}").into_bytes();
        match self {
            Self::Texts(texts) => {
                npy_of("|S40", &[texts.len()], texts.iter().flat_map(padded).collect())
            }
            Self::Integers(own) => {
                npy_of("<i8", &[own.len()], own.iter().flat_map(|n| n.to_le_bytes()).collect())
            }
            Self::Vectors(vectors) => npy(&[vectors.len(), vectors[0].len()], &vectors.concat()),
        }
    }
}

impl Columns {
    pub fn rows(&self, order: &[usize]) -> Self {
        fn pick<T: Clone>(values: &[T], order: &[usize]) -> Vec<T> {
            order.iter().map(|&row| values[row].clone()).collect()
        }
        let column = |(name, cells): &(&'static str, Cells)| match cells {
            Cells::Texts(own) => (*name, Cells::Texts(pick(own, order))),
            Cells::Integers(own) => (*name, Cells::Integers(pick(own, order))),
            Cells::Vectors(own) => (*name, Cells::Vectors(pick(own, order))),
        };
        Self(self.0.iter().map(column).collect())
    }

    /// The file's name and bytes in one of the [`FORMATS`].
    pub fn save(&self, stem: &str, format: &str) -> (String, Vec<u8>) {
        let records = self.records();
        let bytes = match format {
            "csv" => self.delimited(",", false),
            "wide.tsv" => self.delimited("\t", true),
            "json" => json!(records).to_string().into_bytes(),
            "jsonl" => records
                .iter()
                .flat_map(|record| format!("{}\n", json!(record)).into_bytes())
                .collect(),
            "npz" => zip(self.0.iter().map(|(name, cells)| (format!("{name}.npy"), cells.npy()))),
            "pt" => zip([(
                "a/data.pkl".into(),
                [&b"\x80\x02"[..], &pickle(&json!(records)), b"."].concat(),
            )]),
            "parquet" => self.parquet(),
            "feather" | "arrow" => self.arrow(format == "feather"),
            _ => self.workbook(),
        };
        (format!("{stem}.{format}"), bytes)
    }

    fn records(&self) -> Vec<Map<String, Value>> {
        let columns: Vec<Vec<Value>> = self.0.iter().map(|own| own.1.json()).collect();
        let record = |row: usize| {
            self.0
                .iter()
                .zip(&columns)
                .map(|(own, values)| (own.0.into(), values[row].clone()))
                .collect()
        };
        (0..columns[0].len()).map(record).collect()
    }

    /// The headings and then each row. A wide table has a column for each dimension.
    fn grid(&self, is_wide: bool) -> Vec<Vec<Value>> {
        let cells = |(name, value): (String, Value)| match value {
            Value::Array(items) if is_wide => {
                (0..).map(|at| json!(format!("d{at}"))).zip(items).collect()
            }
            value => vec![(json!(name), value)],
        };
        let rows =
            self.records().into_iter().map(|record| record.into_iter().flat_map(cells).unzip());
        let (mut headings, rows): (Vec<Vec<Value>>, Vec<Vec<Value>>) = rows.unzip();
        [vec![headings.remove(0)], rows].concat()
    }

    fn delimited(&self, delimiter: &str, is_wide: bool) -> Vec<u8> {
        let cell = |value: &Value| {
            if value.is_array() { format!("\"{value}\"") } else { value.to_string() }
        };
        let line =
            |row: Vec<Value>| row.iter().map(cell).collect::<Vec<_>>().join(delimiter) + "\n";
        self.grid(is_wide).into_iter().map(line).collect::<String>().into_bytes()
    }

    fn workbook(&self) -> Vec<u8> {
        let cell = |value: &Value| match value.as_str() {
            Some(text) => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
            None => format!("<c><v>{value}</v></c>"),
        };
        let row =
            |row: Vec<Value>| format!("<row>{}</row>", row.iter().map(cell).collect::<String>());
        let rows: String = self.grid(true).into_iter().map(row).collect();
        let schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |kind, target| {
            format!(
                r#"<Relationships><Relationship Id="a" Type="{schema}/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let members = [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                format!(
                    r#"<workbook xmlns:r="{schema}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#
                ),
            ),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
            (
                "xl/worksheets/a.xml",
                format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
            ),
        ];
        zip(members.map(|(name, text)| (name.into(), text.into_bytes())))
    }

    fn arrow(&self, is_file: bool) -> Vec<u8> {
        let array = |cells: &Cells| -> ArrayRef {
            match cells.clone() {
                Cells::Texts(own) => Arc::new(StringArray::from(own)),
                Cells::Integers(own) => Arc::new(Int64Array::from(own)),
                Cells::Vectors(own) => {
                    let lists = own.into_iter().map(|vector| Some(vector.into_iter().map(Some)));
                    Arc::new(ListArray::from_iter_primitive::<Float32Type, _, _>(lists))
                }
            }
        };
        let batch =
            RecordBatch::try_from_iter(self.0.iter().map(|own| (own.0, array(&own.1)))).unwrap();
        if is_file {
            let mut writer = FileWriter::try_new(Vec::new(), &batch.schema()).unwrap();
            return writer.write(&batch).and_then(|()| writer.into_inner()).unwrap();
        }
        let mut writer = StreamWriter::try_new(Vec::new(), &batch.schema()).unwrap();
        writer.write(&batch).and_then(|()| writer.into_inner()).unwrap()
    }

    fn parquet(&self) -> Vec<u8> {
        let field = |(name, cells): &(&str, Cells)| match cells {
            Cells::Texts(_) => format!("required binary {name} (UTF8);"),
            Cells::Integers(_) => format!("required int64 {name};"),
            Cells::Vectors(_) => format!(
                "required group {name} (LIST) {{ repeated group list {{ required float element; }} }}"
            ),
        };
        let schema = parse_message_type(&format!(
            "message table {{ {} }}",
            self.0.iter().map(field).collect::<String>()
        ));
        let mut writer =
            SerializedFileWriter::new(Vec::new(), Arc::new(schema.unwrap()), Default::default())
                .unwrap();
        let mut group = writer.next_row_group().unwrap();
        for (_, cells) in &self.0 {
            let mut column = group.next_column().unwrap().unwrap();
            let written = match cells {
                Cells::Texts(own) => {
                    let texts: Vec<ByteArray> =
                        own.iter().map(|text| text.as_str().into()).collect();
                    column.typed::<ByteArrayType>().write_batch(&texts, None, None)
                }
                Cells::Integers(own) => column.typed::<Int64Type>().write_batch(own, None, None),
                Cells::Vectors(own) => {
                    let repeats: Vec<i16> = own
                        .iter()
                        .flat_map(|own| (0..own.len()).map(|at| i16::from(at > 0)))
                        .collect();
                    column.typed::<FloatType>().write_batch(
                        &own.concat(),
                        Some(&vec![1; repeats.len()]),
                        Some(&repeats),
                    )
                }
            };
            written.and_then(|_| column.close()).unwrap();
        }
        group.close().unwrap();
        writer.into_inner().unwrap()
    }
}

pub const FORMATS: [&str; 10] =
    ["csv", "wide.tsv", "json", "jsonl", "npz", "pt", "parquet", "feather", "arrow", "xlsx"];

/// The instructions of protocol 2 that build a value.
fn pickle(value: &Value) -> Vec<u8> {
    match value {
        Value::String(text) => {
            [b"X", &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat()
        }
        Value::Array(items) => {
            [b"](".to_vec(), items.iter().flat_map(pickle).collect(), b"e".to_vec()].concat()
        }
        Value::Object(fields) => {
            let pairs = fields
                .iter()
                .flat_map(|(key, value)| [pickle(&json!(key)), pickle(value)].concat());
            [b"}(".to_vec(), pairs.collect(), b"u".to_vec()].concat()
        }
        _ => match value.as_i64() {
            Some(number) => [&b"\x8a\x08"[..], &number.to_le_bytes()].concat(),
            None => [&b"G"[..], &value.as_f64().unwrap().to_be_bytes()].concat(),
        },
    }
}
