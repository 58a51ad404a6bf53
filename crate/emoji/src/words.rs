//! Captions and prompts as words, and the words that the text encoder knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rand::RngExt;
use zeroshot_core::random::{Purpose, stream};
use zeroshot_core::train::SparseRow;

use crate::catalogue::EMOJI;

/// A word is known once it is in this many pre-training captions.
const MIN_CAPTIONS: usize = 3;

/// A word that occurs in this many captions gets half the weight. Rare words' vectors mostly memorise their few pictures.
const HALF_WEIGHT: f32 = 100.0;

/// The words of a text, as they are spelled there.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_apostrophe = |c| matches!(c, '\'' | '’');
    text.split(move |c: char| !c.is_alphanumeric() && !is_apostrophe(c))
        .map(move |word| word.trim_matches(is_apostrophe))
        .filter(|word| !word.is_empty())
}

/// The stem that a word shares with its plural, possessive and capitalised forms.
fn stem(word: &str) -> String {
    let word = word.to_lowercase().replace('’', "'");
    let word = word.strip_suffix("'s").unwrap_or(&word);
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let singular = match word.len() {
        5.. if ends(&["sses", "xes", "ches", "shes"]) => &word[..word.len() - 2],
        4.. if ends(&["s"]) && !ends(&["ss", "us"]) => &word[..word.len() - 1],
        _ => word,
    };
    // "Berries" and "cookies" get the stems of "berry" and "cookie".
    singular.strip_suffix("ie").map_or_else(|| singular.into(), |start| format!("{start}y"))
}

/// The words of each emoji's name and keywords, each once. They are kept because a slider asks for captions at every move.
static DISTINCT_WORDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let distinct = |texts: [&'static str; 2]| {
        let mut stems = BTreeSet::new();
        texts.into_iter().flat_map(words).filter(|word| stems.insert(stem(word))).collect()
    };
    EMOJI.iter().map(|emoji| distinct([emoji.name, emoji.keywords])).collect()
});

/// Each emoji's caption, with only a share of its words kept.
/// Each word draws one random number, so a smaller share only deletes more.
pub(crate) fn captions(seed: u32, kept: f64) -> Vec<String> {
    let mut generator = stream(seed, Purpose::EmojiDeletedWords);
    let caption = |words: &Vec<&str>| {
        let left = words.iter().copied().filter(|_| generator.random::<f64>() < kept);
        left.collect::<Vec<_>>().join(" ")
    };
    DISTINCT_WORDS.iter().map(caption).collect()
}

/// The known words, in the order of their stems.
#[derive(Debug, Clone)]
pub(crate) struct Vocabulary {
    stems: Vec<String>,
    weights: Vec<f32>,
    /// The shortest spelling of each word.
    pub(crate) spellings: Vec<String>,
}

impl Vocabulary {
    pub(crate) fn of<'a>(captions: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = BTreeMap::new();
        for word in captions.flat_map(words) {
            let (count, shortest) = seen.entry(stem(word)).or_insert((0, word));
            *count += 1;
            *shortest = std::cmp::min_by_key(*shortest, word, |word| word.len());
        }
        let common = seen.into_iter().filter(|(_, (count, _))| *count >= MIN_CAPTIONS);
        let entry = |(stem, (count, word)): (String, (usize, &str))| {
            (stem, count as f32 / (count as f32 + HALF_WEIGHT), word.to_lowercase())
        };
        let (stems, weights, spellings) = common.map(entry).collect();
        Self { stems, weights, spellings }
    }

    fn find(&self, word: &str) -> Option<usize> {
        self.stems.binary_search(&stem(word)).ok()
    }

    /// The number of word vectors. There is one even if no word is known, as a GPU has no empty buffers.
    pub(crate) fn width(&self) -> usize {
        self.stems.len().max(1)
    }

    /// A text's known words, each as its position in the vocabulary and the factor on its vector.
    pub(crate) fn known(&self, text: &str) -> SparseRow {
        words(text).filter_map(|word| self.find(word)).map(|at| (at, self.weights[at])).collect()
    }

    pub(crate) fn unknown(&self, text: &str) -> Vec<String> {
        let mut unknown = Vec::new();
        for word in words(text).filter(|word| self.find(word).is_none()).map(String::from) {
            if !unknown.contains(&word) {
                unknown.push(word);
            }
        }
        unknown
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_meet_and_other_words_do_not() {
        for pair in ["Cats cat", "berries berry", "cookies cookie", "glasses glass", "man’s man"]
        {
            let stems: Vec<String> = words(pair).map(stem).collect();
            assert_eq!(stems[0], stems[1]);
        }
        assert_eq!(["bus", "gas", "piñatas"].map(stem), ["bus", "gas", "piñata"]);
    }

    #[test]
    fn a_smaller_share_only_deletes_more() {
        let [all, most, few] = [1.0, 0.6, 0.2].map(|kept| captions(3, kept));
        let count = |captions: &[String]| captions.iter().flat_map(|c| words(c)).count() as f64;
        assert!((count(&most) / count(&all) - 0.6).abs() < 0.02);
        assert!((count(&few) / count(&all) - 0.2).abs() < 0.02);
        for (few, most) in few.iter().zip(&most) {
            assert!(words(few).all(|word| words(most).any(|other| other == word)));
        }
    }
}
