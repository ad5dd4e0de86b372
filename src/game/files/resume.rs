//! The race that a window opens with: what was asked for, or else the one that it last had.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    dialogs,
    document::{self, Document, Origin},
    drawings::{Drawings, ShareCode},
    home::{Fingerprint, MazeFile},
    reading::{Input, OpenedMaze, Reading},
};
use crate::{
    game::{
        Launch, View,
        saved::{self, Storage},
        shell::{Screen, SharedLevel, ShowView},
        sim::{Clock, Notice, Pace, Setup, SimCommand, Speed},
    },
    platform::{Store, Stored},
    race::{Scenario, default_lanes},
};

pub(super) fn plugin(app: &mut App) {
    saved::keep::<LastRace>(app);
    app.add_systems(Update, remember.after(document::follow));

    let world = app.world_mut();
    let (scenario, maze, origin) =
        asked_for(world).or_else(|| linked(world)).or_else(|| last(world)).unwrap_or_else(|| {
            let (scenario, maze) = Launch::opening_race();
            let origin = Origin::unedited(&maze);
            (scenario, maze, origin)
        });
    world.resource_mut::<Document>().expect(&maze, origin);
    let LastRace { speed, pace, .. } = *world.resource();
    let (pace, view) = (pace.unwrap_or(Pace::Cells), world.resource::<Launch>().view.clone());
    world.write_message_batch([
        SimCommand::Load(scenario, maze),
        SimCommand::SetSpeed(speed),
        SimCommand::SetPace(pace),
    ]);
    world.write_message_batch((view != View::default()).then_some(ShowView(view)));
}

#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct LastRace {
    code: Option<ShareCode>,
    home: Option<MazeFile>,
    /// Whether the maze has changes that are in no file.
    is_drawing: bool,
    speed: Speed,
    pace: Option<Pace>,
    /// So that a window that began with another's race stores it as its own.
    window: u64,
}

impl Stored for LastRace {
    const NAME: &'static str = "race";
    const VERSION: u32 = 1;
    const IS_PER_WINDOW: bool = true;
}

type Start = (Scenario, std::sync::Arc<crate::maze::Maze>, Origin);

fn asked_for(world: &mut World) -> Option<Start> {
    let Launch { scenario, file, .. } = world.resource::<Launch>().clone();
    let (scenario, maze) = scenario?;
    let home = file.and_then(|path| dialogs::fetch(&path).ok().map(|bytes| MazeFile::new(path, &bytes)));
    let lanes = home.as_ref().and_then(|home| home.contents).map(|_| scenario.lanes.clone());
    let origin = Origin { home, lanes, ..Origin::unedited(&maze) };
    Some((scenario, maze, origin))
}

fn linked(world: &mut World) -> Option<Start> {
    #[cfg(target_arch = "wasm32")]
    let link = crate::platform::browser::link();
    #[cfg(not(target_arch = "wasm32"))]
    let link = None;

    let arrival = read(world, Input::Link(link?))?;
    if !world.resource::<Launch>().is_embedded() {
        world.write_message(Notice::News(arrival.news()));
    }
    world.resource_mut::<Launch>().view = arrival.view.clone();
    Some(start_of(arrival))
}

fn last(world: &mut World) -> Option<Start> {
    let (race, drawings) = (world.resource::<LastRace>().clone(), world.resource::<Drawings>().clone());
    let Some(code) = race.code else {
        let drawing = drawings.list.first().filter(|_| drawings.was_first_open)?;
        return read(world, Input::KeptDrawing(drawing.clone())).map(start_of);
    };
    let (scenario, maze, origin) = start_of(read(world, Input::LastRace(code.text().into()))?);
    let same = || drawings.list.iter().filter(|drawing| race.is_drawing && drawing.code.text() == code.text());
    let listed = same().find(|drawing| drawing.window == race.window).or(same().next());
    let listed = listed.map(|drawing| (drawing.clone(), Fingerprint::of(&maze)));
    let origin =
        Origin { home: race.home, unedited: origin.unedited.filter(|_| !race.is_drawing), lanes: None, listed };
    Some((scenario, maze, origin))
}

/// A level goes to the Play screen, and trouble to the user.
fn read(world: &mut World, input: Input) -> Option<OpenedMaze> {
    match input.read() {
        Ok(Reading::Maze(arrival)) => return Some(*arrival),
        Ok(Reading::Level(text)) => _ = world.write_message(SharedLevel(text)),
        // A link and a stored race are share codes.
        Ok(Reading::Trace(_) | Reading::Unchecked(_)) => {}
        Err(trouble) => _ = world.write_message(Notice::Trouble(trouble)),
    }
    None
}

fn start_of(arrival: OpenedMaze) -> Start {
    (arrival.scenario(&default_lanes()), arrival.opened.maze.clone(), arrival.origin())
}

fn remember(
    (setup, clock): (Res<Setup>, Res<Clock>),
    (document, screen, storage): (Res<Document>, Res<State<Screen>>, Res<Storage>),
    mut race: ResMut<LastRace>,
    mut first: Local<Option<ShareCode>>,
) {
    let code = document.code();
    #[cfg(target_arch = "wasm32")]
    if first.as_ref().is_some_and(|first| first != code) && race.code.as_ref() != Some(code) {
        // The link no longer says what is on the board, and a reload must not go back to it.
        crate::platform::browser::forget_link();
    }
    first.get_or_insert_with(|| code.clone());
    // The games set speeds of their own.
    let speed = if **screen == Screen::Play || screen.is_changed() { race.speed } else { clock.speed };
    race.set_if_neq(LastRace {
        code: Some(code.clone()),
        home: document.home().cloned().filter(MazeFile::can_be_stored),
        is_drawing: document.drawing().is_some(),
        speed,
        pace: Some(setup.pace()),
        window: storage.0.as_ref().map_or(0, Store::window),
    });
}
