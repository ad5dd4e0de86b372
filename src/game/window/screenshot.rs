//! `play --screenshot`: waits until the moment is drawn, saves the window and exits.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use crate::game::{
    Launch,
    shell::{CaptureWindow, Unfinished, WindowCaptured},
    sim::Race,
};

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Launch>().snapshot.is_some() {
        app.add_systems(Update, (take_when_ready, save)).add_systems(
            PreUpdate,
            ignore_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        );
    }
}

/// Wherever the pointer happens to rest, it must not put a tooltip in the picture.
fn ignore_input(mut input: Single<&mut EguiInput>) {
    input.events.clear();
}

/// A screen may take a few frames to begin its work.
const QUIET_FRAMES: u32 = 6;

fn take_when_ready(race: Race, mut unfinished: ResMut<Unfinished>, mut quiet: Local<u32>, mut commands: Commands) {
    commands.write_message(RequestRedraw);
    let is_ready = !std::mem::take(&mut unfinished.0) && !race.is_busy() && !race.forecast.is_working();
    *quiet = if is_ready || *quiet >= QUIET_FRAMES { *quiet + 1 } else { 0 };
    if *quiet == QUIET_FRAMES {
        commands.write_message(CaptureWindow);
    }
}

fn save(mut captured: MessageReader<WindowCaptured>, launch: Res<Launch>, mut exit: MessageWriter<AppExit>) {
    let Some((WindowCaptured(png), snapshot)) = captured.read().next().zip(launch.snapshot.as_ref()) else { return };
    let written = crate::platform::files::write(&snapshot.path, png).inspect_err(|error| eprintln!("error: {error}"));
    exit.write(if written.is_ok() { AppExit::Success } else { AppExit::error() });
}
