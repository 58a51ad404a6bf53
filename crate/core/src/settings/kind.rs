//! The kinds of value that a setting can take, and how each is read and written.

use super::{WorldSource, text};
use crate::Choice;
use crate::problem::{nearest, quoted};

/// The most values that one list or range may hold.
pub const MAX_VALUES: usize = 200;

/// The values that a setting allows. Every value is held as a number; a choice, as its position.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// Any number between the two bounds, inclusive.
    Real(f64, f64),
    /// Any whole number between the two bounds, inclusive.
    Whole(u32, u32),
    /// One of these words.
    Choice(fn() -> Vec<String>),
    /// A [`WorldSource`], held as its hash.
    World,
    /// Anything that the user types, held as its hash.
    Text,
}

impl Kind {
    /// What is allowed, as a phrase.
    pub fn allowed(self) -> String {
        match self {
            Self::Real(min, max) => format!("a number from {min} to {max}"),
            Self::Whole(min, max) => format!("a whole number from {min} to {max}"),
            Self::Choice(words) => format!("one of {}", words().join(", ")),
            Self::World => WorldSource::allowed(),
            Self::Text => text::allowed(),
        }
    }

    /// Writes one value, so that it reads back the same.
    pub fn write(self, value: f64) -> String {
        match self {
            Self::Choice(words) => words().swap_remove(value as usize),
            _ => value.to_string(),
        }
    }

    /// Reads a value, a list `a,b,c` or a range `from:to:count`. Also returns its canonical text.
    pub(super) fn read(self, text: &str) -> Result<(Vec<f64>, String), String> {
        self.read_values(text).map_err(|reason| reason + &self.advice_on_commas(text))
    }

    /// A further sentence for text that was refused, if it reads like `10,000`, `0,5` or `0.1;0.5`.
    fn advice_on_commas(self, text: &str) -> String {
        if matches!(self, Self::Choice(_)) || !text.contains([',', ';']) {
            return String::new();
        }
        let has_groups = text.split(',').skip(1).all(|group| group.len() == 3);
        let without_groups = has_groups.then(|| text.replace(',', "").replace(';', ","));
        let with_points = text.replace(',', ".").replace(';', ",");
        let guesses = without_groups.filter(|_| !text.starts_with('0')).into_iter();
        let meant = guesses.chain([with_points]).find_map(|guess| self.read_values(&guess).ok());
        let advice = meant.map(|(_, spelling)| format!(", so write {spelling}"));
        format!(". Commas separate the values of a list{}", advice.unwrap_or_default())
    }

    fn read_values(self, text: &str) -> Result<(Vec<f64>, String), String> {
        let (values, spelling) = if text.contains(':') && !matches!(self, Self::Choice(_)) {
            self.read_range(text)?
        } else {
            self.read_list(text)?
        };
        match (1..values.len()).find(|&i| values[..i].contains(&values[i])) {
            Some(i) => Err(format!("{} is listed twice", self.write(values[i]))),
            None => Ok((values, spelling)),
        }
    }

    fn read_list(self, text: &str) -> Result<(Vec<f64>, String), String> {
        if text.split(',').count() > MAX_VALUES {
            return Err(format!("a list may hold at most {MAX_VALUES} values"));
        }
        // The 000 of 1,000 and the 05 of 0,05 would otherwise pass as values of their own.
        let is_padded = |item: &&str| matches!(item.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if let Some(item) = text.split(',').skip(1).find(is_padded) {
            return Err(format!("found {} after a comma", quoted(item)));
        }
        let values: Vec<f64> =
            text.split(',').map(|item| self.read_one(item)).collect::<Result<_, _>>()?;
        let words: Vec<String> = values.iter().map(|&value| self.write(value)).collect();
        Ok((values, words.join(",")))
    }

    fn read_range(self, text: &str) -> Result<(Vec<f64>, String), String> {
        let [from, to, count] = text.split(':').collect::<Vec<_>>()[..] else {
            return Err(format!(
                "{} is not a valid range. Write from:to:count, as in 0:1:5",
                quoted(text)
            ));
        };
        let (from, to) = (self.read_one(from)?, self.read_one(to)?);
        let count = Self::Whole(2, MAX_VALUES as u32)
            .read_one(count)
            .map_err(|reason| format!("as the count of a range, {reason}"))?;
        let inner = (1..count as usize - 1).map(|i| {
            // Twelve digits, so that 0:1:11 passes through 0.3 and not 0.30000000000000004.
            let value = from + (to - from) * i as f64 / (count - 1.0);
            let value = format!("{value:.11e}").parse().unwrap_or(value);
            self.allows(value).then_some(value).ok_or_else(|| {
                format!("the range includes {value}, but each value must be {}", self.allowed())
            })
        });
        let values = [Ok(from)].into_iter().chain(inner).chain([Ok(to)]);
        Ok((values.collect::<Result<_, _>>()?, format!("{from}:{to}:{count}")))
    }

    fn read_one(self, text: &str) -> Result<f64, String> {
        let text = text.trim();
        let refusal = format!("found {}, but expected {}", quoted(text), self.allowed());
        if let Self::Choice(words) = self {
            let words = words();
            return match words.iter().position(|word| word.eq_ignore_ascii_case(text)) {
                Some(position) => Ok(position as f64),
                None if words.len() <= 3 => Err(refusal),
                None => {
                    let guess = nearest(text, words.iter().map(String::as_str));
                    Err(format!("{refusal}. The closest match is {guess}"))
                }
            };
        }
        // Adding zero turns −0 into 0.
        text.parse()
            .ok()
            .filter(|&value| self.allows(value))
            .map(|value| value + 0.0)
            .ok_or(refusal)
    }

    fn allows(self, value: f64) -> bool {
        match self {
            Self::Real(min, max) => (min..=max).contains(&value),
            Self::Whole(min, max) => {
                value.fract() == 0.0 && (min.into()..=max.into()).contains(&value)
            }
            Self::Choice(_) | Self::World | Self::Text => false,
        }
    }
}

/// The type of a field of `Settings`, made from a value that its [`Kind`] has allowed.
pub(super) trait Field {
    fn from_value(value: f64) -> Self;
}

impl Field for f64 {
    fn from_value(value: f64) -> Self {
        value
    }
}

impl Field for u32 {
    fn from_value(value: f64) -> Self {
        value as Self
    }
}

impl Field for usize {
    fn from_value(value: f64) -> Self {
        value as Self
    }
}

impl Field for WorldSource {
    fn from_value(_: f64) -> Self {
        Self::default()
    }
}

impl Field for String {
    fn from_value(_: f64) -> Self {
        Self::new()
    }
}

impl<T: Choice> Field for T {
    fn from_value(value: f64) -> Self {
        T::all()[value as usize]
    }
}
