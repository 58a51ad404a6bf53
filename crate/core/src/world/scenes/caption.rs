//! Captions: what they mention, how they are worded, and how typed prompts are read as captions.

use std::fmt;

use super::{Scene, Trait};

/// The number of words that the caption encoder knows, which are the traits' values.
pub const WORDS: usize = 14;

/// A sentence that gives the values of some traits, and says nothing about the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Caption([Option<u8>; 5]);

impl Caption {
    /// The number of captions.
    pub const COUNT: usize = 675;

    /// Every caption, in the order of [`Caption::index`].
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::COUNT).map(|mut rest| {
            let mut caption = Self::default();
            for of in Trait::ALL.into_iter().rev() {
                let choices = of.values().len() + 1;
                caption.0[of as usize] = ((rest % choices) as u8).checked_sub(1);
                rest /= choices;
            }
            caption
        })
    }

    /// The caption's position. The first caption mentions nothing.
    pub fn index(self) -> usize {
        Trait::ALL.into_iter().fold(0, |index, of| {
            index * (of.values().len() + 1) + self.value(of).map_or(0, |value| value + 1)
        })
    }

    /// The caption of `scene` that mentions the traits that `mentions` picks.
    pub fn of(scene: Scene, mut mentions: impl FnMut(Trait) -> bool) -> Self {
        Self(Trait::ALL.map(|of| mentions(of).then(|| scene.value(of) as u8)))
    }

    /// The value that the caption gives a trait, if it mentions it.
    pub fn value(self, of: Trait) -> Option<usize> {
        self.0[of as usize].map(usize::from)
    }

    /// Whether all that the caption says is true of `scene`.
    pub fn fits(self, scene: Scene) -> bool {
        self == Self::of(scene, |of| self.value(of).is_some())
    }

    /// The positions of the caption's words among all [`WORDS`].
    pub(super) fn words(self) -> impl Iterator<Item = usize> {
        let firsts = Trait::ALL.into_iter().zip([0, 4, 8, 10, 12]);
        firsts.filter_map(move |(of, first)| Some(first + self.value(of)?))
    }

    /// The captions that a typed prompt stands for. Unknown words are ignored, and a plural counts as
    /// its singular. A prompt such as "a duck or a penguin" gives a caption for each value.
    pub fn read(prompt: &str) -> Vec<Self> {
        let words: Vec<&str> = prompt.split(|letter: char| !letter.is_alphanumeric()).collect();
        let is_used = |known: &str| {
            words.iter().any(|word| word.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(known))
        };
        Trait::ALL.into_iter().fold(vec![Self::default()], |captions, of| {
            let values = (0..).zip(of.values()).filter(|(_, word)| is_used(word));
            let with_value = |(value, _)| {
                captions.iter().copied().map(move |mut caption: Self| {
                    caption.0[of as usize] = Some(value);
                    caption
                })
            };
            let extended: Vec<Self> = values.flat_map(with_value).collect();
            if extended.is_empty() { captions } else { extended }
        })
    }
}

/// The wording depends only on what is mentioned: "a cow" may stand under a picture of two.
impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [animal, place, time, count, facing] =
            Trait::ALL.map(|of| self.value(of).map(|value| of.values()[value]));
        match (count, animal) {
            _ if *self == Self::default() => f.write_str("a picture"),
            (None, None) => f.write_str("an animal"),
            (Some("two"), _) => write!(f, "two {}s", animal.unwrap_or("animal")),
            _ => write!(f, "{} {}", count.unwrap_or("a"), animal.unwrap_or("animal")),
        }?;
        let phrases = [
            ("facing", facing),
            (if place == Some("pond") { "at the" } else { "in the" }, place),
            (if time == Some("day") { "by" } else { "at" }, time),
        ];
        phrases
            .into_iter()
            .try_for_each(|(lead, word)| word.map_or(Ok(()), |word| write!(f, " {lead} {word}")))
    }
}

impl Scene {
    /// The caption that mentions every trait.
    pub fn description(self) -> Caption {
        Caption::of(self, |_| true)
    }
}
