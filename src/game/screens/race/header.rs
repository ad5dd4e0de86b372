//! The row at the top of a lane's card: its name, and the ways to change it.

use bevy_egui::egui::{Align, ComboBox, Label, Layout, Popup, Rect, Sense, Ui, Vec2};

use super::{
    Frame,
    actions::{Setting, Viewing},
    lecture::LectureAction,
    own_search::OwnAction,
    side::wide_button,
};
use crate::{
    game::widgets::{self, Dialog, Hint, icon, lane_menu, room, theme},
    race::Algorithm,
};

/// Keeps `kept` of its width for counters. Gives the part of the row that is left.
pub(super) fn header_ui(ui: &mut Ui, frame: &mut Frame, lane: usize, kept: f32) -> Rect {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) =
        (if room::is_wide() { 2.0 } else { 0.0 }, 5.0);
    let (is_yours, is_alone) = (frame.is_yours(lane), frame.shown_lanes().len() < frame.names.len());
    let is_zoomable = !is_alone && frame.names.len() > 1 && kept == 0.0 && ui.available_width() > 150.0;
    let icons = match room::is_wide() {
        true => 50.0,
        false => {
            room::LEAST_TARGET
                * [is_alone, is_alone && !frame.has_dock(), is_zoomable].iter().filter(|&&has| has).count() as f32
        }
    };
    let title = format!("{}{}", frame.names[lane], if is_yours || frame.is_embedded { "" } else { " ▾" });
    let title = widgets::fitted(ui, &title, theme::bold(16.0), ui.available_width() - icons - kept - 12.0);
    let ink = theme::legible(frame.race.colour(lane));
    let (place, name) = ui.allocate_exact_size(
        (title.size() + Vec2::new(10.0, 2.0)).max(Vec2::splat(room::target(0.0))),
        if frame.is_embedded { Sense::hover() } else { Sense::click() },
    );
    if name.hovered() && !frame.is_embedded {
        ui.painter().rect_filled(place, 6, theme::colours().control);
    }
    ui.painter().galley(place.left_center() + Vec2::new(5.0, -title.size().y / 2.0), title, ink);
    widgets::label(&name, &format!("Lane {}: {}", lane + 1, frame.names[lane]));

    let (grid, settings) = (&frame.race.active.grid, frame.lanes[lane]);
    if is_yours && room::is_wide() {
        widgets::act(name, OwnAction::Panel, &mut frame.screen.own_actions);
    } else {
        let name = name.hint(lane_menu::description(&settings, grid.has_terrain()));
        if room::is_wide() {
            Popup::menu(&name).show(|ui| lane_menu::searches_ui(ui, &mut frame.lanes[lane], grid.layout()));
        } else if name.clicked() {
            (frame.screen.selected, frame.screen.shows_lane_sheet) = (lane, true);
        }
    }

    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if room::is_wide() && !frame.is_presenting && !frame.is_embedded {
            wide_buttons_ui(ui, frame, lane);
        } else if !room::is_wide() {
            if is_zoomable || (is_alone && !frame.has_dock()) {
                let button = widgets::icon_button(ui, if is_alone { icon::CLOSE } else { icon::FIT }, 22.0, false);
                frame.screen.selected = if button.clicked() { lane } else { frame.screen.selected };
                widgets::act(button, Viewing::Focus, &mut frame.viewing);
            }
            if is_alone {
                let next = widgets::icon_button(ui, icon::STEP, 22.0, false).hint("Show the next lane");
                widgets::label(&next, "Next lane");
                frame.screen.selected = if next.clicked() { (lane + 1) % frame.names.len() } else { lane };
            }
        }
        ui.available_rect_before_wrap()
    });
    row.inner
}

fn wide_buttons_ui(ui: &mut Ui, frame: &mut Frame, lane: usize) {
    if frame.can_remove(lane) {
        let remove = widgets::icon_button(ui, icon::CLOSE, 22.0, false);
        if remove.clicked() {
            frame.screen.selected = lane;
        }
        widgets::act(remove, Setting::RemoveLane, &mut frame.changes);
    }
    if frame.is_yours(lane) {
        return;
    }
    let button = widgets::icon_button(ui, icon::SLIDERS, 22.0, false).hint("This lane's own settings");
    widgets::label(&button, &format!("Settings of lane {}", lane + 1));
    // Not a popup, since opening a menu inside a popup would close it.
    lane_menu::settings_window(&button, |ui| settings_ui(ui, frame, lane));
    let driver = match frame.lanes[lane].algo {
        Algorithm::Dfs => "stack",
        Algorithm::Bfs => "queue",
        algo if algo.is_explorer() => "explorer",
        algo if algo.always_teleports() => "no walker",
        _ => "priority queue",
    };
    ui.add_space(4.0);
    if ui.available_width() > 90.0 {
        let label = ui.add(Label::new(theme::muted(driver).font(theme::plain(12.5))).sense(Sense::click()));
        if label.clicked() {
            frame.screen.selected = lane;
        }
        widgets::act(label, Viewing::Inspect, &mut frame.viewing);
    }
}

fn settings_ui(ui: &mut Ui, frame: &mut Frame, lane: usize) {
    let has_terrain = frame.race.active.grid.has_terrain();
    lane_menu::settings_ui(ui, &mut frame.lanes[lane], has_terrain, frame.screen.turn_penalty);
}

/// In a compact room, all that can be done to the selected lane is on one sheet, which its name opens.
pub(super) fn sheet_ui(ui: &Ui, frame: &mut Frame) {
    let lane = frame.screen.selected;
    let asked = |frame: &Frame| {
        frame.viewing.len() + frame.lecturing.len() + frame.changes.len() + frame.screen.own_actions.len()
    };
    let before = asked(frame);
    let dismissal = Dialog::new(&format!("Lane {}", lane + 1), 360.0).show(ui.ctx(), |ui| {
        if frame.is_yours(lane) {
            wide_button(ui, OwnAction::Panel, &mut frame.screen.own_actions);
        } else {
            widgets::field(ui, "Search", "The search that this lane runs", |ui| {
                let menu = ComboBox::from_id_salt("search").selected_text(frame.lanes[lane].algo.title());
                let layout = frame.race.active.grid.layout();
                let menu = menu.show_ui(ui, |ui| lane_menu::search_rows_ui(ui, &mut frame.lanes[lane], layout));
                widgets::label(&menu.response, "Search");
            });
        }
        ui.columns_const(|[left, right]| {
            wide_button(left, Viewing::Inspect, &mut frame.viewing);
            wide_button(right, LectureAction::Code, &mut frame.lecturing);
            wide_button(left, Viewing::Focus, &mut frame.viewing);
            right.add_enabled_ui(frame.can_remove(lane), |ui| wide_button(ui, Setting::RemoveLane, &mut frame.changes));
        });
        if !frame.is_yours(lane) {
            settings_ui(ui, frame, lane);
        }
    });
    frame.screen.shows_lane_sheet = dismissal.is_none() && asked(frame) == before;
}
