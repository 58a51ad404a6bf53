//! The five traits of a scene, and the questions that can be asked about it.

use crate::Problem;
use crate::choice::choice;

choice! {
    /// Something that a picture shows and a caption may mention.
    Trait {
        /// The kind of animal.
        Animal = "animal",
        /// Where the animal is. Each place is the home of the animal with the same position.
        Place = "place",
        /// The time of day.
        Time = "time",
        /// The number of animals.
        Count = "count",
        /// The direction in which they face.
        Facing = "facing",
    }
}

impl Trait {
    /// Every trait, in the order of a scene's digits.
    pub const ALL: [Self; 5] = [Self::Animal, Self::Place, Self::Time, Self::Count, Self::Facing];

    /// The trait's values, in class order. These are all the words that the caption encoder knows.
    pub fn values(self) -> &'static [&'static str] {
        match self {
            Self::Animal => &["cow", "camel", "duck", "penguin"],
            Self::Place => &["meadow", "desert", "pond", "snow"],
            Self::Time => &["day", "night"],
            Self::Count => &["one", "two"],
            Self::Facing => &["left", "right"],
        }
    }

    /// The name of the setting for how often captions mention the trait.
    pub fn setting(self) -> String {
        format!("mention_{self}")
    }
}

/// A value for each trait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scene(u8);

impl Scene {
    /// The number of scenes.
    pub const COUNT: usize = 128;

    /// Every scene, in the order of [`Scene::index`].
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The scene at a position that a user gave.
    pub fn at(index: f64) -> Result<Self, Problem> {
        Self::all().find(|scene| f64::from(scene.0) == index).ok_or_else(|| {
            Problem::new(format!(
                "scene: found {index}, but it takes a whole number from 0 to 127."
            ))
        })
    }

    /// The scene's position. The animal changes slowest along the list, and the direction fastest.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The position of the scene's value among a trait's [`Trait::values`].
    pub fn value(self, of: Trait) -> usize {
        (self.index() >> [5, 3, 2, 1, 0][of as usize]) & (of.values().len() - 1)
    }

    /// Whether the animal is in its usual place.
    pub fn is_at_home(self) -> bool {
        self.value(Trait::Animal) == self.value(Trait::Place)
    }
}

choice! {
    /// What the label of a scene says.
    Question {
        /// Which animal is it?
        Animal = "animal",
        /// Where is it?
        Place = "place",
        /// Is it day or night?
        Time = "time",
        /// How many animals are there?
        Count = "count",
        /// Which way do they face?
        Facing = "facing",
        /// Is it a bird? No caption contains that word.
        Bird = "bird",
        /// Is the animal away from its home? No caption says so in a word.
        Lost = "lost",
    }
}

impl Question {
    /// The traits that decide the answer.
    pub fn traits(self) -> &'static [Trait] {
        match self {
            Self::Bird => &[Trait::Animal],
            Self::Lost => &[Trait::Animal, Trait::Place],
            _ => &Trait::ALL[self as usize..][..1],
        }
    }

    /// The names of the classes.
    pub fn class_names(self) -> &'static [&'static str] {
        match self {
            Self::Bird => &["not a bird", "bird"],
            Self::Lost => &["at home", "lost"],
            _ => self.traits()[0].values(),
        }
    }

    /// The class of a scene.
    pub fn label(self, scene: Scene) -> usize {
        match self {
            Self::Bird => scene.value(Trait::Animal) / 2,
            Self::Lost => usize::from(!scene.is_at_home()),
            _ => scene.value(self.traits()[0]),
        }
    }
}
