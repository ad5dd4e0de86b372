//! The engine on the desktop, where Bevy's renderer draws.

mod blending;
mod missing;
mod screen_reader;
mod size;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    asset::AssetEventSystems,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    state::app::StatesPlugin,
    window::RequestRedraw,
};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::capture::{PixelsRead, ReadPixels};
use crate::game::{shell::UiSet, widgets::theme};

pub(super) fn plugin(app: &mut App) {
    missing::explain_panics();
    let window =
        Window { title: "Legwork".into(), name: Some("legwork".into()), ..size::window(app.world().resource()) };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin {
            filter: "error,wgpu_hal=off,sctk_adwaita=off".into(),
            level: bevy::log::Level::ERROR,
            ..default()
        })
        // The game adds this itself, since it also runs with no window.
        .disable::<StatesPlugin>()
        // That handler only sets a flag, which an idle window would never see.
        .disable::<TerminalCtrlCHandlerPlugin>();
    // egui smooths its own edges, and multisampling would double the cost of a frame without a GPU.
    let camera = || (Camera2d, Msaa::Off, blending::SPACE);
    app.add_plugins((engine, EguiPlugin::default(), blending::plugin, screen_reader::plugin, size::plugin))
        .add_systems(Startup, move |mut commands: Commands| _ = commands.spawn(camera()))
        .add_systems(EguiPrimaryContextPass, clear_to_backdrop.after(UiSet::Looks))
        .add_systems(PostUpdate, read_pixels)
        // bevy_egui does not order these, and a texture would then reach the GPU a frame after it is drawn with.
        .configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput));
}

fn clear_to_backdrop(mut clear: ResMut<ClearColor>) {
    let [red, green, blue, _] = theme::current().backdrop.0;
    clear.0 = Color::srgb_u8(red, green, blue);
}

fn read_pixels(mut asked: MessageReader<ReadPixels>, under_way: Query<(), With<Screenshot>>, mut commands: Commands) {
    let is_asked = asked.read().count() > 0;
    if is_asked {
        commands.spawn(Screenshot::primary_window()).observe(|shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.trigger(PixelsRead(shot.image.clone().try_into_dynamic().ok()));
        });
    }
    if is_asked || !under_way.is_empty() {
        commands.write_message(RequestRedraw);
    }
}
