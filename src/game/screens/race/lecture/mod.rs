//! The pseudocode of the selected lane, stepped a line at a time, and the other tools of a lecture.

mod actions;
mod axes;
pub(super) mod code;
mod line;
#[cfg(test)]
mod tests;

pub(super) use actions::{LectureAction, perform, plugin};
pub(super) use axes::{axis_width, paint_axes};
pub(super) use line::{Lecture, LineView};
