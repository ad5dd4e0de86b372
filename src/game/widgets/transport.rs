//! The bar along the bottom of a screen with a clock: play and step, the timeline and the speed.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Layout, Rect, Sense, Slider, TextWrapMode, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{
    action::Action,
    controls::{act, icon, icon_button},
    focus,
    hint::Hint,
    room,
    sheet::Sheet,
    theme,
};
use crate::picture::Art;

/// What a compact bar has no room for.
const PLAYBACK: Sheet = Sheet::new("Playback");
/// A compact bar gives up buttons to keep its timeline this long.
const LEAST_TIMELINE: f32 = 120.0;

/// Text in a box of fixed width, so that changing digits move nothing else.
pub struct Readout {
    pub text: String,
    pub width: f32,
    pub hint: &'static str,
}

impl Readout {
    fn show(&self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(vec2(self.width * room::text(12.5) / 12.5, 24.0), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            &self.text,
            theme::plain(12.5),
            theme::colours().muted,
        );
        response.hint(self.hint);
    }
}

/// A place on it is a share of its length, from 0 to 1.
#[derive(Default)]
pub struct Timeline {
    pub position: f64,
    /// Where each named stage begins. It lasts until the next.
    pub stages: Vec<(f64, &'static str)>,
    pub marks: Vec<(f64, Color32)>,
    /// The time in figures, shown beside it.
    pub clock: Option<Readout>,
    pub hint: &'static str,
}

pub struct Transport<'a, A> {
    /// The middle one plays and pauses, and stands out.
    pub buttons: &'a [(Art, A)],
    pub timeline: Timeline,
    pub speed: f64,
    /// The ends of the speed slider, which is logarithmic.
    pub speeds: RangeInclusive<f64>,
    pub speed_readout: Readout,
}

/// What the user did to a [`Transport`] in this frame.
pub struct TransportResponse<A> {
    pub clicked: Vec<A>,
    /// The place on the timeline that is being dragged to.
    pub position: Option<f64>,
    pub speed: Option<f64>,
}

impl<A: Action> Transport<'_, A> {
    /// `extras` adds the screen's own buttons: from the right of a wide bar, and else in the sheet.
    pub fn show(mut self, ui: &mut Ui, extras: impl FnOnce(&mut Ui)) -> TransportResponse<A> {
        let mut response = TransportResponse { clicked: Vec::new(), position: None, speed: None };
        let (middle, last) = (self.buttons.len() / 2, self.buttons.len() - 1);
        let mut by_need: Vec<usize> = (0..=last).collect();
        by_need.sort_by_key(|&place| (place != middle, place != last, place.abs_diff(middle) > 1, place != 0));
        let places = ((ui.available_width() - LEAST_TIMELINE) / room::LEAST_TARGET - 1.0) as usize;
        // A step back and a step on come and go together, and the leaps wait for a longer timeline.
        let shown = [last + 2, 5, 4, 2].into_iter().find(|&shown| room::is_wide() || shown <= places).unwrap_or(2);
        let hidden = by_need.split_off(shown.min(last + 1));

        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = if room::is_wide() { 2.0 } else { 0.0 };
            for (place, &(art, action)) in self.buttons.iter().enumerate().filter(|(at, _)| !hidden.contains(at)) {
                let is_main = place == middle;
                act(icon_button(ui, art, if is_main { 32.0 } else { 28.0 }, is_main), action, &mut response.clicked);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if room::is_wide() {
                    ui.spacing_mut().item_spacing.x = 6.0;
                    extras(ui);
                    response.speed = self.speed_ui(ui, |room| (room - 160.0).clamp(50.0, 100.0));
                } else {
                    PLAYBACK
                        .opened_by(icon_button(ui, icon::SPEED, 28.0, false))
                        .hint("The speed, and more ways to move");
                    PLAYBACK.show(ui.ctx(), |ui| self.sheet_ui(ui, &hidden, extras, &mut response));
                }
                response.position = self.timeline.show(ui);
            });
        });
        response
    }

    /// From the right: the readout, and a slider that takes its `width` of the room that is left.
    fn speed_ui(&mut self, ui: &mut Ui, width: fn(f32) -> f32) -> Option<f64> {
        self.speed_readout.show(ui);
        ui.spacing_mut().slider_width = width(ui.available_width());
        let slider = ui.add(Slider::new(&mut self.speed, self.speeds.clone()).logarithmic(true).show_value(false));
        slider.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Playback speed"));
        slider.hint(self.speed_readout.hint).changed().then_some(self.speed)
    }

    fn sheet_ui(
        &mut self,
        ui: &mut Ui,
        hidden: &[usize],
        extras: impl FnOnce(&mut Ui),
        response: &mut TransportResponse<A>,
    ) {
        let row = vec2(ui.available_width(), room::LEAST_TARGET);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            response.speed = self.speed_ui(ui, |room| room - 60.0);
            ui.label(theme::muted("Speed"));
        });
        ui.horizontal_wrapped(|ui| {
            for &place in hidden {
                let action = self.buttons[place].1;
                act(
                    ui.add(Button::new(action.binding().label).wrap_mode(TextWrapMode::Extend)),
                    action,
                    &mut response.clicked,
                );
            }
            extras(ui);
        });
    }
}

