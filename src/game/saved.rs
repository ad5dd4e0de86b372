//! Resources that outlast a run, and the user's settings, which are one of them.
//!
//! Each change is merged into what is stored and written at once. It counts as saved only when that has worked, and
//! until then it is tried again.

use std::{collections::BTreeMap, time::Duration};

use bevy::{ecs::component::Mutable, prelude::*, window::RequestRedraw};
use serde::{Deserialize, Serialize};

use super::sim::Notice;
use crate::{
    picture::Layers,
    platform::{Instant, Store, Stored, Task},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ReloadShared>()
        .init_resource::<Unsaved>()
        .init_resource::<Encoding>()
        .add_systems(Last, finish_encoding.before(Save));
    keep::<Settings>(app);
}

/// How long to wait before a write that failed is tried again.
pub(super) const RETRY: Duration = Duration::from_secs(2);

/// How the user likes things shown.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub layers: Layers,
    /// Whether cells that are large enough show their g, h and f.
    pub numbers: bool,
    pub solvable_only: bool,
    /// Whether to leave out bumps, confetti and other motion that carries no information.
    pub reduced_motion: bool,
    pub light_theme: bool,
    /// The size of the whole interface, in percent.
    pub text_size: u16,
    /// Whether the tour has been begun or refused.
    pub knows_of_tour: bool,
    /// Whether a wide Race screen has its settings beside the boards.
    pub shows_race_panel: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            layers: Layers::default(),
            numbers: true,
            solvable_only: true,
            reduced_motion: false,
            light_theme: false,
            text_size: 100,
            knows_of_tour: false,
            shows_race_panel: false,
        }
    }
}

impl Stored for Settings {
    const NAME: &'static str = "settings";
    const VERSION: u32 = 1;
}

/// The systems that write changes, at the end of a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Save;

/// Where resources are kept, if anywhere.
#[derive(Resource)]
pub(super) struct Storage(pub Option<Store>);

/// Why each document whose last write failed is not saved, by its name.
#[derive(Resource, Default)]
pub(super) struct Unsaved(pub BTreeMap<&'static str, String>);

/// Work on what is about to be written, which is too slow for a frame. Writes wait for it.
#[derive(Resource, Default)]
pub(super) struct Encoding(pub Task<()>);

fn finish_encoding(mut encoding: ResMut<Encoding>, mut redraws: MessageWriter<RequestRedraw>) {
    encoding.0.poll();
    redraws.write_batch(encoding.0.is_running().then_some(RequestRedraw));
}

/// A drag is one change, which ends when it is let go. Writing all the way would make it stutter.
pub(super) fn is_dragging(mouse: &ButtonInput<MouseButton>, touches: &Touches) -> bool {
    mouse.get_pressed().len() + touches.iter().count() > 0
}

/// Asks [shared](share) resources to take on what other windows have stored.
#[derive(Message)]
pub(super) struct ReloadShared;

/// The resource `T` as it was when it was last read or written.
#[derive(Resource)]
struct LastSaved<T: Send + Sync + 'static> {
    value: T,
    is_shared: bool,
    failed_at: Option<Instant>,
}

/// Loads the resource `T` now, and saves each change. What other windows change meanwhile is kept, but not shown here.
pub(super) fn keep<T: Resource<Mutability = Mutable> + Stored + Clone + PartialEq>(app: &mut App) {
    register::<T>(app, false);
}

/// As [`keep`], for what every window should see, such as medals.
pub(super) fn share<T: Resource<Mutability = Mutable> + Stored + Clone + PartialEq>(app: &mut App) {
    register::<T>(app, true);
}

fn register<T: Resource<Mutability = Mutable> + Stored + Clone + PartialEq>(app: &mut App, is_shared: bool) {
    let Some(store) = app.world().get_resource::<Storage>().and_then(|storage| storage.0.clone()) else {
        app.init_resource::<T>();
        return;
    };
    let value = store.load::<T>().unwrap_or_else(|trouble| {
        app.world_mut().write_message(Notice::Trouble(trouble));
        T::default()
    });
    app.insert_resource(value.clone()).insert_resource(LastSaved { value, is_shared, failed_at: None });
    app.add_systems(Last, save::<T>.in_set(Save).after(bevy::window::ExitSystems));
}

fn save<T: Resource<Mutability = Mutable> + Stored + Clone + PartialEq>(
    (mut value, mut last): (ResMut<T>, ResMut<LastSaved<T>>),
    (storage, encoding, mut unsaved): (Res<Storage>, Res<Encoding>, ResMut<Unsaved>),
    (mouse, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    (mut reloads, exits): (MessageReader<ReloadShared>, MessageReader<AppExit>),
) {
    let Some(store) = &storage.0 else { return };
    let wants_reload = reloads.read().count() > 0 && last.is_shared;
    let must_wait = is_dragging(&mouse, &touches)
        || encoding.0.is_running()
        || last.failed_at.is_some_and(|at| at.elapsed() < RETRY);
    let stored = if *value == last.value && last.failed_at.is_none() {
        let Some(stored) = wants_reload.then(|| store.load().ok()).flatten() else { return };
        stored
    } else if must_wait && exits.is_empty() {
        return;
    } else {
        match store.update(&last.value, &value) {
            Ok(stored) => stored,
            Err(cause) => {
                unsaved.0.insert(T::NAME, cause);
                return last.failed_at = Some(Instant::now());
            }
        }
    };
    if last.is_shared {
        value.set_if_neq(stored);
    }
    if last.failed_at.is_some() {
        unsaved.0.remove(T::NAME);
    }
    (last.value, last.failed_at) = (value.clone(), None);
}
