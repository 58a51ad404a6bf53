//! The threads that run a sweep's tasks, and the signals that interrupt them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{cell::Cell, process, thread};

use zeroshot_core::experiment::Sweep;
use zeroshot_core::theory::Estimate;

use crate::failure::INTERRUPTED;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// What happens while a sweep runs. A task is named by its position in the sweep.
pub enum Event {
    /// This share of a task's work is done.
    Advanced {
        task: usize,
        share: f64,
    },
    Finished {
        task: usize,
        values: Vec<Estimate>,
    },
    /// The user pressed Ctrl-C, or the system asked the process to end.
    Interrupted,
}

/// Starts `tasks` in their order, on at most so many threads. The events end when all are finished.
/// Nothing waits for the threads, so the process can end while they work.
pub fn start(sweep: &Sweep, tasks: Vec<usize>, threads: usize) -> Receiver<Event> {
    let (sender, events) = mpsc::channel();
    let sender = Arc::new(sender);
    forward_signals(Arc::downgrade(&sender));
    let threads = threads.min(tasks.len());
    let shared = Arc::new((sweep.clone(), tasks, AtomicUsize::new(0)));
    for (shared, sender) in vec![(shared, sender); threads] {
        thread::spawn(move || {
            let (sweep, tasks, next) = &*shared;
            while let Some(&task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                run(sweep, task, &sender);
            }
        });
    }
    events
}

/// Sending fails only once the process is about to end, so its errors are ignored.
fn run(sweep: &Sweep, task: usize, sender: &Sender<Event>) {
    let last_report = Cell::new(Instant::now());
    let values = sweep.run_reporting(&sweep.tasks[task], &|share| {
        if last_report.get().elapsed() > REPORT_INTERVAL {
            last_report.set(Instant::now());
            _ = sender.send(Event::Advanced { task, share });
        }
    });
    _ = sender.send(Event::Finished { task, values });
}

/// Turns Ctrl-C, SIGTERM and SIGHUP into an event. The reference is weak, so that the events can end.
fn forward_signals(sender: Weak<Sender<Event>>) {
    // If no handler can be set, a signal just ends the process.
    let set_handler = || {
        _ = ctrlc::set_handler(move || match sender.upgrade() {
            Some(sender) => _ = sender.send(Event::Interrupted),
            None => process::exit(INTERRUPTED.into()),
        });
    };
    keeping_nohup(set_handler);
}

/// `nohup` works by ignoring SIGHUP, which a handler would undo. This ignores it again if so.
#[cfg(unix)]
fn keeping_nohup(set_handler: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code of ours, and touches no memory.
    let ignore_hangup = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hangup() == libc::SIG_IGN;
    set_handler();
    if was_ignored {
        ignore_hangup();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(set_handler: impl FnOnce()) {
    set_handler();
}
