//! The worlds that a command can name: the emoji, and the file of `--world`.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use zeroshot_core::Problem;
use zeroshot_core::settings::{WorldSource, Worlds};
use zeroshot_core::world::MAX_FILE_BYTES;
use zeroshot_emoji::Emoji;

/// Loads the worlds. If there is a `file`, the assignment that names it is added to `arguments`.
pub fn with_world(
    mut arguments: Vec<String>,
    file: Option<&Path>,
) -> Result<(Vec<String>, Worlds), Problem> {
    let mut worlds = Worlds::default().with_emoji(Arc::new(Emoji::default()));
    if let Some(path) = file {
        if arguments.iter().any(|argument| argument.starts_with("world=")) {
            return Err(Problem::new(
                "Both --world and world= name a world. Give only one of them.",
            ));
        }
        let world = load(path, &mut worlds).map_err(|problem| {
            let lines: Vec<String> = problem
                .to_string()
                .lines()
                .map(|line| format!("{}: {line}", path.display()))
                .collect();
            Problem::new(lines.join("\n"))
        })?;
        arguments.push(format!("world={world}"));
    }
    Ok((arguments, worlds))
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
