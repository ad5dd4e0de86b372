//! Typing by touch. Only a field of the page can raise a phone's keyboard and its Paste menu, so a tap on one of the
//! game's fields opens such a field, and what is typed there is handed back.

use std::sync::mpsc::Receiver;

use bevy::{platform::cell::SyncCell, prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPreUpdateSet,
    egui::{
        Event, Key, Modifiers, Pos2, TouchPhase,
        accesskit::{Rect, Role},
    },
};

use crate::platform::browser;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .add_systems(PreUpdate, hand_back.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass))
        .add_systems(Last, open_page_field);
}

#[derive(Resource, Default)]
pub(super) struct Typing {
    /// Where the last tap was, unless a field has been opened for it.
    pub tap: Option<Pos2>,
    open: Option<PageField>,
    /// Enter comes a frame after the text. A field that lost the focus at once would leave the text to the screen.
    enters_next: bool,
}

struct PageField {
    answer: SyncCell<Receiver<Option<String>>>,
    is_multiline: bool,
}

fn open_page_field(egui: Single<(&mut EguiContext, &EguiOutput)>, mut typing: ResMut<Typing>, mut commands: Commands) {
    let (mut ctx, output) = egui.into_inner();
    let Some(tap) = typing.tap.filter(|_| ctx.get_mut().text_edit_focused()) else { return };
    let Some(tree) = &output.platform_output.accesskit_update else {
        // The field has only just got the focus. The next frame lists it.
        commands.write_message(RequestRedraw);
        return;
    };
    let node = |id| tree.nodes.iter().find(|(other, _)| *other == id).map(|(_, node)| node);
    // egui gives a tap that just misses to the nearest control.
    let finger = Rect::from_origin_size((f64::from(tap.x) - 8.0, f64::from(tap.y) - 8.0), (16.0, 16.0));
    let is_tapped = |bounds: Rect| !bounds.intersect(finger).is_empty();
    let Some(field) = node(tree.focus).filter(|field| field.bounds().is_some_and(is_tapped)) else { return };
    let name = field.label().or_else(|| node(*field.labelled_by().first()?)?.value()).unwrap_or_default();
    let is_multiline = field.role() == Role::MultilineTextInput;
    let answer = browser::edit_text(name.into(), field.value().unwrap_or_default().into(), is_multiline);
    let answer = SyncCell::new(answer);
    *typing = Typing { tap: None, open: Some(PageField { answer, is_multiline }), enters_next: false };
}

fn hand_back(egui: Single<(&mut EguiContext, &mut EguiInput)>, mut typing: ResMut<Typing>) {
    let (mut ctx, mut input) = egui.into_inner();
    for event in &input.events {
        match *event {
            Event::Touch { phase: TouchPhase::End, pos, .. } => typing.tap = Some(pos),
            Event::PointerButton { pressed: true, .. } | Event::Key { .. } => typing.tap = None,
            _ => {}
        }
    }
    if std::mem::take(&mut typing.enters_next) {
        input.events.extend(press(Modifiers::NONE, Key::Enter));
    }
    let Some(field) = &mut typing.open else { return };
    let Ok(answer) = field.answer.get().try_recv() else { return };
    *typing = Typing { enters_next: answer.is_some() && !field.is_multiline, ..default() };
    match answer {
        Some(text) => {
            input.events.extend(press(Modifiers::COMMAND, Key::A));
            input.events.extend(press(Modifiers::NONE, Key::Backspace));
            input.events.push(Event::Text(text));
        }
        None => ctx.get_mut().memory_mut(|memory| memory.stop_text_input()),
    }
    ctx.get_mut().request_repaint();
}

fn press(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}
