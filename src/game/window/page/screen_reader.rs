//! A screen reader cannot see into a canvas, and AccessKit has no adapter for the web. So the page is given a copy of
//! the controls, and of what is to be said.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPreUpdateSet,
    egui::{
        Event,
        accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId},
        pos2,
    },
};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::typing::Typing;
use crate::{game::shell::Spoken, platform::browser};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, use_controls.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(Last, (say.run_if(resource_changed::<Spoken>), describe.run_if(browser::wants_controls)));
}

fn say(spoken: Res<Spoken>) {
    // A live region is read only when it changes, and the same words may be news twice.
    browser::say(&spoken.counters, &format!("{}{}", spoken.news, ["", "\u{a0}"][spoken.news_number as usize % 2]));
}

#[derive(Serialize)]
struct Control<'a> {
    /// As text, since a JavaScript number cannot hold it.
    id: String,
    role: String,
    name: &'a str,
    value: Option<&'a str>,
    number: Option<f64>,
    is_on: Option<bool>,
    is_disabled: bool,
    has_focus: bool,
    /// Left, top, width and height, in the page's pixels.
    place: [f64; 4],
}

fn describe(egui: Single<(&mut EguiContext, &EguiOutput)>) {
    let (mut ctx, output) = egui.into_inner();
    let Some(update) = &output.platform_output.accesskit_update else { return };
    let zoom = f64::from(ctx.get_mut().zoom_factor());
    let nodes: FxHashMap<NodeId, &Node> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut stack: Vec<_> = update.tree.iter().map(|tree| tree.root).collect();
    let mut controls = Vec::new();
    while let Some((id, node)) = stack.pop().and_then(|id| Some((id, *nodes.get(&id)?))) {
        // A text's lines would repeat it.
        stack.extend(
            node.children().iter().rev().filter(|id| nodes.get(id).is_some_and(|it| it.role() != Role::TextRun)),
        );
        let name = node.label().or_else(|| nodes.get(node.labelled_by().first()?)?.value());
        controls.extend(node.bounds().filter(|_| name.or(node.value()).is_some()).map(|bounds| Control {
            id: id.0.to_string(),
            role: format!("{:?}", node.role()),
            name: name.unwrap_or_default(),
            value: node.value(),
            number: node.numeric_value(),
            is_on: node.toggled().map(|toggled| toggled == Toggled::True),
            is_disabled: node.is_disabled(),
            has_focus: id == update.focus,
            place: [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|points| (points * zoom).round()),
        }));
    }
    browser::describe(&serde_json::to_string(&controls).expect("plain fields can be written"));
}

#[derive(Deserialize)]
struct Used {
    id: String,
    /// The control's middle in the page's pixels, if it is a field.
    field: Option<[f32; 2]>,
}

fn use_controls(egui: Single<(&mut EguiContext, &mut EguiInput)>, mut typing: ResMut<Typing>) {
    let (mut ctx, mut input) = egui.into_inner();
    for Used { id, field } in serde_json::from_str::<Vec<Used>>(&browser::take_used()).unwrap_or_default() {
        let Ok(target_node) = id.parse().map(NodeId) else { continue };
        let action = if field.is_some() { Action::Focus } else { Action::Click };
        let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node, data: None };
        input.events.push(Event::AccessKitActionRequest(request));
        typing.tap = field.map(|[x, y]| pos2(x, y) / ctx.get_mut().zoom_factor());
    }
}
