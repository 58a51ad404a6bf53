//! `--checkpoint FILE`: the finished rows of a sweep, from which a later run continues.
//!
//! The file's first line names the sweep. Each further line is one row, as JSON. Lines are only
//! appended, so a killed process can damage no more than the last one.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use zeroshot_core::experiment::{Table, Task};
use zeroshot_core::settings::{Experiment, Link};
use zeroshot_core::theory::{Estimate, Withheld};
use zeroshot_core::{NUMERICS_REVISION, Problem};

const HEADER_START: &str = "zslab checkpoint, numerics revision ";
/// No header is longer, so no more than this is read of an unrelated file.
const MAX_HEADER_BYTES: u64 = 100_000;
/// Rows are forced to the disk no more often than this, as that would slow a sweep of short tasks.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// An open checkpoint. No other run can use it meanwhile.
pub struct Checkpoint {
    file: File,
    last_sync: Instant,
}

#[derive(Serialize, Deserialize)]
struct SavedRow {
    /// The row's position in the sweep.
    position: usize,
    /// The row as it is printed. Its last field is the value, to the last bit.
    csv: String,
    /// Text, because JSON readers may round a number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    standard_error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    withheld: Option<Withheld>,
}

impl Checkpoint {
    /// Opens or creates the checkpoint of `experiment`, and fills `table` with the tasks that it
    /// holds. A file that is anything else is refused and left as it is.
    pub fn open(path: &Path, experiment: &Experiment, table: &mut Table) -> Result<Self, Problem> {
        let refusal = |cause: String| Problem::new(format!("{}: {cause}", path.display()));
        let file = open_alone(path).map_err(refusal)?;
        let rows = restore(&file, experiment).map_err(refusal)?;
        for task in table.sweep().tasks.clone() {
            let values: Option<Vec<_>> =
                task.rows.iter().map(|row| rows.get(row).copied()).collect();
            table.fill(&task, &values.unwrap_or_default());
        }
        Ok(Self { file, last_sync: Instant::now() })
    }

    /// Appends the rows of a `task` that `table` has just been given.
    pub fn save(&mut self, table: &Table, task: &Task) -> io::Result<()> {
        let mut lines = String::new();
        for &position in &task.rows {
            let row = table.row(position).expect("the task is finished");
            let saved = SavedRow {
                position,
                csv: row.csv_line().trim_end().into(),
                standard_error: row.standard_error.map(|error| error.to_string()),
                withheld: row.withheld,
            };
            lines += &(serde_json::to_string(&saved)? + "\n");
        }
        self.file.write_all(lines.as_bytes())?;
        if self.last_sync.elapsed() > SYNC_INTERVAL {
            self.file.sync_data()?;
            self.last_sync = Instant::now();
        }
        Ok(())
    }
}

/// Opens the file for appending, and locks it. An error is a sentence.
fn open_alone(path: &Path) -> Result<File, String> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err("A checkpoint must be an ordinary file.".into());
    }
    let file = File::options().read(true).append(true).create(true).open(path).map_err(unusable)?;
    if is_standard_output(&file) {
        return Err(
            "The output is being written to this file, so it cannot also be the checkpoint.".into(),
        );
    }
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err("Another run is using this checkpoint.".into()),
        // Some clusters' file systems have no locks, which is no reason to refuse the run.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

#[cfg(unix)]
fn is_standard_output(file: &File) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let identity = |file: &File| file.metadata().ok().map(|found| (found.dev(), found.ino()));
    let stdout = io::stdout().as_fd().try_clone_to_owned().map(File::from);
    stdout.is_ok_and(|stdout| identity(&stdout) == identity(file))
}

/// Windows does not let a redirected file be opened for writing again.
#[cfg(not(unix))]
fn is_standard_output(_: &File) -> bool {
    false
}

/// Reads the saved rows by their positions, and leaves the file ready for more. An error is a sentence.
fn restore(mut file: &File, experiment: &Experiment) -> Result<BTreeMap<usize, Estimate>, String> {
    let own_header =
        format!("{HEADER_START}{NUMERICS_REVISION}, {}\n", Link::from(experiment.clone()));
    let (mut reader, mut header) = (BufReader::new(file), Vec::new());
    reader.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut header).map_err(unusable)?;
    if let Some(missing) = own_header.as_bytes().strip_prefix(&header[..]) {
        // The file is new, or its header was cut short, or nothing is missing.
        file.write_all(missing).map_err(unusable)?;
    } else {
        check_header(&String::from_utf8_lossy(&header), experiment)?;
    }

    let mut lines = Vec::new();
    reader.read_to_end(&mut lines).map_err(unusable)?;
    if lines.last().is_some_and(|&last| last != b'\n') {
        file.write_all(b"\n").map_err(unusable)?;
    }
    // A line that was cut short is no valid JSON, and its row is computed again.
    Ok(lines.split(|&byte| byte == b'\n').filter_map(read_row).collect())
}

fn check_header(header: &str, experiment: &Experiment) -> Result<(), String> {
    const ADVICE: &str = "Name another file, or delete this one to start again.";
    let fields = header
        .strip_prefix(HEADER_START)
        .and_then(|rest| rest.strip_suffix('\n')?.split_once(", "));
    let Some((revision, link)) = fields else {
        return Err("This file is not a checkpoint of this sweep, and was left as it is. Name another file.".into());
    };
    if revision != NUMERICS_REVISION.to_string() {
        return Err(format!(
            "This checkpoint has numerics revision {revision}, but this release has revision \
             {NUMERICS_REVISION}, so their rows may differ. {ADVICE}"
        ));
    }
    match Link::parse_in(link, &experiment.worlds) {
        Ok(saved) if saved.experiment.rows_key() == experiment.rows_key() => Ok(()),
        _ => Err(format!("This checkpoint belongs to another sweep, {link}. {ADVICE}")),
    }
}

fn read_row(line: &[u8]) -> Option<(usize, Estimate)> {
    let SavedRow { position, csv, standard_error, withheld } = serde_json::from_slice(line).ok()?;
    let value = csv.rsplit(',').next()?.parse().ok()?;
    let standard_error = standard_error.map(|error| error.parse()).transpose().ok()?;
    Some((position, Estimate { value, standard_error, withheld }))
}

fn unusable(error: io::Error) -> String {
    format!("The checkpoint could not be used: {error}.")
}
