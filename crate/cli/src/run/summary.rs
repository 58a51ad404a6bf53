//! What `zslab run` says about its rows once they are all printed.

use zeroshot_core::experiment::Table;
use zeroshot_core::settings::{Engine, Link, PUBLIC_ADDRESS};
use zeroshot_jobs::{remarks, slopes};

use crate::output::note;

/// Writes the notes on a finished `table` to standard error. The run's link comes last.
pub fn summarise(table: &Table, link: &Link) {
    remarks(table).iter().chain(&slopes(table)).for_each(|line| note!("{line}"));
    let stamped = link.after_run(&table.csv(), Engine::Cpu);
    if let Some(verdict) = link.verdict(&stamped) {
        note!("{}", verdict.message);
    }
    note!("Link: {}{stamped}", PUBLIC_ADDRESS.unwrap_or_default());
    if link.experiment.first().world.is_file() {
        note!("This world is too large for a link, so share its file too.");
    }
}
