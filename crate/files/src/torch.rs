//! What `torch.save` writes: a pickle that describes tensors, and their storages beside it.

use std::collections::HashMap;
use std::io::{BufReader, Read, Seek, SeekFrom};

use crate::archive::{Archive, Member};
use crate::element::{Element, Kind};
use crate::entry::{Body, Entry};
use crate::pickle::{Id, Pickle, Value};
use crate::source::{take, up_to};
use crate::view::{Order, Region, View};
use crate::{Error, Reader, quoted, refuse};

/// What follows the protocol in a file of the format before PyTorch 1.6.
const LEGACY_MAGIC: &[u8] = b"\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

/// It bounds the pickle, and the names and lists that it unfolds to, as values may be shared.
const MAX_BYTES: u64 = 100_000_000;
const MAX_DEPTH: usize = 8;

/// Whether a file starts as that format does, as far as it goes.
pub(crate) fn is_legacy(head: &[u8]) -> bool {
    head.windows(LEGACY_MAGIC.len()).any(|window| window == LEGACY_MAGIC)
        || [b"\x80\x02", LEGACY_MAGIC].concat().starts_with(head)
}

/// The tensors of an archive; nothing if it is not PyTorch's.
pub(crate) fn tensors(
    archive: &mut Archive,
    members: &[Member],
) -> Result<Option<Vec<Entry>>, Error> {
    let find = |end: &str| members.iter().position(|member| member.name.ends_with(end));
    let Some(index) = find("/data.pkl") else { return Ok(None) };
    let order = find("/byteorder").map(|index| archive.read(index, |reader| Ok(up_to(reader, 8)?)));
    let is_big_endian = order.transpose()?.is_some_and(|order| order == b"big");
    let (pickle, root) =
        archive.read(index, |reader| Pickle::read(&mut BufReader::new(reader.take(MAX_BYTES))))?;
    let storages = members
        .iter()
        .filter_map(|member| Some((member.name.rsplit_once("/data/")?.1, member.region)))
        .collect();
    Walk::new(&pickle, storages, is_big_endian).all(root).map(Some)
}

/// The older format: five pickles, and then each storage after its count of elements.
pub(crate) fn legacy_tensors(
    reader: &mut dyn Reader,
    file_bytes: u64,
) -> Result<Vec<Entry>, Error> {
    let mut reader = BufReader::new(reader);
    let mut pickles = reader.by_ref().take(MAX_BYTES);
    for _magic_version_and_system in 0..3 {
        Pickle::read(&mut pickles)?;
    }
    let ((pickle, root), (keys, listed)) =
        (Pickle::read(&mut pickles)?, Pickle::read(&mut pickles)?);
    let types: HashMap<&str, &str> =
        pickle.persistent().filter_map(|id| storage(&pickle, id)).collect();
    let (mut storages, mut at) = (HashMap::new(), reader.stream_position()?);
    for key in keys.items(listed).iter().filter_map(|&key| keys.text(key)) {
        let bytes = element(types.get(key).unwrap_or(&"unknown"), false)?.bytes as u64;
        reader.seek(SeekFrom::Start(at))?;
        let claimed = u64::from_le_bytes(take(&mut reader)?).saturating_mul(bytes);
        let (start, length) = (at + 8, claimed.min(file_bytes.saturating_sub(at + 8)));
        storages.insert(key, Region { member: None, start, length });
        at = start + length;
    }
    Walk::new(&pickle, storages, false).all(root)
}

/// A storage's key and type, from the tuple that stands for it.
fn storage(pickle: &Pickle, id: Id) -> Option<(&str, &str)> {
    let Value::Persistent(tuple) = pickle[id] else { return None };
    let [_, class, key, ..] = *pickle.items(tuple) else { return None };
    pickle.text(key).zip(pickle.text(class))
}

fn element(name: &str, is_big_endian: bool) -> Result<Element, Error> {
    let (kind, bytes) = match name.rsplit('.').next().unwrap_or(name) {
        "HalfStorage" => (Kind::Float, 2),
        "FloatStorage" => (Kind::Float, 4),
        "DoubleStorage" => (Kind::Float, 8),
        "BFloat16Storage" => (Kind::BrainFloat, 2),
        "CharStorage" => (Kind::Signed, 1),
        "ShortStorage" => (Kind::Signed, 2),
        "IntStorage" => (Kind::Signed, 4),
        "LongStorage" => (Kind::Signed, 8),
        "BoolStorage" => (Kind::Bool, 1),
        "ByteStorage" => (Kind::Unsigned, 1),
        "uint16" => (Kind::Unsigned, 2),
        "uint32" => (Kind::Unsigned, 4),
        "uint64" => (Kind::Unsigned, 8),
        _ => return Err(Element::unknown(name)),
    };
    Element::new(kind, bytes, is_big_endian)
}

