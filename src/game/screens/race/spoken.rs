//! The race in words, for a screen reader.

use bevy::prelude::*;

use super::{RaceScreen, narration};
use crate::{
    game::{
        shell::{Spoken, Workspace},
        sim::Race,
        widgets::speech,
    },
    maze::Cost,
    race::{Counters, lane_names, verdict},
    text::readable,
};

/// The seconds between two changes of the counters while the race runs.
const INTERVAL: f64 = 1.0;

/// A running race says nothing. A paused one tells of the selected lane, and a finished one gives its result.
pub(super) fn speak(
    (workspace, race, screen): (Res<Workspace>, Race, Res<RaceScreen>),
    (mut spoken, mut due): (ResMut<Spoken>, Local<f64>),
) {
    let ctx = workspace.ctx();
    if race.is_busy() || race.setup.hosted().is_some() || (race.is_running() && ctx.time() < *due) {
        return;
    }
    *due = ctx.time() + INTERVAL;
    let lanes = race.lanes();
    let (names, counters) = (lane_names(&lanes), Vec::from_iter((0..lanes.len()).map(|lane| race.counters(lane))));
    let lines = |lane: usize| {
        figures(&counters[lane]).map({
            let name = &names[lane];
            move |figure| format!("{name}, {figure}")
        })
    };
    let all = (0..lanes.len()).flat_map(lines).collect::<Vec<_>>().join("\n");
    if spoken.counters != all {
        spoken.counters = all;
    }
    if race.frontier.is_awaiting_trace() || race.is_running() || screen.selected >= lanes.len() {
        return;
    }
    let news = match race.clock.is_finished() {
        true => format!("The race is over. {}", verdict(&lanes, &counters)),
        false => {
            let headline = lines(screen.selected).next().unwrap_or_default();
            format!("{headline}. {}", narration::last_step(&race, screen.selected))
        }
    };
    speech::announce(ctx, "race", &news);
}

fn figures(lane: &Counters) -> impl Iterator<Item = String> + use<> {
    let figures = [
        ("steps walked", lane.walk_steps.map(|steps| steps as f64)),
        ("cells expanded", Some(lane.expanded as f64)),
        ("cells discovered", Some(lane.discovered as f64)),
        ("percent visited", Some(lane.visited_percent)),
        ("turns", lane.walk_turns.map(|turns| turns.quarters())),
        ("walk cost", lane.walk_cost.map(Cost::moves)),
        ("moves on its path", lane.path_moves.map(|moves| moves as f64)),
        ("path cost", lane.path_cost.map(Cost::moves)),
    ];
    figures.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", readable(value?, 2))))
}
