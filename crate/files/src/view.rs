//! Where an array's elements lie in a file. Every binary format comes down to this.

use std::io::{self, Read, SeekFrom};

use crate::archive::Archive;
use crate::element::Element;
use crate::source::up_to;
use crate::{Error, MAX_NUMBERS, Source, refuse};

const MAX_AXES: usize = 8;
const CHUNK_BYTES: usize = 1 << 18;
const MAX_TEXT_BYTES: u64 = 1 << 30;

/// Some bytes of a file, or of one member of an archive.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Region {
    pub(crate) member: Option<usize>,
    pub(crate) start: u64,
    pub(crate) length: u64,
}

/// The steps, in elements, from one index to the next along each axis.
pub(crate) enum Order<'a> {
    LastFastest,
    FirstFastest,
    Strided { offset: u64, strides: &'a [u64] },
}

#[derive(Debug, Clone)]
pub(crate) struct View {
    pub(crate) element: Element,
    pub(crate) shape: Vec<usize>,
    strides: Vec<usize>,
    member: Option<usize>,
    start: u64,
    /// How many elements lie from its first to its last, counting those that strides skip.
    span: usize,
}

impl View {
    /// Checks that `region` holds all that the header claims.
    pub(crate) fn new(
        element: Element,
        shape: &[u64],
        order: Order,
        region: Region,
    ) -> Result<Self, Error> {
        if shape.len() > MAX_AXES {
            refuse!("It has {} axes, and embeddings have 2 or 3.", shape.len());
        }
        if shape.contains(&0) {
            refuse!("It is empty: its shape is {shape:?}.");
        }
        let product = |lengths: &[u64]| lengths.iter().fold(1, |a: u64, &b| a.saturating_mul(b));
        let axes = 0..shape.len();
        let (offset, strides): (u64, Vec<u64>) = match order {
            Order::LastFastest => (0, axes.map(|axis| product(&shape[axis + 1..])).collect()),
            Order::FirstFastest => (0, axes.map(|axis| product(&shape[..axis])).collect()),
            Order::Strided { offset, strides } => (offset, strides.to_vec()),
        };
        if strides.len() != shape.len() {
            refuse!("It is damaged: it has {} axes but {} strides.", shape.len(), strides.len());
        }
        let reaches = shape.iter().zip(&strides).map(|(n, &stride)| stride.saturating_mul(n - 1));
        let span = reaches.fold(1, u64::saturating_add);
        let bytes = |elements: u64| elements.saturating_mul(element.bytes as u64);
        let needed = bytes(offset.saturating_add(span));
        if needed > region.length {
            refuse!(
                "It is truncated, or its header claims more than it holds: {shape:?} of {element} \
                 needs {needed} bytes from byte {}, and only {} are there.",
                region.start,
                region.length
            );
        }
        // A stride of 0 repeats elements, which would let a tiny file fill the memory.
        let count = product(shape);
        if count > span.max(1 << 24) {
            refuse!("It claims {count} numbers and holds {span}. Save it after .contiguous().");
        }
        if span > MAX_NUMBERS {
            refuse!("It spans {span} numbers, and the limit is {MAX_NUMBERS}.");
        }
        if element.is_text() && needed > MAX_TEXT_BYTES {
            refuse!("It holds {needed} bytes of text, and the limit is {MAX_TEXT_BYTES}.");
        }
        Ok(Self {
            element,
            shape: shape.iter().map(|&length| length as usize).collect(),
            // The stride of an axis of length 1 is never taken, and may be anything.
            strides: strides.iter().map(|&stride| stride.min(span) as usize).collect(),
            member: region.member,
            start: region.start + bytes(offset),
            span: span as usize,
        })
    }

    /// The position of the first byte after it.
    pub(crate) fn end(&self) -> u64 {
        self.start + self.span as u64 * self.element.bytes as u64
    }

    /// Appends its numbers to `numbers`.
    pub(crate) fn numbers(
        &self,
        storage: &mut Storage,
        numbers: &mut Vec<f32>,
    ) -> Result<(), Error> {
        let mut stored = with_room(if self.is_packed() { 0 } else { self.span })?;
        let into = if self.is_packed() { &mut *numbers } else { &mut stored };
        self.each_chunk(storage, &mut |chunk| {
            self.element.decode(chunk, into);
            Ok(())
        })?;
        if !self.is_packed() {
            gather(&stored, &self.axes(), numbers);
        }
        Ok(())
    }

