//! Nested lists and dictionaries, as JSON, pickles and archives hold them, and the entries that they give.

use std::collections::{HashMap, HashSet};

use crate::entry::{Body, float_text, path};
use crate::{Entry, Form, ValueType};

/// A longer list of tensors is offered only as a whole, and not also member by member.
const MAX_LISTED_MEMBERS: usize = 1000;
/// A dictionary with so few records is more likely to hold splits, such as `train` and `test`.
const MAX_SPLITS: usize = 4;

pub(crate) enum Node {
    Missing,
    Integer(i64),
    Float(f64),
    Text(String),
    Array(Box<Entry>),
    List(Vec<Node>),
    Dictionary(Vec<(String, Node)>),
    /// The columns of a list of records, and the key of each record if they had keys.
    Records(Vec<(String, Node)>, Vec<String>),
}

impl Node {
    pub(crate) fn array(entry: Entry) -> Self {
        Self::Array(Box::new(entry))
    }

    /// A list of plain values becomes an array, and a list of records or tuples becomes columns.
    pub(crate) fn list(items: Vec<Self>) -> Self {
        if let Some(entry) = plain_array(&items.iter().collect::<Vec<_>>()) {
            return Self::array(entry);
        }
        match items.len() > 1 && items.iter().all(Self::is_record) {
            true => Self::records(items, Vec::new()),
            false => Self::List(items),
        }
    }

    /// A long dictionary of records becomes columns.
    pub(crate) fn dictionary(members: Vec<(String, Self)>) -> Self {
        let is_like_first = |node: &Self| match (node, &members[0].1) {
            (Self::Dictionary(own), Self::Dictionary(first)) => {
                own.iter().map(|field| &field.0).eq(first.iter().map(|field| &field.0))
                    && own.len() < members.len()
            }
            _ => false,
        };
        if members.len() > MAX_SPLITS && members.iter().all(|(_, node)| is_like_first(node)) {
            let (keys, records) = members.into_iter().unzip();
            return Self::records(records, keys);
        }
        Self::Dictionary(members)
    }

    /// Whether it is a dictionary, or a tuple of unlike things such as (embedding, label).
    fn is_record(&self) -> bool {
        let kind = |node: &Self| match node {
            Self::Array(entry) => (entry.value_type, entry.shape.len()),
            Self::Text(_) => (ValueType::Text, 0),
            _ => (ValueType::Integer, 0),
        };
        match self {
            Self::Dictionary(_) => true,
            Self::List(items) => items.iter().any(|item| kind(item) != kind(&items[0])),
            _ => false,
        }
    }

    fn records(records: Vec<Self>, keys: Vec<String>) -> Self {
        let fields = |record| match record {
            Self::Dictionary(fields) => fields,
            Self::List(items) => (0..).map(|at: usize| at.to_string()).zip(items).collect(),
            _ => Vec::new(),
        };
        let records: Vec<Vec<(String, Self)>> = records.into_iter().map(fields).collect();
        let names: HashSet<&str> = records.iter().flatten().map(|field| &*field.0).collect();
        // Records with few fields in common would fill the memory with missing values.
        if names.len() * records.len() / 8 > records.iter().map(Vec::len).sum() {
            return Self::List(records.into_iter().map(Self::Dictionary).collect());
        }
        let (count, mut positions) = (records.len(), HashMap::new());
        let mut columns: Vec<(String, Vec<Self>)> = Vec::new();
        for (row, record) in records.into_iter().enumerate() {
            for (name, value) in record {
                let at = *positions.entry(name.clone()).or_insert_with(|| {
                    columns.push((name, (0..count).map(|_| Self::Missing).collect()));
                    columns.len() - 1
                });
                columns[at].1[row] = value;
            }
        }
        let columns = columns.into_iter().map(|(name, values)| (name, Self::list(values)));
        Self::Records(columns.collect(), keys)
    }

    /// Every array in it, named by its path. A list or dictionary of like arrays is also given whole.
    pub(crate) fn entries(self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let whole = self.collect("", &mut entries);
        whole.into_iter().chain(entries).collect()
    }

