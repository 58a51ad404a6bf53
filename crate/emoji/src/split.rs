//! The split into pre-training, prompt pool and test. Similar emoji form a family, which stays in one
//! part, as the test would otherwise hold near copies of pre-training pictures.

use rand::seq::SliceRandom;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::settings::EmojiLabels;

use crate::catalogue::{EMOJI, Picture, pictures_of};
use crate::labels::label;

/// The emoji of each part, in the catalogue's order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Split {
    pub(crate) pretraining: Vec<usize>,
    pub(crate) pool: Vec<usize>,
    pub(crate) test: Vec<usize>,
}

impl Split {
    /// About 60, 20 and 20% of every class, so that a small one is missing from no part.
    pub(crate) fn new(seed: u32) -> Self {
        let mut sizes = vec![0; EMOJI.len()];
        EMOJI.iter().for_each(|emoji| sizes[emoji.family] += 1);
        let stratum = |family: usize| {
            [EmojiLabels::Classes, EmojiLabels::Groups].map(|labels| label(labels, &EMOJI[family]))
        };
        let mut families: Vec<usize> = (0..EMOJI.len()).filter(|&i| sizes[i] > 0).collect();
        families.shuffle(&mut stream(seed, Purpose::EmojiSplit));
        families.sort_by_cached_key(|&family| stratum(family));

        let mut fifths = vec![0; EMOJI.len()];
        for alike in families.chunk_by(|&a, &b| stratum(a) == stratum(b)) {
            let (total, mut before) = (alike.iter().map(|&i| sizes[i]).sum::<usize>(), 0);
            for &family in alike {
                // A family goes to the fifth that contains its midpoint.
                fifths[family] = 5 * (2 * before + sizes[family]) / (2 * total);
                before += sizes[family];
            }
        }
        let mut split = Self::default();
        for (position, emoji) in EMOJI.iter().enumerate() {
            match fifths[emoji.family] {
                0 => split.test.push(position),
                4 => split.pool.push(position),
                _ => split.pretraining.push(position),
            }
        }
        split
    }
}

pub(crate) fn pictures(emoji: &[usize]) -> Vec<Picture> {
    emoji.iter().flat_map(|&emoji| pictures_of(emoji)).collect()
}

/// The pictures of some emoji that have a class, and their classes.
pub(crate) fn labelled(emoji: &[usize], labels: EmojiLabels) -> (Vec<Picture>, Vec<u8>) {
    let with_label = |picture: Picture| Some((picture, label(labels, &EMOJI[picture.emoji])?));
    pictures(emoji).into_iter().filter_map(with_label).unzip()
}

#[cfg(test)]
mod tests {
    use zeroshot_core::settings::EMOJI_PAIRS;

    use super::*;
    use crate::labels::names;

    #[test]
    fn every_part_has_every_class_and_whole_families() {
        for seed in 0..200 {
            let Split { pretraining, pool, test } = Split::new(seed);
            assert_eq!(pretraining.len() + pool.len() + test.len(), EMOJI.len());
            assert!(pictures(&pretraining).len() >= EMOJI_PAIRS, "{seed}");
            let mut homes = vec![None; EMOJI.len()];
            for (home, (part, share)) in
                [(pretraining, 0.6), (pool, 0.2), (test, 0.2)].iter().enumerate()
            {
                assert!((part.len() as f64 / EMOJI.len() as f64 - share).abs() < 0.04, "{seed}");
                for &emoji in part {
                    assert_eq!(*homes[EMOJI[emoji].family].get_or_insert(home), home);
                }
                for labels in [EmojiLabels::Classes, EmojiLabels::Groups] {
                    let (_, found) = labelled(part, labels);
                    assert!((0..names(labels).len()).all(|k| found.contains(&(k as u8))), "{seed}");
                }
            }
        }
    }

    #[test]
    fn variants_and_look_alikes_share_a_family() {
        let family = |name| EMOJI.iter().find(|emoji| emoji.name == name).unwrap().family;
        for [a, b] in [
            ["man farmer", "woman farmer"],
            ["merman", "mermaid"],
            ["person walking", "woman walking: facing right"],
            ["left arrow", "right arrow"],
            ["flag: Chad", "flag: Romania"],
        ] {
            assert_eq!(family(a), family(b), "{a}");
        }
        assert_ne!(family("dog"), family("cat"));
    }
}
