//! The Lab's bars in a small room: a tab for each question, and the sweep's progress.

use bevy_egui::egui::{Align, Button, Layout, RichText, Ui, vec2};

use super::{actions::LabAction, state::LabScreen, status};
use crate::game::widgets::{
    self, Hint, Sheet, icon,
    room::{self, Form, LEAST_TARGET},
    theme,
};

/// The panel of controls.
pub(super) const SETTINGS: Sheet = Sheet::new("Experiment");
const SAVE: Sheet = Sheet::new("Save");

/// Whether there is room for one chart only.
pub(super) fn has_tabs(ui: &Ui) -> bool {
    !room::is_wide() && (ui.max_rect().width() < 740.0 || ui.max_rect().height() < 660.0)
}

/// `tabs` is the question that is shown, if only one is, and whether the table has the first one's place.
pub(super) fn bars_ui(
    ui: &mut Ui,
    screen: &LabScreen,
    mut tabs: Option<(&mut usize, bool)>,
    done: &mut Vec<LabAction>,
) {
    let has_one_bar = room::form() == Form::Sideways;
    widgets::bar(ui, "status", |ui| {
        if let Some((shown, has_table)) = tabs.take_if(|_| has_one_bar) {
            tabs_ui(ui, (ui.available_width() * 0.42).min(340.0), shown, has_table);
        }
        ui.add_space(2.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            SETTINGS.opened_by(widgets::icon_button(ui, icon::SLIDERS, 32.0, false)).hint("The mazes and the searches");
            SAVE.opened_by(ui.add(Button::new("Save").frame_when_inactive(false))).hint("The numbers, or a report");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                status::sweep_ui(ui, &screen.sweep, done);
            });
        });
    });
    if let Some((shown, has_table)) = tabs {
        widgets::bar(ui, "questions", |ui| tabs_ui(ui, ui.available_width(), shown, has_table));
    }
    SAVE.show(ui.ctx(), |ui| {
        ui.horizontal(|ui| {
            widgets::button(ui, LabAction::Csv, done);
            status::report_ui(ui, screen.report.progress(), done);
        });
        widgets::section(ui, "The same numbers from a terminal");
        ui.label(RichText::new(screen.sweep.brief.sweep_command()).font(theme::mono(14.0)));
        widgets::button(ui, LabAction::CopyCommand, done);
        // What comes next, a file dialog or a notice, must not be behind the sheet.
        if done.iter().any(|action| matches!(action, LabAction::Csv | LabAction::CopyCommand)) {
            ui.close();
        }
    });
}

fn tabs_ui(ui: &mut Ui, width: f32, shown: &mut usize, has_table: bool) {
    let names = [if has_table { "Table" } else { "Reach" }, "Path", "Cells", "Walk"];
    ui.spacing_mut().item_spacing.x = 2.0;
    let size = vec2(((width + 2.0) / names.len() as f32 - 2.0).floor(), LEAST_TARGET);
    for (place, name) in names.into_iter().enumerate() {
        let ink = if *shown == place { theme::colours().accent } else { theme::colours().muted };
        let tab = Button::new(theme::strong(name, 15.0).color(ink)).frame_when_inactive(*shown == place);
        if ui.add_sized(size, tab.corner_radius(8)).clicked() {
            *shown = place;
        }
    }
}
