//! The lanes' cards: each has a search, a board and its big counters.

use bevy_egui::egui::{Align, Button, Label, Layout, Popup, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::{
    Frame,
    actions::{Setting, Viewing},
    cell_details,
    counters::{counters_ui, steps_ui},
    lecture::{self, LineView},
    own_search::{self, OwnAction},
    routes::Routes,
};
use crate::{
    game::widgets::{
        self,
        board::{Board, BoardResponse, LaneViews, paint_figures},
        icon, lane_menu, theme,
    },
    picture::{LaneScene, Style, tiling},
    race::Algorithm,
    walk::Leg,
};

const HEADER: f32 = 34.0;
const FOOTER: f32 = 58.0;
/// In a short card the counters go beside the board, in a column this wide.
const COLUMN: f32 = 124.0;
const PADDING: f32 = 8.0;

/// Draws every lane. Says whether all the boards are up to date.
pub(super) fn boards_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews) -> bool {
    let shown: Vec<usize> = if frame.screen.is_focused || frame.screen.lecture.shows_code {
        vec![frame.screen.selected]
    } else {
        (0..frame.names.len()).collect()
    };
    let (space, size) = (ui.max_rect(), frame.race.active.maze.size());
    let room = space.size() + Vec2::splat(theme::GAP);
    let arrange = |trim: Vec2| {
        let columns = tiling(shown.len(), size, room.into(), (trim + Vec2::splat(theme::GAP)).into());
        let card = room / vec2(columns as f32, shown.len().div_ceil(columns) as f32) - Vec2::splat(theme::GAP);
        (columns, card, ((card - trim) / vec2(size.cols() as f32, size.rows() as f32)).min_elem())
    };
    let (below, beside) =
        (arrange(vec2(2.0 * PADDING, HEADER + FOOTER)), arrange(vec2(2.0 * PADDING + COLUMN, HEADER + PADDING)));
    let is_beside = beside.2 > below.2 * 1.05;
    let (columns, card, _) = if is_beside { beside } else { below };

    let mut is_current = true;
    let axis = if has_axes(frame) { lecture::AXIS } else { 0.0 };
    for (place, lane) in shown.into_iter().enumerate() {
        let corner =
            space.min + (card + Vec2::splat(theme::GAP)) * vec2((place % columns) as f32, (place / columns) as f32);
        let card = Rect::from_min_size(corner, card.max(Vec2::ZERO));
        let (header, body) = card.shrink2(vec2(PADDING, 0.0)).split_top_bottom_at_y(card.top() + HEADER);
        // Beside large code, the board needs all the room, and the steps go in the header.
        let is_bare = frame.is_presenting && frame.screen.lecture.shows_code;
        let (board, counters) = if is_bare {
            (body.with_max_y(body.bottom() - PADDING), header.with_min_x(header.center().x))
        } else if is_beside {
            body.with_max_y(body.bottom() - PADDING).split_left_right_at_x(body.right() - COLUMN)
        } else {
            body.split_top_bottom_at_y(body.bottom() - FOOTER)
        };
        let board = board.with_min_x(board.left() + axis).with_min_y(board.top() + axis);
        paint_card(ui, card, Board::new("", board, size).lens(ui, &frame.screen.camera).maze_rect().intersect(board));
        if lane == frame.screen.selected && frame.names.len() > 1 {
            ui.painter().rect_stroke(
                card,
                10,
                (1.0, theme::tint(theme::legible(frame.race.colour(lane)), 0.55)),
                StrokeKind::Inside,
            );
        }
        header_ui(
            &mut widgets::within(ui, ("header", lane), header, Layout::left_to_right(Align::Center)),
            frame,
            lane,
        );
        if frame.is_yours(lane) && frame.race.frontier.is_awaiting_trace() {
            own_search::awaited_ui(ui, frame, body.with_max_y(body.bottom() - PADDING));
            continue;
        }
        is_current &= board_ui(ui, frame, views, lane, board);
        match is_bare {
            true => steps_ui(ui, frame, lane, counters),
            false => counters_ui(ui, frame, lane, counters.shrink2(vec2(5.0, 0.0)), is_beside),
        }
    }
    is_current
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

fn header_ui(ui: &mut Ui, frame: &mut Frame, lane: usize) {
    let (grid, settings) = (&frame.race.active.grid, frame.lanes[lane]);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let is_yours = frame.is_yours(lane);
    let title = format!("{}{}", frame.names[lane], if is_yours { "" } else { " ▾" });
    // Two icons share the row.
    let size =
        widgets::fitted(ui, &title, theme::bold(16.0), ui.available_width() - 62.0).job.sections[0].format.font_id.size;
    let title = theme::strong(title, size).color(theme::legible(frame.race.colour(lane)));
    let name = ui.add(Button::new(title).frame_when_inactive(false));
    if is_yours {
        widgets::act(name, OwnAction::Panel, &mut frame.screen.own_actions);
    } else {
        let name = name.on_hover_text(lane_menu::description(&settings, grid.has_terrain()));
        Popup::menu(&name).show(|ui| lane_menu::searches_ui(ui, &mut frame.lanes[lane], grid.layout()));
    }

    if frame.is_presenting {
        return;
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if frame.can_remove(lane) {
            let remove = widgets::icon_button(ui, icon::CLOSE, 22.0, false);
            if remove.clicked() {
                frame.screen.selected = lane;
            }
            widgets::act(remove, Setting::RemoveLane, &mut frame.changes);
        }
        if is_yours {
            return;
        }
        let button = widgets::icon_button(ui, icon::SLIDERS, 22.0, false).on_hover_text("This lane's own settings");
        // Not a popup, since opening a menu inside a popup would close it.
        lane_menu::settings_window(&button, |ui| {
            lane_menu::settings_ui(ui, &mut frame.lanes[lane], grid.has_terrain(), frame.screen.turn_penalty);
        });
        let driver = match settings.algo {
            Algorithm::Dfs => "stack",
            Algorithm::Bfs => "queue",
            algo if algo.is_explorer() => "explorer",
            algo if algo.always_teleports() => "no walker",
            _ => "priority queue",
        };
        ui.add_space(4.0);
        if ui.available_width() > 90.0 {
            let label = ui.add(Label::new(theme::muted(driver).size(12.5)).sense(Sense::click()));
            if label.clicked() {
                frame.screen.selected = lane;
            }
            widgets::act(label, Viewing::Inspect, &mut frame.viewing);
        }
    });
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
        cell_details::paint_numbers(ui, &lens, &cells, &scene);
    }

    frame.pointed = under_pointer.or(frame.pointed);
    if let Some(pos) = under_pointer.or(screen.pointed).filter(|&pos| lens.size().contains(pos)) {
        cell_details::paint_trail(ui, &lens, &cells, pos);
    }
    if let Some(pos) = under_pointer {
        cell_details::tooltip(&response, &cells, &scene, pos);
    }
    is_current
}
