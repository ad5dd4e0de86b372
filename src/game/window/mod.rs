//! The real window: Bevy's engine, egui's place in it, and when a frame is drawn.

mod capture;
mod clipboard;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod frame_times;
mod keys;
#[cfg(not(target_arch = "wasm32"))]
mod other_scripts;
#[cfg(target_arch = "wasm32")]
mod page;
mod redraw;
#[cfg(not(target_arch = "wasm32"))]
mod screenshot;

use bevy::{prelude::*, window::WindowMode};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    Launch,
    shell::{UiSet, Workspace},
};

pub(super) fn plugin(app: &mut App) {
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins((desktop::plugin, other_scripts::plugin, screenshot::plugin, frame_times::plugin));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(page::plugin);
    app.add_plugins((capture::plugin, clipboard::plugin, keys::plugin, redraw::plugin))
        .add_systems(EguiPrimaryContextPass, attach_egui.before(UiSet::Looks))
        .add_systems(Update, fill_display);
}

/// Only when Present begins or ends, so that the user can also leave full screen by the system's own means.
fn fill_display(workspace: Res<Workspace>, launch: Res<Launch>, mut window: Single<&mut Window>, mut was: Local<bool>) {
    if std::mem::replace(&mut *was, workspace.is_presenting) != workspace.is_presenting && launch.snapshot.is_none() {
        window.mode =
            if *was { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    }
}

fn attach_egui(mut contexts: EguiContexts, mut workspace: ResMut<Workspace>, window: Single<&Window>) {
    if let Ok(ctx) = contexts.ctx_mut() {
        workspace.attach(ctx, egui::vec2(window.width(), window.height()));
    }
}
