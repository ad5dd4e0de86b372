//! The theme, and the parts that screens are built from. They know of no screen.

pub mod action;
pub mod art;
pub mod axes;
pub mod board;
mod controls;
pub mod focus;
pub mod fonts;
pub mod frontier_view;
mod hint;
pub mod lane_menu;
pub mod maze_controls;
pub mod room;
mod sheet;
pub mod speech;
pub mod theme;
pub mod transport;
pub mod typed;

pub use controls::*;
pub use hint::Hint;
pub use sheet::{Dialog, Dismissal, Sheet, scroll, title_ui};
