//! The table of every lane's counters, sorted by a click on a heading.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, pos2, vec2};

use super::Frame;
use crate::{
    game::widgets::{self, theme},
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

pub(super) fn row_height(lanes: usize) -> f32 {
    if lanes <= 3 { 26.0 } else { 20.0 }
}

pub(super) fn scoreboard_ui(ui: &mut Ui, rect: Rect, frame: &mut Frame, counters: &[Counters]) {
    let outcomes = frame.race.forecast.outcomes();
    let value = |lane: usize, column: usize| {
        (COLUMNS[column].value)(&counters[lane], outcomes.cheapest[lane].as_ref().map(|best| best.figures.cost))
    };
    let painter = ui.painter().with_clip_rect(rect);
    let longest_name = frame.names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let names_width = (26.0 + 7.6 * longest_name as f32).clamp(64.0, (rect.width() * 0.36).max(64.0));
    let (width, height) = ((rect.width() - names_width - 8.0) / COLUMNS.len() as f32, row_height(counters.len()));
    let row_rect =
        |row: usize| Rect::from_min_size(rect.min + vec2(0.0, height * row as f32), vec2(rect.width(), height));
    let cell_rect = |row: usize, column: usize| {
        Rect::from_min_size(row_rect(row).min + vec2(names_width + width * column as f32, 0.0), vec2(width, height))
    };

    let sorting = &mut frame.screen.sorting;
    for (number, column) in COLUMNS.iter().enumerate() {
        let heading = ui.interact(cell_rect(0, number), ui.id().with(column.title), Sense::click());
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
        let title = widgets::fitted(ui, &title, theme::plain(12.0), width - 4.0);
        painter.galley(Align2::RIGHT_CENTER.align_size_within_rect(title.size(), heading.rect).min, title, ink);
        heading.on_hover_text(format!("{}. Click to sort", column.hint));
    }
    let mut order: Vec<usize> = (0..counters.len()).collect();
    if let Sorting { column: Some(column), is_descending } = *sorting {
        let key = |lane| value(lane, column).map_or(f64::INFINITY, |value| if is_descending { -value } else { value });
        order.sort_by(|&one, &other| key(one).total_cmp(&key(other)));
    }

    for (row, lane) in (1..).zip(order) {
        let line = row_rect(row);
        if ui.interact(line, ui.id().with(("row", lane)), Sense::CLICK).clicked() {
            frame.screen.selected = lane;
        }
        if lane == frame.screen.selected {
            painter.rect_filled(line, 5, theme::tint(theme::colours().control, 0.6));
        }
        painter.circle_filled(line.left_center() + vec2(10.0, 0.0), 4.0, theme::legible(frame.race.colour(lane)));
        let name = widgets::fitted(ui, &frame.names[lane], theme::bold(13.0), names_width);
        painter.galley(
            line.left_center() + vec2(21.0, name.size().y / -2.0),
            name,
            theme::legible(frame.race.colour(lane)),
        );
        for (number, column) in COLUMNS.iter().enumerate() {
            let (cell, text) = (cell_rect(row, number), |value: f64| {
                readable(value, usize::from(value < 100.0 || (number + 1 < COLUMNS.len() && value < 1000.0)))
            });
            let now = value(lane, number).map_or("–".into(), text);
            let size = (width / (0.56 * now.len() as f32)).clamp(9.0, 13.5).floor();
            let now =
                painter.text(cell.right_center(), Align2::RIGHT_CENTER, now, theme::plain(size), theme::colours().text);
            let before = outcomes.before[lane].and_then(|before| (column.value)(&before, None));
            if let Some(before) = before.filter(|&before| Some(before) != value(lane, number)) {
                let before =
                    painter.layout_no_wrap(format!("{} ›", text(before)), theme::plain(11.0), theme::colours().muted);
                let corner = pos2(now.left() - before.size().x - 4.0, now.center().y - before.size().y / 2.0);
                if corner.x > cell.left() + 5.0 {
                    painter.galley(corner, before, theme::colours().muted);
                }
            }
        }
    }
}
