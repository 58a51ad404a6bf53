//! What `zslab run` says about its rows once they are all printed.

use std::collections::BTreeSet;

use zeroshot_core::experiment::{Curve, Table};
use zeroshot_core::settings::{Engine, Link, PUBLIC_ADDRESS};

use crate::output::note;

/// Writes the notes on a finished `table` to standard error. The run's link comes last.
pub fn summarise(table: &Table, link: &Link) {
    note_unusual_rows(table);
    note_slopes(table);
    let stamped = link.after_run(&table.csv(), Engine::Cpu);
    if let Some(verdict) = link.verdict(&stamped) {
        note!("{}", verdict.message);
    }
    note!("Link: {}{stamped}", PUBLIC_ADDRESS.unwrap_or_default());
    if link.experiment.first().world.is_file() {
        note!("This world is too large for a link, so share its file too.");
    }
}

fn note_unusual_rows(table: &Table) {
    const ADVICE: &str = "Try a smaller learning_rate.";
    match table.diverged_runs() {
        0 => {}
        1 => note!("1 run diverged, and its rows have the value NaN. {ADVICE}"),
        runs => note!("{runs} runs diverged, and their rows have the value NaN. {ADVICE}"),
    }
    let withheld = table.rows().filter_map(|row| {
        Some(format!("Where {} is NaN, it is withheld: {}.", row.series, row.withheld?))
    });
    withheld.collect::<BTreeSet<_>>().iter().for_each(|sentence| note!("{sentence}"));
    if let Some(largest) = table.rows().filter_map(|row| row.standard_error).reduce(f64::max) {
        note!(
            "Some population values are Monte Carlo estimates. The largest standard error is {largest:.1e}."
        );
    }
}

fn note_slopes(table: &Table) {
    for Curve { series, line, slope, .. } in table.curves() {
        let Some(slope) = slope else { continue };
        let line = line
            .map(|value| format!(" at {}={value}", table.sweep().axes[1].name))
            .unwrap_or_default();
        let error = slope.standard_error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
        note!("Log-log slope of {series}{line}: {:.2}{error}", slope.value);
    }
}
