//! Where an array's elements lie in a file. Every binary format comes down to this.

use std::io::{self, Read, SeekFrom};

use crate::element::Element;
use crate::{Error, MAX_NUMBERS, Source, archive, refuse};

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
    /// The elements from its first to its last, with those that strides skip.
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

    pub(crate) fn numbers(&self, source: &dyn Source) -> Result<Vec<f32>, Error> {
        let mut numbers = with_room(self.span)?;
        self.each_chunk(source, &mut |chunk| {
            self.element.decode(chunk, &mut numbers);
            Ok(())
        })?;
        self.in_order(numbers)
    }

    pub(crate) fn texts(&self, source: &dyn Source) -> Result<Vec<String>, Error> {
        let mut texts = with_room(self.span)?;
        self.each_chunk(source, &mut |chunk| {
            for bytes in chunk.chunks(self.element.bytes) {
                texts.push(self.element.spell(bytes)?);
            }
            Ok(())
        })?;
        self.in_order(texts)
    }

    fn each_chunk(
        &self,
        source: &dyn Source,
        take: &mut dyn FnMut(&mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut stream = |reader: &mut dyn Read| {
            let at_once = (CHUNK_BYTES / self.element.bytes).min(self.span);
            let mut buffer = vec![0; at_once * self.element.bytes];
            (0..self.span).step_by(at_once).try_for_each(|done| {
                let chunk = &mut buffer[..at_once.min(self.span - done) * self.element.bytes];
                reader.read_exact(chunk)?;
                take(chunk)
            })
        };
        let Some(member) = self.member else {
            let mut reader = source.reader()?;
            reader.seek(SeekFrom::Start(self.start))?;
            return stream(&mut reader);
        };
        archive::Archive::open(source)?.read(member, |reader| {
            io::copy(&mut reader.take(self.start), &mut io::sink())?;
            stream(reader)?;
            // The checksum is compared at the member's end.
            Ok(io::copy(reader, &mut io::sink()).map(drop)?)
        })
    }

    /// Its elements with the last axis fastest, given its whole span.
    fn in_order<T: Clone>(&self, stored: Vec<T>) -> Result<Vec<T>, Error> {
        let axes: Vec<(usize, usize)> =
            self.shape.iter().copied().zip(self.strides.iter().copied()).collect();
        let packed = axes.iter().rev().try_fold(1, |size, &(length, stride)| {
            (length == 1 || stride == size).then_some(size * length)
        });
        if packed.is_some() {
            return Ok(stored);
        }
        fn gather<T: Clone>(stored: &[T], axes: &[(usize, usize)], into: &mut Vec<T>) {
            match *axes {
                [] => {}
                [(length, stride)] => into.extend((0..length).map(|i| stored[i * stride].clone())),
                [(length, stride), ..] => {
                    (0..length).for_each(|i| gather(&stored[i * stride..], &axes[1..], into));
                }
            }
        }
        let mut ordered = with_room(self.shape.iter().product())?;
        gather(&stored, &axes, &mut ordered);
        Ok(ordered)
    }
}

fn with_room<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    match values.try_reserve_exact(count) {
        Ok(()) => Ok(values),
        Err(_) => refuse!("There is not enough memory for its {count} values."),
    }
}
