//! Refusals, and the questions that are asked where files can be read in more than one way.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use zeroshot_files::Error;

/// The chosen [`Reading::answer`] for each [`Question::id`].
pub type Answers = BTreeMap<String, String>;

/// Something that the files leave open, and that would change the results.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Question {
    /// The key of its answer, such as `class-order`.
    pub id: String,
    /// The question, which names the file that it is about.
    pub text: String,
    /// The possible answers. If there is only one, the alternative is to change the files.
    pub readings: Vec<Reading>,
}

/// One possible answer to a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    /// The value that chooses it, such as `sorted`.
    pub answer: String,
    /// What it means.
    pub text: String,
}

/// Why the inputs were not scored.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// The inputs are damaged, or do not fit together.
    Invalid(Error),
    /// The inputs can be scored once this question is answered.
    Ambiguous(Question),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::Ambiguous(Question { id, text, readings }) => {
                f.write_str(text)?;
                readings
                    .iter()
                    .try_for_each(|one| write!(f, "\n  {id}={}: {}", one.answer, one.text))
            }
        }
    }
}

impl std::error::Error for Refusal {}

/// The position of the reading that `answers` chooses. Each reading is an answer and its meaning.
pub(crate) fn ask(
    answers: &Answers,
    id: &str,
    text: String,
    readings: Vec<(String, String)>,
) -> Result<usize, Refusal> {
    let printable = |text: &str| text.replace(char::is_control, "\u{fffd}");
    let reading = |(answer, text): &(String, String)| Reading {
        answer: printable(answer),
        text: printable(text),
    };
    let readings: Vec<Reading> = readings.iter().map(reading).collect();
    let chosen = readings.iter().position(|reading| Some(&reading.answer) == answers.get(id));
    chosen.ok_or_else(|| {
        Refusal::Ambiguous(Question { id: id.into(), text: printable(&text), readings })
    })
}
