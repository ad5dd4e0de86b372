//! The student's own prints, each beside the step that made it.

use bevy_egui::egui::{Align2, Button, Frame, Label, RichText, ScrollArea, Sense, Ui, vec2};

use crate::{
    check::Trace,
    game::widgets::{Hint, room, theme},
    race::Counters,
    text::printable,
};

/// Laying out more lines than this would slow every frame. Going back in the race shows the earlier ones.
const MOST_LINES: usize = 150;

/// The prints up to the step that the lane is at, in a box of this height. Gives the step of one that is clicked.
pub(super) fn prints_ui(ui: &mut Ui, trace: &Trace, counters: &Counters, height: f32) -> Option<u64> {
    let has_ended = counters.ended.is_some();
    let errors = trace.errors.lines().rev().filter(|_| has_ended).map(|line| (None, line));
    let prints = trace.prints(..=if has_ended { u64::MAX } else { counters.expanded }).rev();
    let lines: Vec<_> = errors.chain(prints.map(|(step, line)| (Some(step), line))).take(MOST_LINES).collect();
    let (mut clicked, mut is_entered) = (None, false);
    let shown = Frame::NONE.fill(theme::colours().backdrop).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(7.0, 1.0);
        let area = ScrollArea::vertical().id_salt("prints").auto_shrink(false).stick_to_bottom(true).animated(false);
        area.max_height(height - 16.0).min_scrolled_height(height - 16.0).show(ui, |ui| {
            if lines.is_empty() {
                ui.label(
                    theme::muted("Other lines that your program prints appear here, beside their step.")
                        .font(theme::plain(12.0)),
                );
            }
            let widest = lines.iter().find_map(|(step, _)| *step).unwrap_or(0).to_string().len().max(3);
            let mut above = None;
            for &(step, line) in lines.iter().rev() {
                let is_now = step.is_none_or(|step| step >= counters.expanded);
                let (ink, number_ink) = if is_now {
                    (theme::colours().text, theme::colours().accent)
                } else {
                    (theme::colours().muted, theme::colours().muted)
                };
                ui.horizontal_top(|ui| {
                    let (margin, _) =
                        ui.allocate_exact_size(vec2(0.64 * room::text(11.0) * widest as f32, 13.0), Sense::hover());
                    if above.replace(step) != Some(step) {
                        let number = step.map_or("err".into(), |step| step.to_string());
                        let corner = margin.right_top() + vec2(0.0, if room::is_wide() { -1.0 } else { 12.0 });
                        ui.painter().text(corner, Align2::RIGHT_TOP, number, theme::bold(11.0), number_ink);
                    }
                    let text = RichText::new(printable(line)).font(theme::mono(11.5)).color(ink);
                    let label = match room::is_wide() {
                        true => ui.add(Label::new(text).wrap().sense(Sense::click())),
                        false => ui.add(
                            Button::new(text)
                                .wrap()
                                .frame_when_inactive(false)
                                .min_size(vec2(ui.available_width(), 0.0)),
                        ),
                    };
                    let hint = match step {
                        Some(0) => "Printed before the first expansion. Click to go there".into(),
                        Some(step) => format!("Printed at expansion {step}. Click to go there"),
                        None => "Written to the error stream, which has no steps".to_owned(),
                    };
                    clicked = clicked.or(step.filter(|_| label.clicked()));
                    is_entered |= label.hint(hint).gained_focus();
                });
            }
        });
    });
    // The list scrolls to its line, but the panel that it is in must also scroll to the list.
    if is_entered {
        shown.response.scroll_to_me_animation(None, bevy_egui::egui::style::ScrollAnimation::none());
    }
    clicked
}