    /// Adds the entries of its members, and returns itself as one entry if it can be one.
    fn collect(self, name: &str, entries: &mut Vec<Entry>) -> Option<Entry> {
        let (is_list, members): (bool, Vec<(String, Self)>) = match self {
            Self::Array(entry) => return Some(*entry),
            Self::List(items) => (true, (0..).map(|at: usize| at.to_string()).zip(items).collect()),
            Self::Dictionary(members) => (false, members),
            Self::Records(columns, keys) => {
                for (heading, column) in columns {
                    let (inner, before) = (path(name, &heading), entries.len());
                    let Some(entry) = column.collect(&inner, entries) else { continue };
                    entries.truncate(before);
                    let keys = keys.clone();
                    entries.push(Entry { form: Form::Column, keys, ..entry.named(name, &heading) });
                }
                return None;
            }
            _ => return None,
        };
        let values: Vec<&Self> = members.iter().map(|member| &member.1).collect();
        if let Some(entry) = plain_array(&values).filter(|_| values.len() > 1) {
            return Some(Entry {
                keys: members.into_iter().map(|member| member.0).collect(),
                ..entry
            });
        }
        let (before, mut arrays, mut is_whole) = (entries.len(), Vec::new(), true);
        for (key, member) in members {
            // A plain value in a dictionary, such as a model's name, describes the arrays beside it.
            let is_note = matches!(member, Self::Integer(_) | Self::Float(_) | Self::Text(_));
            match member.collect(&path(name, &key), entries) {
                Some(entry) => arrays.push(entry.named(name, &key)),
                None => is_whole &= is_note && !is_list,
            }
        }
        let whole =
            (is_whole && (is_list || arrays.len() > 1)).then(|| collection(&arrays)).flatten();
        let is_stored = arrays.iter().any(|array| matches!(array.body, Body::Stored(_)));
        match whole {
            Some(whole) if is_list && !(is_stored && arrays.len() <= MAX_LISTED_MEMBERS) => {
                entries.truncate(before);
                Some(whole)
            }
            whole => {
                let keys = arrays.iter().filter(|_| !is_list).filter_map(|own| own.heading.clone());
                let whole = whole.map(|whole| Entry { keys: keys.collect(), ..whole });
                entries.extend(arrays);
                whole
            }
        }
    }
}

/// One array of some values, if they are all numbers or all texts. Some may be missing.
fn plain_array(items: &[&Node]) -> Option<Entry> {
    let (mut has_text, mut has_number, mut has_fraction) = (false, false, false);
    for item in items {
        match item {
            Node::Missing => {}
            Node::Text(_) => has_text = true,
            Node::Integer(_) => has_number = true,
            Node::Float(value) => {
                (has_number, has_fraction) = (true, has_fraction || value.fract().abs() > 0.0)
            }
            _ => return None,
        }
    }
    if has_text == has_number {
        return None;
    }
    let shape = vec![items.len()];
    if has_fraction {
        let numbers = items.iter().map(|item| match item {
            Node::Integer(value) => *value as f32,
            Node::Float(value) => *value as f32,
            _ => f32::NAN,
        });
        return Some(Entry::new(
            shape,
            "number",
            ValueType::Float,
            Body::Numbers(numbers.collect()),
        ));
    }
    let texts = items.iter().map(|item| match item {
        Node::Integer(value) => value.to_string(),
        Node::Float(value) => float_text(*value),
        Node::Text(text) => text.clone(),
        _ => String::new(),
    });
    let (element, value_type) =
        if has_text { ("text", ValueType::Text) } else { ("number", ValueType::Integer) };
    Some(Entry::new(shape, element, value_type, Body::Texts(texts.collect())))
}

/// Some arrays as one. They are stacked if their shapes are equal, and joined if only their lengths differ.
fn collection(members: &[Entry]) -> Option<Entry> {
    let first = members.first()?;
    if members.iter().all(|member| member.problem().is_some()) {
        return first.problem().cloned().map(Entry::unreadable);
    }
    let is_text = |entry: &Entry| entry.value_type == ValueType::Text;
    let is_alike = |member: &Entry| {
        member.problem().is_none()
            && is_text(member) == is_text(first)
            && member.shape.get(1..) == first.shape.get(1..)
            && member.lengths.is_empty()
            // Keys of their own might put the members' rows in different orders.
            && member.keys == first.keys
    };
    if !members.iter().all(is_alike) {
        return None;
    }
    let (shape, lengths) = match members.iter().all(|member| member.shape == first.shape) {
        true => ([&[members.len()], &first.shape[..]].concat(), Vec::new()),
        false => {
            let lengths: Vec<usize> = members.iter().map(|member| member.shape[0]).collect();
            let rows = lengths.iter().fold(0, |sum: usize, &length| sum.saturating_add(length));
            ([&[rows], &first.shape[1..]].concat(), lengths)
        }
    };
    let widest =
        members.iter().find(|member| member.value_type == ValueType::Float).unwrap_or(first);
    let body = Body::Members(members.iter().map(|member| member.body.clone()).collect());
    let whole = Entry::new(shape, &widest.element, widest.value_type, body);
    Some(Entry { form: Form::Collection, lengths, member_keys: first.keys.clone(), ..whole })
}
