//! The File menu: opening, saving, the clipboard, pictures, and work that is not in a file yet.

mod actions;
pub mod dialogs;
mod document;
mod drawings;
mod home;
mod import;
mod menu;
mod params;
mod pending;
mod reading;
mod resume;
mod sheets;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod touch_tests;
mod writing;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{actions::FileAction, params::FileParams, reading::Input};
use super::{
    shell::{AddHelp, AskToPaste, Screen, UiSet, Unfinished, Workspace},
    widgets::action::Action,
};

pub(super) fn plugin(app: &mut App) {
    for screen in [Screen::Race, Screen::Edit, Screen::Lab, Screen::Mouse] {
        app.add_help::<FileAction>("File", Some(screen));
    }
    app.add_plugins((dialogs::plugin, document::plugin, pending::plugin, params::plugin, resume::plugin))
        .add_systems(EguiPrimaryContextPass, files_ui.in_set(UiSet::Overlay));
}

fn files_ui(
    mut workspace: ResMut<Workspace>,
    mut unfinished: ResMut<Unfinished>,
    mut files: FileParams,
    mut asked: MessageReader<AskToPaste>,
) {
    let ctx = &workspace.ctx().clone();
    if asked.read().count() > 0 {
        FileAction::PasteField.perform(ctx, &mut files);
    }
    if **files.screen != Screen::Play && workspace.has_bar() {
        // Before the keys are taken, since on the desktop a paste is known by its key.
        if let Some(text) = dialogs::pasted(ctx) {
            files.pending.open(Input::Pasted(text));
        }
        let (mut done, mut bar) = (FileAction::pressed(ctx), workspace.menu_ui("file"));
        menu::menu_ui(&mut bar, &mut files, &mut done);
        workspace.free_bar = Some(bar.available_rect_before_wrap());
        done.into_iter().for_each(|action| action.perform(ctx, &mut files));
    }
    if let Some((path, bytes)) = files.dialogs.dropped(ctx).filter(|_| !workspace.is_embedded) {
        files.pending.open(Input::File(path, bytes));
    } else if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        sheets::drop_target_ui(ctx);
    }
    sheets::sheet_ui(ctx, &mut files);
    if files.pending.is_busy() {
        unfinished.0 = true;
        ctx.request_repaint();
    }
}
