//! Keeps each embedding in a file of its own, under the hashes of the model and of the input.
//!
//! A file ends with a checksum. One that a crash or a full disk has damaged is computed again.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::{user_cache, variable};

/// The hash of an input's content.
pub(crate) type Key = u128;

pub(crate) fn key(content: &[u8]) -> Key {
    xxh3_128(content)
}

pub(crate) fn default_folder() -> PathBuf {
    let usual = || user_cache().unwrap_or_default().join("zeroshot-lab");
    variable("ZSLAB_CACHE").map_or_else(usual, PathBuf::from).join("embeddings")
}

/// The embeddings of one tower.
pub(crate) struct Cache {
    folder: PathBuf,
    failure: OnceLock<io::Error>,
}

impl Cache {
    /// `identity` holds everything besides the input that an embedding depends on.
    pub fn new(root: &Path, identity: &[&[u8]]) -> Self {
        let hashes: Vec<u8> = identity.iter().flat_map(|part| key(part).to_le_bytes()).collect();
        Self { folder: root.join(format!("{:032x}", key(&hashes))), failure: OnceLock::new() }
    }

    /// Files are spread over 256 folders, since some file systems are slow with large ones.
    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:02x}", key >> 120)).join(format!("{key:032x}"))
    }

    pub fn get(&self, key: Key) -> Option<Vec<f32>> {
        let bytes = fs::read(self.path(key)).ok()?;
        let (values, &checksum) = bytes.split_last_chunk()?;
        (xxh3_64(values) == u64::from_le_bytes(checksum))
            .then(|| values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect())
    }

    /// A failure does not stop the work, and [`Self::warning`] tells of it.
    pub fn put(&self, key: Key, embedding: &[f32]) {
        let mut bytes: Vec<u8> = embedding.iter().flat_map(|value| value.to_le_bytes()).collect();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        let path = self.path(key);
        let folder = path.parent().expect("it lies in the cache");
        if let Err(cause) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes)) {
            _ = self.failure.set(cause);
        }
    }

    pub fn warning(&self) -> Option<String> {
        Some(format!(
            "Some embeddings could not be kept in {} ({}), so the next run will compute them again. \
             ZSLAB_CACHE names another folder.",
            self.folder.display(),
            self.failure.get()?
        ))
    }
}
