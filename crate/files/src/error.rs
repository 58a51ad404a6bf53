//! Bad input, as a value.

use std::{fmt, io};

/// Something wrong with what the user gave: where, what was found, and what is allowed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error that `message` describes in whole sentences.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The same error, with the name of a file or an array in front.
    pub fn of(self, name: &str) -> Self {
        Self(format!("{}: {}", printable(name), self.0))
    }

    /// The error for a file that goes on after its data has ended.
    pub(crate) fn trailing(bytes: u64) -> Self {
        Self(format!(
            "It has at least {bytes} bytes that its header does not describe. Was something appended to it? \
             Save all its data at once, or save a file for each batch."
        ))
    }

    /// What a library found wrong. Its message may repeat much of the file.
    pub(crate) fn damaged(what: &str, cause: impl fmt::Display) -> Self {
        Self(format!("{what} is damaged or truncated ({}).", clipped(&cause.to_string(), 120)))
    }
}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)).into())
    };
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::new("The file is truncated: it ends too soon."),
            _ => Self(format!("The file could not be read ({error}).")),
        }
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

fn clipped(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// The user's text, fit to repeat in a message: short, and free of terminal controls.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", clipped(text, 40))
}

/// The first few of some names, quoted.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| quoted(name.as_ref())).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}
