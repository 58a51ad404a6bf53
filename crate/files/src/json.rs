//! Lists in JSON, bare or under names, as CLIP Benchmark keeps class names and prompts.

use serde_json::{Map, Value};

use crate::entry::{Body, Entry};
use crate::{Error, List, refuse};

pub(crate) const MAX_BYTES: u64 = 100_000_000;

pub(crate) fn lists(text: &str) -> Result<Vec<Entry>, Error> {
    let root: Value =
        serde_json::from_str(text).map_err(|cause| Error::damaged("Its JSON", cause))?;
    let entry = |name: &str, value| Some(Entry { name: name.into(), body: Ok(body(value)?) });
    let entries: Vec<Entry> = match &root {
        Value::Object(members) if numbered(members).is_none() => {
            let named = members.iter().filter_map(|(name, value)| entry(name, value));
            // Its keys may be data sets, or else classes, whose prompts make one list.
            named.chain(entry("all", &root).filter(|_| members.len() > 1)).collect()
        }
        _ => entry("", &root).into_iter().collect(),
    };
    if entries.is_empty() {
        refuse!(
            "Its JSON holds no list. It should look like [\"cat\", \"dog\"] or {{\"pets\": [\"cat\", \"dog\"]}}."
        );
    }
    Ok(entries)
}

fn body(value: &Value) -> Option<Body> {
    if let Value::Object(members) = value
        && let Some(items) = numbered(members)
    {
        return Some(Body::of_items(items, true));
    }
    let (mut items, mut is_text) = (Vec::new(), false);
    let mut spell = |value| flatten(value, &mut items, &mut is_text);
    let (shape, groups) = match value {
        Value::Array(_) => (spell(value)?, Vec::new()),
        Value::Object(members) => {
            let groups: Vec<(String, usize)> = members
                .iter()
                .map(|(key, list)| match spell(list)?[..] {
                    [count] => Some((key.clone(), count)),
                    _ => None,
                })
                .collect::<Option<_>>()?;
            (vec![groups.iter().map(|(_, count)| count).sum()], groups)
        }
        _ => return None,
    };
    let element = if is_text { "text" } else { "number" }.into();
    (!items.is_empty())
        .then(|| Body::Spelled(List { items, element, groups, notes: Vec::new() }, shape))
}

/// Appends the items of nested lists, and gives their shape. Lists of unequal lengths count as one.
fn flatten(value: &Value, items: &mut Vec<String>, is_text: &mut bool) -> Option<Vec<usize>> {
    match value {
        Value::Number(number) => items.push(number.to_string()),
        Value::String(text) => {
            *is_text = true;
            items.push(text.clone());
        }
        Value::Array(parts) => {
            let before = items.len();
            let shapes: Vec<Vec<usize>> =
                parts.iter().map(|part| flatten(part, items, is_text)).collect::<Option<_>>()?;
            return Some(match shapes.first() {
                Some(first) if shapes.iter().all(|shape| shape == first) => {
                    [&[parts.len()], &first[..]].concat()
                }
                _ => vec![items.len() - before],
            });
        }
        _ => return None,
    }
    Some(Vec::new())
}

/// The names in `{"0": "cat", "1": "dog"}` or `{"cat": 0, "dog": 1}`, in the order of their numbers.
fn numbered(members: &Map<String, Value>) -> Option<Vec<String>> {
    let mut names = vec![None; members.len()];
    for (key, value) in members {
        let (position, name) = match value {
            Value::String(name) => (key.parse().ok()?, name),
            _ => (usize::try_from(value.as_u64()?).ok()?, key),
        };
        *names.get_mut(position)? = Some(name.clone());
    }
    names.into_iter().collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
}
