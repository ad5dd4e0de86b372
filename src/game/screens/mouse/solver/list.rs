//! The lower part of the solver's card: a log, or the mazes of a folder.

use std::sync::Arc;

use bevy_egui::egui::{Button, Frame, Label, RichText, ScrollArea, Ui, vec2};

use super::batch::{Batch, BatchRow, RecordedRun};
use crate::{
    game::widgets::{self, Hint, room, theme},
    maze::Maze,
    mouse::mms::Summary,
    text::count,
};

const ROW_HEIGHT: f32 = 22.0;

fn well(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(theme::colours().backdrop).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    });
}

pub(super) fn log_ui(ui: &mut Ui, lines: &[String], if_empty: &str) {
    well(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0).show(ui, |ui| {
            widgets::focus::scroll_by_keys(ui, "Log");
            if lines.is_empty() {
                ui.label(theme::muted(if_empty).font(theme::plain(12.0)));
            }
            for line in lines {
                let ink = if line.starts_with("legwork: ") { theme::colours().accent } else { theme::colours().text };
                ui.add(Label::new(RichText::new(line).font(theme::mono(11.5)).color(ink)).wrap());
            }
        });
    });
}

/// The mazes, worst first. Gives the run that was clicked.
pub(super) fn batch_ui(ui: &mut Ui, batch: &Batch, shown: Option<&Arc<Maze>>) -> Option<RecordedRun> {
    let (results, mut clicked) = (batch.results(), None);
    let entries = &results.entries;
    let failed = entries.iter().filter(|entry| entry.failure.is_some()).count();
    let done = format!("{} of {} done, {failed} failed.", entries.len(), count(batch.files as f64, "file"));
    ui.label(theme::strong(done, 13.0).color(if failed > 0 { theme::colours().alert } else { theme::colours().text }));
    if let Some(Summary { mean, median, worst, .. }) =
        Summary::of(entries.iter().filter_map(|entry| entry.over_best_percent))
    {
        ui.label(
            theme::muted(format!("Over the best: mean {mean:.1}%, median {median:.1}%, worst {worst:.1}%"))
                .font(theme::plain(12.5)),
        );
    }
    well(ui, |ui| {
        let area = ScrollArea::vertical().id_salt("mazes").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, room::target(ROW_HEIGHT), entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                if row_ui(ui, entry, shown) {
                    clicked = entry.recording.clone().ok();
                }
            }
        });
    });
    clicked
}

fn row_ui(ui: &mut Ui, entry: &BatchRow, shown: Option<&Arc<Maze>>) -> bool {
    let (words, ink, hint) = match (&entry.recording, &entry.failure, entry.over_best_percent) {
        (Err(trouble), ..) => ("not a maze".into(), theme::colours().muted, trouble.as_str()),
        (_, Some(failure), _) => ("failed".into(), theme::colours().alert, failure.as_str()),
        (_, _, None) => ("no route".into(), theme::colours().muted, "Replay this run"),
        (_, _, Some(over)) => (
            format!("{over:.1}% over"),
            if over > 0.0 { theme::colours().text } else { theme::colours().muted },
            "Replay this run",
        ),
    };
    let is_shown = entry.recording.as_ref().is_ok_and(|run| shown.is_some_and(|maze| Arc::ptr_eq(maze, &run.maze)));
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    ui.spacing_mut().interact_size.y = room::target(ROW_HEIGHT);
    let name = RichText::new(&entry.name).font(theme::plain(13.0)).color(if is_shown {
        theme::colours().accent
    } else {
        theme::colours().text
    });
    let row = Button::new(name)
        .right_text(RichText::new(words).font(theme::plain(12.5)).color(ink))
        .frame_when_inactive(is_shown);
    let row = ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0))).hint(hint);
    widgets::label(&row, &entry.name);
    row.clicked()
}
