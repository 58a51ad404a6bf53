//! Zip archives, which `.npz` and `.pt` files are.

use std::io::Read;

use zip::ZipArchive;

use crate::view::Region;
use crate::{Error, Reader, Source, quoted, refuse};

const MAX_MEMBERS: usize = 20_000;
const MAX_UNPACKED: u64 = 16 << 30;
/// Embeddings barely compress. Labels and padded names do, so some unpacking is always allowed.
const MAX_RATIO: u64 = 100;
const ALWAYS_ALLOWED: u64 = 256 << 20;
/// No deflated stream grows by more.
const DEFLATE_RATIO: u64 = 1032;

/// The most bytes that the directory usually takes for a member besides its name, and for its own end.
const DIRECTORY_ENTRY_BYTES: u64 = 128;
const END_BYTES: u64 = 128;

pub(crate) struct Archive<'a>(ZipArchive<Box<dyn Reader + 'a>>);

pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) region: Region,
}

fn damaged(cause: zip::result::ZipError) -> Error {
    Error::damaged("The archive", cause)
}

impl<'a> Archive<'a> {
    pub(crate) fn open(source: &'a dyn Source) -> Result<Self, Error> {
        ZipArchive::new(source.reader()?).map(Self).map_err(damaged)
    }

    /// Its members, if they are within the limits for a file of `file_bytes`.
    pub(crate) fn members(&mut self, file_bytes: u64) -> Result<Vec<Member>, Error> {
        if self.0.len() > MAX_MEMBERS {
            refuse!("The archive has {} members, and the limit is {MAX_MEMBERS}.", self.0.len());
        }
        let (mut members, mut unpacked) = (Vec::new(), 0_u64);
        let mut first_start = self.0.central_directory_start();
        let mut end = first_start + END_BYTES + self.0.comment().len() as u64;
        for index in 0..self.0.len() {
            let member = self.0.by_index_raw(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(member.name_raw()).into_owned();
            let (length, packed) = (member.size(), member.compressed_size());
            let ratio = match member.compression() {
                zip::CompressionMethod::Stored => 1,
                _ => DEFLATE_RATIO,
            };
            if packed > file_bytes || length > packed.saturating_mul(ratio) {
                let name = quoted(&name);
                refuse!("The archive claims {length} bytes for {name}, more than it can hold.");
            }
            first_start = first_start.min(member.header_start());
            end += DIRECTORY_ENTRY_BYTES + name.len() as u64;
            unpacked = unpacked.saturating_add(length);
            members.push(Member { name, region: Region { member: Some(index), start: 0, length } });
        }
        check_unpacked(unpacked, file_bytes)?;
        // Of two archives that were written into one file, only one is found.
        if let rest @ 1.. = first_start + file_bytes.saturating_sub(end) {
            return Err(Error::trailing(rest));
        }
        Ok(members)
    }

    /// Gives `read` the bytes of a member, up to as many as the member claims.
    pub(crate) fn read<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let member = self.0.by_index(index).map_err(damaged)?;
        // One byte more lets the reader meet the end, where it compares the checksum.
        let limit = member.size().saturating_add(1);
        read(&mut member.take(limit))
    }
}

/// Refuses a file of `file_bytes` that claims to unpack to too many.
pub(crate) fn check_unpacked(unpacked: u64, file_bytes: u64) -> Result<(), Error> {
    let limit = file_bytes.saturating_mul(MAX_RATIO).clamp(ALWAYS_ALLOWED, MAX_UNPACKED);
    if unpacked > limit {
        refuse!(
            "It unpacks to {unpacked} bytes, and the limit is {limit}: {MAX_RATIO} \
                 times its size, but at least {} MiB and at most {} GiB.",
            ALWAYS_ALLOWED >> 20,
            MAX_UNPACKED >> 30
        );
    }
    Ok(())
}
