//! Names and news for screen readers.

use bevy_egui::egui::{Context, Id, Response, Ui, accesskit::Role};

use super::focus;

/// Has `text` read out, once each time that it changes or comes back. Call it in each frame in which `text` is true.
pub fn announce(ctx: &Context, topic: impl std::hash::Hash + std::fmt::Debug, text: &str) {
    let (id, pass) = (Id::new(("announced", topic)), ctx.cumulative_pass_nr());
    ctx.data_mut(|data| {
        let (said, said_in): &mut (String, u64) = data.get_temp_mut_or_default(id);
        let has_lapsed = std::mem::replace(said_in, pass) + 1 < pass;
        if (has_lapsed || said != text) && !text.is_empty() {
            *said = text.into();
            data.get_temp_mut_or_default::<Vec<String>>(Id::new("news")).push(text.into());
        }
    });
}

/// What has been announced since the last call.
pub fn take_news(ctx: &Context) -> Vec<String> {
    ctx.data_mut(|data| data.remove_temp(Id::new("news"))).unwrap_or_default()
}

/// Gives a control a name, and leaves its kind and value as they are.
pub fn name(response: &Response, name: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}

/// Says more about a control than its name does.
pub fn describe(response: &Response, description: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_description(description));
}

/// Says whether a control that is drawn by hand is switched on or chosen.
pub fn set_on(response: &Response, is_on: bool) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_toggled(is_on.into()));
}

/// Gives `name` to each control in `contents` that has none.
pub fn named<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (inner, controls) = focus::controls_in(ui, contents);
    for control in controls {
        ui.ctx().accesskit_node_builder(control.id, |node| {
            if node.label().is_none_or(str::is_empty) && node.role() != Role::Label {
                node.set_label(name);
            }
        });
    }
    inner
}
