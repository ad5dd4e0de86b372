//! The keyboard's focus, for all controls at once: the order of Tab, the ring, and the way into and out of a menu.
//!
//! egui's own Tab goes by the order of drawing, walks out of a menu that stays open, and stops on what it cannot work.

use bevy_egui::egui::{
    Context, Event, FocusDirection, Id, Key, LayerId, Modifiers, Order, Painter, Plugin, Popup, RawInput, Rect,
    Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetRect, WidgetType, accesskit, vec2,
};

use super::art::colour;
use crate::picture::palette::Theme;

/// A menu or dialog that appears within this many passes of Enter or Space was opened by it.
const PASSES_TO_OPEN: u64 = 4;

#[derive(Default)]
pub(super) struct Focus {
    /// The controls of the last pass, in the order of Tab.
    stops: Vec<WidgetRect>,
    /// The control that has or last had the focus, from which Tab goes on. A click forgets it.
    last: Option<Id>,
    /// Each menu or dialog that the keyboard has opened, and the control that opened it.
    opened: Vec<(LayerId, Id)>,
    /// The last control that a key or a screen reader pressed, and the pass.
    pressed: Option<(WidgetRect, u64)>,
    /// How many stops Tab has asked to go on by.
    steps: isize,
    /// A control that has got the focus while it is scrolled out of view.
    hidden: Option<Id>,
}

impl Plugin for Focus {
    fn debug_name(&self) -> &'static str {
        "focus"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let (focused, modal) = ctx.memory(|memory| (memory.focused(), memory.top_modal_layer()));
        let (is_typing, has_menu) = (ctx.text_edit_focused(), Popup::is_any_open(ctx));
        let is_on_screen = focused.is_some() && !is_typing && !has_menu && modal.is_none() && self.opened.is_empty();
        let mut pressed = None;
        input.events.retain(|event| {
            match *event {
                Event::PointerButton { pressed: true, .. } => (self.last, self.opened) = (None, Vec::new()),
                Event::AccessKitActionRequest(ref request) if request.action == accesskit::Action::Click => {
                    pressed = self.stops.iter().find(|stop| stop.id.accesskit_id() == request.target_node).copied();
                }
                Event::Key { key, modifiers, pressed: true, .. } if !modifiers.command && !modifiers.alt => match key {
                    Key::Tab => return self.step(if modifiers.shift { -1 } else { 1 }),
                    Key::ArrowDown if has_menu && !is_typing => return self.step(1),
                    Key::ArrowUp if has_menu && !is_typing => return self.step(-1),
                    Key::Enter | Key::Space if !is_typing => {
                        pressed = self.stops.iter().find(|stop| Some(stop.id) == focused).copied();
                    }
                    // It only gives the keys back to the screen. It must not also leave a level.
                    Key::Escape if is_on_screen => {
                        ctx.memory_mut(|memory| memory.stop_text_input());
                        return false;
                    }
                    _ => {}
                },
                _ => {}
            }
            true
        });
        self.pressed = pressed.map(|control| (control, ctx.cumulative_pass_nr())).or(self.pressed);
        // Scroll areas obey this from whichever control is in them.
        input.events.extend(self.hidden.take().map(|id| {
            let (action, target_tree) = (accesskit::Action::ScrollIntoView, accesskit::TreeId::ROOT);
            let request = accesskit::ActionRequest { action, target_tree, target_node: id.accesskit_id(), data: None };
            Event::AccessKitActionRequest(request)
        }));
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let menu = self.stops.last().map(|stop| stop.layer_id).filter(|_| Popup::is_any_open(ui.ctx()));
        let within = self.opened.last().map(|&(layer, _)| layer);
        let is_open = |layer: &LayerId| self.stops.iter().any(|stop| stop.layer_id == *layer);
        let within = menu.or(within).filter(is_open);
        // By the arrows, egui would go to controls that are behind a menu or are no controls at all.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let stops: Vec<_> =
            self.stops.iter().filter(|stop| within.is_none_or(|layer| layer == stop.layer_id)).collect();
        let steps = std::mem::take(&mut self.steps);
        if steps != 0 && !stops.is_empty() {
            let from = stops.iter().position(|stop| Some(stop.id) == self.last);
            let to = from.map_or(-isize::from(steps > 0), |from| from as isize) + steps;
            ui.memory_mut(|memory| memory.request_focus(stops[to.rem_euclid(stops.len() as isize) as usize].id));
            ui.ctx().request_repaint();
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let (ctx, pass) = (ui.ctx(), ui.ctx().cumulative_pass_nr());
        let before = std::mem::replace(&mut self.stops, stops(ctx));
        self.follow_menus(ctx, &before);
        // egui closes a menu only for a pointer's click.
        if let Some((control, _)) = self.pressed.filter(|&(_, at)| at == pass)
            && Popup::is_id_open(ctx, control.layer_id.id)
            && !is_marked(ctx, control.layer_id.id, "stays open")
        {
            Popup::close_all(ctx);
            ctx.request_repaint();
        }

        let focused = ctx.memory(|memory| memory.focused());
        let Some(control) = self.stops.iter().find(|stop| Some(stop.id) == focused) else { return };
        if self.last.replace(control.id) != self.last && !control.interact_rect.expand(1.0).contains_rect(control.rect)
        {
            self.hidden = Some(control.id);
            ctx.request_repaint();
        }
        let theme = if ui.visuals().dark_mode { Theme::DARK } else { Theme::LIGHT };
        let part = ctx.data_mut(|data| data.remove_temp::<Option<Rect>>(control.id.with("part"))).flatten();
        for rect in [control.interact_rect.intersect(ctx.viewport_rect().shrink(4.0))].into_iter().chain(part) {
            paint_ring(&ctx.layer_painter(control.layer_id), rect, theme);
        }
    }
}

