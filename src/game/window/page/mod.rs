//! The engine in a browser.

mod paint;
mod screen_reader;
mod typing;

use bevy::{
    a11y::AccessibilityPlugin, app::PanicHandlerPlugin, diagnostic::FrameCountPlugin, input::InputPlugin, prelude::*,
    time::TimePlugin, winit::WinitPlugin,
};
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPreUpdateSet};

use crate::platform::browser;

pub(super) fn plugin(app: &mut App) {
    let window = Window {
        title: "Legwork".into(),
        canvas: Some("#legwork".into()),
        fit_canvas_to_parent: true,
        // The page must still get its paste events.
        prevent_default_event_handling: false,
        // The page gives the focus, since an embedded game must not take it.
        focused: false,
        ..default()
    };
    app.add_plugins((PanicHandlerPlugin, TaskPoolPlugin::default(), FrameCountPlugin, TimePlugin, InputPlugin))
        .add_plugins((WindowPlugin { primary_window: Some(window), ..default() }, AccessibilityPlugin))
        .add_plugins((WinitPlugin::default(), EguiPlugin::default()))
        .add_plugins((paint::plugin, screen_reader::plugin, typing::plugin))
        .add_systems(PreUpdate, list_controls_when_needed.before(EguiPreUpdateSet::BeginPass));
    app.world_mut().resource_mut::<EguiGlobalSettings>().enable_ime = false;
}

/// Both a screen reader and typing by touch read egui's AccessKit tree, which takes time to build.
fn list_controls_when_needed(mut egui: Single<&mut EguiContext>) {
    let ctx = egui.get_mut();
    if browser::wants_controls() || ctx.text_edit_focused() { ctx.enable_accesskit() } else { ctx.disable_accesskit() }
}
