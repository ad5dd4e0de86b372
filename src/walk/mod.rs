//! The walker, which alone moves, turns and counts, and the legs that take it from stop to stop.

mod cheapest;
mod known;
mod navigator;
mod shortest;
mod walker;

pub use navigator::{Navigator, WalkRule};
pub use walker::{Leg, Odometer, Stride, walk};
