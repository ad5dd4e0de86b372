//! What is round every screen: the top bar, the help and the notices.
//!
//! The shell leaves a [`Workspace`]. Each screen is a system in [`UiSet::Screen`] that runs in its [`Screen`] state and
//! fills that space.

mod help;
mod looks;
mod messages;
mod notices;
mod screen;
mod spoken;
#[cfg(test)]
mod tests;
mod top_bar;
mod workspace;

use bevy::prelude::*;
pub use help::AddHelp;
pub use messages::*;
pub use screen::Screen;
pub use spoken::Spoken;
pub use workspace::{UiSet, Unfinished, Workspace};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((workspace::plugin, screen::plugin, messages::plugin)).add_plugins((
        top_bar::plugin,
        help::plugin,
        looks::plugin,
        notices::plugin,
        spoken::plugin,
    ));
}
