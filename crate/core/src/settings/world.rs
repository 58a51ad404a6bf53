//! The setting `world`: how a link names a world or carries one, and what each kind of world can do.

use std::fmt;
use std::sync::{Arc, LazyLock};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use serde::Serialize;

use super::{DataSet, EMOJI_PAIRS, EMOJI_SETTINGS, EmojiLabels, Setting, Settings, Stage};
use super::{fingerprint, hash};
use crate::Problem;
use crate::problem::{nearest, quoted};
use crate::world::FiniteWorld;
use crate::world::scenes::{PIXEL_VALUES, WORDS};

const FILE: &str = "file-";

/// The settings that only the scenes read.
const SCENE_SETTINGS: [&str; 8] = [
    "mention_animal",
    "mention_place",
    "mention_time",
    "mention_count",
    "mention_facing",
    "at_home",
    "question",
    "written_prompts",
];

/// The settings that only the circle reads.
const CIRCLE_SETTINGS: [&str; 5] =
    ["pair_decay", "label_decay", "misalignment", "image_decay", "caption_decay"];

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
#[derive(Clone, Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum WorldSource {
    /// The paper's world, which other settings describe.
    #[default]
    Gaussian,
    /// A table of named images, labels and captions.
    Finite {
        /// The setting's value: a name, the table in base64, or a file's fingerprint.
        text: Arc<str>,
        /// The table itself.
        table: Arc<FiniteWorld>,
    },
    /// Pictures of animals with sentences as captions, which other settings describe.
    Scenes,
    /// Angles, for which the rates of Theorems 2 and 3 are known.
    Circle,
    /// The emoji, with their data if the program has loaded it.
    Emoji(Option<Arc<dyn DataSet>>),
}

/// What a kind of world can do. The page asks this, and never compares the names of worlds.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Abilities {
    /// The world's laws are known, so it has population values, a spectrum and kernel estimators.
    pub has_exact_values: bool,
    /// The world's images and captions are points that can be drawn in a plane.
    pub has_planes: bool,
    /// The world is a table of named images, labels and captions, which can be listed and edited.
    pub has_table: bool,
    /// The world's images are the scenes, which have pictures, and its captions are sentences.
    pub has_scenes: bool,
    /// The world meets the assumptions of Theorems 2 and 3, so the slopes of their errors are predicted.
    pub has_known_rates: bool,
    /// The world's runs need the emoji's data, which are loaded on demand.
    pub needs_emoji: bool,
}

/// The sizes of a run that depend on its world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sizes {
    pub(crate) classes: usize,
    /// The lengths of the vectors that the two encoders see.
    pub(crate) inputs: [usize; 2],
    /// How many numbers a sample stores for an image or a caption, and what a message calls that count.
    pub(crate) stored: (&'static str, usize),
    pub(crate) pairs: usize,
    pub(crate) epochs: usize,
}

impl Settings {
    pub(crate) fn sizes(&self) -> Sizes {
        let Self { classes, dim, pairs, epochs, .. } = *self;
        let sizes = |classes, stored: (&'static str, usize)| Sizes {
            classes,
            inputs: [stored.1; 2],
            stored,
            pairs,
            epochs,
        };
        match &self.world {
            WorldSource::Gaussian => sizes(classes, ("dim", dim)),
            WorldSource::Circle => sizes(2, ("the circle's coordinates", 2)),
            WorldSource::Finite { table, .. } => {
                sizes(table.sizes()[1], ("the number of images or captions", table.width()))
            }
            // Pixels are drawn a batch at a time, so a sample stores at most the traits' values.
            WorldSource::Scenes => Sizes {
                inputs: [PIXEL_VALUES, WORDS],
                ..sizes(self.question.class_names().len(), ("the scenes' words", WORDS))
            },
            WorldSource::Emoji(_) => {
                let classes = if self.emoji_labels == EmojiLabels::Classes { 10 } else { 9 };
                let features = sizes(classes, ("the emoji's features", 128));
                Sizes { pairs: EMOJI_PAIRS, epochs: self.emoji_epochs, ..features }
            }
        }
    }
}

