//! Boards on the screen. The view only reads: it turns cells into one texture a board, and draws
//! figures over it.

mod board;
mod camera;
mod paint;

use bevy::prelude::*;
pub use board::{BoardView, LaneViews};
pub use camera::{Lens, Viewpoint};
pub use paint::{colour, paint_art, paint_figures};

pub(super) fn plugin(app: &mut App) {
    // egui smooths its own edges, and multisampling would double the cost of a frame without a GPU.
    let camera = || (Camera2d, Msaa::Off, Camera { clear_color: ClearColorConfig::None, ..default() });
    app.add_systems(Startup, move |mut commands: Commands| _ = commands.spawn(camera())).add_plugins(board::plugin);
}
