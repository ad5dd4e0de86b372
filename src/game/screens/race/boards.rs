//! The lanes' cards: each has a search, a board and its big counters.

use bevy_egui::egui::{Align, Layout, Rect, StrokeKind, Ui, Vec2, vec2};

use super::{
    Frame,
    cards::{Card, Cards, CounterPlace},
    cell_details,
    counters::{BRIEF_WIDTH, counters_ui},
    header::header_ui,
    lecture::{self, LineView},
    own_search,
    routes::Routes,
};
use crate::{
    game::widgets::{
        self,
        board::{Board, BoardResponse, LaneViews, paint_figures},
        room, theme,
    },
    picture::{LaneScene, Style},
    walk::Leg,
};

fn cards_in(frame: &Frame, space: Vec2) -> Cards {
    // Beside large code, the board needs all the room.
    let are_brief = frame.is_presenting && frame.screen.lecture.shows_code;
    Cards::new(frame.shown_lanes().len(), frame.race.active.maze.size(), space, axis(frame), are_brief)
}

/// How much of the height of `space` the cards need.
pub(super) fn height_in(frame: &Frame, space: Vec2) -> f32 {
    cards_in(frame, space).height
}

/// The part of `space` that has no card, if any.
pub(super) fn empty_place(frame: &Frame, space: Rect) -> Option<Rect> {
    cards_in(frame, space.size()).empty_place(space, frame.shown_lanes().len())
}

/// Draws every lane. Says whether all the boards are up to date.
pub(super) fn boards_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews) -> bool {
    let (space, size) = (ui.max_rect(), frame.race.active.maze.size());
    let (cards, axis) = (cards_in(frame, space.size()), axis(frame));
    let mut is_current = true;
    for (place, lane) in frame.shown_lanes().enumerate() {
        let Card { whole, header, board, counters } = cards.card(space, place, size.cols() as f32 / size.rows() as f32);
        let board = board.with_min_x(board.left() + axis).with_min_y(board.top() + axis);
        paint_card(ui, whole, Board::new("", board, size).lens(ui, &frame.screen.camera).maze_rect().intersect(board));
        if lane == frame.screen.selected && frame.shown_lanes().len() > 1 && !frame.is_embedded {
            let edge = (1.0, theme::legible(frame.race.colour(lane)));
            ui.painter().rect_stroke(whole, 10, edge, StrokeKind::Inside);
        }
        let is_above = cards.counters == CounterPlace::Above;
        let row = &mut widgets::within(ui, ("header", lane), header, Layout::left_to_right(Align::Center));
        let spare = header_ui(row, frame, lane, if is_above { BRIEF_WIDTH } else { 0.0 });
        if frame.is_yours(lane) && frame.race.frontier.is_awaiting_trace() {
            own_search::awaited_ui(ui, frame, board);
            continue;
        }
        is_current &= board_ui(ui, frame, views, lane, board);
        counters_ui(ui, frame, lane, if is_above { spare } else { counters }.shrink2(vec2(5.0, 0.0)), cards.counters);
    }
    is_current
}

fn axis(frame: &Frame) -> f32 {
    if has_axes(frame) { lecture::axis_width() } else { 0.0 }
}

/// A lecture names cells by their row and column.
fn has_axes(frame: &Frame) -> bool {
    frame.is_presenting || frame.screen.lecture.shows_code
}

/// Leaves out what the maze will cover, which without a GPU is a sixth of a frame.
fn paint_card(ui: &Ui, card: Rect, maze: Rect) {
    let (all, hole) = (card.expand(1.0), maze.shrink(1.0));
    let beside = Rect::from_x_y_ranges(all.x_range(), hole.y_range());
    let around = [
        all.with_max_y(hole.top()),
        all.with_min_y(hole.bottom()),
        beside.with_max_x(hole.left()),
        beside.with_min_x(hole.right()),
    ];
    for &part in if hole.is_positive() { &around[..] } else { std::slice::from_ref(&all) } {
        ui.painter().with_clip_rect(part).rect_filled(card, 10, theme::colours().card);
    }
}

fn board_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews, lane: usize, rect: Rect) -> bool {
    let (has_axes, line) = (has_axes(frame), frame.line.as_ref().filter(|line| line.lane == lane));
    let (race, screen) = (frame.race, &mut *frame.screen);
    let label = format!("Board {}", lane + 1);
    let mistake = own_search::mistake_on_show(race, &screen.own, lane);
    let follows =
        mistake.filter(|_| !race.is_running()).and_then(|mistake| mistake.cell.or(mistake.allowed.first().copied()));
    let smallest_cell = if follows.is_some() { 11.0 } else { 0.0 };
    let board =
        Board { has_pan_keys: true, follows, smallest_cell, ..Board::new(&label, rect, race.active.maze.size()) };
    let BoardResponse { response, lens, pointed: under_pointer, clicked, .. } = board.show(ui, &mut screen.camera);
    if response.clicked() {
        screen.selected = lane;
        screen.is_focused ^= response.double_clicked();
    }

    if room::is_touch() && !screen.lecture.is_picking && !response.double_clicked() {
        screen.tapped = clicked.map(|pos| (lane, pos)).or(screen.tapped);
    }
    // A finger hides what is under it, so the cell's numbers wait until it is lifted, and then stay.
    let tapped = screen.tapped.filter(|&(on, pos)| on == lane && lens.size().contains(pos)).map(|(_, pos)| pos);
    let under_pointer = room::by_input(under_pointer, tapped);
    frame.picked = clicked.or(frame.picked);
    if has_axes {
        lecture::paint_axes(ui, &lens);
    }

    let (scene, now, no_leg) = (race.scene(lane), race.cells(lane), Leg::default());
    let scene =
        if line.is_some_and(|line| !line.has_next_stop()) { LaneScene { leg: &no_leg, ..scene } } else { scene };
    let cells = now.as_ref().map(|now| LineView::cells(line, race, now));
    let style = Style::new(frame.settings.layers, frame.race.colour(lane), scene.guide.settings().algo.is_explorer());
    let is_current = views[lane].paint(ui, &lens, cells.as_ref(), style);
    let Some(cells) = cells else { return false };

    if let Some(routes) = Routes::of(race).filter(|routes| routes.lane == lane && style.layers.path) {
        routes.paint_other(ui, &lens);
    }
    paint_figures(ui, &lens, scene.figures(&style, lens.scale()));
    mistake.into_iter().for_each(|mistake| own_search::paint_mistake(ui, &lens, mistake));
    line.into_iter().for_each(|line| line.paint_neighbour(ui, &lens));
    if frame.settings.numbers {
        cell_details::paint_numbers(ui, &lens, &cells, &scene, &style);
    }

    frame.pointed = under_pointer.or(frame.pointed);
    if let Some(pos) = under_pointer.or(screen.pointed).filter(|&pos| lens.size().contains(pos)) {
        cell_details::paint_trail(ui, &lens, &cells, pos);
    }
    if let Some(pos) = under_pointer {
        cell_details::tooltip(&response, &lens, &cells, &scene, pos);
    }
    if !room::is_wide() && lane == screen.selected {
        screen.camera.fit_button(ui, &lens);
    }
    is_current
}