impl WorldSource {
    /// What this world can do.
    pub fn abilities(&self) -> Abilities {
        let needs_emoji = matches!(self, Self::Emoji(_));
        Abilities {
            has_exact_values: !needs_emoji,
            has_planes: matches!(self, Self::Gaussian),
            has_table: self.table().is_some(),
            has_scenes: matches!(self, Self::Scenes),
            has_known_rates: matches!(self, Self::Circle),
            needs_emoji,
        }
    }

    /// Why this world does not read a setting, if it does not.
    pub(crate) fn why_unread(
        &self,
        &Setting { name, stage, .. }: &Setting,
    ) -> Option<&'static str> {
        match (self, stage) {
            _ if name == "world" => None,
            (Self::Emoji(_), _) if EMOJI_SETTINGS.contains(&name) => None,
            _ if EMOJI_SETTINGS.contains(&name) => Some("it applies only to the emoji world"),
            (Self::Scenes, _) if name == "prompts" || SCENE_SETTINGS.contains(&name) => None,
            _ if SCENE_SETTINGS.contains(&name) => Some("it applies only to the scenes"),
            (Self::Circle, _) if CIRCLE_SETTINGS.contains(&name) => None,
            _ if CIRCLE_SETTINGS.contains(&name) => Some("it applies only to the circle"),
            (Self::Circle, _) if name.ends_with("_bandwidth") => {
                Some("image_decay and caption_decay choose the circle's kernels")
            }
            (Self::Circle, Stage::Prompts) => Some("the circle's prompts are always unbiased"),
            (Self::Gaussian, _) => None,
            (_, Stage::World | Stage::Theory) | (Self::Scenes, Stage::Prompts) => {
                Some("it applies only to the Gaussian world")
            }
            (Self::Finite { .. }, Stage::Prompts) => {
                Some("a finite world has its own table of prompts")
            }
            (Self::Finite { .. } | Self::Scenes | Self::Circle, _) => None,
            (Self::Emoji(_), Stage::Prompts) => Some("emoji_prompts chooses the emoji's prompts"),
            (Self::Emoji(_), _) => match name {
                "pairs" | "test_images" => {
                    Some("the emoji have a fixed number of training pairs and test images")
                }
                "epochs" => Some("emoji_epochs sets how long the emoji are trained"),
                _ => None,
            },
        }
    }

    /// The world's table, if it is finite.
    pub fn table(&self) -> Option<&Arc<FiniteWorld>> {
        if let Self::Finite { table, .. } = self { Some(table) } else { None }
    }

    /// The data set of a world of real images. Fails if the program has not loaded it.
    pub(crate) fn data_set(&self) -> Result<Option<&dyn DataSet>, Problem> {
        match self {
            Self::Gaussian | Self::Finite { .. } | Self::Scenes | Self::Circle => Ok(None),
            Self::Emoji(Some(data_set)) => Ok(Some(&**data_set)),
            Self::Emoji(None) => {
                Err(Problem::new("The world is emoji, but the emoji data is not loaded."))
            }
        }
    }

    /// A built-in world goes by its name. Any other travels in the link, if `limit` allows.
    pub(crate) fn of(table: FiniteWorld, limit: usize) -> Self {
        if let Some(named) = named().find(|named| named.table().is_some_and(|own| **own == table)) {
            return named;
        }
        let json = table.compact_json();
        let text = match (4 * json.len()).div_ceil(3) <= limit {
            true => BASE64.encode(json),
            false => format!("{FILE}{}", fingerprint(table.tables_json().as_bytes())),
        };
        Self::Finite { text: text.into(), table: table.into() }
    }

    /// The names that the setting takes.
    pub fn names() -> Vec<String> {
        named().map(|source| source.to_string()).collect()
    }

    pub(crate) fn allowed() -> String {
        format!("one of {}, or a table that was loaded from a file", Self::names().join(", "))
    }

    /// Whether the world is too large for a link, which then holds only its fingerprint.
    pub fn is_file(&self) -> bool {
        self.text().starts_with(FILE)
    }

    /// A number that tells this world from others.
    pub(crate) fn key(&self) -> f64 {
        hash(self.text().as_bytes()) as f64
    }

    fn text(&self) -> &str {
        match self {
            Self::Gaussian => "gaussian",
            Self::Finite { text, .. } => text,
            Self::Scenes => "scenes",
            Self::Circle => "circle",
            Self::Emoji(_) => "emoji",
        }
    }
}