/// Finds the tensors and plain lists in nested dictionaries and lists, and names each by its path.
struct Walk<'a> {
    pickle: &'a Pickle,
    storages: HashMap<&'a str, Region>,
    is_big_endian: bool,
    entries: Vec<Entry>,
    bytes_left: u64,
}

impl<'a> Walk<'a> {
    fn new(pickle: &'a Pickle, storages: HashMap<&'a str, Region>, is_big_endian: bool) -> Self {
        Self { pickle, storages, is_big_endian, entries: Vec::new(), bytes_left: MAX_BYTES }
    }

    fn all(mut self, root: Id) -> Result<Vec<Entry>, Error> {
        self.visit(root, String::new(), 0).map(|()| self.entries)
    }

    fn visit(&mut self, id: Id, name: String, depth: usize) -> Result<(), Error> {
        self.spend(name.len() + 4 * size_of::<Entry>())?;
        let pickle = self.pickle;
        let path = |key: &str| if name.is_empty() { key.into() } else { format!("{name}.{key}") };
        match &pickle[id] {
            _ if depth > MAX_DEPTH => {}
            Value::Dictionary(pairs) => {
                for &[key, value] in pairs.as_chunks().0 {
                    let key = self.spell(key)?.unwrap_or_default();
                    self.visit(value, path(&key), depth + 1)?;
                }
            }
            Value::Sequence(items) => {
                let spelled: Result<Option<Vec<String>>, _> =
                    items.iter().map(|&item| self.spell(item)).collect();
                if let Some((spelled, &first)) = spelled?.zip(items.first()) {
                    let body = Ok(Body::of_items(spelled, pickle.text(first).is_some()));
                    self.entries.push(Entry { name, body });
                    return Ok(());
                }
                for (position, &item) in items.iter().enumerate() {
                    self.visit(item, path(&position.to_string()), depth + 1)?;
                }
            }
            &Value::Call { function, arguments } => {
                match (pickle.text(function), pickle.items(arguments)) {
                    (Some("torch._utils._rebuild_parameter"), &[tensor, ..]) => {
                        self.visit(tensor, name, depth + 1)?
                    }
                    (function, arguments) => {
                        let body = self.tensor(function.unwrap_or_default(), arguments);
                        self.entries.push(Entry { name, body });
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A number or a text, as text.
    fn spell(&mut self, id: Id) -> Result<Option<String>, Error> {
        let text = match &self.pickle[id] {
            Value::Text(text) => text.clone(),
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            _ => return Ok(None),
        };
        self.spend(text.len() + 8).map(|()| Some(text))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        let Some(left) = self.bytes_left.checked_sub(bytes as u64) else {
            refuse!(
                "Its pickle unfolds past the limit of {MAX_BYTES} bytes. Save a few stacked tensors."
            )
        };
        self.bytes_left = left;
        Ok(())
    }

    fn tensor(&self, function: &str, arguments: &[Id]) -> Result<Body, Error> {
        if !function.starts_with("torch._utils._rebuild_tensor") {
            refuse!(
                "It is not a plain tensor: reading it would run {}, and a pickle is never run. \
                 Save torch.as_tensor(…) of it.",
                quoted(function)
            );
        }
        let pickle = self.pickle;
        // A longer list is refused anyway, and may be shared by many tensors.
        let counts = |id| {
            pickle
                .items(id)
                .iter()
                .take(32)
                .map(|&id| pickle.count(id))
                .collect::<Option<Vec<u64>>>()
        };
        let describe = || {
            let [stored, offset, shape, strides, ..] = *arguments else { return None };
            let (key, class) = storage(pickle, stored)?;
            // Newer types have no class of storage, and are named after the hooks.
            let class =
                if function.ends_with("_v3") { pickle.text(*arguments.get(6)?)? } else { class };
            Some((
                *self.storages.get(key)?,
                class,
                pickle.count(offset)?,
                counts(shape)?,
                counts(strides)?,
            ))
        };
        let Some((region, class, offset, shape, strides)) = describe() else {
            refuse!("It is damaged: the tensor's description or its data is missing.")
        };
        let order = Order::Strided { offset, strides: &strides };
        View::new(element(class, self.is_big_endian)?, &shape, order, region).map(Body::Stored)
    }
}
