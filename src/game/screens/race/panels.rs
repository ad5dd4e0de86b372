//! Where the boards and the panels go. The boards come first, and the results have what they leave.

use bevy_egui::egui::{Align, Button, Key, Layout, Popup, Ui, vec2};

use super::{
    Frame,
    actions::{SETTINGS, Setting, Viewing},
    boards, inspector,
    lecture::{LectureAction, code},
    legend,
    own_search::{self, OwnAction},
    results, side, transport,
};
use crate::game::widgets::{
    self, Hint, Sheet,
    action::Action,
    board::LaneViews,
    icon,
    room::{self, Form},
    theme,
};

const RESULTS: Sheet = Sheet::new("Results");
const MORE: Sheet = Sheet::new("More");
/// The width of a compact room's row of tools.
const TOOLS: f32 = 344.0;

/// Draws the whole screen. Says whether the boards are up to date.
pub(super) fn panels_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews) -> bool {
    if room::is_wide() && !frame.is_embedded {
        wide_ui(ui, frame);
    } else {
        compact_ui(ui, frame);
    }
    let mut is_current = true;
    widgets::rest(ui, |ui| is_current = boards::boards_ui(ui, frame, views));
    is_current
}

fn wide_ui(ui: &mut Ui, frame: &mut Frame) {
    let has_new_maze = ui.available_width() > 1200.0;
    widgets::bar(ui, "transport", |ui| {
        let is_open = frame.settings.shows_race_panel && !frame.screen.own.is_open;
        let settings = Button::new(Viewing::Settings.binding().label).selected(is_open);
        widgets::act(ui.add(settings), Viewing::Settings, &mut frame.viewing);
        if has_new_maze {
            widgets::act(
                ui.add(widgets::primary(Setting::NewMaze.binding().label)),
                Setting::NewMaze,
                &mut frame.changes,
            );
        }
        ui.add_space(2.0);
        ui.allocate_ui(vec2(132.0, 23.0), |ui| side::micromouse_ui(ui, frame));
        ui.separator();
        transport::transport_ui(ui, frame);
    });
    if frame.screen.own.is_open {
        own_search::panel_ui(ui, frame);
    } else if frame.settings.shows_race_panel {
        widgets::side_panel(ui, |ui| side::side_ui(ui, frame));
    }
    if frame.screen.lecture.shows_code {
        widgets::right_card(ui, "code", code::WIDTH, |ui| code::code_ui(ui, frame));
    } else if frame.screen.is_inspecting {
        widgets::right_card(ui, "inspector", inspector::WIDTH, |ui| inspector::inspector_ui(ui, frame));
    }
    let heights = results::heights(&frame.lanes, ui.available_size());
    let height = spare_height(ui, frame, *heights.start()).min(*heights.end());
    widgets::bottom_card(ui, "results", height, |ui| results::results_ui(ui, frame));
}

/// The height of a card below the boards that has at least `least`, and all that would not make them larger.
fn spare_height(ui: &Ui, frame: &Frame, least: f32) -> f32 {
    let space = ui.available_size();
    let for_boards = space - vec2(0.0, if least > 0.0 { least + theme::GAP } else { 0.0 });
    (space.y - theme::GAP - boards::height_in(frame, for_boards)).floor().max(least)
}

