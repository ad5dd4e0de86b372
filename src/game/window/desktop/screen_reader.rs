//! Joins egui to a screen reader. bevy_egui sends it the controls; this brings back what it asks for.

use std::time::Duration;

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxyWrapper, WinitUserEvent, accessibility::WinitActionRequestHandlers},
};
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet,
    egui::{Event, accesskit::Role},
};

use crate::platform::Task;

pub(super) fn plugin(app: &mut App) {
    let describe = describe_on_request.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    let tidy = tidy_names.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput);
    app.add_systems(Startup, watch)
        .add_systems(PostUpdate, tidy)
        .add_systems(PreUpdate, describe)
        .add_systems(Last, pass_requests);
}

/// Listing the controls takes time in every frame, so it waits until a screen reader is there.
fn describe_on_request(requested: Res<AccessibilityRequested>, mut context: Single<&mut EguiContext>) {
    if requested.get() { context.get_mut().enable_accesskit() } else { context.get_mut().disable_accesskit() }
}

/// egui leaves the window without a name, and the arrow on a menu's button would be read out as a triangle.
fn tidy_names(mut output: Single<&mut EguiOutput>) {
    for (_, node) in output.platform_output.accesskit_update.iter_mut().flat_map(|update| &mut update.nodes) {
        match node.label().map(|name| name.strip_suffix(" ▾").map(str::to_owned)) {
            None if node.role() == Role::Window => node.set_label("Legwork"),
            Some(Some(name)) => node.set_label(name),
            _ => {}
        }
    }
}

fn pass_requests(
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for ActionRequest(request) in requests.read() {
        input.events.push(Event::AccessKitActionRequest(request.clone()));
        redraws.write(RequestRedraw);
    }
}

#[derive(Resource)]
struct Watcher(#[expect(dead_code, reason = "dropping it ends the watch")] Task<()>);

/// When a screen reader starts or asks for something, Bevy only makes a note, which an idle window would never read.
fn watch(
    (requested, handlers): (Res<AccessibilityRequested>, Res<WinitActionRequestHandlers>),
    (event_loop, mut commands): (Res<EventLoopProxyWrapper>, Commands),
) {
    let (requested, event_loop, mut was_there) = (requested.clone(), (**event_loop).clone(), false);
    let queues: Vec<_> = handlers.values().cloned().collect();
    commands.insert_resource(Watcher(Task::spawn(std::iter::repeat_with(move || {
        std::thread::sleep(Duration::from_millis(if was_there { 40 } else { 500 }));
        let has_started = std::mem::replace(&mut was_there, requested.get()) != was_there;
        if has_started || queues.iter().any(|queue| queue.lock().is_ok_and(|queue| !queue.is_empty())) {
            // It fails only when the window has closed.
            let _ = event_loop.send_event(WinitUserEvent::WakeUp);
        }
        None
    }))));
}
