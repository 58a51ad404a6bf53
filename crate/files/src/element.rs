//! The types that arrays are stored in.

use std::fmt;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use crate::entry::float_text;
use crate::{Error, ValueType, refuse};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    BrainFloat,
    /// UTF-8, padded with zeros.
    Bytes,
    /// UTF-32, padded with zeros.
    Unicode,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Element {
    kind: Kind,
    pub(crate) bytes: usize,
    is_big_endian: bool,
}

impl Element {
    pub(crate) fn new(kind: Kind, bytes: usize, is_big_endian: bool) -> Result<Self, Error> {
        let element = Self { kind, bytes, is_big_endian };
        match (kind, bytes) {
            (Kind::Bool, 1)
            | (Kind::Signed | Kind::Unsigned, 1 | 2 | 4 | 8)
            | (Kind::Float, 2 | 4 | 8)
            | (Kind::BrainFloat, 2)
            | (Kind::Bytes | Kind::Unicode, 1..=100_000) => Ok(element),
            _ => Err(Self::unknown(&format!("{kind:?} of {bytes} bytes").to_lowercase())),
        }
    }

    pub(crate) fn unknown(name: &str) -> Error {
        let name = crate::quoted(name);
        Error::new(format!("Its type is {name}. Save it as float16, float32, float64 or integers."))
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self.kind, Kind::Bytes | Kind::Unicode)
    }

    /// Appends the numbers in `bytes`, which need no alignment.
    pub(crate) fn decode(self, bytes: &mut [u8], numbers: &mut Vec<f32>) {
        fn each<const N: usize, T>(bytes: &[u8], into: &mut Vec<T>, of: impl Fn([u8; N]) -> T) {
            into.extend(bytes.as_chunks().0.iter().map(|&chunk| of(chunk)));
        }
        if self.is_big_endian {
            bytes.chunks_exact_mut(self.bytes).for_each(<[u8]>::reverse);
        }
        match (self.kind, self.bytes) {
            (Kind::Float, 2) => {
                let (mut halves, start) = (Vec::new(), numbers.len());
                each(bytes, &mut halves, f16::from_le_bytes);
                numbers.resize(start + halves.len(), 0.0);
                halves.convert_to_f32_slice(&mut numbers[start..]);
            }
            (Kind::Float, 4) => each(bytes, numbers, f32::from_le_bytes),
            (Kind::Float, _) => each(bytes, numbers, |b| f64::from_le_bytes(b) as f32),
            (Kind::BrainFloat, _) => each(bytes, numbers, |b| bf16::from_le_bytes(b).to_f32()),
            (Kind::Signed, 1) => each(bytes, numbers, |b| i8::from_le_bytes(b).into()),
            (Kind::Signed, 2) => each(bytes, numbers, |b| i16::from_le_bytes(b).into()),
            (Kind::Signed, 4) => each(bytes, numbers, |b| i32::from_le_bytes(b) as f32),
            (Kind::Signed, _) => each(bytes, numbers, |b| i64::from_le_bytes(b) as f32),
            (_, 1) => each(bytes, numbers, |[byte]| byte.into()),
            (_, 2) => each(bytes, numbers, |b| u16::from_le_bytes(b).into()),
            (_, 4) => each(bytes, numbers, |b| u32::from_le_bytes(b) as f32),
            _ => each(bytes, numbers, |b| u64::from_le_bytes(b) as f32),
        }
    }

    pub(crate) fn value_type(self) -> ValueType {
        match self.kind {
            Kind::Bytes | Kind::Unicode => ValueType::Text,
            Kind::Float | Kind::BrainFloat => ValueType::Float,
            Kind::Bool | Kind::Signed | Kind::Unsigned => ValueType::Integer,
        }
    }

    /// The text of one element. Integers are exact, because they may be ids.
    pub(crate) fn text(self, bytes: &mut [u8]) -> Result<String, Error> {
        let code = if self.is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let text = match self.kind {
            Kind::Unicode => bytes.as_chunks().0.iter().map(|&b| char::from_u32(code(b))).collect(),
            Kind::Bytes => String::from_utf8(bytes.to_vec()).ok(),
            Kind::Float | Kind::BrainFloat if self.bytes < 8 => {
                let mut number = Vec::new();
                self.decode(bytes, &mut number);
                Some(float_text(number[0].into()))
            }
            _ => {
                if !self.is_big_endian {
                    bytes.reverse();
                }
                let bits = bytes.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let unused = 64 - 8 * self.bytes;
                Some(match self.kind {
                    Kind::Float => float_text(f64::from_bits(bits)),
                    Kind::Signed => ((bits << unused) as i64 >> unused).to_string(),
                    _ => bits.to_string(),
                })
            }
        };
        let Some(text) = text else { refuse!("One of its texts is not valid Unicode.") };
        Ok(text.trim_end_matches('\0').into())
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = match self.kind {
            Kind::Bool => return f.write_str("bool"),
            Kind::Bytes | Kind::Unicode => return f.write_str("text"),
            Kind::Signed => "int",
            Kind::Unsigned => "uint",
            Kind::Float => "float",
            Kind::BrainFloat => "bfloat",
        };
        write!(f, "{family}{}", 8 * self.bytes)
    }
}