impl Timeline {
    fn show(&self, ui: &mut Ui) -> Option<f64> {
        if let Some(clock) =
            self.clock.as_ref().filter(|clock| ui.available_width() > LEAST_TIMELINE + 1.2 * clock.width)
        {
            clock.show(ui);
        }
        let size = vec2(ui.available_width().max(44.0), room::target(32.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, (100.0 * self.position).round(), "Timeline"));
        let drop = if self.stages.is_empty() { 0.0 } else { 8.0 };
        let track = Rect::from_center_size(rect.center() + vec2(0.0, drop), vec2(rect.width() - 28.0, 5.0));
        let (painter, place) = (ui.painter(), |share: f64| track.lerp_inside([share as f32, 0.5]));
        let head = place(self.position);
        painter.rect_filled(track, 3, theme::colours().control);
        painter.rect_filled(track.with_max_x(head.x), 3, theme::colours().muted);
        for &(at, ink) in &self.marks {
            painter.rect_filled(Rect::from_center_size(place(at), vec2(4.0, 17.0)), 2, ink);
        }
        for (number, &(begins, name)) in self.stages.iter().enumerate() {
            let (left, ends) = (place(begins).x, self.stages.get(number + 1).map(|next| next.0));
            let is_current = self.position >= begins && ends.is_none_or(|ends| self.position < ends);
            let ink = if is_current { theme::colours().accent } else { theme::colours().muted };
            painter.vline(left, track.y_range(), (3.0, theme::colours().card));
            // A name that does not fit is cut to its first word.
            let names = [name].into_iter().chain(name.split(' ').take(1));
            let mut names = names.map(|name| painter.layout_no_wrap(name.into(), theme::plain(11.5), ink));
            if let Some(name) = names.find(|name| name.size().x <= place(ends.unwrap_or(1.0)).x - left - 4.0) {
                painter.galley(pos2(left + 2.0, rect.top() - 1.0), name, ink);
            }
        }
        painter.circle(
            head,
            if response.hovered() { 7.5 } else { 6.5 },
            theme::colours().text,
            (2.0, theme::colours().card),
        );
        // A short race has few moments to stop at, so presses must add up until they reach the next.
        let asked =
            ui.data(|data| data.get_temp::<f64>(response.id)).filter(|asked| (asked - self.position).abs() < 0.3);
        if let [right @ (..=-1 | 1..), _] = focus::arrows(&response) {
            let from = asked.unwrap_or(self.position);
            let from = if right > 0 { from.max(self.position) } else { from.min(self.position) };
            let to = (from + f64::from(right) / 20.0).clamp(0.0, 1.0);
            ui.data_mut(|data| data.insert_temp(response.id, to));
            return Some(to);
        }
        let pointer = response.hint(self.hint).interact_pointer_pos()?;
        Some(f64::from((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0))
    }
}
