//! Long work that never holds up a frame.

use std::sync::{Arc, Mutex, PoisonError};

/// Runs a job in the background and keeps its newest report. Dropping the task cancels the job.
///
/// A job is an iterator whose every item takes a few milliseconds at most: `Some(report)`, or `None`
/// if it has nothing new to say. On the desktop it has a thread; in a browser each [`Task::poll`]
/// runs it for part of a frame.
pub struct Task<T> {
    mailbox: Arc<Mutex<Mailbox<T>>>,
    #[cfg(target_arch = "wasm32")]
    job: Mutex<Box<dyn Iterator<Item = Option<T>> + Send>>,
}

struct Mailbox<T> {
    report: Option<T>,
    ended: bool,
}

impl<T> Mailbox<T> {
    /// Takes what the job's `next` gave, and says whether there is more.
    fn deliver(mailbox: &Mutex<Self>, item: Option<Option<T>>) -> bool {
        let mut mailbox = mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        match item {
            Some(None) => {}
            Some(report) => mailbox.report = report,
            None => mailbox.ended = true,
        }
        !mailbox.ended
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `job`.
    pub fn spawn(job: impl Iterator<Item = Option<T>> + Send + 'static) -> Self {
        let mailbox = Arc::new(Mutex::new(Mailbox { report: None, ended: false }));
        #[cfg(not(target_arch = "wasm32"))]
        {
            let (mut job, mailbox) = (job, Arc::downgrade(&mailbox));
            std::thread::spawn(move || while mailbox.upgrade().is_some_and(|to| Mailbox::deliver(&to, job.next())) {});
        }
        Self {
            mailbox,
            #[cfg(target_arch = "wasm32")]
            job: Mutex::new(Box::new(job.fuse())),
        }
    }

    /// Starts a job that is done in one piece.
    pub fn once(job: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(std::iter::once_with(|| Some(job())))
    }

    /// The newest report, if there has been one since the last call.
    pub fn poll(&mut self) -> Option<T> {
        #[cfg(target_arch = "wasm32")]
        {
            let (began, job) = (super::Instant::now(), self.job.get_mut().unwrap_or_else(PoisonError::into_inner));
            while Mailbox::deliver(&self.mailbox, job.next()) && began.elapsed().as_millis() < 8 {}
        }
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).report.take()
    }

    /// Whether the job has ended and its last report has been taken.
    pub fn is_done(&self) -> bool {
        let mailbox = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner);
        mailbox.ended && mailbox.report.is_none()
    }
}
