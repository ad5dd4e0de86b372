//! The walker against the rules for its legs.

use std::collections::HashSet;

use legwork::{
    maze::{Cost, Heading, Maze, Pos, Turns},
    race::{Lane, LaneSettings},
    walk::WalkRule,
};
use proptest::prelude::*;

use crate::{
    common::{mazes, open_moves, seeded, trace},
    searches::textbook_lanes,
};

/// Cost in the high half and turns in the low, so that adding and comparing are lexicographic.
fn effort(cost: Cost, turns: Turns) -> u128 {
    u128::from(cost.0) << 64 | u128::from(turns.eighths())
}

/// The effort and last heading that the rule for known legs picks.
fn best_leg(
    maze: &Maze,
    lane: &LaneSettings,
    expanded: &HashSet<Pos>,
    from: (Pos, Heading),
    to: Pos,
) -> (u128, Heading) {
    let known = |&(pos, facing): &(Pos, Heading)| {
        let moves = open_moves(maze.layout(), pos, lane.moves).into_iter();
        moves.filter(move |(_, next, _)| expanded.contains(&pos) || expanded.contains(next)).map(
            move |(heading, next, cost)| {
                let turns = facing.turn_to(heading).amount();
                ((next, heading), effort(cost + lane.turn_penalty.cost(turns), turns))
            },
        )
    };
    let reached = pathfinding::prelude::dijkstra_all(&from, known);
    Heading::ALL.iter().filter_map(|&heading| Some((reached.get(&(to, heading))?.1, heading))).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_walk_is_continuous_keeps_to_known_moves_and_replays_to_its_counters(
        maze in mazes(8),
        settings in textbook_lanes().prop_filter("walks", LaneSettings::walks),
    ) {
        let run = trace(&mut Lane::new(settings), &maze);
        let mut stops = run.expansions.clone();
        stops.extend(run.path.map(|path| (path[path.len() - 1], run.walk.len() - 1)));
        let (mut expanded, mut facing) = (HashSet::new(), settings.heading);
        let (mut cost, mut turns) = (Cost::ZERO, Turns::default());
        for pair in stops.windows(2) {
            let [(from, began), (to, ended)] = [pair[0], pair[1]];
            prop_assert_eq!((run.walk[began], run.walk[ended]), (from, to), "a cell is expanded only underfoot");
            prop_assert!(expanded.insert(from));
            let (before, setting_out) = (effort(cost, turns), facing);
            for step in run.walk[began..=ended].windows(2) {
                prop_assert!(expanded.contains(&step[0]) || expanded.contains(&step[1]));
                let open = open_moves(maze.layout(), step[0], settings.moves);
                let &(heading, _, entry) = open.iter().find(|open| open.1 == step[1]).expect("an open move");
                turns += facing.turn_to(heading).amount();
                cost += entry + settings.turn_penalty.cost(facing.turn_to(heading).amount());
                facing = heading;
            }
            if settings.walk == WalkRule::Known {
                prop_assert_eq!((effort(cost, turns) - before, facing), best_leg(&maze, &settings, &expanded, (from, setting_out), to));
            }
        }
        let counted = (run.counters.walk_steps, run.counters.walk_turns, run.counters.walk_cost);
        prop_assert_eq!(counted, (Some(run.walk.len() as u64 - 1), Some(turns), Some(cost)));
    }
}
