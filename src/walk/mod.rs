//! The walker, which alone moves, turns and counts, and the legs that take it from stop to stop.

mod cost_search;
mod known;
mod landmarks;
mod leg_log;
mod leg_search;
mod navigator;
mod query;
mod ring_queue;
mod uniform_legs;
mod walker;
mod weighted_legs;

pub(crate) use leg_log::LegLog;
pub use navigator::{Navigator, WalkRule};
pub use walker::{Leg, Odometer, Stride, walk};
