//! Standard output and standard error. Either may be closed or full, which makes `println!` and
//! `eprintln!` panic, so every command writes through this module.

use std::io::{self, Write};

/// Writes a line to standard error, as `eprintln!` does. A message that cannot be written is
/// dropped, because the results matter more.
macro_rules! note {
    ($($format:tt)*) => {{
        use std::io::Write;
        _ = std::io::stderr().write_all((format!($($format)*) + "\n").as_bytes());
    }};
}
pub(crate) use note;

/// Writes results to standard output at once.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
