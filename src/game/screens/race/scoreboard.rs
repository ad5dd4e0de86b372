//! The table of every lane's counters, sorted by a click on a heading.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};

use super::Frame;
use crate::{
    game::widgets::{self, Hint, room, theme},
    maze::Cost,
    race::Counters,
    text::readable,
};

/// The column that the rows are in order of, if not their own, and whether the largest comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sorting {
    column: Option<usize>,
    is_descending: bool,
}

struct Column {
    title: &'static str,
    hint: &'static str,
    /// From a lane's counters, and the cost of the best path under its settings.
    value: fn(&Counters, Option<Cost>) -> Option<f64>,
}

const COLUMNS: [Column; 8] = [
    Column {
        title: "Path",
        hint: "Moves on the path that it found",
        value: |lane, _| lane.path_moves.map(|moves| moves as f64),
    },
    Column {
        title: "Discovered",
        hint: "Cells that it has ever put in its frontier. This is the number that the Colby lab asks for",
        value: |lane, _| Some(lane.discovered as f64),
    },
    Column {
        title: "Visited %",
        hint: "The percentage of the free cells that it has marked. This is the number that the Hendrix lab asks for",
        value: |lane, _| Some(lane.visited_percent),
    },
    Column {
        title: "Expanded",
        hint: "Cells whose neighbours it looked at",
        value: |lane, _| Some(lane.expanded as f64),
    },
    Column {
        title: "Steps",
        hint: "Moves that its walker made",
        value: |lane, _| lane.walk_steps.map(|steps| steps as f64),
    },
    Column {
        title: "Turns",
        hint: "Quarter turns that its walker made",
        value: |lane, _| lane.walk_turns.map(|turns| turns.quarters()),
    },
    Column {
        title: "Walk cost",
        hint: "The cost to enter each cell that the walker stepped on, plus its turn costs in micromouse mode",
        value: |lane, _| lane.walk_cost.map(Cost::moves),
    },
    Column {
        title: "× best",
        hint: "At the goal: the walk cost, divided by the path cost of the best path",
        value: |lane, best| {
            Some(lane.walk_cost?.moves() / best.filter(|&best| lane.found && best > Cost::ZERO)?.moves())
        },
    },
];

/// The width of the counters' names in a table that has a row for each.
const TITLES: f32 = 88.0;

fn row_height(lanes: usize) -> f32 {
    if lanes <= 3 || !room::is_wide() { 26.0 } else { 20.0 }
}

/// A narrow table has a column for each lane and a row for each counter. Gives how many lanes fit side by side.
fn lanes_across(width: f32) -> Option<usize> {
    (!room::is_wide() && width < 720.0).then(|| ((width - TITLES) / 76.0).max(1.0) as usize)
}

pub(super) fn height(lanes: usize, width: f32) -> f32 {
    row_height(lanes)
        * lanes_across(width).map_or(lanes + 1, |across| lanes.div_ceil(across) * (COLUMNS.len() + 1)) as f32
}

fn value(frame: &Frame, counters: &[Counters], lane: usize, column: usize) -> Option<f64> {
    let best = frame.race.forecast.outcomes().cheapest[lane].as_ref().map(|best| best.figures.cost);
    (COLUMNS[column].value)(&counters[lane], best)
}

/// One line at the right of `cell`.
fn paint_right(ui: &Ui, cell: Rect, text: &str, font: FontId, ink: Color32) -> Rect {
    let line = widgets::fitted(ui, text, font, cell.width() - 4.0);
    let place = Align2::RIGHT_CENTER.align_size_within_rect(line.size(), cell);
    ui.painter().galley(place.min, line, ink);
    place
}

/// A counter, after what it was before the lanes changed if there is room.
fn paint_value(ui: &Ui, cell: Rect, frame: &Frame, counters: &[Counters], lane: usize, column: usize) {
    let text =
        |value: f64| readable(value, usize::from(value < 100.0 || (column + 1 < COLUMNS.len() && value < 1000.0)));
    let now = value(frame, counters, lane, column);
    let place = paint_right(ui, cell, &now.map_or("–".into(), text), theme::plain(13.0), theme::colours().text);
    let before = frame.race.forecast.outcomes().before[lane].and_then(|before| (COLUMNS[column].value)(&before, None));
    if let Some(before) = before.filter(|&before| Some(before) != now) {
        let before =
            ui.painter().layout_no_wrap(format!("{} ›", text(before)), theme::plain(11.0), theme::colours().muted);
        let corner = pos2(place.left() - before.size().x - 4.0, place.center().y - before.size().y / 2.0);
        if corner.x > cell.left() + if room::is_wide() { 7.0 } else { 12.0 } {
            ui.painter().galley(corner, before, theme::colours().muted);
        }
    }
}

