//! The Hendrix lab's table of ten mazes, on the first card in place of its chart.

use bevy_egui::egui::{Align, Align2, CursorIcon, Layout, Rect, ScrollArea, Sense, Ui, pos2, vec2};

use super::{actions::LabAction, state::TenMazes};
use crate::{
    game::widgets::{self, Hint, room, theme},
    picture::palette,
    race::LaneSettings,
    report::ten_mazes::{MAZES, mean_visited},
};

/// A line for the names, one for each maze and one for the means.
const LINES: usize = MAZES as usize + 2;
const FIRST_COLUMN: f32 = 70.0;

pub(super) fn table_ui(ui: &mut Ui, (header, body): (Rect, Rect), table: &TenMazes, done: &mut Vec<LabAction>) {
    let Some((brief, density)) = &table.subject else { return };
    let mut title = widgets::within(ui, "ten mazes", header, Layout::left_to_right(Align::Center));
    title.spacing_mut().interact_size.y = 0.0;
    let words = |ui: &mut Ui| {
        ui.label(theme::strong("Free cells visited in ten mazes", 15.0));
        if let Some(density) = density {
            ui.label(theme::muted(format!("at density {}", density.value())).font(theme::plain(12.5)));
        }
    };
    if header.width() < 380.0 && !room::is_wide() {
        title.spacing_mut().item_spacing.y = 0.0;
        title.vertical(words);
    } else {
        words(&mut title);
    }

    let (lanes, ui) = (brief.lanes(), &mut widgets::within(ui, "table", body, Layout::top_down(Align::Min)));
    if room::is_wide() {
        return rows_ui(ui, body.with_max_y(body.bottom() - 4.0), table, &lanes, done);
    }
    let name = |lane: &LaneSettings| widgets::fitted(ui, lane.algo.title(), theme::bold(15.0), f32::INFINITY).size().x;
    let column = lanes.iter().map(name).fold(52.0, f32::max) + 10.0;
    let size =
        vec2(body.width().max(FIRST_COLUMN + 6.0 + column * lanes.len() as f32), room::LEAST_TARGET * LINES as f32);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        rows_ui(ui, rect, table, &lanes, done);
    });
}

fn rows_ui(ui: &Ui, body: Rect, table: &TenMazes, lanes: &[LaneSettings], done: &mut Vec<LabAction>) {
    let height = body.height() / LINES as f32;
    let line =
        |at: usize| body.with_min_y(body.top() + height * at as f32).with_max_y(body.top() + height * (at + 1) as f32);
    let (size, first) = ((height * 0.68).clamp(8.0, if room::is_wide() { 17.0 } else { 15.0 }).floor(), FIRST_COLUMN);
    let width = (body.width() - first - 6.0) / lanes.len() as f32;
    let write = |ui: &Ui, at: usize, column: Option<usize>, text: String, is_bold: bool, ink| {
        let (x, anchor) = match column {
            Some(lane) => (first + width * (lane + 1) as f32, Align2::RIGHT_CENTER),
            None => (6.0, Align2::LEFT_CENTER),
        };
        let font = if is_bold { theme::bold(size) } else { theme::plain(size) };
        ui.painter().text(pos2(body.left() + x, line(at).center().y), anchor, text, font, ink);
    };
    let percent = |share: Option<f64>| share.map_or("–".into(), |share| format!("{share:.1}%"));

    for (number, maze) in table.mazes.iter().enumerate() {
        let (name, rect) = (format!("Maze {}", number + 1), line(number + 1));
        let response = ui.interact(rect, ui.id().with(("maze", number)), Sense::click());
        if response.hovered() || number % 2 == 0 {
            ui.painter().rect_filled(
                rect,
                4,
                theme::tint(theme::colours().control, if response.hovered() { 1.0 } else { 0.4 }),
            );
        }
        widgets::label(&response, &name);
        done.extend(response.clicked().then_some(LabAction::RaceMaze(number)));
        let hint = format!("Seed {}. Click to race this maze", maze.recipe.seed);
        response.on_hover_cursor(CursorIcon::PointingHand).hint(hint);
        write(ui, number + 1, None, name, false, theme::colours().muted);
        for lane in 0..lanes.len() {
            write(
                ui,
                number + 1,
                Some(lane),
                percent(maze.runs.get(lane).map(|run| run.visited_percent)),
                false,
                theme::colours().text,
            );
        }
    }
    let (last, is_whole) = (MAZES as usize + 1, table.mazes.len() == MAZES as usize);
    write(ui, last, None, "Mean".into(), true, theme::colours().text);
    for (lane, settings) in lanes.iter().enumerate() {
        write(ui, 0, Some(lane), settings.algo.title().into(), true, theme::legible(palette::search(settings.algo)));
        write(
            ui,
            last,
            Some(lane),
            percent(mean_visited(&table.mazes, lane).filter(|_| is_whole)),
            true,
            theme::colours().text,
        );
    }
}
