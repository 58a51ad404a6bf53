//! JSON documents.

use serde_json::Value;

use crate::tree::Node;
use crate::{Entry, Error};

pub(crate) const MAX_BYTES: u64 = 100_000_000;

/// Whether a text is one JSON list or object. The template `{}` is not taken for one.
pub(crate) fn is_value(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    matches!(text, [b'[' | b'{', _, _, ..])
        && String::from_utf8_lossy(text).parse::<Value>().is_ok()
}

/// Whether a text has a JSON value on each line. Its name cannot say, as Hugging Face ends it in `.json`.
pub(crate) fn is_lines(head: &[u8]) -> bool {
    let mut lines = head.trim_ascii().splitn(2, |&byte| byte == b'\n');
    let (first, has_more) = (lines.next().unwrap_or_default().trim_ascii(), lines.next().is_some());
    // A first line that is damaged must give an error about JSON, and not be split at its commas.
    has_more && (is_value(first) || (first.starts_with(b"{\"") && first.ends_with(b"}")))
}

/// The lists in a JSON document.
pub(crate) fn entries(text: &str) -> Result<Vec<Entry>, Error> {
    let root = serde_json::from_str(text).map_err(|cause| Error::damaged("Its JSON", cause))?;
    Ok(node(root).entries())
}

fn node(value: Value) -> Node {
    match value {
        Value::Null => Node::Missing,
        Value::Bool(value) => Node::Integer(value.into()),
        Value::Number(value) => value
            .as_i64()
            .map_or_else(|| Node::Float(value.as_f64().unwrap_or(f64::NAN)), Node::Integer),
        Value::String(text) => Node::Text(text),
        Value::Array(items) => Node::list(items.into_iter().map(node).collect()),
        Value::Object(members) => {
            Node::dictionary(members.into_iter().map(|(key, value)| (key, node(value))).collect())
        }
    }
}