fn named() -> impl Iterator<Item = WorldSource> {
    static TABLES: LazyLock<[WorldSource; 4]> = LazyLock::new(|| {
        BUILT_IN.map(|(name, file)| {
            let table = FiniteWorld::read(file.as_bytes()).expect("built-in worlds are valid");
            WorldSource::Finite { text: name.into(), table: table.into() }
        })
    });
    [WorldSource::Gaussian, WorldSource::Scenes, WorldSource::Circle]
        .into_iter()
        .chain(TABLES.clone())
        .chain([WorldSource::Emoji(None)])
}

/// What a program has loaded, and links can only name: large finite worlds, and the emoji's data.
#[derive(Debug, Clone, Default)]
pub struct Worlds {
    /// The newest file comes first. A file is named by its content, so a link means one thing everywhere.
    files: Vec<WorldSource>,
    emoji: Option<WorldSource>,
}

impl Worlds {
    /// Reads a finite world's file, and keeps it if a link can only name it.
    pub fn load(&mut self, file: &[u8]) -> Result<WorldSource, Problem> {
        let source = WorldSource::of(FiniteWorld::read(file)?, MAX_INLINE_LENGTH);
        if source.is_file() {
            self.files.retain(|kept| *kept != source);
            self.files.insert(0, source.clone());
            self.files.truncate(KEPT_FILES);
        }
        Ok(source)
    }

    /// Adds the emoji's data, so that `world=emoji` can run.
    pub fn with_emoji(self, emoji: Arc<dyn DataSet>) -> Self {
        Self { emoji: Some(WorldSource::Emoji(Some(emoji))), ..self }
    }

    /// The same world, with its data if that has been loaded.
    pub(super) fn with_data(&self, source: &WorldSource) -> WorldSource {
        self.emoji.iter().find(|loaded| *loaded == source).unwrap_or(source).clone()
    }

    /// Reads the value of the setting `world`.
    pub(super) fn read(&self, text: &str) -> Result<WorldSource, String> {
        let text = text.trim();
        let mut known = named().chain(self.files.iter().cloned());
        if let Some(source) = known.find(|source| source.text().eq_ignore_ascii_case(text)) {
            return Ok(source);
        }
        if text.starts_with(FILE) {
            return Err(format!(
                "{} is too large for a link, so load the file that was shared with the link",
                quoted(text)
            ));
        }
        // A table's JSON starts with `{"`, which is one of these in base64.
        if !["eyI", "eyJ"].iter().any(|start| text.starts_with(start)) {
            let names = WorldSource::names();
            let guess = nearest(text, names.iter().map(String::as_str));
            let (found, allowed) = (quoted(text), WorldSource::allowed());
            return Err(format!(
                "found {found}, but expected {allowed}. The closest match is {guess}"
            ));
        }
        let damaged = "the table in the link is damaged, or was cut short";
        let file = BASE64.decode(text.trim_end_matches('=')).map_err(|_| damaged)?;
        let table = FiniteWorld::read(&file).map_err(|problem| {
            format!("{damaged}. {}", problem.to_string().replace('\n', " ").trim_end_matches('.'))
        })?;
        // A table that came in a link stays in it, as there is no file to go with a fingerprint.
        Ok(WorldSource::of(table, usize::MAX))
    }
}

impl PartialEq for WorldSource {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

/// Writes the setting's value.
impl fmt::Display for WorldSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Debug for WorldSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl Serialize for WorldSource {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}
