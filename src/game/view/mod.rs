//! Boards on the screen. The view only reads: it turns cells into one texture a board, and draws
//! figures over it.

mod board;
mod camera;
mod paint;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;
pub use board::{BoardView, LaneViews};
pub use camera::{Lens, Viewpoint};
pub use paint::{colour, paint_art, paint_figures};

pub(super) fn plugin(app: &mut App) {
    // egui smooths its own edges, and multisampling would double the cost of a frame without a GPU.
    let camera = || (Camera2d, Msaa::Off);
    let [red, green, blue, _] = crate::picture::palette::BACKDROP.0;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .add_systems(Startup, move |mut commands: Commands| _ = commands.spawn(camera()))
        .add_plugins(board::plugin)
        // bevy_egui does not order these, and a texture would then reach the GPU a frame after it is drawn with.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput));
}