    pub(crate) fn texts(&self, storage: &mut Storage) -> Result<Vec<String>, Error> {
        let (mut stored, mut texts) = (with_room(self.span)?, Vec::new());
        self.each_chunk(storage, &mut |chunk| {
            for bytes in chunk.chunks_mut(self.element.bytes) {
                stored.push(self.element.text(bytes)?);
            }
            Ok(())
        })?;
        if self.is_packed() {
            return Ok(stored);
        }
        gather(&stored, &self.axes(), &mut texts);
        Ok(texts)
    }

    fn each_chunk(
        &self,
        storage: &mut Storage,
        take: &mut dyn FnMut(&mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        storage.read(self.member, self.start, &mut |reader| {
            let at_once = (CHUNK_BYTES / self.element.bytes).min(self.span);
            let mut buffer = vec![0; at_once * self.element.bytes];
            (0..self.span).step_by(at_once).try_for_each(|done| {
                let chunk = &mut buffer[..at_once.min(self.span - done) * self.element.bytes];
                reader.read_exact(chunk)?;
                take(chunk)
            })
        })
    }

    /// The length and the stride of each axis.
    fn axes(&self) -> Vec<(usize, usize)> {
        self.shape.iter().copied().zip(self.strides.iter().copied()).collect()
    }

    /// Whether its elements are stored one after another, with the last axis fastest.
    fn is_packed(&self) -> bool {
        let size = self.axes().iter().rev().try_fold(1, |size, &(length, stride)| {
            (length == 1 || stride == size).then_some(size * length)
        });
        size.is_some()
    }
}

/// Appends the elements of a strided array, with the last axis fastest.
fn gather<T: Clone>(stored: &[T], axes: &[(usize, usize)], into: &mut Vec<T>) {
    match *axes {
        [] => {}
        [(length, stride)] => into.extend((0..length).map(|i| stored[i * stride].clone())),
        [(length, stride), ..] => {
            (0..length).for_each(|i| gather(&stored[i * stride..], &axes[1..], into));
        }
    }
}

/// The bytes that views refer to. An archive is opened once, however many views are read from it.
pub(crate) struct Storage<'a> {
    source: Option<&'a dyn Source>,
    archive: Option<Archive<'a>>,
    /// Many small tensors may be rows of one large member, which is then unpacked only once.
    keeps_member: bool,
    kept: Option<(usize, Vec<u8>)>,
}

impl<'a> Storage<'a> {
    pub(crate) fn new(source: Option<&'a dyn Source>, keeps_member: bool) -> Self {
        Self { source, archive: None, keeps_member, kept: None }
    }

    /// Gives `read` the bytes from `start` on, of the file or of one of its members.
    fn read(
        &mut self,
        member: Option<usize>,
        start: u64,
        read: &mut dyn FnMut(&mut dyn Read) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let source = self.source.expect("a file gives its source to each of its entries");
        let Some(member) = member else {
            let mut reader = source.reader()?;
            reader.seek(SeekFrom::Start(start))?;
            return read(&mut reader);
        };
        let archive = match &mut self.archive {
            Some(archive) => archive,
            unopened => unopened.insert(Archive::open(source)?),
        };
        if self.keeps_member && self.kept.as_ref().is_none_or(|(kept, _)| *kept != member) {
            self.kept =
                Some((member, archive.read(member, |reader| Ok(up_to(reader, u64::MAX)?))?));
        }
        if let Some((_, bytes)) = &self.kept {
            return read(&mut bytes.get(start as usize..).unwrap_or_default());
        }
        archive.read(member, |reader| {
            io::copy(&mut reader.take(start), &mut io::sink())?;
            read(reader)?;
            // The checksum is compared at the member's end.
            Ok(io::copy(reader, &mut io::sink()).map(drop)?)
        })
    }
}

/// An empty vector with room for `count` values, or an error if the memory is short.
pub(crate) fn with_room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    match values.try_reserve_exact(count) {
        Ok(()) => Ok(values),
        Err(_) => refuse!("There is not enough memory for its {count} values."),
    }
}
