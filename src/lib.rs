//! Legwork shows what a maze search costs when someone has to walk it.
//!
//! A [driver](search::Driver) says where to go next, and a [walker](walk) alone moves, turns and
//! counts. A [lane](race::Lane) is one of each on a [maze](maze::Maze). For a path and nothing else,
//! call [`search::shortest_path`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Some private code serves only the window, or only the commands. The desktop build has both, and finds what is unused.
#![cfg_attr(any(not(feature = "game"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

pub mod check;
mod choice;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod csv_rows;
pub mod experiment;
pub mod explore;
#[cfg(feature = "game")]
mod game;
mod levels;
pub mod maze;
pub mod mouse;
pub mod picture;
pub mod platform;
pub mod race;
pub mod report;
pub mod search;
mod text;
pub mod walk;

pub use choice::Choice;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main;

/// What the binary runs in a browser.
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub fn main() {
    game::open(game::Launch { has_coarse_pointer: platform::browser::is_touch_screen(), ..Default::default() });
}

/// What `tests/` and `benches/` need of the private modules. It is not part of the library's interface.
#[doc(hidden)]
pub mod for_tests {
    #[cfg(feature = "game")]
    pub use crate::game::{Launch, sim};
    pub use crate::{
        csv_rows::write_csv,
        levels::{Level, Optimiser, PlayMode},
        text::readable,
    };
}

/// Compiles and runs the Rust code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/contributors.md")]
struct Manual;
