//! Where bytes come from. Files are streamed, so that a large one is never held beside its numbers.

use std::io::{self, Cursor, Read, Seek};

/// A reader that can also seek.
pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

/// Bytes that can be read any number of times.
pub trait Source: Send + Sync {
    /// A new reader, at the first byte.
    fn reader(&self) -> io::Result<Box<dyn Reader + '_>>;
}

impl Source for Vec<u8> {
    fn reader(&self) -> io::Result<Box<dyn Reader + '_>> {
        Ok(Box::new(Cursor::new(self)))
    }
}

/// The next `N` bytes.
pub(crate) fn take<const N: usize>(reader: &mut (impl Read + ?Sized)) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

/// Up to `count` bytes. Memory grows with those that are there, whatever a header claims.
pub(crate) fn up_to(reader: &mut (impl Read + ?Sized), count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count).read_to_end(&mut bytes).map(|_| bytes)
}

/// Exactly `count` bytes, or an error if there are fewer.
pub(crate) fn exactly(reader: &mut (impl Read + ?Sized), count: u64) -> io::Result<Vec<u8>> {
    let bytes = up_to(reader, count)?;
    if bytes.len() as u64 == count { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
