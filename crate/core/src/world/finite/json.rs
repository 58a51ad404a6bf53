//! JSON as a tree. It is read as JSON5, so that the NaN and Infinity which Python writes reach the
//! checks, and are named by their place in the table.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// This is deeper than any world needs, and shallow enough that the stack cannot overflow.
const MAX_DEPTH: usize = 8;

pub(super) enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub(super) fn parse(text: &str) -> Result<Self, json5::Error> {
        json5::from_str::<Document>(text).map(|document| document.0)
    }

    /// The value as standard JSON with no white space. NaN and the infinities become strings.
    pub(super) fn compact(&self) -> String {
        let joined = |items: Vec<String>| items.join(",");
        let entry = |(key, value): &(String, Self)| format!("{}:{}", string(key), value.compact());
        match self {
            Self::Text(text) => string(text),
            Self::Number(value) if !value.is_finite() => string(&number(*value)),
            Self::Null | Self::Bool(_) | Self::Number(_) => self.describe(),
            Self::List(items) => format!("[{}]", joined(items.iter().map(Self::compact).collect())),
            Self::Object(entries) => format!("{{{}}}", joined(entries.iter().map(entry).collect())),
        }
    }

    /// The value as an error message names it.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(value) => number(*value),
            Self::Text(text) if text.trim().is_empty() => "empty".into(),
            Self::Text(text) => crate::problem::quoted(text),
            Self::List(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
        }
    }
}

/// The shortest text that parses back to the same number.
pub(super) fn number(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => value.to_string().replace("inf", "Infinity"),
        0.0 | 1e-5..1e15 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

pub(super) fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
            format!("\\u{:04x}", c as u32)
        }
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

struct Document(Json);

impl<'de> serde::Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Depth(0).deserialize(deserializer).map(Self)
    }
}

#[derive(Clone, Copy)]
struct Depth(usize);

impl<'de> DeserializeSeed<'de> for Depth {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        match self.0 {
            ..MAX_DEPTH => deserializer.deserialize_any(Self(self.0 + 1)),
            _ => Err(D::Error::custom("its lists are nested too deeply")),
        }
    }
}

macro_rules! visit_numbers {
    ($($visit:ident: $type:ty),+) => {$(
        fn $visit<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Number(value as f64))
        }
    )+};
}

impl<'de> Visitor<'de> for Depth {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_numbers!(visit_f64: f64, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| items.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = Vec::new();
        while let Some(key) = entries.next_key()? {
            object.push((key, entries.next_value_seed(self)?));
        }
        Ok(Json::Object(object))
    }
}
