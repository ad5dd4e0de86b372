//! The Edit screen: draw a maze, and see at once what it does to every lane.

mod actions;
mod board;
mod compact;
mod frame;
mod live;
mod panels;
mod perform;
mod reshape;
mod results;
mod stroke;
#[cfg(test)]
mod tests;
mod texture;
mod tools;
#[cfg(test)]
mod touch_tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{
    actions::{CursorKey, EditAction, Rewind},
    frame::{EditFrame, Editor},
    tools::Tool,
};
use crate::game::{
    saved::Settings,
    shell::{AddHelp, Screen, UiSet, Unfinished, Workspace},
    sim::{Notice, Race, SimCommand, Target},
    widgets::{self, action::Action, board::Zoom, room, theme},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .add_introduction(
            Screen::Edit,
            "Pick a tool and drag on the board. Every lane is run again as you draw. The right button takes away what \
             the tool draws, and Shift with a click draws a straight line from where you last drew. Drag the start or a \
             goal to move it. The wheel zooms, and the middle button moves the view.",
        )
        .add_touch_introduction(
            Screen::Edit,
            "Pick a tool and draw with one finger. Every lane is run again as you draw. Tap a block or a wall to take it \
             away, and drag the start or a goal to move it. Two fingers zoom and move the view, and draw nothing.",
        )
        .add_help::<Tool>("Tools", Some(Screen::Edit))
        .add_help::<EditAction>("Maze", Some(Screen::Edit))
        .add_help::<Zoom>("View", Some(Screen::Edit))
        .add_help::<CursorKey>("Drawing by key", Some(Screen::Edit))
        .add_help::<Rewind>("Changes of maze", Some(Screen::Edit))
        .add_help::<Rewind>("Changes of maze", Some(Screen::Race))
        .add_systems(OnEnter(Screen::Edit), enter)
        .add_systems(OnExit(Screen::Edit), leave)
        .add_systems(EguiPrimaryContextPass, edit_ui.run_if(in_state(Screen::Edit)).in_set(UiSet::Screen))
        .add_systems(EguiPrimaryContextPass, rewind_race.run_if(in_state(Screen::Race)).in_set(UiSet::Screen));
}

fn edit_ui(
    (workspace, race, settings): (Res<Workspace>, Race, Res<Settings>),
    (mut editor, mut screen, mut unfinished): (ResMut<Editor>, ResMut<NextState<Screen>>, ResMut<Unfinished>),
    (mut commands, mut notices): (MessageWriter<SimCommand>, MessageWriter<Notice>),
) {
    let (mut ui, ctx) = (workspace.screen_ui("edit"), workspace.ctx());
    let mut frame = EditFrame::new(&race, &mut editor);
    (frame.tools, frame.asked, frame.rewinds) = (Tool::pressed(ctx), EditAction::pressed(ctx), Rewind::pressed(ctx));
    CursorKey::pressed(ctx).into_iter().for_each(|key| perform::cursor_key(&mut frame, key));

    if room::is_wide() {
        widgets::side_panel(&mut ui, |ui| panels::side_ui(ui, &mut frame));
        widgets::right_card(&mut ui, "live", results::WIDTH, |ui| results::results_ui(ui, &mut frame));
    } else {
        compact::card_ui(&mut ui, &mut frame);
    }
    widgets::rest(&mut ui, |ui| {
        let card = ui.max_rect();
        let (board, bar) = card.shrink(8.0).split_top_bottom_at_y(card.bottom() - panels::BAR_HEIGHT);
        ui.painter().rect_filled(card, 10, theme::colours().card);
        let board = if room::is_wide() { board } else { card.shrink(2.0) };
        unfinished.0 |= !board::board_ui(ui, &mut frame, board, settings.layers);
        if room::is_wide() {
            panels::bar_ui(ui, &mut frame, bar);
        }
    });
    perform::actions(ctx, &mut frame);

    if frame.asked.contains(&EditAction::Race) {
        frame.finish();
        frame.commands.extend([SimCommand::Play(true), SimCommand::Seek(Target::START)]);
        screen.set(Screen::Race);
    }
    if board::may_become_pinch(ctx) || !frame.send_stroke_if_due() {
        ctx.request_repaint();
    }
    unfinished.0 |= race.is_busy() || race.forecast.is_working();
    commands.write_batch(frame.commands);
    notices.write_batch(frame.notices);
}

fn enter(mut commands: MessageWriter<SimCommand>) {
    commands.write(SimCommand::RecordForecast(true));
}

fn leave(mut editor: ResMut<Editor>, mut commands: MessageWriter<SimCommand>) {
    commands.write_batch(editor.stroke.take().and_then(|mut active| active.send()));
    commands.write(SimCommand::RecordForecast(false));
    // The recordings of a large maze take 16 MB each.
    (editor.live, editor.texture) = default();
}

/// Undo also works on the Race screen, which shows the same maze.
fn rewind_race(workspace: Res<Workspace>, mut commands: MessageWriter<SimCommand>) {
    commands.write_batch(Rewind::pressed(workspace.ctx()).into_iter().map(Rewind::command));
}
