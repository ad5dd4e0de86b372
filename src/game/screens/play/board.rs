//! The board in the middle of a level, with a line of advice under it.

use bevy_egui::egui::{Align, Label, Layout, Rect, Ui, Vec2, vec2};

use super::game::{Game, GameFrame, GameStatus};
use crate::{
    game::widgets::{
        self,
        art::paint_art,
        board::{Board, BoardView, Camera, Lens},
        theme,
    },
    maze::Pos,
    picture::{Art, palette},
};

/// The height of the line of advice under the board.
const PROMPT: f32 = 50.0;
const MARGIN: f32 = 14.0;
/// A board whose cells would be smaller than this opens zoomed in. A result shows all of it.
const SMALLEST_CELL: f32 = 16.0;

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
    let room = (card.size() - vec2(2.0 * MARGIN, MARGIN + PROMPT)).max(Vec2::ZERO);
    let rect = Rect::from_min_size(card.min + Vec2::splat(MARGIN), room);
    let board = Board::new("Maze", rect, frame.level.maze().size());
    let smallest_cell = if status.is_over { 0.0 } else { SMALLEST_CELL };
    let board = Board { has_own_keys: true, follows: Some(status.focus), smallest_cell, ..board }.show(ui, camera);
    let (lens, hovered) = (board.lens, board.pointed.filter(|_| !status.is_over));
    let is_current = view.paint(ui, &lens, frame.race.cells(0).as_ref(), status.style);
    game.paint(ui, &lens, hovered, frame);
    frame.effects.paint_on_board(ui, &lens);
    paint_far_goal(ui, &lens, frame.level.maze().goals()[0]);

    let text = match &frame.effects.remark {
        Some(remark) => theme::strong(remark, 15.0).color(theme::colours().alert),
        None => theme::strong(&status.words, 15.0),
    };
    // It keeps close under a maze that does not fill the card.
    let top = rect.bottom().min(lens.maze_rect().bottom() + 8.0);
    let prompt = Rect::from_x_y_ranges(rect.x_range(), top..=top + PROMPT);
    let layout = Layout::top_down(Align::Center).with_main_justify(true).with_main_align(Align::Center);
    widgets::within(ui, "prompt", prompt, layout).add(Label::new(text).wrap());

    if let Some(pos) = board.clicked.filter(|_| !status.is_over && !frame.race.is_busy()) {
        frame.effects.remark = None;
        game.click(pos, frame);
        ui.ctx().request_repaint();
    }
    is_current
}
