//! The Play tab: you against the algorithms.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SharedLevel>();
}

/// Asks to play the level in this text: a file, share code or link that has a play payload.
#[derive(Message, Clone, Debug)]
pub struct SharedLevel(pub String);
