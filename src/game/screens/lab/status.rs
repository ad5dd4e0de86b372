//! The bar along the bottom: how far the sweep has got, its command, and the exports.

use bevy_egui::egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, vec2};

use super::{
    actions::LabAction,
    state::{LabScreen, SweepRun},
};
use crate::{
    game::widgets::{self, Hint, action::Action, icon, room, theme},
    picture::Art,
    text::{count, readable},
};

const STOP: Art = Art(include_str!("../../../../assets/icons/stop.svg"));

pub(super) fn status_ui(ui: &mut Ui, LabScreen { sweep, report, .. }: &LabScreen, done: &mut Vec<LabAction>) {
    ui.horizontal_centered(|ui| {
        sweep_ui(ui, sweep, done);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            report_ui(ui, report.progress(), done);
            widgets::button(ui, LabAction::Csv, done);
            let whole = sweep.brief.sweep_command();
            let command = RichText::new(&whole).monospace().size(11.5).color(theme::colours().muted);
            let copy =
                Button::new(command).truncate().fill(theme::colours().backdrop).right_text(theme::strong("Copy", 12.0));
            let copy = ui.add(copy.min_size(vec2(ui.available_width().max(0.0), 26.0)));
            widgets::act(copy.on_hover_text(RichText::new(whole).monospace()), LabAction::CopyCommand, done);
        });
    });
}

/// The button that stops or starts the sweep, and how far it has got.
pub(super) fn sweep_ui(ui: &mut Ui, sweep: &SweepRun, done: &mut Vec<LabAction>) {
    if let Ok(plan) = &sweep.plan {
        let art = if sweep.task.is_running() { STOP } else { icon::RESTART };
        widgets::act(widgets::icon_button(ui, art, 32.0, sweep.task.is_running()), LabAction::RunOrStop, done);
        progress_ui(ui, sweep, plan.mazes());
    }
}

fn progress_ui(ui: &mut Ui, sweep: &SweepRun, mazes: u64) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().min(210.0), 30.0), Sense::hover());
    let (done, all) = (sweep.progress.done, count(mazes as f64, "maze"));
    let (text, ink) = match readable(done as f64, 0) {
        _ if done == mazes => (format!("{all} searched"), theme::colours().muted),
        done if sweep.task.is_running() => (format!("{done} of {all}"), theme::colours().accent),
        done if !room::is_wide() => (format!("Stopped at {done}"), theme::colours().muted),
        done => (format!("Stopped at {done} of {all}"), theme::colours().muted),
    };
    let painter = ui.painter().with_clip_rect(rect.expand(1.0));
    painter.galley(rect.min, widgets::fitted(ui, &text, theme::plain(12.5), rect.width()), theme::colours().text);
    let track = Rect::from_min_size(rect.left_bottom() - vec2(0.0, 8.0), vec2(rect.width() - 8.0, 5.0));
    painter.rect_filled(track, 3, theme::colours().control);
    painter.rect_filled(track.with_max_x(track.left() + track.width() * (done as f64 / mazes as f64) as f32), 3, ink);
    response.hint(format!("{text}. Every search gets the same mazes"));
}

/// A button that fills up as the report is made.
pub(super) fn report_ui(ui: &mut Ui, share: Option<f32>, done: &mut Vec<LabAction>) {
    let label =
        share.map_or(LabAction::Report.binding().label.into(), |share| format!("Cancel ({:.0}%)", 100.0 * share));
    let button = ui.add_sized(vec2(108.0, room::target(23.0)), Button::new(label));
    if let Some(share) = share {
        let filled = button.rect.with_max_x(button.rect.left() + button.rect.width() * share);
        ui.painter().with_clip_rect(filled).rect_filled(button.rect, 6, theme::colours().accent.gamma_multiply(0.3));
    }
    widgets::act(button, LabAction::Report, done);
}
