//! Tooltips that a finger can open too.

use bevy_egui::egui::{RectAlign, Response, Tooltip};

use super::{room, speech};

/// A tooltip for a resting pointer or a long press, in the [words](room::wording) that suit the user.
pub trait Hint {
    fn hint(self, text: impl AsRef<str>) -> Self;
    /// The same, while the control is greyed out.
    fn disabled_hint(self, text: impl AsRef<str>) -> Self;
}

impl Hint for Response {
    fn hint(self, text: impl AsRef<str>) -> Self {
        if self.sense.is_focusable() {
            speech::describe(&self, text.as_ref());
        }
        if !room::is_touch() {
            return self.on_hover_text(text.as_ref());
        }
        if self.enabled() {
            show_while_held(&self, text.as_ref());
        }
        self
    }

    fn disabled_hint(self, text: impl AsRef<str>) -> Self {
        if !room::is_touch() {
            return self.on_disabled_hover_text(text.as_ref());
        }
        if !self.enabled() {
            show_while_held(&self, text.as_ref());
        }
        self
    }
}

/// egui's own tooltip waits for the pointer to move after a click, and a steady finger does not.
fn show_while_held(control: &Response, text: &str) {
    let (ctx, limits) = (&control.ctx, control.ctx.options(|options| options.input_options));
    let held_for = ctx.input(|input| {
        let pointer = &input.pointer;
        let is_still = pointer.press_origin()?.distance(pointer.latest_pos()?) < limits.max_click_dist;
        Some(input.time - pointer.press_start_time()?).filter(|_| is_still)
    });
    let Some(seconds) = held_for.filter(|_| ctx.rect_contains_pointer(control.layer_id, control.interact_rect)) else {
        return;
    };
    // Only once the press is too long to be a tap, so that reading about a control never works it.
    if seconds <= limits.max_click_duration || text.is_empty() {
        return ctx.request_repaint();
    }
    let mut tooltip = Tooltip::for_widget(control).gap(16.0);
    tooltip.popup = tooltip.popup.align(RectAlign::TOP);
    tooltip.show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(room::wording(text));
    });
}