impl Focus {
    /// Gives false, since egui must not see the key too.
    fn step(&mut self, steps: isize) -> bool {
        self.steps += steps;
        false
    }

    /// Takes the focus into what has just opened, and back from what has closed.
    fn follow_menus(&mut self, ctx: &Context, before: &[WidgetRect]) {
        let is_shown = |layer| ctx.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).next().is_some());
        let focused = ctx.memory(|memory| memory.focused());
        let focused = self.stops.iter().find(|stop| Some(stop.id) == focused);
        let mut wanted = None;
        while let Some((_, opener)) = self.opened.pop_if(|(layer, _)| !is_shown(*layer)) {
            (wanted, self.last) = (Some(opener).filter(|_| focused.is_none()), Some(opener));
        }
        let is_new = |stop: &&WidgetRect| before.iter().all(|old| old.layer_id != stop.layer_id);
        if self.pressed.is_some_and(|(_, at)| ctx.cumulative_pass_nr() <= at + PASSES_TO_OPEN)
            && let Some(first) = self.stops.iter().filter(|stop| stop.layer_id.order != Order::Background).find(is_new)
            && self.opened.iter().all(|&(layer, _)| layer != first.layer_id)
            && let Some(opener) = self.last
        {
            self.opened.push((first.layer_id, opener));
            wanted = focused.filter(|stop| stop.layer_id == first.layer_id).is_none().then_some(first.id);
        }
        if let Some(id) = wanted {
            ctx.memory_mut(|memory| memory.request_focus(id));
            ctx.request_repaint();
        }
    }
}

/// The controls that can be used now: layer by layer in the order of drawing, but each row from left to right.
fn stops(ctx: &Context) -> Vec<WidgetRect> {
    let mut stops: Vec<WidgetRect> = ctx.viewport(|viewport| {
        let all = viewport.this_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        all.filter(|widget| widget.enabled && widget.sense.is_focusable()).copied().collect()
    });
    ctx.memory(|memory| {
        // egui also makes a control of a menu's own frame.
        stops.retain(|stop| memory.allows_interaction(stop.layer_id) && stop.id != stop.layer_id.id.with("move"));
        stops.sort_by_key(|stop| (stop.layer_id.order, memory.layer_ids().position(|layer| layer == stop.layer_id)));
    });
    stops.retain(|stop| !is_marked(ctx, stop.id, "passed over"));
    let share_a_row = |one: &WidgetRect, next: &WidgetRect| {
        one.layer_id == next.layer_id && (one.rect.center().y - next.rect.center().y).abs() < 6.0
    };
    for row in stops.chunk_by_mut(share_a_row) {
        row.sort_by(|one, other| one.rect.left().total_cmp(&other.rect.left()));
    }
    stops
}

