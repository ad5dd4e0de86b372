//! Boards on the screen. A board only reads: it turns cells into one texture, and draws figures over it.

mod camera;
mod cursor;
mod lens;
mod paint;
mod texture;
mod widget;

pub use camera::{Camera, Pan, Zoom};
pub use lens::Lens;
pub use paint::paint_figures;
pub use texture::{BoardView, LaneViews, plugin};
pub use widget::{Board, BoardResponse};
