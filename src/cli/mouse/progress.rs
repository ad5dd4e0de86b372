//! One maze's part of the command's progress bar.

use indicatif::ProgressBar;

/// Dropping it fills its part.
pub(super) struct MazeProgress<'a> {
    bar: &'a ProgressBar,
    shown: u64,
}

impl<'a> MazeProgress<'a> {
    /// The length of each maze's part.
    pub const STEPS: u64 = 100;

    pub fn new(bar: &'a ProgressBar) -> Self {
        Self { bar, shown: 0 }
    }

    /// Names the stage, unless there are other mazes in other stages.
    pub fn say(&self, doing: &'static str) {
        if self.bar.length() == Some(Self::STEPS) {
            self.bar.set_message(doing);
        }
    }

    /// Fills its part up to a share from 0 to 1. It never goes back.
    pub fn reach(&mut self, share: f64) {
        let steps = (share * Self::STEPS as f64) as u64;
        if steps > self.shown {
            self.bar.inc(steps - std::mem::replace(&mut self.shown, steps));
        }
    }
}

impl Drop for MazeProgress<'_> {
    fn drop(&mut self) {
        self.reach(1.0);
    }
}
