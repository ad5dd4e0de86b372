//! A student's own search on the Race screen: running it, judging its trace, and the panel for both.
//!
//! Each file imports only those after it: `panel`, `prints`, `marks`, `actions`, `state`, `program`.

mod actions;
mod marks;
mod panel;
mod prints;
#[cfg_attr(target_arch = "wasm32", path = "no_program.rs")]
mod program;
mod state;
#[cfg(test)]
mod tests;

use bevy::{prelude::*, window::RequestRedraw};

pub(super) use self::{
    actions::OwnAction,
    marks::{awaited_ui, mistake_on_show, paint_mistake},
    panel::{button_ui, dock_ui, panel_ui},
    state::OwnSearch,
};
use self::{actions::TRACE_PURPOSE, state::AfterRun};
use super::RaceScreen;
use crate::{
    check::Trace,
    game::{
        Launch,
        files::dialogs::FileOpened,
        shell::{AddHelp, OpenTrace, Screen, Unfinished},
        sim::{Counter, Notice, Race, SimCommand, Target, YourLane},
    },
    maze::format::decode,
};

pub(super) fn plugin(app: &mut App) {
    app.add_help::<OwnAction>("Your search", Some(Screen::Race)).add_systems(
        Update,
        (take_traces, (actions::perform, update_lane).chain().run_if(in_state(Screen::Race))).chain(),
    );
    let launch = app.world().resource::<Launch>().clone();
    if let Some(yours) = launch.yours {
        let at = launch.snapshot.map(|snapshot| AfterRun::Paused(Target::Time(snapshot.at)));
        let moment = if yours.goes_to_mistake { AfterRun::FirstMistake } else { at.unwrap_or(AfterRun::Start) };
        app.world_mut().write_message_batch(yours.trace.clone().map(OpenTrace));
        app.world_mut().resource_mut::<RaceScreen>().own = OwnSearch::launched(&yours, moment);
    }
}

/// A trace does not name its maze, so it is taken to be of the one on the board.
fn take_traces(
    (mut traces, mut files): (MessageReader<OpenTrace>, MessageReader<FileOpened>),
    (race, mut screen): (Race, ResMut<RaceScreen>),
) {
    for OpenTrace(trace) in traces.read().cloned() {
        screen.own.open_trace(race.setup.maze(), move || trace);
    }
    for bytes in files.read().filter(|file| file.purpose == TRACE_PURPOSE).map(|file| file.bytes.clone()) {
        screen.own.open_trace(race.setup.maze(), move || Trace::parse(&decode(&bytes)).into());
    }
}

/// Keeps the lane true to the program and the maze, and takes the race to any moment that was asked for.
fn update_lane(race: Race, mut screen: ResMut<RaceScreen>, mut unfinished: ResMut<Unfinished>, mut commands: Commands) {
    let (maze, screen) = (race.setup.maze(), &mut *screen);
    if let Some(trouble) = screen.own.advance(maze).filter(|_| !screen.own.is_open) {
        commands.write_message(Notice::Trouble(crate::text::printable(trouble)));
    }
    let lane = screen.own.lane(maze);
    if lane != *race.setup.your_lane() {
        commands.write_message(SimCommand::SetYours(lane.clone()));
    }
    if screen.own.is_working() {
        unfinished.0 = true;
        commands.write_message(RequestRedraw);
        return;
    }
    let Some(moment) = screen.own.moment.take().filter(|_| lane != YourLane::Absent) else { return };
    let Some(number) = race.setup.your_place() else { return };
    let (is_playing, target) = match (moment, screen.own.judged(maze).and_then(|judged| judged.mistake.as_ref())) {
        (AfterRun::FirstMistake, Some(mistake)) => {
            // Two boards are still large, and the other one shows what a right search does.
            (screen.is_focused, screen.camera) = (screen.is_focused || number > 1, default());
            let expanded = mistake.expansion.map_or(u64::MAX, |_| mistake.expanded_before);
            (false, Target::Count(number, Counter::Expansions, expanded))
        }
        (AfterRun::FirstMistake, None) => (false, Target::FINISH),
        (AfterRun::Start, _) => (true, Target::START),
        (AfterRun::Paused(target), _) => (false, target),
    };
    screen.selected = number;
    commands.write_message(SimCommand::Play(is_playing));
    commands.write_message(SimCommand::Seek(target));
}
