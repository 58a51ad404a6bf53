//! Unpacks the pages of a Parquet column, and believes no page that claims more than its column.

use std::io::Read;

use parquet::basic::Compression;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};

/// No block of LZ4 grows by more when it is unpacked.
const LZ4_RATIO: usize = 255;

pub(super) struct Unpacked<R> {
    /// A reader that has been told that the pages are not compressed.
    pub(super) pages: R,
    pub(super) compression: Compression,
    /// The size of the whole column chunk when it is unpacked.
    pub(super) max_bytes: usize,
    pub(super) max_values: u64,
}

impl<R> Unpacked<R> {
    fn unpack(&self, packed: &[u8]) -> Result<Vec<u8>> {
        let external = |cause: &dyn ToString| ParquetError::General(cause.to_string());
        let stream = |decoder: &mut dyn Read| {
            let mut bytes = Vec::new();
            decoder.take(self.max_bytes as u64).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        match self.compression {
            _ if packed.is_empty() => Ok(Vec::new()),
            Compression::SNAPPY => {
                if snap::raw::decompress_len(packed).map_err(|cause| external(&cause))?
                    > self.max_bytes
                {
                    return Err(external(&"a page claims more bytes than its column"));
                }
                snap::raw::Decoder::new().decompress_vec(packed).map_err(|cause| external(&cause))
            }
            Compression::GZIP(_) => stream(&mut flate2::read::MultiGzDecoder::new(packed)),
            Compression::ZSTD(_) => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(packed);
                stream(&mut decoder.map_err(|cause| external(&cause))?)
            }
            _ => {
                let room = self.max_bytes.min(packed.len().saturating_mul(LZ4_RATIO));
                lz4_flex::block::decompress(packed, room).map_err(|cause| external(&cause))
            }
        }
    }
}

impl<R: PageReader> PageReader for Unpacked<R> {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.pages.get_next_page()? else { return Ok(None) };
        if u64::from(page.num_values()) > self.max_values {
            return Err(ParquetError::General("a page claims more values than its column".into()));
        }
        match &mut page {
            _ if self.compression == Compression::UNCOMPRESSED => {}
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => {
                *buf = self.unpack(buf)?.into();
            }
            Page::DataPageV2 { is_compressed: false, .. } => {}
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                // A page of version 2 stores its levels unpacked, before its values.
                let length = def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize;
                let (levels, values) = buf.split_at(length.min(buf.len()));
                *buf = [levels, &self.unpack(values)?].concat().into();
            }
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl<R: PageReader> Iterator for Unpacked<R> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
