//! The controls that every screen is built from.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align, Button, CentralPanel, Color32, ComboBox, FontId, Frame, Galley, Layout, Margin, Panel, Rect, Response,
    ScrollArea, Sense, Ui, UiBuilder, Vec2,
    accesskit::Role,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::{
    action::Action,
    art::paint_art,
    hint::Hint,
    room::{self, Form},
    speech, theme,
};
use crate::{Choice, picture::Art};

/// The drawings on buttons.
pub mod icon {
    use super::Art;

    pub const PLAY: Art = Art(include_str!("../../../assets/icons/play.svg"));
    pub const PAUSE: Art = Art(include_str!("../../../assets/icons/pause.svg"));
    pub const STEP: Art = Art(include_str!("../../../assets/icons/step.svg"));
    pub const STEP_BACK: Art = Art(include_str!("../../../assets/icons/step-back.svg"));
    pub const LEAP: Art = Art(include_str!("../../../assets/icons/leap.svg"));
    pub const LEAP_BACK: Art = Art(include_str!("../../../assets/icons/leap-back.svg"));
    pub const END: Art = Art(include_str!("../../../assets/icons/end.svg"));
    pub const RESTART: Art = Art(include_str!("../../../assets/icons/restart.svg"));
    pub const SLIDERS: Art = Art(include_str!("../../../assets/icons/sliders.svg"));
    pub const CLOSE: Art = Art(include_str!("../../../assets/icons/close.svg"));
    pub const FIT: Art = Art(include_str!("../../../assets/icons/fit.svg"));
    pub const MORE: Art = Art(include_str!("../../../assets/icons/more.svg"));
    pub const SPEED: Art = Art(include_str!("../../../assets/icons/speed.svg"));
    pub const HELP: Art = Art(include_str!("../../../assets/icons/help.svg"));
}

/// The scrolling card of controls on the left of a screen.
pub fn side_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let gap = Margin { right: theme::GAP as i8, ..Margin::ZERO };
    card(Panel::left("side"), theme::SIDE_WIDTH, gap)
        .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

/// A card of this height along the bottom of what is left of a screen.
pub fn bottom_card(ui: &mut Ui, name: &'static str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let gap = Margin { top: theme::GAP as i8, ..Margin::ZERO };
    card(Panel::bottom(name), height + theme::GAP, gap).show(ui, contents);
}

/// A card of this width on the right of what is left of a screen.
pub fn right_card(ui: &mut Ui, name: &'static str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let gap = Margin { left: theme::GAP as i8, ..Margin::ZERO };
    card(Panel::right(name), width + theme::GAP, gap).show(ui, contents);
}

/// A card along the bottom with one row of controls in it.
pub fn bar(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    let (gap, margin) = if room::is_wide() { (8, Margin::symmetric(12, 8)) } else { (4, Margin::same(2)) };
    let frame = theme::card().inner_margin(margin).outer_margin(Margin { top: gap, ..Margin::ZERO });
    card(Panel::bottom(name), 48.0 + f32::from(gap), Margin::ZERO)
        .frame(frame)
        .show(ui, |ui| ui.horizontal_centered(contents));
}

/// A card that stays open beside a board: on the right with this `width`, but upright below it with this `height`.
pub fn dock(ui: &mut Ui, name: &'static str, width: f32, height: f32, contents: impl FnOnce(&mut Ui)) {
    match room::form() {
        Form::Upright => bottom_card(ui, name, height, contents),
        Form::Wide | Form::Sideways => right_card(ui, name, width, contents),
    }
}

/// `panel` as a card of a fixed `size`, which includes its `gap`.
fn card(panel: Panel, size: f32, gap: Margin) -> Panel {
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(theme::card().outer_margin(gap))
}

/// All that is left of a screen, with no card behind it.
pub fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(Frame::NONE).show(ui, contents);
}

/// A `Ui` that lays out in `rect` and draws nothing outside it.
pub fn within(ui: &mut Ui, name: impl std::hash::Hash + std::fmt::Debug, rect: Rect, layout: Layout) -> Ui {
    let rect = Rect::from_min_max(rect.min, rect.max.max(rect.min));
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    child.shrink_clip_rect(rect.expand(2.0));
    child
}