fn narrow_ui(ui: &Ui, rect: Rect, frame: &Frame, counters: &[Counters], across: usize) {
    let (tables, height) = (counters.len().div_ceil(across), row_height(counters.len()));
    let across = counters.len().div_ceil(tables);
    let width = (rect.width() - TITLES - 6.0) / across as f32;
    let row_rect = |table: usize, row: usize| {
        let down = height * (table * (COLUMNS.len() + 1) + row) as f32;
        Rect::from_min_size(rect.min + vec2(0.0, down), vec2(rect.width(), height))
    };
    for (table, (number, column)) in (0..tables).flat_map(|table| COLUMNS.iter().enumerate().map(move |it| (table, it)))
    {
        let row = row_rect(table, number + 1);
        if number % 2 == 0 {
            ui.painter().rect_filled(row, 5, theme::tint(theme::colours().control, 0.5));
        }
        let at = row.left_center() + vec2(6.0, 0.0);
        ui.painter().text(at, Align2::LEFT_CENTER, column.title, theme::plain(12.0), theme::colours().muted);
        ui.interact(row, ui.id().with((table, number)), Sense::hover()).hint(column.hint);
    }
    for lane in 0..counters.len() {
        let cell = |row| {
            let corner = row_rect(lane / across, row).min + vec2(TITLES + width * (lane % across) as f32, 0.0);
            Rect::from_min_size(corner, vec2(width, height))
        };
        paint_right(ui, cell(0), &frame.names[lane], theme::bold(13.0), theme::legible(frame.race.colour(lane)));
        (0..COLUMNS.len()).for_each(|column| paint_value(ui, cell(column + 1), frame, counters, lane, column));
    }
}

pub(super) fn scoreboard_ui(ui: &mut Ui, rect: Rect, frame: &mut Frame, counters: &[Counters]) {
    if let Some(across) = lanes_across(rect.width()) {
        return narrow_ui(ui, rect, frame, counters, across);
    }
    let painter = ui.painter().with_clip_rect(rect);
    let longest_name = frame.names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let names_width =
        (26.0 + 0.6 * room::text(13.0) * longest_name as f32).clamp(56.0, (rect.width() * 0.25).max(56.0));
    // A long title has a wider column.
    let edge = |column: usize| COLUMNS[..column].iter().map(|it| it.title.len().max(8)).sum::<usize>() as f32;
    let (scale, height) = ((rect.width() - names_width - 8.0) / edge(COLUMNS.len()), row_height(counters.len()));
    let row_rect =
        |row: usize| Rect::from_min_size(rect.min + vec2(0.0, height * row as f32), vec2(rect.width(), height));
    let cell_rect = |row: usize, column: usize| {
        let [left, right] = [column, column + 1].map(|column| rect.left() + names_width + scale * edge(column));
        Rect::from_x_y_ranges(left..=right, row_rect(row).y_range())
    };
    // Its rows are too close for a finger.
    let or_still = |sense| if room::is_wide() { sense } else { Sense::hover() };

    let sorting = &mut frame.screen.sorting;
    for (number, column) in COLUMNS.iter().enumerate() {
        let heading = ui.interact(cell_rect(0, number), ui.id().with(column.title), or_still(Sense::click()));
        if room::is_wide() {
            widgets::label(&heading, &format!("Sort by {}", column.title));
        }
        if heading.clicked() {
            *sorting = match (sorting.column == Some(number), sorting.is_descending) {
                (true, true) => Sorting::default(),
                (is_sorted, _) => Sorting { column: Some(number), is_descending: is_sorted },
            };
        }
        let (is_sorted, arrow) = (sorting.column == Some(number), if sorting.is_descending { "▾ " } else { "▴ " });
        let title = format!("{}{}", if is_sorted { arrow } else { "" }, column.title);
        let ink = if is_sorted || heading.hovered() || heading.has_focus() {
            theme::colours().text
        } else {
            theme::colours().muted
        };
        paint_right(ui, heading.rect, &title, theme::plain(12.0), ink);
        heading.hint(format!("{}{}", column.hint, if room::is_wide() { ". Click to sort" } else { "" }));
    }
    let mut order: Vec<usize> = (0..counters.len()).collect();
    if let Sorting { column: Some(column), is_descending } = *sorting {
        let key = |lane| {
            value(frame, counters, lane, column)
                .map_or(f64::INFINITY, |value| if is_descending { -value } else { value })
        };
        order.sort_by(|&one, &other| key(one).total_cmp(&key(other)));
    }

    for (row, lane) in (1..).zip(order) {
        let line = row_rect(row);
        let select = ui.interact(line, ui.id().with(("row", lane)), or_still(Sense::click()));
        if room::is_wide() {
            widgets::label(&select, &format!("Select {}", frame.names[lane]));
        }
        if select.clicked() {
            frame.screen.selected = lane;
        }
        if lane == frame.screen.selected {
            painter.rect_filled(line, 5, theme::tint(theme::colours().control, 0.6));
        }
        painter.circle_filled(line.left_center() + vec2(10.0, 0.0), 4.0, theme::legible(frame.race.colour(lane)));
        let name = widgets::fitted(ui, &frame.names[lane], theme::bold(13.0), names_width - 21.0);
        painter.galley(
            line.left_center() + vec2(21.0, name.size().y / -2.0),
            name,
            theme::legible(frame.race.colour(lane)),
        );
        (0..COLUMNS.len()).for_each(|column| paint_value(ui, cell_rect(row, column), frame, counters, lane, column));
    }
}
