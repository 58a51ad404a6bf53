//! Runs long work on its own thread, so that Python stays free, shows progress and can stop it.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use zeroshot_embed::{Host, Runner};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The error for input that the lab refuses.
pub fn refused(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// What some work shares with the thread that waits for it.
#[derive(Default)]
pub struct Job {
    pub threads: usize,
    is_abandoned: AtomicBool,
    /// The present stage, and the share of it that is done.
    progress: Mutex<(String, f64)>,
    warnings: Mutex<Vec<String>>,
}

impl Job {
    /// Does `work` for a Python `Monitor`, which says how many threads to use and takes the reports.
    pub fn run<T: Send + 'static>(
        monitor: &Bound<PyAny>,
        work: impl FnOnce(&Job) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let threads: Option<usize> = monitor.getattr("threads")?.extract()?;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let job = Arc::new(Self { threads: threads.unwrap_or_else(cores), ..Self::default() });
        let ((sender, receiver), shared) = (mpsc::channel(), Arc::clone(&job));
        thread::spawn(move || _ = sender.send(work(&shared)));
        job.wait(monitor, receiver).inspect_err(|_| job.is_abandoned.store(true, Ordering::Relaxed))
    }

    fn wait<T: Send>(
        &self,
        monitor: &Bound<PyAny>,
        receiver: mpsc::Receiver<PyResult<T>>,
    ) -> PyResult<T> {
        let receiver = Mutex::new(receiver);
        loop {
            let received = monitor.py().detach(|| locked(&receiver).recv_timeout(POLL_INTERVAL));
            let warnings = std::mem::take(&mut *locked(&self.warnings));
            for warning in warnings {
                monitor.call_method1("warn", (warning,))?;
            }
            match received {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => monitor.py().check_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("The lab failed. Its message is above."));
                }
            }
            let progress = locked(&self.progress).clone();
            monitor.call_method1("show", progress)?;
        }
    }

    /// Names the stage that starts now.
    pub fn start(&self, label: String) {
        locked(&self.progress).0 = label;
        self.report(0.0);
    }

    /// Says what share of the stage is done. If nobody waits for the work any more, this ends the
    /// calling thread by unwinding it, which prints nothing.
    pub fn report(&self, share: f64) {
        if self.is_abandoned.load(Ordering::Relaxed) {
            panic::resume_unwind(Box::new(()));
        }
        locked(&self.progress).1 = share;
    }
}

impl Runner for Job {
    fn stage<T>(&self, label: &str, work: impl FnOnce(Host) -> T) -> T {
        self.start(label.into());
        work(Host::new(self.threads, &|share| self.report(share)))
    }

    fn warn(&self, sentence: &str) {
        locked(&self.warnings).push(sentence.into());
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it holds a lock")
}