/// A line between two thin ones of the opposite lightness, so that it stands out on anything.
fn paint_ring(painter: &Painter, rect: Rect, theme: Theme) {
    for (width, ink) in [(4.5, theme.backdrop), (2.0, theme.text)] {
        painter.rect_stroke(rect.expand(2.0), 8, Stroke::new(width, colour(ink)), StrokeKind::Middle);
    }
}

fn mark(ctx: &Context, id: Id, what: &str) {
    ctx.data_mut(|data| _ = data.insert_temp(id.with(what), ()));
}

fn is_marked(ctx: &Context, id: Id, what: &str) -> bool {
    ctx.data(|data| data.get_temp::<()>(id.with(what)).is_some())
}

/// Shows `contents`, and gives the controls that it adds.
pub(super) fn controls_in<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> (R, Vec<WidgetRect>) {
    let layer = ui.layer_id();
    let before = ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    let inner = contents(ui);
    let added = ui.ctx().viewport(|viewport| {
        let added = viewport.this_pass.widgets.get_layer(layer).skip(before);
        added.filter(|widget| widget.sense.is_focusable()).copied().collect()
    });
    (inner, added)
}

/// Hides the controls in `contents` from Tab and from screen readers, because they do nothing.
pub fn pass_over<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (inner, controls) = controls_in(ui, contents);
    for control in controls {
        mark(ui.ctx(), control.id, "passed over");
        ui.ctx().accesskit_node_builder(control.id, |node| node.set_hidden());
    }
    inner
}

/// Keeps the menu that `ui` is in open when a key presses one of its controls.
pub fn keep_menu_open(ui: &Ui) {
    mark(ui.ctx(), ui.layer_id().id, "stays open");
}

/// Draws a second ring round the `part` of a focused control that the keys point at.
pub fn ring_part(response: &Response, part: Rect) {
    response.ctx.data_mut(|data| _ = data.insert_temp(response.id.with("part"), Some(part)));
}

/// How far this frame's arrows ask a focused control to go, as right and down. With Ctrl, a press counts as ten.
pub fn arrows(response: &Response) -> [i32; 2] {
    let count = |wanted| {
        let stride = |event: &Event| match *event {
            Event::Key { key, modifiers, pressed: true, .. } if key == wanted => {
                if modifiers.command {
                    10
                } else {
                    1
                }
            }
            _ => 0,
        };
        response.ctx.input(|input| input.events.iter().map(stride).sum::<i32>())
    };
    match response.has_focus() {
        true => [count(Key::ArrowRight) - count(Key::ArrowLeft), count(Key::ArrowDown) - count(Key::ArrowUp)],
        false => [0; 2],
    }
}

/// For a board or chart that the screen's own keys work, which must go on doing so while it has the focus.
pub fn leave_keys_to_screen(response: &Response) {
    mark(&response.ctx, response.id, "leaves keys");
}

/// Whether Space, Enter and the arrows belong to a control, and not to the screen.
pub fn control_has_keys(ctx: &Context) -> bool {
    let focused = ctx.memory(|memory| memory.focused());
    focused.is_some_and(|id| !is_marked(ctx, id, "leaves keys"))
}

/// Call it first in a scroll area with only text. Tab then stops on the area, and the arrows and page keys scroll it.
pub fn scroll_by_keys(ui: &Ui, name: &str) {
    let seen = ui.clip_rect().intersect(Rect::from_x_y_ranges(ui.max_rect().x_range(), ui.clip_rect().y_range()));
    let response = ui.interact(seen, ui.id().with("scroll by keys"), Sense::focusable_noninteractive());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Panel, true, name));
    if response.has_focus() {
        if let [_, down @ (..=-1 | 1..)] = arrows(&response) {
            ui.scroll_with_delta(vec2(0.0, -40.0 * down as f32));
        }
        scroll_by_pages(ui);
    }
}

/// Call it in a scroll area that Page Up and Page Down are meant for.
pub fn scroll_by_pages(ui: &Ui) {
    for (key, pages) in [(Key::PageUp, 0.9), (Key::PageDown, -0.9)] {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height()));
        }
    }
}