/// The title of a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(if ui.min_rect().height() > 0.0 { 7.0 } else { 2.0 });
    ui.label(theme::strong(title.to_uppercase(), 11.0).color(theme::colours().muted).extra_letter_spacing(1.0));
}

/// A label with a control beside it. Sliders and menus in it fill the row.
pub fn field<R>(ui: &mut Ui, label: &str, hint: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (label_width, value_width) = if room::is_wide() { (58.0, 56.0) } else { (72.0, 76.0) };
        let (rect, response) = ui.allocate_exact_size(vec2(label_width, ui.spacing().interact_size.y), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            theme::plain(13.0),
            theme::colours().muted,
        );
        response.hint(hint);
        let room = ui.available_width();
        (ui.spacing_mut().slider_width, ui.spacing_mut().combo_width) = ((room - value_width).max(20.0), room);
        speech::named(ui, label, control)
    });
    row.inner
}

/// A [`field`] with a menu of every variant, each with its help. Says whether it changed.
pub fn choice<T: Choice>(ui: &mut Ui, label: &str, hint: &str, value: &mut T) -> bool {
    choice_of(ui, label, hint, value, T::name, |_| None)
}

/// A [`choice`] with its own titles, in which a variant that `objection` has a reason against is greyed out.
pub fn choice_of<T: Choice>(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    value: &mut T,
    title: impl Fn(T) -> String,
    objection: impl Fn(T) -> Option<String>,
) -> bool {
    field(ui, label, hint, |ui| {
        let menu = ComboBox::from_id_salt(label).selected_text(title(*value)).truncate();
        let shown = menu.show_ui(ui, |ui| options(ui, value, &title, &objection));
        shown.response.hint(hint);
        shown.inner == Some(true)
    })
}

/// The rows of a menu of every variant. Says whether another was picked.
pub fn options<T: Choice>(
    ui: &mut Ui,
    value: &mut T,
    title: impl Fn(T) -> String,
    objection: impl Fn(T) -> Option<String>,
) -> bool {
    let before = *value;
    for &option in T::value_variants() {
        let objection = objection(option);
        let row = ui.add_enabled(objection.is_none(), Button::selectable(option == before, title(option)));
        let row = if option.help().is_empty() { row } else { row.hint(option.help()) };
        if row.disabled_hint(objection.unwrap_or_default()).clicked() {
            *value = option;
        }
    }
    *value != before
}

/// An on-off switch with its label, as wide as its row.
pub fn switch(ui: &mut Ui, on: &mut bool, label: impl Into<egui::WidgetText>) -> Response {
    let (rect, mut response) = ui.allocate_exact_size(vec2(ui.available_width(), room::target(23.0)), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    let slid = ui.ctx().animate_bool_responsive(response.id, *on);
    let size = if room::is_wide() { vec2(34.0, 18.0) } else { vec2(42.0, 24.0) };
    let track = Rect::from_center_size(rect.right_center() - vec2(size.x / 2.0, 0.0), size);
    let (colours, look) = (theme::colours(), ui.style().interact(&response));
    let [fill, edge] = [look.weak_bg_fill, colours.outline].map(|off| off.lerp_to_gamma(colours.accent, slid));
    ui.painter().rect(track, size.y / 2.0, fill, (1.0, edge), egui::StrokeKind::Inside);
    let knob = track.left_center() + vec2(size.y / 2.0 + (size.x - size.y) * slid, 0.0);
    ui.painter().circle_filled(knob, size.y / 2.0 - 3.0, colours.muted.lerp_to_gamma(colours.backdrop, slid));
    let label = label.into();
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, ui.is_enabled(), *on, label.text()));
    within(ui, response.id, rect, Layout::left_to_right(Align::Center)).label(label);
    response
}

/// A button for an action, with its label and tooltip. A click adds the action to `done`.
pub fn button<A: Action>(ui: &mut Ui, action: A, done: &mut Vec<A>) {
    let response = ui.add(Button::new(action.binding().label).min_size(Vec2::splat(room::target(0.0))));
    act(response, action, done);
}

