//! What there is to say about a finished sweep, besides its rows.

use std::collections::BTreeSet;

use zeroshot_core::experiment::{Curve, Table};

/// A sentence for each kind of row that is not an ordinary number.
pub fn remarks(table: &Table) -> Vec<String> {
    const ADVICE: &str = "Try a smaller learning_rate.";
    let diverged = match table.diverged_runs() {
        0 => None,
        1 => Some(format!("1 run diverged, and its rows have the value NaN. {ADVICE}")),
        runs => Some(format!("{runs} runs diverged, and their rows have the value NaN. {ADVICE}")),
    };
    let withheld = table.rows().filter_map(|row| {
        Some(format!("Where {} is NaN, it is withheld: {}.", row.series, row.withheld?))
    });
    let estimated = table.rows().filter_map(|row| row.standard_error).reduce(f64::max).map(|largest| {
        format!(
            "Some population values are Monte Carlo estimates. The largest standard error is {largest:.1e}."
        )
    });
    diverged.into_iter().chain(withheld.collect::<BTreeSet<_>>()).chain(estimated).collect()
}

/// A line for each error that follows a power law, with its measured slope and any predicted one.
pub fn slopes(table: &Table) -> Vec<String> {
    let describe = |Curve { series, line, slope, predicted_slope, .. }| {
        let values =
            table.sweep().axes.iter().skip(1).zip(line.iter().flat_map(|own| own.split(',')));
        let at: String = values.map(|(axis, value)| format!(" {}={value}", axis.name)).collect();
        let at = if at.is_empty() { at } else { format!(" at{at}") };
        let measured = match slope {
            Some(slope) => {
                let error = slope.standard_error.map(|error| format!(" ± {error:.2}"));
                format!("{:.2}{}", slope.value, error.unwrap_or_default())
            }
            None => predicted_slope.map(|_| "none, as the errors follow no power law".into())?,
        };
        let predicted = predicted_slope.map(|slope| format!(" (predicted: {slope:.2})"));
        Some(format!("Log-log slope of {series}{at}: {measured}{}", predicted.unwrap_or_default()))
    };
    table.curves().into_iter().filter_map(describe).collect()
}
