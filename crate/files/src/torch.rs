//! What `torch.save` writes: a pickle that describes tensors, and their storages beside it.

use std::collections::HashMap;
use std::io::{BufReader, Read, Seek, SeekFrom};

use crate::archive::{Archive, Member};
use crate::element::{Element, Kind};
use crate::pickle::{Id, Pickle, Value};
use crate::source::{take, up_to};
use crate::tree::Node;
use crate::view::{Order, Region, View};
use crate::{Entry, Error, Reader, quoted, refuse};

/// What follows the protocol in a file of the format before PyTorch 1.6.
const LEGACY_MAGIC: &[u8] = b"\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

/// This limit applies to the pickle, and also to the lists that it unfolds to, as they may share values.
const MAX_BYTES: u64 = 100_000_000;
const MAX_DEPTH: usize = 16;

/// Whether a file starts as that format does, as far as it goes.
pub(crate) fn is_legacy(head: &[u8]) -> bool {
    head.windows(LEGACY_MAGIC.len()).any(|window| window == LEGACY_MAGIC)
        || [b"\x80\x02", LEGACY_MAGIC].concat().starts_with(head)
}

/// The contents of an archive, or `None` if PyTorch did not write it.
pub(crate) fn tensors(archive: &mut Archive, members: &[Member]) -> Result<Option<Node>, Error> {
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
    Walk::new(&pickle, storages, is_big_endian).visit(root, 0).map(Some)
}

/// The older format: five pickles, and then each storage after its count of elements.
pub(crate) fn legacy_tensors(reader: &mut dyn Reader, file_bytes: u64) -> Result<Node, Error> {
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
    if at < file_bytes {
        return Err(Error::trailing(file_bytes - at));
    }
    Walk::new(&pickle, storages, false).visit(root, 0)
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

/// Finds the tensors and plain lists in nested dictionaries and lists.
struct Walk<'a> {
    pickle: &'a Pickle,
    storages: HashMap<&'a str, Region>,
    is_big_endian: bool,
    bytes_left: u64,
}

impl<'a> Walk<'a> {
    fn new(pickle: &'a Pickle, storages: HashMap<&'a str, Region>, is_big_endian: bool) -> Self {
        Self { pickle, storages, is_big_endian, bytes_left: MAX_BYTES }
    }

    fn visit(&mut self, id: Id, depth: usize) -> Result<Node, Error> {
        let pickle = self.pickle;
        self.spend(match &pickle[id] {
            Value::Text(text) => text.len() + 8,
            Value::Integer(_) | Value::Float(_) | Value::Other => 8,
            _ => size_of::<Entry>(),
        })?;
        Ok(match &pickle[id] {
            _ if depth > MAX_DEPTH => {
                refuse!("It nests lists or dictionaries over {MAX_DEPTH} deep.")
            }
            Value::Text(text) => Node::Text(text.clone()),
            &Value::Integer(number) => Node::Integer(number),
            &Value::Float(number) => Node::Float(number),
            Value::Dictionary(pairs) => {
                let member = |&[key, value]: &[Id; 2]| {
                    let key = match self.visit(key, depth + 1)? {
                        Node::Text(text) => text,
                        Node::Integer(number) => number.to_string(),
                        _ => String::new(),
                    };
                    Ok((key, self.visit(value, depth + 1)?))
                };
                Node::dictionary(
                    pairs.as_chunks().0.iter().map(member).collect::<Result<_, Error>>()?,
                )
            }
            Value::Sequence(items) => {
                let items = items.iter().map(|&item| self.visit(item, depth + 1));
                Node::list(items.collect::<Result<_, _>>()?)
            }
            &Value::Call { function, arguments } => {
                match (pickle.text(function).unwrap_or_default(), pickle.items(arguments)) {
                    ("torch._utils._rebuild_parameter", &[tensor, ..]) => {
                        self.visit(tensor, depth + 1)?
                    }
                    (function, arguments) => {
                        Node::array(Entry::of_view(self.tensor(function, arguments)))
                    }
                }
            }
            _ => Node::Missing,
        })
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

    fn tensor(&self, function: &str, arguments: &[Id]) -> Result<View, Error> {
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
        View::new(element(class, self.is_big_endian)?, &shape, order, region)
    }
}
