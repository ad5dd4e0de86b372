//! A sweep in slices short enough to run between frames.

use std::{num::NonZeroUsize, sync::atomic::AtomicU64, time::Duration};

use super::{Row, Sweep, worker::Worker};
use crate::platform::{Instant, SLICE, in_parallel};

/// Copying the rows for a reader takes time too.
const BETWEEN_REPORTS: Duration = Duration::from_millis(30);
/// Reading a browser's clock costs more than the shortest steps do.
const STEPS_PER_READING: usize = 4;

/// How far a sweep has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The mazes finished, out of [`Sweep::mazes`].
    pub done: u64,
    /// A row for each density and search, over those mazes.
    pub rows: Vec<Row>,
}

/// A running sweep, fit for a [`Task`](crate::platform::Task). It reports its [`Progress`] many
/// times a second, and its last item holds the same rows as [`Sweep::run`] gives.
pub struct SweepJob {
    sweep: Sweep,
    workers: Vec<Worker>,
    claimed: AtomicU64,
    reported: Instant,
}

impl Sweep {
    /// The sweep as a resumable job on one thread, in which all densities fill in together.
    pub fn job(self) -> SweepJob {
        self.job_on(NonZeroUsize::MIN)
    }

    /// As [`Self::job`], but each slice keeps this many threads busy.
    pub fn job_on(self, threads: NonZeroUsize) -> SweepJob {
        let workers = (0..threads.get()).map(|_| Worker::new(&self)).collect();
        SweepJob { sweep: self, workers, claimed: AtomicU64::new(0), reported: Instant::now() }
    }
}

impl SweepJob {
    fn done(&self) -> u64 {
        self.workers.iter().map(|worker| worker.done).sum()
    }
}

impl Iterator for SweepJob {
    type Item = Option<Progress>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done() == self.sweep.mazes() {
            return None;
        }
        let (Self { sweep, workers, claimed, .. }, began) = (&mut *self, Instant::now());
        in_parallel(workers, |worker| {
            while (0..STEPS_PER_READING).all(|_| worker.advance(sweep, claimed, |_| {})) && began.elapsed() < SLICE {}
        });
        let done = self.done();
        Some((done == self.sweep.mazes() || self.reported.elapsed() >= BETWEEN_REPORTS).then(|| {
            self.reported = Instant::now();
            Progress { done, rows: Worker::merged_rows(&self.workers) }
        }))
    }
}
