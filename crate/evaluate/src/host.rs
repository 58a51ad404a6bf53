//! Threads and progress.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::order::sort_by;

/// Says on how many threads work runs, and where its progress is reported.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    threads: usize,
    report: &'a (dyn Fn(f64) + Sync),
    /// The share of the whole that is done before this work, and the share that it is.
    range: [f64; 2],
}

impl<'a> Host<'a> {
    /// Runs on one thread, and reports no progress.
    pub const ALONE: Host<'static> = Host::new(1, &|_| {});

    /// `report` is told shares from 0 to 1. The results do not depend on `threads`.
    pub const fn new(threads: usize, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { threads, report, range: [0.0, 1.0] }
    }

    /// A host for one of `parts` equal parts of the work.
    pub(crate) fn part(self, part: usize, parts: usize) -> Self {
        let share = self.range[1] / parts as f64;
        Self { range: [self.range[0] + share * part as f64, share], ..self }
    }

    /// Says what share of this work is done, from 0 to 1.
    pub fn report(self, share: f64) {
        (self.report)(self.range[0] + self.range[1] * share);
    }

    /// The results of jobs 0 to `count`, in order.
    pub fn map<R: Send>(self, count: usize, job: impl Fn(usize) -> R + Sync) -> Vec<R> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let mut results = Vec::new();
            let unclaimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in unclaimed.take_while(|&index| index < count) {
                results.push((index, job(index)));
                let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / count as f64;
                self.report(share);
            }
            results
        };
        if cfg!(target_family = "wasm") || self.threads.min(count) < 2 {
            return work().into_iter().map(|(_, result)| result).collect();
        }
        let mut results = thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads.min(count)).map(|_| scope.spawn(work)).collect();
            let mut results = work();
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        });
        sort_by(&mut results, |a, b| a.0.cmp(&b.0));
        results.into_iter().map(|(_, result)| result).collect()
    }
}
