//! `zslab run`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{process, thread};

use zeroshot_core::Problem;
use zeroshot_core::experiment::{Curve, Experiment, Sweep, Table};
use zeroshot_core::settings::{Engine, Link, PUBLIC_ADDRESS};
use zeroshot_core::theory::Estimate;

use crate::output::note;
use crate::progress::{Progress, with_progress};

/// The exit code after Ctrl-C, or a scheduler's request to end.
const INTERRUPTED: i32 = 130;

/// The rows, as CSV. Progress, notes and the link go to standard error.
pub fn run(arguments: &[String], threads: Option<usize>) -> Result<String, Problem> {
    let link = read(arguments)?;
    let sweep = Sweep::new(&link.experiment)?;
    link.experiment.notes().iter().for_each(|note| note!("{note}"));
    if link.experiment.first().engine == Engine::WebGpu {
        note!("The command line has no WebGPU engine, so this runs on the CPU.");
    }
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let table = with_progress("Running", |progress| fill(&sweep, threads, progress));
    note_unusual_rows(&table);
    note_slopes(&table);

    let csv = table.csv();
    let ran = link.after_run(&csv, Engine::Cpu);
    if let Some(verdict) = link.verdict(&ran) {
        note!("{}", verdict.message);
    }
    note!("Link: {}{ran}", PUBLIC_ADDRESS.unwrap_or_default());
    if link.experiment.first().world.is_file() {
        note!("This world is too large for a link, so share its file too.");
    }
    Ok(csv)
}

/// A link, if one is among `arguments`, changed by the others.
pub fn read(arguments: &[String]) -> Result<Link, Problem> {
    let is_link = |text: &&str| {
        // What the user types may hold any mark, as in "food & drink".
        let is_typed = text.starts_with("class_names=") || text.starts_with("templates=");
        !is_typed
            && (text.starts_with("v=") || text.contains("://") || text.contains(['#', '&', '%']))
    };
    let (links, assignments): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(is_link);
    match links[..] {
        [] => Link::from(Experiment::default()).with(assignments),
        [link] => Link::parse(link)?.with(assignments),
        _ => Err(Problem::new(format!("Found {} links, but the command takes one.", links.len()))),
    }
}

/// What the threads tell the one that keeps the table.
enum News {
    /// The position of a task, and its values.
    Finished(usize, Vec<Estimate>),
    Interrupted,
}

fn fill(sweep: &Sweep, threads: usize, progress: &Progress) -> Table {
    let (mut done, total) = (0.0, sweep.work());
    let (next, mut table) = (AtomicUsize::new(0), Table::new(sweep.clone()));
    let (sender, news) = mpsc::channel();
    let sender = Arc::new(sender);
    // The handler must not keep the channel open. Where none can be set, a signal just ends the run.
    let listener = Arc::downgrade(&sender);
    _ = ctrlc::set_handler(move || match listener.upgrade() {
        Some(sender) => _ = sender.send(News::Interrupted),
        None => process::exit(INTERRUPTED),
    });
    thread::scope(|scope| {
        for sender in vec![sender; threads.min(sweep.tasks.len())] {
            let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let run = |at| Some(News::Finished(at, sweep.run(sweep.tasks.get(at)?)));
            scope.spawn(move || positions.map_while(run).try_for_each(|done| sender.send(done)));
        }
        for each in news {
            let News::Finished(position, values) = each else {
                progress.suspend(|| end_early(&table))
            };
            table.fill(&sweep.tasks[position], &values);
            done += sweep.tasks[position].work;
            progress.set_share(done / total);
        }
    });
    table
}

/// Prints the finished rows, and leaves without waiting for the tasks that are under way.
fn end_early(table: &Table) -> ! {
    // After a hang-up, either stream may be closed.
    _ = io::stdout().write_all(table.csv().as_bytes());
    let (finished, all) = (table.rows().count(), table.sweep().cells.len());
    _ = writeln!(io::stderr(), "Interrupted, with {finished} of {all} rows finished and printed.");
    process::exit(INTERRUPTED)
}

fn note_unusual_rows(table: &Table) {
    let diverged = table.diverged_runs();
    if diverged > 0 {
        note!(
            "{diverged} of the runs diverged, and have the value NaN. Try a smaller learning_rate."
        );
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
