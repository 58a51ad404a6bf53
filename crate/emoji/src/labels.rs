//! The two sets of classes. Pre-training reads neither.

use zeroshot_core::settings::EmojiLabels;

use crate::catalogue::Emoji;

/// A class's name, and how the names of its groups or subgroups start.
type Class = (&'static str, &'static [&'static str]);

const CLASSES: &[Class] = &[
    ("face", &["face-", "cat-face", "monkey-face"]),
    ("hand", &["hand"]),
    ("person", &["person", "family"]),
    ("animal", &["animal-"]),
    ("food", &["food-drink"]),
    ("vehicle", &["transport-ground", "transport-water", "transport-air"]),
    ("building", &["place-building", "place-religious"]),
    ("clothing", &["clothing"]),
    ("symbol", &["symbols"]),
    ("flag", &["flags"]),
];

const GROUPS: &[Class] = &[
    ("smileys & emotion", &["smileys-emotion"]),
    ("people & body", &["people-body"]),
    ("animals & nature", &["animals-nature"]),
    ("food & drink", &["food-drink"]),
    ("travel & places", &["travel-places"]),
    ("activities", &["activities"]),
    ("objects", &["objects"]),
    ("symbols", &["symbols"]),
    ("flags", &["flags"]),
];

fn classes(labels: EmojiLabels) -> &'static [Class] {
    match labels {
        EmojiLabels::Classes => CLASSES,
        EmojiLabels::Groups => GROUPS,
    }
}

pub(crate) fn names(labels: EmojiLabels) -> Vec<&'static str> {
    classes(labels).iter().map(|(name, _)| *name).collect()
}

pub(crate) fn label(labels: EmojiLabels, emoji: &Emoji) -> Option<u8> {
    let holds = |start: &&str| emoji.group == *start || emoji.subgroup.starts_with(start);
    classes(labels).iter().position(|(_, starts)| starts.iter().any(holds)).map(|class| class as u8)
}
