//! The setting `world`: how a link names a world, or carries one.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;

use super::FiniteWorld;
use crate::Problem;
use crate::problem::{nearest, quoted};
use crate::settings::{fingerprint, hash};

const GAUSSIAN: &str = "gaussian";
const FILE: &str = "file-";

/// The finite worlds that have names, with their files. Like presets, they never change.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("pets", include_str!("../../data/worlds/pets.json")),
    ("fabrics", include_str!("../../data/worlds/fabrics.json")),
    ("cranes", include_str!("../../data/worlds/cranes.json")),
    ("mushrooms", include_str!("../../data/worlds/mushrooms.json")),
];

/// The most characters that a world may take in a link. A larger one travels as a file.
pub const MAX_INLINE_LENGTH: usize = 8000;

/// How many worlds that are too large for a link stay loaded.
const KEPT_FILES: usize = 16;

/// Which world an experiment is in.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct WorldSource(Option<(Arc<str>, Arc<FiniteWorld>)>);

impl WorldSource {
    /// Reads a world's file. If a link can only name it, this process can now open that link.
    pub fn load(file: &[u8]) -> Result<Self, Problem> {
        let source = Self::of(FiniteWorld::read(file)?);
        if source.is_file() {
            let mut files = files();
            files.retain(|kept| *kept != source);
            files.insert(0, source.clone());
            files.truncate(KEPT_FILES);
        }
        Ok(source)
    }

    pub(crate) fn of(world: FiniteWorld) -> Self {
        if let Some(named) = built_in().find(|named| named.finite().is_some_and(|w| **w == world)) {
            return named;
        }
        let json = world.compact_json();
        let text = match 4 * json.len() <= 3 * MAX_INLINE_LENGTH {
            true => BASE64.encode(json),
            false => format!("{FILE}{}", fingerprint(world.tables_json().as_bytes())),
        };
        Self(Some((text.into(), world.into())))
    }

    /// Reads the setting's value.
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let known = [Self::default()].into_iter().chain(built_in()).chain(files().clone());
        if let Some(source) =
            known.into_iter().find(|source| source.text().eq_ignore_ascii_case(text))
        {
            return Ok(source);
        }
        if text.starts_with(FILE) {
            return Err(format!(
                "{} is too large to travel in a link, so load the file that came with it",
                quoted(text)
            ));
        }
        // In base64, the `{"` that a world starts with.
        if !["eyI", "eyJ"].iter().any(|start| text.starts_with(start)) {
            let names = Self::names();
            let guess = nearest(text, names.iter().map(String::as_str));
            let (found, allowed) = (quoted(text), Self::allowed());
            return Err(format!("found {found}, but it takes {allowed}. The nearest is {guess}"));
        }
        let damaged = "the table in the link is damaged, or was cut short";
        let file = BASE64.decode(text.trim_end_matches('=')).map_err(|_| damaged)?;
        Self::load(&file).map_err(|problem| {
            format!("{damaged}. {}", problem.to_string().replace('\n', " ").trim_end_matches('.'))
        })
    }

    /// The worlds that have names.
    pub fn names() -> Vec<String> {
        [GAUSSIAN].into_iter().chain(BUILT_IN.map(|(name, _)| name)).map(String::from).collect()
    }

    pub(crate) fn allowed() -> String {
        format!("one of {}, or a table that was loaded from a file", Self::names().join(", "))
    }

    /// Its table, unless it is the Gaussian world.
    pub fn finite(&self) -> Option<&Arc<FiniteWorld>> {
        self.0.as_ref().map(|(_, world)| world)
    }

    /// Whether it is too large for a link, which then holds only its fingerprint.
    pub fn is_file(&self) -> bool {
        self.text().starts_with(FILE)
    }

    /// A number that tells it from other worlds.
    pub(crate) fn key(&self) -> f64 {
        hash(self.text().as_bytes()) as f64
    }

    fn text(&self) -> &str {
        self.0.as_ref().map_or(GAUSSIAN, |(text, _)| text)
    }
}

fn built_in() -> impl Iterator<Item = WorldSource> {
    static WORLDS: LazyLock<[WorldSource; 4]> = LazyLock::new(|| {
        BUILT_IN.map(|(name, file)| {
            let world = FiniteWorld::read(file.as_bytes()).expect("built-in worlds are valid");
            WorldSource(Some((name.into(), world.into())))
        })
    });
    WORLDS.iter().cloned()
}

/// The last files, newest first. They are named by their content, so a link means one thing everywhere.
fn files() -> MutexGuard<'static, Vec<WorldSource>> {
    static FILES: Mutex<Vec<WorldSource>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PartialEq for WorldSource {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

/// The setting's value.
impl fmt::Display for WorldSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl serde::Serialize for WorldSource {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}
