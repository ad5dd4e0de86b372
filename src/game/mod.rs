//! The window: the simulation, and the screens that show it.
//!
//! Each of these imports only those after it: `app`, `window`, `screens`, `files`, `shell`, `widgets`, `saved`, `launch`,
//! `view`, `sim`.

#[cfg(test)]
mod access_tests;
mod app;
mod files;
#[cfg(test)]
mod harness;
mod launch;
mod saved;
mod screens;
mod shell;
pub mod sim;
mod view;
mod widgets;
mod window;

pub use app::open;
pub use launch::{Launch, Mode, Snapshot, YourSearch};
pub use view::{Panel, View};
