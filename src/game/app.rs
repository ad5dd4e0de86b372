//! Puts the game together.

use bevy::{prelude::*, state::app::StatesPlugin};

use super::{
    Launch, Mode, files,
    saved::{self, Storage},
    screens,
    shell::{self, SharedLevel},
    sim::{self, SimCommand},
    widgets, window,
};
use crate::platform::Store;

/// Opens the window, and returns when it is closed.
pub fn open(launch: Launch) -> AppExit {
    let store = launch.keeps_data().then(Store::usual).flatten();
    App::new().insert_resource(launch).insert_resource(Storage(store)).add_plugins((window::plugin, plugin)).run()
}

/// All of the game that needs no window. It reads the [`Launch`] and [`Storage`] resources.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((StatesPlugin, sim::plugin, saved::plugin, widgets::board::plugin)).add_plugins((
        shell::plugin,
        files::plugin,
        screens::plugin,
    ));
    let launch = app.world().resource::<Launch>().clone();
    app.world_mut().write_message(SimCommand::Play(launch.mode == Mode::Race));
    app.world_mut().write_message_batch(launch.level.map(SharedLevel));
}
