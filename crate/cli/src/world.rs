//! The worlds that a command can name: the emoji, and the file of `--world`.

use std::path::Path;

use zeroshot_core::Problem;
use zeroshot_core::settings::Worlds;
use zeroshot_jobs::{built_in_worlds, load_world};

/// Loads the worlds. If there is a `file`, the assignment that names it is added to `arguments`.
pub fn with_world(
    mut arguments: Vec<String>,
    file: Option<&Path>,
) -> Result<(Vec<String>, Worlds), Problem> {
    let mut worlds = built_in_worlds();
    if let Some(path) = file {
        if arguments.iter().any(|argument| argument.starts_with("world=")) {
            return Err(Problem::new(
                "Both --world and world= name a world. Give only one of them.",
            ));
        }
        arguments.push(format!("world={}", load_world(path, &mut worlds)?));
    }
    Ok((arguments, worlds))
}
