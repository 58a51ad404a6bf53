//! The rules for a folder of photos. Paths are relative to that folder, with `/` between their parts.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use crate::{Error, refuse};

/// The folders and files in which systems and photo programs keep thumbnails and settings.
const IGNORED: [&str; 6] =
    ["thumbnails", "thumbs", "@eadir", "__macosx", "thumbs.db", "desktop.ini"];

/// Whether a file or folder is hidden, holds thumbnails, or lies in a folder that is or does.
pub fn is_ignored(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with('.') || IGNORED.iter().any(|name| part.eq_ignore_ascii_case(name))
    })
}

/// The classes, and the label of each photo.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Labels {
    /// The names of the classes.
    pub classes: Vec<String>,
    /// Each photo's class as a position in `classes`, if it has one.
    pub labels: Vec<Option<usize>>,
    /// The names of the folders that hold photos and match no class.
    pub unmatched: Vec<String>,
}

impl Labels {
    /// Labels each photo with the name of its own folder. A photo that lies directly in the chosen
    /// folder, or in one that matches no class, is unlabelled. Without `classes`, the folders' names
    /// are the classes.
    pub fn from_folders(paths: &[impl AsRef<str>], classes: &[String]) -> Result<Self, Error> {
        let folders: Vec<_> = paths.iter().map(|path| path.as_ref().rsplit('/').nth(1)).collect();
        let distinct: BTreeSet<&str> = folders.iter().copied().flatten().collect();
        let mut classes = classes.to_vec();
        if classes.is_empty() {
            let named =
                distinct.iter().rev().map(|name| (fold(name), name.replace(['_', '-'], " ")));
            classes = named.collect::<BTreeMap<_, _>>().into_values().collect();
        }
        let folded: Vec<String> = classes.iter().map(|name| fold(name)).collect();
        let mut class_of = BTreeMap::new();
        for &folder in &distinct {
            let equal_to = |names: &[String], name: &str| -> Vec<usize> {
                (0..names.len()).filter(|&class| names[class] == name).collect()
            };
            let exact = equal_to(&classes, folder);
            match if exact.is_empty() { equal_to(&folded, &fold(folder)) } else { exact }[..] {
                [] => {}
                [class] => _ = class_of.insert(folder, class),
                [first, second, ..] => refuse!(
                    "The folder {folder:?} could mean the class {:?} or the class {:?}. Give each \
                     class a name of its own.",
                    classes[first],
                    classes[second]
                ),
            }
        }
        let labels = folders.iter().map(|folder| class_of.get((*folder)?).copied()).collect();
        let unmatched = distinct.into_iter().filter(|folder| !class_of.contains_key(folder));
        Ok(Self { classes, labels, unmatched: unmatched.map(String::from).collect() })
    }
}

/// A name without the differences that do not matter: case, `_` or `-` for a space, and whether an
/// accent is stored apart from its letter, as it is in the names of folders on macOS.
fn fold(name: &str) -> String {
    name.trim().nfc().collect::<String>().to_lowercase().replace(['_', '-', '\u{a0}'], " ")
}
