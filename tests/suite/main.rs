//! The integration tests, in one binary so that Bevy is linked once.

mod astar;
mod builds;
mod catalogue;
mod check;
mod common;
mod docs;
mod experiments;
mod explorers;
mod formats;
mod generators;
mod handouts;
mod lab_cases;
mod mouse;
mod pseudocode;
mod queues;
mod safety;
mod searches;
#[cfg(feature = "game")]
mod simulation;
mod solve_command;
mod walks;
#[cfg(all(feature = "game", target_os = "linux"))]
mod window;
#[cfg(windows)]
mod windows;
