//! The board in the middle of a level, with a line of advice under it if there is room.

use bevy_egui::egui::{Align, Label, Layout, Pos2, Rect, RichText, Ui, Vec2, vec2};

use super::game::{Game, GameFrame, GameStatus};
use crate::{
    game::widgets::{
        self,
        art::paint_art,
        board::{Board, BoardView, Camera, Lens},
        room, theme,
    },
    levels::{Level, PlayMode},
    maze::Pos,
    picture::{Art, palette},
};

/// The height of the line of advice under the board.
const PROMPT: f32 = 50.0;
const MARGIN: f32 = 14.0;
/// A board whose cells would be smaller than this opens zoomed in. A result shows all of it.
const SMALLEST_CELL: f32 = 16.0;
/// The same for cells that hold a number, in a small room.
const SMALLEST_NUMBERED_CELL: f32 = 26.0;
const COMPACT_MARGIN: f32 = 4.0;
/// A finger may miss a cell by this many points, which makes the smallest cell a target of 44.
const FINGER_REACH: f32 = 14.0;

fn smallest_cell(level: &Level) -> f32 {
    if level.mode() == PlayMode::Predict && !room::is_wide() { SMALLEST_NUMBERED_CELL } else { SMALLEST_CELL }
}

/// The height that a level's maze can use in a small room of this `width`.
pub(super) fn compact_height(width: f32, level: &Level) -> f32 {
    let (size, edges) = (level.maze().size(), 2.0 * (COMPACT_MARGIN + Lens::BORDER));
    ((width - edges) / size.cols() as f32).max(smallest_cell(level)) * size.rows() as f32 + edges
}

/// What to do now, or why the last try did nothing.
pub(super) fn prompt(status: &GameStatus, frame: &GameFrame) -> RichText {
    match &frame.effects.remark {
        Some(remark) => theme::strong(room::wording(remark), 15.0).color(theme::colours().alert),
        None => theme::strong(room::wording(&status.words), 15.0),
    }
}

/// The nearest target within a finger's reach of `at`.
fn nearest_target(lens: &Lens, at: Pos2, is_target: impl Fn(Pos) -> bool) -> Option<Pos> {
    let [first, last] = [-FINGER_REACH, FINGER_REACH].map(|by| lens.nearest_cell(at + Vec2::splat(by)));
    let near = (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Pos::new(row, col)));
    let gap = |pos: &Pos| lens.cell_rect(*pos).center().distance(at);
    near.filter(|&pos| is_target(pos)).min_by(|one, other| gap(one).total_cmp(&gap(other)))
}

/// Pins a flag that is out of view to the nearest edge.
fn paint_far_goal(ui: &Ui, lens: &Lens, goal: Pos) {
    let at = lens.cell_rect(goal).center();
    if !lens.viewport().contains(at) {
        let pin = Rect::from_center_size(lens.viewport().shrink(14.0).clamp(at), Vec2::splat(24.0));
        paint_art(&lens.painter(ui), Art::GOAL, palette::ALERT.faded(0.7), pin, 0.0);
    }
}

/// Says whether its picture is up to date.
pub(super) fn board_ui(
    ui: &mut Ui,
    game: &mut dyn Game,
    status: &GameStatus,
    (camera, view): (&mut Camera, &mut BoardView),
    frame: &mut GameFrame,
) -> bool {
    let card = ui.max_rect();
    ui.painter().rect_filled(card, 10, theme::colours().card);
    let (margin, foot) = if room::is_wide() { (MARGIN, PROMPT) } else { (COMPACT_MARGIN, COMPACT_MARGIN) };
    let space = (card.size() - vec2(2.0 * margin, margin + foot)).max(Vec2::ZERO);
    let rect = Rect::from_min_size(card.min + Vec2::splat(margin), space);
    let board = Board::new("Maze", rect, frame.level.maze().size());
    let smallest_cell = if status.is_over { 0.0 } else { smallest_cell(frame.level) };
    let board = Board { has_own_keys: true, follows: Some(status.focus), smallest_cell, ..board }.show(ui, camera);
    let (lens, hovered) = (board.lens, board.pointed.filter(|_| !status.is_over));
    let is_current = view.paint(ui, &lens, frame.race.cells(0).as_ref(), status.style);
    game.paint(ui, &lens, hovered, frame);
    frame.effects.paint_on_board(ui, &lens);
    paint_far_goal(ui, &lens, frame.level.maze().goals()[0]);

    if room::is_wide() {
        // It keeps close under a maze that does not fill the card.
        let top = rect.bottom().min(lens.maze_rect().bottom() + 8.0);
        let place = Rect::from_x_y_ranges(rect.x_range(), top..=top + PROMPT);
        let layout = Layout::top_down(Align::Center).with_main_justify(true).with_main_align(Align::Center);
        widgets::within(ui, "prompt", place, layout).add(Label::new(prompt(status, frame)).wrap());
    }

    // An architect's wall does not depend on the race, which takes many frames to run again on a large level.
    let can_click = !status.is_over && (frame.level.mode() == PlayMode::Architect || !frame.race.is_busy());
    if let Some(pos) = board.clicked.filter(|_| can_click) {
        frame.effects.remark = None;
        let finger = board.response.interact_pointer_pos().filter(|_| room::is_touch());
        let meant = finger.and_then(|at| nearest_target(&lens, at, |pos| game.is_target(pos, frame)));
        frame.has_played = true;
        game.click(meant.unwrap_or(pos), frame);
        ui.ctx().request_repaint();
    }
    is_current
}
