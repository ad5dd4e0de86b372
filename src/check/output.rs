//! A running program's output, gathered into a trace within limits.

use std::process::ExitStatus;

use super::{Failure, Trace, trace::shortened};
use crate::{
    maze::Size,
    platform::{process::was_killed, supervised::Stream},
    text::readable,
};

const KEPT_ERROR_BYTES: usize = 4096;

/// Splits what a program writes into lines, and counts it.
pub(super) struct Output {
    pub trace: Trace,
    cells: usize,
    unfinished: Vec<u8>,
    errors: Vec<u8>,
    bytes: usize,
    lines: usize,
}

impl Output {
    pub fn new(size: Size) -> Self {
        let (trace, unfinished, errors) = Default::default();
        Self { trace, cells: size.area(), unfinished, errors, bytes: 0, lines: 0 }
    }

    /// Gives each whole line of standard output to `read`, and notes a failure if there has been too much.
    pub fn feed(&mut self, stream: Stream, bytes: &[u8], mut read: impl FnMut(&mut Trace, &str)) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_whole = piece.ends_with(b"\n");
            (self.bytes, self.lines) = (self.bytes + piece.len(), self.lines + usize::from(is_whole));
            if stream == Stream::Errors {
                self.errors.extend(piece);
            } else {
                self.unfinished.extend(piece);
                if is_whole {
                    read(&mut self.trace, String::from_utf8_lossy(&self.unfinished).trim_end_matches(['\n', '\r']));
                    self.unfinished.clear();
                }
            }
            if let Some(failure) = self.excess() {
                self.trace.failure = Some(failure);
                break;
            }
        }
        // The beginning names a Java exception, and the end a Python one.
        if self.errors.len() > 4 * KEPT_ERROR_BYTES {
            self.errors.drain(KEPT_ERROR_BYTES..self.errors.len() - KEPT_ERROR_BYTES);
        }
    }

    /// There is room to print the whole frontier, or the whole maze, at every step on the suite's largest maze.
    fn excess(&self) -> Option<Failure> {
        let (lines, megabytes) = (1_000_000 + 20 * self.cells, 64 + self.cells / 4096);
        if self.trace.expansions.len() > 8 * self.cells + 1000 {
            Some(Failure::Runaway)
        } else if self.lines > lines {
            Some(Failure::Flood(format!("{} lines", readable(lines as f64, 0))))
        } else {
            (self.bytes >> 20 >= megabytes).then(|| Failure::Flood(format!("{megabytes} MB")))
        }
    }

    /// The trace, given how the program exited, if it did.
    pub fn finish(mut self, status: Option<ExitStatus>) -> Trace {
        let errors = String::from_utf8_lossy(&self.errors);
        self.trace.errors.extend(errors.lines().map(|line| shortened(line) + "\n"));
        let Some(status) = status else { return self.trace };
        let complaint = complaint(&self.trace.errors);
        // A program that was cut off may have written half a number.
        let is_cut_off = was_killed(status) || (!status.success() && complaint.is_some());
        if !is_cut_off && !self.unfinished.is_empty() {
            self.trace.push_line(&String::from_utf8_lossy(&self.unfinished));
        }
        // Some programs give their answer and then exit with 1 to say "no route".
        if is_cut_off || (!status.success() && self.trace.answer.is_none()) {
            let last = || self.trace.errors.lines().rfind(|line| !line.trim().is_empty()).map(String::from);
            self.trace.failure = Some(Failure::Crash(complaint.or_else(last).unwrap_or_else(|| status.to_string())));
        }
        self.trace
    }
}

/// The line that names an uncaught error, with its place in the code if that can be found.
fn complaint(errors: &str) -> Option<String> {
    let names_error = |line: &&str| {
        !line.starts_with([' ', '\t']) && ["Error", "Exception", "panic"].iter().any(|word| line.contains(word))
    };
    let error = errors.lines().rfind(names_error)?.trim_start_matches("Exception in thread \"main\" ");
    let python = errors.lines().rev().find_map(|line| {
        let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", ")?;
        Some(format!("{}, {}", file.rsplit(['/', '\\']).next()?, rest.split(',').next()?))
    });
    let java = || {
        let frame = errors.lines().find(|line| line.starts_with("\tat ") && !line.starts_with("\tat java."))?;
        Some(frame.split_once('(')?.1.trim_end_matches(')').replace(':', ", line "))
    };
    Some(python.or_else(java).map_or(error.into(), |place| format!("{error} ({place})")))
}
