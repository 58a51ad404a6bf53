//! Reads one tower from a model's files, a piece at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_128;
use zeroshot_files::Error;
use zeroshot_pretrained::{
    Checkpoint, Config, INDEX_FILE, Piece, Tower, WEIGHTS_FILE, Weights, header_length, shard_names,
};

use crate::source::{Source, read_text, unusable};
use crate::{Host, Runner};

/// The pieces of a tower. Each names its file by its whole path.
pub(crate) struct TowerFiles(Vec<Piece>);

impl TowerFiles {
    /// Downloads the weights if that is needed, and finds the tower in them.
    pub fn find(
        source: &Source,
        config: &Config,
        tower: Tower,
        runner: &impl Runner,
    ) -> Result<Self, Error> {
        let mut paths = vec![source.require(&[WEIGHTS_FILE, INDEX_FILE], runner)?];
        if paths[0].ends_with(INDEX_FILE) {
            let shards = shard_names(&read_text(&paths[0])?).map_err(unusable)?;
            paths = shards
                .iter()
                .map(|shard| source.require(&[shard], runner))
                .collect::<Result<_, _>>()?;
        }
        let mut checkpoint = Checkpoint::default();
        for path in &paths {
            let length = header_length(&read_range(path, 0, 8)?).map_err(unusable)?;
            checkpoint
                .add_file(&path.to_string_lossy(), &read_range(path, 0, length)?)
                .map_err(unusable)?;
        }
        checkpoint.pieces(config, tower).map(Self).map_err(unusable)
    }

    /// Identifies the tower's weights by their content. It is much quicker than loading them.
    pub fn fingerprint(&self, host: Host) -> Result<Vec<u8>, Error> {
        let hashes = self.for_each(host, |_, bytes| Ok(xxh3_128(bytes).to_le_bytes()))?;
        Ok(hashes.concat())
    }

    pub fn load(&self, host: Host) -> Result<Weights, Error> {
        let weights = Mutex::new(Weights::default());
        self.for_each(host, |piece, bytes| {
            let rounded = piece.round(bytes).map_err(unusable)?;
            weights.lock().expect("no thread has panicked").add(&rounded).map_err(unusable)
        })?;
        Ok(weights.into_inner().expect("no thread has panicked"))
    }

    fn for_each<T: Send>(
        &self,
        host: Host,
        work: impl Fn(&Piece, &[u8]) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let job = |index: usize| {
            let piece = &self.0[index];
            work(piece, &read_range(piece.file.as_ref(), piece.start, piece.end)?)
        };
        host.map(self.0.len(), job).into_iter().collect()
    }
}

fn read_range(path: &Path, start: u64, end: u64) -> Result<Vec<u8>, Error> {
    let read = || -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, vec![0; (end - start) as usize]);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| Error::from(cause).of(&path.display().to_string()))
}
