//! The ways in which a command can fail, and their exit codes.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use zeroshot_core::Problem;

use crate::output::note;

/// The exit code after Ctrl-C, or after a request to end such as a job scheduler's.
pub const INTERRUPTED: u8 = 130;
const BAD_INPUT: u8 = 2;

/// Why a command ended before it had printed all its results.
pub enum Failure {
    BadInput(Problem),
    /// Standard output could not be written.
    Output(io::Error),
    Interrupted,
}

impl Failure {
    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        match self {
            Self::BadInput(problem) => {
                problem.to_string().lines().for_each(|line| note!("error: {line}"));
                BAD_INPUT.into()
            }
            // A reader such as `head` has all that it wants.
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Output(error) => {
                note!("error: the results could not be written: {error}");
                ExitCode::FAILURE
            }
            Self::Interrupted => INTERRUPTED.into(),
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
