//! The Play tab: you against the algorithms.
//!
//! It shows the [`menu`] or a [`session`], which runs one of four games in place of the user's race.

mod architect;
mod board;
mod buttons;
mod cards;
mod choice;
mod compact;
mod effects;
mod fog;
mod game;
mod input;
mod menu;
mod menu_tile;
mod next_cell;
mod predict;
mod progress;
mod session;
mod sprint;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod touch_tests;
mod walking;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{
    choice::{Exit, LevelChoice},
    input::{ArrowKey, PlayAction, PlayKey},
    menu::LevelMenu,
    progress::PlayProgress,
    session::{LevelSession, PlayParams},
};
use crate::{
    game::{
        Launch, Mode,
        files::dialogs,
        saved,
        shell::{AddHelp, AskToPaste, Screen, SharedLevel, UiSet, Workspace},
        sim::{self, Notice, Race, SimCommand, Speed},
        widgets::board::Zoom,
    },
    levels::{Level, LevelError, PlayMode},
};

pub(super) fn plugin(app: &mut App) {
    saved::share::<PlayProgress>(app);
    sim::keep_playback(app, Screen::Play);
    app.init_resource::<PlayScreen>()
        .add_introduction(
            Screen::Play,
            "Four games against the searches, scored by the same counters as the races. Pick a level, or paste a code \
             that a friend has shared. Click a cell to walk there, build on it or pick it; the keys do all of that too.",
        )
        .add_touch_introduction(
            Screen::Play,
            "Four games against the searches, scored by the same counters as the races. Pick a level, or paste a code \
             that a friend has shared. Tap a cell to walk there, build on it or pick it. Pinch to zoom, and drag to move \
             the view.",
        )
        .add_help::<ArrowKey>("Moving", Some(Screen::Play))
        .add_help::<PlayAction>("Playing", Some(Screen::Play))
        .add_help::<Zoom>("View", Some(Screen::Play))
        .add_systems(OnEnter(Screen::Play), resume_level)
        .add_systems(OnExit(Screen::Play), suspend_level)
        .add_systems(Update, (open_at_launch.run_if(run_once), open_shared).chain())
        .add_systems(EguiPrimaryContextPass, play_ui.run_if(in_state(Screen::Play)).in_set(UiSet::Screen));
}

#[derive(Resource, Default)]
struct PlayScreen {
    menu: LevelMenu,
    session: Option<LevelSession>,
    /// The speed that the user had set, while the games set their own.
    users_speed: Option<Speed>,
}

impl PlayScreen {
    /// Starts on `level`, or tells the user why it cannot be played. Says whether it started.
    fn start(&mut self, choice: Option<LevelChoice>, level: Result<Level, LevelError>, world: &mut PlayParams) -> bool {
        let session = level.map(|level| {
            self.menu.point_at(choice, level.mode());
            self.session = Some(LevelSession::new(choice, level, &world.progress));
        });
        let trouble = |error| Notice::Trouble(format!("That maze cannot be played: {error}."));
        session.map_err(|error| world.commands.write_message(trouble(error))).is_ok()
    }

    fn choose(&mut self, choice: LevelChoice, world: &mut PlayParams) -> bool {
        self.start(Some(choice), choice.level(&world.progress, &world.race.setup), world)
    }

    /// The commands that end a level's race, and bring back the user's own at its own speed.
    fn give_race_back(&mut self) -> impl Iterator<Item = SimCommand> {
        [SimCommand::Play(false), SimCommand::Host(None)]
            .into_iter()
            .chain(self.users_speed.take().map(SimCommand::SetSpeed))
    }

    /// A plain maze is played in the game that the menu points at.
    fn open(&mut self, text: &str, world: &mut PlayParams) -> bool {
        self.start(None, Level::open(text, self.menu.mode()), world)
    }
}

fn open_at_launch(launch: Res<Launch>, mut play: ResMut<PlayScreen>, mut world: PlayParams) {
    let mode = match launch.mode {
        Mode::Fog => PlayMode::Fog,
        Mode::Architect => PlayMode::Architect,
        Mode::Predict => PlayMode::Predict,
        Mode::Sprint => PlayMode::Sprint,
        Mode::Race | Mode::Edit | Mode::Lab | Mode::Mouse => return,
    };
    let own = launch.scenario.as_ref().map(|_| LevelChoice::Own(mode));
    play.choose(own.unwrap_or(LevelChoice::first_unwon(mode, &world.progress)), &mut world);
}

fn open_shared(
    mut shared: MessageReader<SharedLevel>,
    (mut play, mut screen): (ResMut<PlayScreen>, ResMut<NextState<Screen>>),
    mut world: PlayParams,
) {
    if shared.read().last().is_some_and(|SharedLevel(text)| play.open(text, &mut world)) {
        NextState::set_if_neq(&mut screen, Screen::Play);
    }
}

fn suspend_level(mut play: ResMut<PlayScreen>, race: Race, mut commands: MessageWriter<SimCommand>) {
    play.session.iter_mut().for_each(|session| session.suspend(&race));
    commands.write_batch(play.give_race_back());
}

fn resume_level(mut play: ResMut<PlayScreen>, race: Race, mut commands: MessageWriter<SimCommand>) {
    commands.write_batch(play.session.iter_mut().flat_map(|session| session.resume(&race)));
}

fn play_ui(workspace: Res<Workspace>, mut play: ResMut<PlayScreen>, mut world: PlayParams) {
    let (mut ui, ctx, play) = (workspace.screen_ui("play"), workspace.ctx(), &mut *play);
    if world.race.setup.hosted().is_none() {
        play.users_speed = Some(world.race.clock.speed);
    }
    let keys = PlayKey::pressed(ctx, play.session.as_ref().is_some_and(LevelSession::is_behind));
    if !keys.is_empty() {
        ctx.request_repaint();
    }
    world.settings.reduced_motion ^= keys.contains(&PlayAction::ReducedMotion.into());

    let exit = match &mut play.session {
        None => play.menu.show(&mut ui, keys, &world.progress, &mut world.settings).map(Exit::To),
        Some(session) => session.show(&mut ui, keys, &mut world),
    };
    if std::mem::take(&mut play.menu.wants_code) {
        world.commands.write_message(AskToPaste);
    }
    match (exit, dialogs::pasted(ctx)) {
        (Some(Exit::To(choice)), _) => _ = play.choose(choice, &mut world),
        (Some(Exit::Menu), _) => {
            play.session = None;
            play.give_race_back().for_each(|command| _ = world.commands.write_message(command));
        }
        (None, Some(text)) => _ = play.open(&text, &mut world),
        (None, None) => return,
    }
    ctx.request_repaint();
}
