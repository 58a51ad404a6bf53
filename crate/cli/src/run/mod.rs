//! `zslab run`: runs a sweep, and prints each row as soon as the rows before it are finished.

mod checkpoint;
mod summary;
mod workers;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use zeroshot_core::Problem;
use zeroshot_core::experiment::{Sweep, Table};
use zeroshot_core::settings::{Engine, Experiment, Kind, Link, TABLE, Worlds};

use crate::failure::Failure;
use crate::output::{note, print};
use crate::progress::{Progress, with_progress};
use checkpoint::Checkpoint;
use workers::Event;

/// Prints the rows as CSV. Progress, notes and the link go to standard error.
pub fn run(
    arguments: &[String],
    worlds: &Worlds,
    threads: Option<usize>,
    checkpoint: Option<&Path>,
) -> Result<(), Failure> {
    let link = read(arguments, worlds)?;
    let sweep = Sweep::new(&link.experiment)?;
    let mut table = Table::new(sweep.clone());
    let open = |path| Checkpoint::open(path, &link.experiment, &mut table);
    let checkpoint = checkpoint.map(open).transpose()?;

    link.experiment.notes().iter().for_each(|text| note!("{text}"));
    if link.experiment.first().engine == Engine::WebGpu {
        note!("The command line has no WebGPU engine, so this runs on the CPU.");
    }
    let finished = table.rows().count();
    if finished > 0 {
        note!("The checkpoint holds {finished} of {} rows.", sweep.cells.len());
    }

    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let mut run = Run { sweep: &sweep, table, checkpoint, finished, printed: 0 };
    let outcome = with_progress("Running", |progress| run.finish(threads, progress));
    match outcome {
        Ok(()) => summary::summarise(&run.table, &link),
        Err(Failure::Interrupted) => run.end_early(),
        Err(_) => {}
    }
    outcome
}

/// The link among `arguments`, or else the defaults, with the other arguments applied as settings.
pub fn read(arguments: &[String], worlds: &Worlds) -> Result<Link, Problem> {
    let is_link = |text: &&str| {
        // Free text may hold a link's marks, as in "food & drink".
        let is_free_text = TABLE.iter().any(|setting| {
            matches!(setting.kind, Kind::Text) && text.starts_with(&format!("{}=", setting.name))
        });
        !is_free_text
            && (text.starts_with("v=") || text.contains("://") || text.contains(['#', '&', '%']))
    };
    let (links, assignments): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(is_link);
    match links[..] {
        [] => Link::from(Experiment::default().in_worlds(worlds)).with(assignments),
        [link] => Link::parse_in(link, worlds)?.with(assignments),
        _ => Err(Problem::new(format!("Found {} links, but the command takes one.", links.len()))),
    }
}

/// A sweep that is under way.
struct Run<'a> {
    sweep: &'a Sweep,
    table: Table,
    checkpoint: Option<Checkpoint>,
    /// How many rows are finished, and how many of them are printed.
    finished: usize,
    printed: usize,
}

impl Run<'_> {
    /// Runs the tasks that are not finished, and prints all rows.
    fn finish(&mut self, threads: usize, progress: &Progress) -> Result<(), Failure> {
        let (tasks, rows) = (&self.sweep.tasks, self.sweep.cells.len());
        let first_row = |&task: &usize| tasks[task].rows[0];
        let is_pending = |task: &usize| self.table.row(first_row(task)).is_none();
        let mut pending: Vec<usize> = (0..tasks.len()).filter(is_pending).collect();
        // In this order, the next row to print is always the first to be worked on.
        pending.sort_by_key(first_row);
        let total_work: f64 = pending.iter().map(|&task| tasks[task].work).sum();

        let events = workers::start(self.sweep, pending, threads);
        print(&self.table.csv_header())?;
        self.print_next_rows(progress)?;
        let (mut shares, mut work_done) = (BTreeMap::new(), 0.0);
        for event in events {
            let (task, share) = match event {
                Event::Advanced { task, share } => (task, share),
                Event::Finished { task, values } => {
                    self.table.fill(&tasks[task], &values);
                    self.finished += values.len();
                    self.save(task, progress);
                    self.print_next_rows(progress)?;
                    (task, 1.0)
                }
                Event::Interrupted => return Err(Failure::Interrupted),
            };
            work_done += tasks[task].work * (share - shares.insert(task, share).unwrap_or(0.0));
            progress.set_share(work_done / total_work);
            progress.set_label(format!("{} of {rows} rows finished", self.finished));
        }
        assert_eq!(self.printed, rows, "a thread panicked");
        Ok(())
    }

    /// A checkpoint that cannot be written is given up, as the rows can still be printed.
    fn save(&mut self, task: usize, progress: &Progress) {
        let Some(checkpoint) = &mut self.checkpoint else { return };
        if let Err(error) = checkpoint.save(&self.table, &self.sweep.tasks[task]) {
            progress.suspend(|| {
                note!(
                    "The checkpoint could not be written, so the run goes on without it: {error}."
                )
            });
            self.checkpoint = None;
        }
    }

    /// Prints the rows up to the first that is not finished.
    fn print_next_rows(&mut self, progress: &Progress) -> io::Result<()> {
        let next = (self.printed..).map_while(|position| self.table.row(position));
        let lines: Vec<String> = next.map(|row| row.csv_line()).collect();
        if !lines.is_empty() {
            progress.suspend(|| print(&lines.concat()))?;
        }
        self.printed += lines.len();
        Ok(())
    }

    /// Prints the finished rows that were waiting for earlier ones, and says what was kept.
    fn end_early(&self) {
        // Ctrl-C also ends a program such as `tee` that reads the rows. Once it has ended, the
        // write fails, and the note does not claim rows that nobody read.
        thread::sleep(Duration::from_millis(200));
        let waiting: String =
            self.table.rows().skip(self.printed).map(|row| row.csv_line()).collect();
        let (finished, rows) = (self.finished, self.sweep.cells.len());
        match print(&waiting) {
            Ok(()) => note!("Interrupted, with {finished} of {rows} rows finished and printed."),
            Err(_) => note!(
                "Interrupted, with {finished} of {rows} rows finished. The output was closed \
                 after {} of them.",
                self.printed
            ),
        }
        match self.checkpoint {
            Some(_) => note!(
                "The checkpoint holds every finished row. The same command continues from it."
            ),
            None => note!("With --checkpoint FILE, an interrupted sweep can be continued."),
        }
    }
}
