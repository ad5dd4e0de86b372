//! One thread's share of a sweep.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Row, Sweep, row::Trial, runner::TrialRunner};

/// Takes trial after trial from those that no other worker has, and sums them up.
pub(super) struct Worker {
    runner: TrialRunner,
    running: Option<Trial>,
    rows: Vec<Row>,
    /// The mazes that it has finished.
    pub done: u64,
}

impl Worker {
    pub fn new(sweep: &Sweep) -> Self {
        Self { runner: sweep.runner(), running: None, rows: sweep.empty_rows(), done: 0 }
    }

    /// Builds the next maze, or searches the present one a little further. Says whether there was anything to do.
    /// `claimed` counts the mazes that all the workers have taken.
    pub fn advance(&mut self, sweep: &Sweep, claimed: &AtomicU64, on_claim: impl FnOnce(u64)) -> bool {
        let Some(trial) = self.running else {
            let place = claimed.fetch_add(1, Ordering::Relaxed);
            if place >= sweep.mazes() {
                return false;
            }
            on_claim(place);
            self.runner.begin(&sweep.recipe_of(*self.running.insert(sweep.interleaved(place))));
            return true;
        };
        if let Some(runs) = self.runner.work() {
            let rows = &mut self.rows[trial.density_index * runs.len()..];
            rows.iter_mut().zip(runs).for_each(|(row, run)| row.add(trial, run));
            (self.running, self.done) = (None, self.done + 1);
        }
        true
    }

    /// The rows over the trials of all `workers`.
    pub fn merged_rows(workers: &[Self]) -> Vec<Row> {
        let mut rows = workers[0].rows.clone();
        for worker in &workers[1..] {
            rows.iter_mut().zip(&worker.rows).for_each(|(row, other)| row.merge(other));
        }
        rows
    }
}

impl Sweep {
    /// Runs on every thread of rayon's pool, and gives a row for each density and search.
    /// `on_progress` hears now and then how many mazes have been begun.
    pub fn run(&self, on_progress: impl Fn(u64) + Sync) -> Vec<Row> {
        let (claimed, report_every) = (AtomicU64::new(0), (self.mazes() / 500).max(1));
        let report = |place: u64| {
            if place.is_multiple_of(report_every) {
                on_progress(place);
            }
        };
        Worker::merged_rows(&rayon::broadcast(|_| {
            let mut worker = Worker::new(self);
            while worker.advance(self, &claimed, report) {}
            worker
        }))
    }
}