fn compact_ui(ui: &mut Ui, frame: &mut Frame) {
    // Sideways, height is what a dock lacks, so the bar keeps to the side of the board.
    if frame.has_dock() && room::form() == Form::Sideways {
        dock_ui(ui, frame);
    }
    let is_one_row = ui.available_width() > TOOLS + 270.0;
    // A lecture's own buttons stay, since they are the way out of it.
    let has_tools = !frame.is_embedded && (is_one_row || !frame.has_dock() || frame.is_presenting);
    if has_tools && !is_one_row {
        widgets::bar(ui, "tools", |ui| tools_ui(ui, frame));
    }
    widgets::bar(ui, "transport", |ui| {
        let row = ui.max_rect();
        let (left, right) = row.split_left_right_at_x(row.right() - if has_tools && is_one_row { TOOLS } else { 0.0 });
        let across = Layout::left_to_right(Align::Center);
        transport::transport_ui(&mut widgets::within(ui, "clock", left, across), frame);
        if right.is_positive() {
            tools_ui(&mut widgets::within(ui, "tools", right, across), frame);
        }
    });
    if frame.has_dock() && room::form() != Form::Sideways {
        dock_ui(ui, frame);
    }
    let spare = spare_height(ui, frame, 0.0);
    if let Some(place) =
        boards::empty_place(frame, ui.available_rect_before_wrap()).filter(|place| place.width() > 300.0)
    {
        ui.painter().rect_filled(place, 10, theme::colours().card);
        let inner = place.shrink2(vec2(12.0, 8.0));
        results::caption_ui(&mut widgets::within(ui, "caption", inner, Layout::top_down(Align::Min)), frame);
    } else if let Some(height) = results::caption_height(&frame.lanes, vec2(ui.available_width(), spare)) {
        widgets::bottom_card(ui, "caption", height, |ui| results::caption_ui(ui, frame));
    }
    SETTINGS.show(ui.ctx(), |ui| side::side_ui(ui, frame));
    RESULTS.show(ui.ctx(), |ui| results::sheet_ui(ui, frame));
    MORE.show(ui.ctx(), |ui| more_ui(ui, frame));
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none() && memory.focused().is_none());
    if is_free && !Popup::is_any_open(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Escape)) {
        match frame.is_presenting {
            true => frame.lecturing.push(LectureAction::Present),
            false => frame.screen.close_docks(),
        }
    }
}

/// What is read together with a board does not cover it.
fn dock_ui(ui: &mut Ui, frame: &mut Frame) {
    let size = ui.available_size();
    let (width, height) = ((size.x * 0.48).clamp(320.0, 440.0), (size.y * 0.58).min(440.0));
    widgets::dock(ui, "dock", width.floor(), height.floor(), |ui| {
        if frame.screen.lecture.shows_code {
            code::dock_ui(ui, frame);
        } else if frame.screen.is_inspecting {
            inspector::inspector_ui(ui, frame);
        } else {
            own_search::dock_ui(ui, frame);
        }
    });
}

fn tools_ui(ui: &mut Ui, frame: &mut Frame) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 7.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if frame.is_presenting {
            widgets::act(
                widgets::icon_button(ui, icon::CLOSE, 22.0, false),
                LectureAction::Present,
                &mut frame.lecturing,
            );
            ui.spacing_mut().button_padding.x = 24.0;
            for action in [LectureAction::Code, LectureAction::Next, LectureAction::Back] {
                widgets::button(ui, action, &mut frame.lecturing);
            }
            return;
        }
        MORE.opened_by(widgets::icon_button(ui, icon::MORE, 28.0, false)).hint("Look inside, the code and the legend");
        let colours = theme::colours();
        let (results, fill) = match frame.race.clock.is_finished() {
            true => (theme::strong("Results", 15.0).color(colours.backdrop), colours.accent),
            false => ("Results".into(), colours.control),
        };
        RESULTS.opened_by(widgets::pill(ui, results, Some(fill), 68.0)).hint("Every counter of every lane");
        let settings = widgets::pill(ui, Viewing::Settings.binding().label.into(), Some(colours.control), 0.0);
        widgets::act(settings, Viewing::Settings, &mut frame.viewing);
        let switch = ui.available_rect_before_wrap().shrink2(vec2(6.0, 0.0));
        let switch = switch.with_max_x(switch.right().min(switch.left() + 146.0));
        side::micromouse_ui(&mut widgets::within(ui, "mouse", switch, Layout::top_down(Align::Min)), frame);
    });
}

fn more_ui(ui: &mut Ui, frame: &mut Frame) {
    let asked = |frame: &Frame| frame.viewing.len() + frame.lecturing.len() + frame.screen.own_actions.len();
    let before = asked(frame);
    ui.columns_const(|[left, right]| {
        side::wide_button(left, Viewing::Inspect, &mut frame.viewing);
        side::wide_button(right, LectureAction::Code, &mut frame.lecturing);
        side::wide_button(left, OwnAction::Panel, &mut frame.screen.own_actions);
        side::wide_button(right, LectureAction::Present, &mut frame.lecturing);
    });
    if asked(frame) > before {
        ui.close();
    }
    widgets::section(ui, "Legend");
    legend::legend_ui(ui, frame);
}
