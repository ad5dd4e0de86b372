//! The Edit screen in a small room: the board, and one card with the results and the tools.

use bevy_egui::egui::{Align, Label, Layout, ScrollArea, Ui, vec2};

use super::{actions::EditAction, frame::EditFrame, panels, results, tools::Tool};
use crate::game::widgets::{
    self, Hint, Sheet,
    action::Action,
    board::Zoom,
    icon,
    room::{self, Form, LEAST_TARGET},
    theme,
};

const SETTINGS: Sheet = Sheet::new("Brush and maze");
const GAP: f32 = 4.0;
const TOOL: f32 = 48.0;
/// Two lines of a result's details, or of a tool's hint.
const SENTENCE: f32 = 38.0;
/// With this width the tools take one row, and the bar has every zoom button.
const BROAD: f32 = 560.0;

/// Leaves the rest of `ui` for the board.
pub(super) fn card_ui(ui: &mut Ui, frame: &mut EditFrame) {
    let (space, is_upright) = (ui.available_size(), room::form() == Form::Upright);
    let width = if is_upright { space.x } else { (space.x * 0.4).clamp(330.0, 380.0) };
    let (columns, rows) = if width < BROAD { (4, 2.0) } else { (8, 1.0) };
    let chip_rows = (frame.editor.live.lanes.len() + 1).div_ceil(columns) as f32;
    let least = chip_rows * (results::CHIP + GAP) + SENTENCE + rows * (TOOL + GAP) + LEAST_TARGET + 2.0 * GAP + 16.0;
    // The maze comes first, and the tool's hint gets what a square board leaves.
    let spare = space.y - least - if is_upright { space.x.min(560.0) } else { 0.0 };
    let (has_hint, has_settings) = (spare >= SENTENCE + GAP, !is_upright && spare > 300.0);
    widgets::dock(ui, "tools", width, least + if has_hint { SENTENCE + GAP } else { 0.0 }, |ui| {
        let card = ui.max_rect();
        let (body, foot) = card.split_top_bottom_at_y(card.bottom() - LEAST_TARGET);
        let body = &mut widgets::within(ui, "body", body.with_max_y(body.bottom() - GAP), Layout::top_down(Align::Min));
        ScrollArea::vertical().min_scrolled_height(0.0).show(body, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            let sentence_ui = |ui: &mut Ui, text| {
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), SENTENCE),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_height(SENTENCE);
                        ui.add(Label::new(theme::muted(text).font(theme::plain(14.0))).wrap());
                    },
                );
            };
            let details = results::chips_ui(ui, frame, columns);
            sentence_ui(ui, details);
            Tool::ALL.chunks(columns).for_each(|tools| panels::tools_ui(ui, frame, tools, TOOL));
            if has_hint {
                sentence_ui(ui, room::wording(frame.editor.brush.tool.binding().hint));
            }
            if has_settings {
                settings_ui(ui, frame);
            }
        });
        let foot = &mut widgets::within(ui, "foot", foot, Layout::left_to_right(Align::Center));
        foot.spacing_mut().item_spacing.x = 0.0;
        panels::rewind_ui(foot, frame);
        let zooms: &[_] = if width < BROAD { &[Zoom::Fit] } else { &[Zoom::Out, Zoom::In, Zoom::Fit] };
        zooms.iter().for_each(|&zoom| frame.editor.camera.zoom_button(foot, zoom, 32.0));
        if !has_settings {
            SETTINGS
                .opened_by(widgets::icon_button(foot, icon::SLIDERS, 32.0, false))
                .hint("The brush, and the maze's size");
        }
        foot.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let size = vec2((ui.available_width() - 8.0).min(200.0), LEAST_TARGET);
            let button = ui.add_sized(size, widgets::primary(EditAction::Race.binding().label));
            widgets::act(button, EditAction::Race, &mut frame.asked);
        });
    });
    SETTINGS.show(ui.ctx(), |ui| {
        settings_ui(ui, frame);
        panels::tips_ui(ui);
    });
}

fn settings_ui(ui: &mut Ui, frame: &mut EditFrame) {
    panels::brush_ui(ui, &mut frame.editor.brush);
    panels::maze_ui(ui, frame);
}
