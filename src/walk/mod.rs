//! The walker, which alone moves, turns and counts, and the legs that take it from stop to stop.

mod known;
mod leg_log;
mod navigator;
mod uniform_legs;
mod walker;
mod weighted_legs;

pub(crate) use leg_log::LegLog;
pub use navigator::{Navigator, WalkRule};
pub use walker::{Leg, Odometer, Stride, walk};
