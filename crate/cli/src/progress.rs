//! The progress of long work, on standard error: a bar in a terminal, and occasional lines in a log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use zeroshot_embed::{Host, Runner};

use crate::output::note;

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);
/// A log gets its first line after this long. The wait then doubles, up to the longest one.
const FIRST_LOG_WAIT: Duration = Duration::from_secs(3);
const LONGEST_LOG_WAIT: Duration = Duration::from_secs(120);
const BAR_LENGTH: u64 = 1000;

/// Lets work say how far it has come, from any thread.
pub struct Progress {
    bar: ProgressBar,
    state: Mutex<State>,
}

struct State {
    label: String,
    /// The share of the work that is done, from 0 to 1, if the work can tell.
    share: Option<f64>,
}

/// Does `work`, and shows its progress under `label` meanwhile. Quick work shows nothing.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let state = Mutex::new(State { label: label.into(), share: None });
    let progress = &Progress { bar: ProgressBar::new(BAR_LENGTH).with_style(style(None)), state };
    let result = thread::scope(|scope| {
        // The sender is dropped when the work ends, which ends the display too.
        let (_working, ended) = mpsc::channel();
        scope.spawn(move || progress.show_until(&ended));
        work(progress)
    });
    progress.bar.finish_and_clear();
    result
}

/// Runs the stages of a job on some threads, and shows the progress of each.
pub struct Stages {
    pub threads: usize,
}

impl Stages {
    /// By default there is a thread for each core.
    pub fn new(threads: Option<u16>) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Self { threads: threads.map_or_else(cores, usize::from) }
    }
}

impl Runner for Stages {
    fn stage<T>(&self, label: &str, work: impl FnOnce(Host) -> T) -> T {
        with_progress(label, |progress| {
            work(Host::new(self.threads, &|share| progress.set_share(share)))
        })
    }

    fn warn(&self, sentence: &str) {
        note!("{sentence}");
    }
}

impl Progress {
    /// Sets the share of the work that is done, from 0 to 1.
    pub fn set_share(&self, share: f64) {
        self.state().share = Some(share);
    }

    /// Says what is being done now.
    pub fn set_label(&self, label: String) {
        self.state().label = label;
    }

    /// Hides the bar while `write` writes to the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the state")
    }

    fn show_until(&self, ended: &mpsc::Receiver<()>) {
        let (started, is_terminal) = (Instant::now(), io::stderr().is_terminal());
        let mut wait = if is_terminal { REDRAW_INTERVAL } else { FIRST_LOG_WAIT };
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            let (share, text) = {
                let state = self.state();
                (state.share, state.describe(started.elapsed()))
            };
            if is_terminal {
                self.bar.set_style(style(share));
                self.bar.set_position((share.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
                self.bar.set_message(text);
            } else {
                note!("{text}");
                wait = LONGEST_LOG_WAIT.min(2 * wait);
            }
        }
    }
}

impl State {
    fn describe(&self, elapsed: Duration) -> String {
        let (label, seconds) = (&self.label, elapsed.as_secs_f64());
        let Some(share) = self.share else {
            return format!("{label}: {} so far", duration(seconds));
        };
        let done = format!("{label}: {:.0}% after {}", (100.0 * share).floor(), duration(seconds));
        // The pace of the first moments says little about the rest.
        if seconds < 2.0 || share >= 1.0 || share * seconds < 0.02 {
            return done;
        }
        format!("{done}, about {} left", duration(seconds * (1.0 - share) / share))
    }
}

/// Work that cannot tell its share gets a line of text and no bar.
fn style(share: Option<f64>) -> ProgressStyle {
    let template = if share.is_some() { "{bar:20} {wide_msg}" } else { "{wide_msg}" };
    ProgressStyle::with_template(template).expect("the template is valid")
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..90.0 => format!("{:.0} s", seconds.max(1.0)),
        ..5400.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_given_only_once_there_is_a_pace() {
        let text = |share, seconds| {
            State { label: "Running".into(), share }.describe(Duration::from_secs(seconds))
        };
        assert_eq!(text(None, 17), "Running: 17 s so far");
        assert_eq!(text(Some(0.0), 600), "Running: 0% after 10 min");
        assert_eq!(text(Some(0.5), 1), "Running: 50% after 1 s");
        assert_eq!(text(Some(0.25), 60), "Running: 25% after 60 s, about 3 min left");
        assert_eq!(text(Some(0.999), 7200), "Running: 99% after 2.0 h, about 7 s left");
    }
}
