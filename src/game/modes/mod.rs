//! The screens on which the user acts on the maze: the editor and the play modes.

mod edit;
pub mod play;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((edit::plugin, play::plugin));
}
