//! The window: the simulation, the boards that show it, and the screens around them.

#[cfg(not(target_arch = "wasm32"))]
mod frame_times;
mod launch;
mod modes;
mod saved;
#[cfg(not(target_arch = "wasm32"))]
mod screenshot;
pub mod sim;
mod ui;
mod view;

pub use launch::{Launch, Mode, Snapshot, open};
