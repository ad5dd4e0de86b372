//! Long work that never holds up a frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::threads::in_background;

/// What jobs that panicked said, until [`take_job_failures`] collects it.
static FAILURES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The message of each job that has panicked since the last call.
pub fn take_job_failures() -> Vec<String> {
    std::mem::take(&mut lock(&FAILURES))
}

/// Runs a job in the background and keeps its newest report. Dropping the task cancels the job. The default has no job.
///
/// A job is an iterator whose every item takes about a [`SLICE`](super::SLICE) at most: `Some(report)`, or `None`
/// if it has nothing new to say. On the desktop it has a thread; in a browser it runs between frames.
pub struct Task<T> {
    state: Arc<Mutex<JobState<T>>>,
}

struct JobState<T> {
    report: Option<T>,
    has_ended: bool,
}

/// Runs one slice of `job`, and says whether there is more.
fn advance<T>(job: &mut dyn Iterator<Item = Option<T>>, state: &Mutex<JobState<T>>) -> bool {
    let slice = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job.next())).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        lock(&FAILURES).push(said.unwrap_or("unknown cause").into());
        None
    });
    let mut state = lock(state);
    // A job that knows that it has no more ends together with its last report.
    state.has_ended = slice.is_none() || job.size_hint().1 == Some(0);
    state.report = slice.flatten().or(state.report.take());
    !state.has_ended
}

impl<T: Send + 'static> Default for Task<T> {
    fn default() -> Self {
        Self { state: Arc::new(Mutex::new(JobState { report: None, has_ended: true })) }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `job`.
    pub fn spawn(mut job: impl Iterator<Item = Option<T>> + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(JobState { report: None, has_ended: false }));
        let wanted = Arc::downgrade(&state);
        in_background(Box::new(move || wanted.upgrade().is_some_and(|state| advance(&mut job, &state))));
        Self { state }
    }

    /// Starts a job that is done in one piece.
    pub fn once(job: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(std::iter::once_with(|| Some(job())))
    }

    /// The newest report, if there has been one since the last call.
    pub fn poll(&mut self) -> Option<T> {
        lock(&self.state).report.take()
    }

    /// Whether another report may come. Wait on this and not on a report, since a job that panics gives none.
    pub fn is_running(&self) -> bool {
        let state = lock(&self.state);
        !state.has_ended || state.report.is_some()
    }
}
