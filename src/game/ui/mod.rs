//! The egui panels. They read state and send commands.
//!
//! The shell draws the top bar and leaves a [`Workspace`]. Each screen is a system in
//! [`UiSet::Screen`] that runs [`on`] its [`Screen`] and fills that space.

pub(super) mod action;
mod axes;
mod chords;
pub(super) mod dialogs;
mod files;
pub(super) mod frontier_view;
mod help;
mod lab;
pub(super) mod lane_menu;
pub(super) mod maze_controls;
mod mouse;
mod notices;
mod race;
mod redraw;
mod shell;
pub(super) mod theme;
pub(super) mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub(super) use help::AddHelp;
pub(super) use shell::{Screen, Unfinished, Workspace, on};

/// The layers of a frame's interface, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum UiSet {
    Shell,
    Screen,
    Overlay,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(EguiPrimaryContextPass, (UiSet::Shell, UiSet::Screen, UiSet::Overlay).chain())
        .add_plugins((shell::plugin, redraw::plugin, chords::plugin, help::plugin, notices::plugin, dialogs::plugin))
        .add_plugins((race::plugin, files::plugin, lab::plugin, mouse::plugin));
}
