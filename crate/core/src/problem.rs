//! The error type for bad input.

use std::fmt;

use serde::Serialize;

/// Something wrong with what the user gave: what was found, and what is allowed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Problem(String);

impl Problem {
    /// A problem that `message` describes in whole sentences.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Fails with all of `problems`, one to a line, if there are any.
    pub(crate) fn all_of(problems: Vec<Self>) -> Result<(), Self> {
        let lines: Vec<String> = problems.into_iter().map(|problem| problem.0).collect();
        if lines.is_empty() { Ok(()) } else { Err(Self(lines.join("\n"))) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Problem {}

/// The user's text, made safe to quote in a message: short, and free of terminal controls.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let start: String = text.chars().take(LONGEST).map(printable).collect();
    let cut = if text.chars().count() > LONGEST { "…" } else { "" };
    format!("\"{start}{cut}\"")
}

/// The name that `typed` was most likely meant to be.
pub(crate) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> &'a str {
    let typed: String = typed.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness = |name: &str| {
        let is_part = name.split(['_', '-']).any(|word| word == typed);
        strsim::normalized_damerau_levenshtein(&typed, name)
            + strsim::jaro_winkler(&typed, name)
            + f64::from(is_part)
    };
    names.min_by(|a, b| likeness(b).total_cmp(&likeness(a))).unwrap_or_default()
}
