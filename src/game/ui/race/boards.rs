//! The lanes' cards: each has a search, a board and its big counters.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Label, Layout, PointerButton, Popup, Rect, Sense, Shape, StrokeKind, Ui, Vec2,
    pos2, vec2,
};

use super::{
    Frame,
    actions::{Setting, Viewing},
    cell_details, lane_menu,
};
use crate::{
    game::{
        ui::{
            theme,
            widgets::{self, icon},
        },
        view::{LaneViews, Lens, colour, paint_figures},
    },
    picture::{Colour, LaneScene, Style, Trace, palette, tiling},
    race::{Algorithm, Counters, count},
    search::Ending,
    tabular::readable,
};

const HEADER: f32 = 34.0;
const FOOTER: f32 = 58.0;
/// In a short card the counters go beside the board, in a column this wide.
const COLUMN: f32 = 124.0;
const PADDING: f32 = 8.0;
/// The shortest route, against the cheapest.
const RIVAL: Colour = Colour::hex(0xC2255C);

/// Draws every lane. Says whether all the boards are up to date.
pub(super) fn boards_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews) -> bool {
    let shown: Vec<usize> =
        if frame.screen.is_focused { vec![frame.screen.selected] } else { (0..frame.names.len()).collect() };
    let (space, size) = (ui.max_rect(), frame.race.arena.maze.size());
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
    for (place, lane) in shown.into_iter().enumerate() {
        let corner =
            space.min + (card + Vec2::splat(theme::GAP)) * vec2((place % columns) as f32, (place / columns) as f32);
        let card = Rect::from_min_size(corner, card.max(Vec2::ZERO));
        ui.painter().rect_filled(card, 10, theme::CARD);
        if lane == frame.screen.selected && frame.names.len() > 1 {
            ui.painter().rect_stroke(card, 10, (1.0, theme::lane(lane).gamma_multiply(0.55)), StrokeKind::Inside);
        }
        let (header, body) = card.shrink2(vec2(PADDING, 0.0)).split_top_bottom_at_y(card.top() + HEADER);
        let (board, counters) = if is_beside {
            body.with_max_y(body.bottom() - PADDING).split_left_right_at_x(body.right() - COLUMN)
        } else {
            body.split_top_bottom_at_y(body.bottom() - FOOTER)
        };
        header_ui(
            &mut widgets::within(ui, ("header", lane), header, Layout::left_to_right(Align::Center)),
            frame,
            lane,
        );
        is_current &= board_ui(ui, frame, views, lane, board);
        counters_ui(ui, frame, lane, counters.shrink2(vec2(5.0, 0.0)), is_beside);
    }
    is_current
}

