//! `--world FILE`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use zeroshot_core::Problem;
use zeroshot_core::world::{MAX_FILE_BYTES, WorldSource};

/// `arguments`, and the assignment that puts them in the world of a `file`, if there is one.
pub fn with_world(mut arguments: Vec<String>, file: Option<&Path>) -> Result<Vec<String>, Problem> {
    if let Some(path) = file {
        if arguments.iter().any(|argument| argument.starts_with("world=")) {
            return Err(Problem::new("Both --world and world= name a world. Give one of them."));
        }
        let world = load(path).map_err(|problem| {
            let lines: Vec<String> = problem
                .to_string()
                .lines()
                .map(|line| format!("{}: {line}", path.display()))
                .collect();
            Problem::new(lines.join("\n"))
        })?;
        arguments.push(format!("world={world}"));
    }
    Ok(arguments)
}

fn load(path: &Path) -> Result<WorldSource, Problem> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse it.
    let read = File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Problem::new(format!("The file could not be read: {error}.")))?;
    WorldSource::load(&bytes)
}
