//! Present: the boards, large, with nothing round them but what a lecture needs.

use bevy_egui::egui::{Align, Button, Key, Layout, Ui};

use super::{
    Frame,
    actions::Control,
    boards, inspector,
    lecture::{LectureAction, code},
    results,
};
use crate::game::widgets::{self, action::Action, board::LaneViews, icon};

/// Draws the whole screen. Says whether the boards are up to date.
pub(super) fn present_ui(ui: &mut Ui, frame: &mut Frame, views: &mut LaneViews) -> bool {
    if ui.input(|input| input.key_pressed(Key::Escape)) && ui.memory(|memory| memory.top_modal_layer().is_none()) {
        frame.lecturing.push(LectureAction::Present);
    }
    let height =
        if frame.line.is_some() { 104.0 } else { 58.0 + results::routes_height(&frame.lanes, ui.available_width()) };
    widgets::bottom_card(ui, "caption", height, |ui| {
        let (words, buttons) = ui.max_rect().split_left_right_at_x(ui.max_rect().right() - 96.0);
        buttons_ui(&mut widgets::within(ui, "buttons", buttons, Layout::top_down(Align::Max)), frame);
        let ui = &mut widgets::within(ui, "words", words, Layout::top_down(Align::Min));
        match &frame.line {
            Some(view) => code::details_ui(ui, frame.race, view, 15.5),
            None => results::summary_ui(ui, words, frame, 16.0),
        }
    });
    if frame.screen.lecture.shows_code {
        widgets::right_card(ui, "large code", ui.available_width() * 0.44, |ui| match &frame.line {
            Some(view) => code::paint_lines(ui, view, ui.max_rect(), 19.0),
            None => code::no_code_ui(ui),
        });
    } else if frame.screen.is_inspecting {
        widgets::right_card(ui, "inspector", inspector::WIDTH, |ui| inspector::inspector_ui(ui, frame));
    }
    let mut is_current = true;
    widgets::rest(ui, |ui| is_current = boards::boards_ui(ui, frame, views));
    is_current
}

/// Enough to run a lecture by touch or mouse alone.
fn buttons_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.spacing_mut().item_spacing = [2.0, 0.0].into();
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal(|ui| {
        let play = if frame.race.is_moving() { icon::PAUSE } else { icon::PLAY };
        widgets::act(widgets::icon_button(ui, icon::CLOSE, 22.0, false), LectureAction::Present, &mut frame.lecturing);
        widgets::act(widgets::icon_button(ui, icon::STEP, 22.0, false), LectureAction::Next, &mut frame.lecturing);
        widgets::act(widgets::icon_button(ui, play, 22.0, false), Control::PlayOrPause, &mut frame.controls);
        widgets::act(widgets::icon_button(ui, icon::STEP_BACK, 22.0, false), LectureAction::Back, &mut frame.lecturing);
    });
    let code = Button::new(LectureAction::Code.binding().label).small().selected(frame.screen.lecture.shows_code);
    widgets::act(ui.add(code), LectureAction::Code, &mut frame.lecturing);
}