fn header_ui(ui: &mut Ui, frame: &mut Frame, lane: usize) {
    let (grid, settings) = (&frame.race.arena.grid, frame.lanes[lane]);
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let title = theme::strong(format!("{} ⏷", frame.names[lane]), 16.0).color(theme::lane(lane));
    let name = ui
        .add(Button::new(title).frame_when_inactive(false))
        .on_hover_text(lane_menu::description(&settings, grid.has_terrain()));
    Popup::menu(&name).show(|ui| lane_menu::searches_ui(ui, &mut frame.lanes[lane], grid.layout()));

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if frame.names.len() > 1 {
            let remove = widgets::icon_button(ui, icon::CLOSE, 22.0, false);
            if remove.clicked() {
                frame.screen.selected = lane;
            }
            widgets::act(remove, Setting::RemoveLane, &mut frame.changes);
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
    let (race, screen) = (frame.race, &mut *frame.screen);
    let response = ui.interact(rect, ui.id().with(("board", lane)), Sense::click_and_drag() - Sense::FOCUSABLE);
    let lens = screen.viewpoint.lens(ui, rect, race.arena.maze.size());
    let before = screen.viewpoint;
    screen.viewpoint.steer(
        ui,
        &response,
        &lens,
        &[PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle],
    );
    if response.clicked() {
        screen.selected = lane;
        screen.is_focused ^= response.double_clicked();
    }
    if screen.viewpoint != before || response.clicked() {
        ui.ctx().request_repaint();
    }
    if lane == screen.selected {
        screen.lens = Some(lens);
    }

    let (scene, cells) = (race.scene(lane), race.cells(lane));
    let style = Style::new(frame.settings.layers, palette::lane(lane), scene.guide.settings().algo.is_explorer());
    let is_current = views[lane].paint(ui, &lens, cells.as_ref(), style);
    let Some(cells) = cells else { return false };

    let outlook = race.forecast.outlook();
    let comparison = outlook
        .shortest
        .as_ref()
        .filter(|(compared, _)| *compared == lane && style.layers.path && scene.guide.ending().is_some());
    let comparison = comparison.and_then(|(_, shortest)| Some((outlook.cheapest[lane].as_ref()?, shortest)));
    if let Some((cheapest, shortest)) = comparison {
        // A lane that promises the cheapest route has found one itself, perhaps another of equal cost.
        let is_own = race.counters(lane).path_cost == Some(cheapest.figures.cost);
        paint_figures(ui, &lens, shortest.route.figures(Trace::Dashed, RIVAL, lens.scale()));
        let path = if is_own { scene.path } else { &cheapest.route };
        paint_figures(ui, &lens, LaneScene { path, ..scene }.figures(&style, lens.scale()));
        let own = race.counters(lane);
        let figures = own.path_moves.zip(own.path_turns).filter(|_| is_own);
        let (steps, turns) = figures.unwrap_or((cheapest.figures.steps, cheapest.figures.turns));
        let cheapest = crate::walk::Odometer { steps, turns, ..cheapest.figures };
        comparison_ui(ui, &lens, [("Cheapest", cheapest, style.inks.path_line), ("Shortest", shortest.figures, RIVAL)]);
    } else {
        paint_figures(ui, &lens, scene.figures(&style, lens.scale()));
    }
    if frame.settings.numbers {
        cell_details::paint_numbers(ui, &lens, &cells, &scene);
    }

    let under_pointer = response.hover_pos().filter(|_| !response.dragged()).and_then(|pointer| lens.cell_at(pointer));
    frame.pointed = under_pointer.or(frame.pointed);
    if let Some(pos) = under_pointer.or(screen.pointed).filter(|&pos| lens.size().contains(pos)) {
        cell_details::paint_trail(ui, &lens, &cells, pos);
    }
    if let Some(pos) = under_pointer {
        cell_details::tooltip(&response, &cells, &scene, pos);
    }
    is_current
}

/// A key to the two routes, along the top or bottom of the board.
fn comparison_ui(ui: &Ui, lens: &Lens, routes: [(&str, crate::walk::Odometer, Colour); 2]) {
    let (painter, board) = (lens.painter(ui), lens.maze_rect().intersect(lens.viewport()));
    let lines = routes.map(|(name, figures, ink)| {
        let (moves, turns) = (count(figures.steps as f64, "move"), count(figures.turns.quarters(), "turn"));
        let text = format!("{name}: {moves}, {turns}, cost {}", readable(figures.cost.moves(), 2));
        (painter.layout_no_wrap(text, theme::plain((board.width() / 25.0).clamp(9.0, 12.5)), theme::TEXT), ink)
    });
    let size = vec2(lines.iter().map(|(line, _)| line.size().x).fold(0.0, f32::max) + 42.0, 42.0);
    let key = Align2::CENTER_BOTTOM.anchor_size(board.center_bottom() - vec2(0.0, 4.0), size);
    // It gets out of the way of someone who wants to see what is under it.
    if ui.rect_contains_pointer(key) {
        return;
    }
    painter.rect_filled(key, 7, theme::BACKDROP.gamma_multiply(0.9));
    for (row, (line, ink)) in lines.into_iter().enumerate() {
        let y = key.top() + 12.0 + 18.0 * row as f32;
        let sample = [pos2(key.left() + 8.0, y), pos2(key.left() + 28.0, y)];
        painter.extend(Shape::dashed_line(&sample, (3.0, colour(ink)), if ink == RIVAL { 5.0 } else { 20.0 }, 2.5));
        painter.galley(pos2(key.left() + 35.0, y - line.size().y / 2.0), line, Color32::WHITE);
    }
}

fn counters_ui(ui: &Ui, frame: &Frame, lane: usize, rect: Rect, is_column: bool) {
    let (counters, painter) = (frame.race.counters(lane), ui.painter().with_clip_rect(rect));
    let before = frame.race.forecast.outlook().before[lane];
    let is_mouse = frame.lanes[lane].turn_penalty.is_on();
    let (headline, unit) = counters
        .walk_steps
        .map_or((counters.expanded, "expanded"), |steps| (steps, if steps == 1 { "step" } else { "steps" }));
    let (status, ink) = match (counters.ended, counters.path_moves) {
        (_, Some(moves)) => (format!("path {}", readable(moves as f64, 0)), theme::lane(lane)),
        (Some(Ending::Circling), _) => ("in circles".into(), theme::ALERT),
        (Some(_), _) => ("no path".into(), theme::ALERT),
        (None, _) => (String::new(), theme::MUTED),
    };
    let walk = |counters: &Counters, with_cost: bool| {
        let turns = counters.walk_turns.map(|turns| count(turns.quarters(), "turn"));
        let cost = counters
            .walk_cost
            .filter(|cost| with_cost || Some(cost.moves()) != counters.walk_steps.map(|steps| steps as f64));
        [turns, cost.map(|cost| format!("cost {}", readable(cost.moves(), 1)))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    };
    let details = walk(&counters, is_mouse || before.is_some());
    let was = before.and_then(|before| Some((before.walk_steps?, before.walk_cost?)));
    let was = was.map(|(steps, cost)| {
        [format!("was {}", readable(steps as f64, 0)), format!("was cost {}", readable(cost.moves(), 1))]
    });

    let number = readable(headline as f64, 0);
    let fitting = if is_column { rect.width() } else { rect.width() * 0.42 } / (0.56 * number.len() as f32);
    let number = painter.text(
        rect.min + vec2(0.0, 36.0),
        Align2::LEFT_BOTTOM,
        number,
        theme::bold(fitting.clamp(14.0, 26.0).floor()),
        theme::TEXT,
    );
    let small = |at, anchor, text: &str, ink| painter.text(at, anchor, text, theme::plain(13.0), ink);
    if is_column {
        let lines =
            [(unit.to_owned(), theme::MUTED)].into_iter().chain(details.into_iter().map(|line| (line, theme::TEXT)));
        let lines = lines.chain([(status, ink)]).chain(was.into_iter().flatten().map(|line| (line, theme::ACCENT)));
        for (row, (line, ink)) in lines.enumerate() {
            small(rect.min + vec2(0.0, 34.0 + 19.0 * row as f32), Align2::LEFT_TOP, &line, ink);
        }
        return;
    }
    let unit = small(pos2(number.right() + 5.0, rect.top() + 32.0), Align2::LEFT_BOTTOM, unit, theme::MUTED);
    let details = small(rect.min + vec2(0.0, 34.0), Align2::LEFT_TOP, &details.join(" · "), theme::MUTED);
    let mut status_left = rect.right();
    if !status.is_empty() {
        let status = painter.layout_no_wrap(status, theme::bold(12.5), theme::BACKDROP);
        let pill =
            Align2::RIGHT_CENTER.anchor_size(pos2(rect.right(), rect.top() + 20.0), status.size() + vec2(16.0, 4.0));
        painter.rect_filled(pill, 11, ink);
        painter.galley(pill.min + vec2(8.0, 2.0), status, theme::BACKDROP);
        status_left = pill.left();
    }
    // The scoreboard has the earlier counters too, so they are left out here where they do not fit.
    for (text, after, limit) in was
        .into_iter()
        .flat_map(|[steps, cost]| [(steps, unit, status_left), (cost.replace("cost ", ""), details, rect.right())])
    {
        let text = painter.layout_no_wrap(text, theme::plain(13.0), theme::ACCENT);
        if after.right() + 8.0 + text.size().x < limit {
            painter.galley(after.right_top() + vec2(8.0, 0.0), text, theme::ACCENT);
        }
    }
}
