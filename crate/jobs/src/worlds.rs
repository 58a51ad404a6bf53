//! The worlds that settings can name: the built-in ones, and a finite world's file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use zeroshot_core::Problem;
use zeroshot_core::settings::{WorldSource, Worlds};
use zeroshot_core::world::MAX_FILE_BYTES;
use zeroshot_emoji::Emoji;

/// The built-in worlds, with the emoji's data.
pub fn built_in_worlds() -> Worlds {
    Worlds::default().with_emoji(Arc::new(Emoji::default()))
}

/// Adds a finite world's file to `worlds`. Each line of a problem names the file.
pub fn load_world(path: &Path, worlds: &mut Worlds) -> Result<WorldSource, Problem> {
    load(path, worlds).map_err(|problem| {
        let named = |line| format!("{}: {line}", path.display());
        Problem::new(problem.to_string().lines().map(named).collect::<Vec<_>>().join("\n"))
    })
}

fn load(path: &Path, worlds: &mut Worlds) -> Result<WorldSource, Problem> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse it.
    let read = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Problem::new(format!("The file could not be read: {error}.")))?;
    if bytes.len() > MAX_FILE_BYTES {
        return worlds.load(&bytes);
    }
    let text = zeroshot_files::decode(&bytes).map_err(|error| Problem::new(error.to_string()))?;
    worlds.load(text.as_bytes())
}
