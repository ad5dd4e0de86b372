//! When to draw another frame. Paused and untouched, the window draws none.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
};

use crate::game::sim::{Notice, Race, SimCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, redraw_while_the_race_moves);
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event with another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<Modifiers>) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *held, now) != now,
        _ => true,
    });
}

fn redraw_while_the_race_moves(
    race: Race,
    (mut commands, mut notices): (MessageReader<SimCommand>, MessageReader<Notice>),
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let has_news = commands.read().count() + notices.read().count() > 0;
    if has_news || race.is_changing() {
        redraws.write(RequestRedraw);
    }
}