/// A button for a compact bar, which looks lower than the target that it is. With no `fill` it is bare text.
pub fn pill(ui: &mut Ui, text: egui::RichText, fill: Option<Color32>, least_width: f32) -> Response {
    let ground = ui.painter().add(egui::Shape::Noop);
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow()))
        .gap(0.0)
        .fill(Color32::TRANSPARENT)
        .stroke(egui::Stroke::NONE);
    let response = ui.add(button.min_size(vec2(least_width, 0.0).max(Vec2::splat(room::LEAST_TARGET))));
    if let Some(fill) = fill.or(response.hovered().then(|| theme::colours().control)) {
        let (plate, edge) = (response.rect.shrink2(vec2(0.0, 5.0)), ui.style().interact(&response).bg_stroke);
        ui.painter().set(ground, egui::epaint::RectShape::new(plate, 9, fill, edge, egui::StrokeKind::Inside));
    }
    response
}

/// The one button on a panel that stands out.
pub fn primary(text: &str) -> Button<'static> {
    Button::new(theme::strong(text, if room::is_wide() { 13.5 } else { 15.0 }).color(theme::colours().backdrop))
        .fill(theme::colours().accent)
        .stroke((1.0, theme::colours().accent))
}

/// Gives any control an action's tooltip, and adds the action to `done` on a click.
pub fn act<A: Action>(response: Response, action: A, done: &mut Vec<A>) {
    let tooltip = action.binding().tooltip();
    label(&response, action.binding().label);
    if response.hint(&tooltip).disabled_hint(tooltip).clicked() {
        done.push(action);
    }
}

/// Names a control for screen readers and tests. One that is drawn by hand is a button to them.
pub fn label(response: &Response, name: &str) {
    let role = response.ctx.accesskit_node_builder(response.id, |node| node.role());
    match role {
        Some(Role::Unknown | Role::Label) => {
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, response.enabled(), name));
        }
        _ => speech::name(response, name),
    }
}

/// A square button with a drawing on it; a round bright one if it `is_main`.
pub fn icon_button(ui: &mut Ui, art: Art, side: f32, is_main: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(room::target(side)), Sense::click());
    // The target grows more than the drawing does.
    let side = if room::is_wide() { side } else { side.max(if is_main { 42.0 } else { 32.0 }) };
    let is_lit = response.hovered() || response.has_focus();
    if is_main {
        ui.painter().circle_filled(
            rect.center(),
            side / 2.0,
            if is_lit { theme::colours().text } else { theme::colours().accent },
        );
    } else if is_lit {
        ui.painter().rect_filled(rect, 6, ui.style().interact(&response).weak_bg_fill);
    }
    let theme = theme::current();
    let ink = if is_main { theme.on_accent } else { theme.muted.mix(theme.text, if is_lit { 1.0 } else { 0.5 }) };
    paint_art(ui.painter(), art, ink, Rect::from_center_size(rect.center(), Vec2::splat(side * 0.66)), 0.0);
    response
}

/// One line of text in `font`, or in a smaller size if that is wider than `width`. If no size fits, it ends in "…".
pub fn fitted(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let natural = ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::PLACEHOLDER);
    // Half points only, since each size of a font is rasterised afresh.
    let size = (2.0 * font.size * width / natural.size().x).floor() / 2.0;
    if size >= font.size {
        return natural;
    }
    let least = room::text(6.0);
    let mut job =
        LayoutJob::simple_singleline(text.into(), FontId { size: size.max(least), ..font }, Color32::PLACEHOLDER);
    if size < least {
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    }
    ui.painter().layout_job(job)
}

/// Wrapped text in the middle of `rect`'s height, in `font` or smaller. What no size fits is cut short, and is in its hint.
pub fn paragraph(ui: &mut Ui, rect: Rect, text: &str, font: FontId, ink: Color32) {
    let layout = |smaller: f32| {
        let size = room::text(font.size - smaller);
        let mut job = LayoutJob::simple(text.into(), FontId { size, ..font.clone() }, ink, rect.width());
        (job.sections[0].format.line_height, job.wrap.max_rows) =
            (Some(size + 3.0), (rect.height() / (size + 3.0)).max(1.0) as usize);
        ui.painter().layout_job(job)
    };
    let lines = [0.0, 1.5, 2.5].into_iter().map(layout).find(|lines| !lines.elided).unwrap_or_else(|| layout(4.0));
    let is_cut = lines.elided;
    let words = egui::Label::new(lines).show_tooltip_when_elided(false);
    let words = within(ui, ("paragraph", rect.top() as i32), rect, Layout::left_to_right(Align::Center)).add(words);
    if is_cut {
        words.hint(text);
    }
}
