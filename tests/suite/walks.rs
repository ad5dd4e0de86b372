//! The walker against the rules for its legs.

use std::collections::{HashMap, HashSet};

use legwork::{
    maze::{Cost, Grid, Heading, Layout, Maze, Moves, Pos, Size, Tile, TurnPenalty, Turns},
    race::{Algorithm, Lane, LaneSettings},
    walk::WalkRule,
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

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

/// Checks a whole walk, and one known leg in `every` against Dijkstra's search.
fn check_walk(maze: &Maze, settings: LaneSettings, every: usize) -> Result<(), TestCaseError> {
    let run = trace(&mut Lane::new(settings), maze);
    let mut stops = run.expansions.clone();
    stops.extend(run.path.map(|path| (path[path.len() - 1], run.walk.len() - 1)));
    let (mut expanded, mut facing) = (HashSet::new(), settings.heading);
    let (mut cost, mut turns) = (Cost::ZERO, Turns::default());
    for (leg, pair) in stops.windows(2).enumerate() {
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
        if settings.walk == WalkRule::Known && leg % every == 0 {
            prop_assert_eq!(
                (effort(cost, turns) - before, facing),
                best_leg(maze, &settings, &expanded, (from, setting_out), to)
            );
        }
    }
    let counted = (run.counters.walk_steps, run.counters.walk_turns, run.counters.walk_cost);
    prop_assert_eq!(counted, (Some(run.walk.len() as u64 - 1), Some(turns), Some(cost)));
    Ok(())
}

/// A maze and a lane whose legs are long enough to pay for landmarks.
fn long_walk(seed: u64) -> (Maze, LaneSettings) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let size = Size::clamped(rng.random_range(20..40), rng.random_range(20..40));
    let (dearest, ends) = ([9, 1, 2][seed as usize % 3], [Pos::new(4, 5), Pos::new(size.rows() - 2, size.cols() - 2)]);
    let tile = |pos| match rng.random_range(0..100) {
        ..15 if !ends.contains(&pos) => Tile::OBSTACLE,
        chance => Tile::costing(rng.random_range(1..=dearest)).with_walls(chance == 98, chance == 99),
    };
    let maze = Maze::new(Layout::from_tiles(size, size.positions().map(tile).collect()), ends[0], vec![ends[1]]);
    let settings = LaneSettings {
        moves: [Moves::Four, Moves::Eight][seed as usize % 2],
        turn_penalty: TurnPenalty::nearest([0.0, 0.0, 0.01, 2.0, 1000.0][seed as usize % 5]),
        ..LaneSettings::of([Algorithm::Astar, Algorithm::Dijkstra, Algorithm::Bfs][rng.random_range(0..3u32) as usize])
    };
    (maze.unwrap(), settings)
}

#[test]
fn long_legs_keep_the_rule() {
    for seed in 0..30 {
        let (maze, settings) = long_walk(seed);
        check_walk(&maze, settings, 60).unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
    }
}

/// On terrain, legs that are equal by the rule can differ in their steps, so the rule alone does not fix this counter.
#[test]
fn ties_between_legs_fall_as_they_did_in_0_1_0() {
    let size = Size::clamped(40, 40);
    let tile = |Pos { row, col }| Tile::costing(1 + ((7 * row * row + 3 * col * col + row * col) % 11 % 3) as u8);
    let mut layout = Layout::from_tiles(size, size.positions().map(tile).collect());
    layout.set_ground(Pos::new(39, 39), Tile::FREE);
    let grid = Grid::new(&Maze::new(layout, Pos::new(0, 0), vec![Pos::new(39, 39)]).unwrap());
    let steps =
        [(Moves::Four, 0.0), (Moves::Eight, 0.0), (Moves::Four, 2.0), (Moves::Eight, 2.0)].map(|(moves, penalty)| {
            let turn_penalty = TurnPenalty::nearest(penalty);
            Lane::new(LaneSettings { moves, turn_penalty, ..LaneSettings::of(Algorithm::Dijkstra) })
                .run(&grid)
                .walk_steps
        });
    assert_eq!(steps, [27_332, 20_269, 31_338, 16_903].map(Some));
}

/// The window goes back in time by cloning lanes, and a clone starts without landmarks.
#[test]
fn a_lane_that_is_cloned_all_the_time_walks_the_same_way() {
    let mut reused = HashMap::new();
    for seed in 0..40 {
        let (maze, settings) = long_walk(seed);
        let (grid, mut lane, mut walk) = (Grid::new(&maze), Lane::new(settings), vec![maze.start()]);
        let mut walked = walk.len();
        lane.begin(&grid, None);
        while lane.step(&grid, Cost::MAX, None, |cell| walk.push(grid.pos(cell))) {
            // A clone also starts its present leg again, so it must have time to finish one.
            if walk.len() > std::mem::replace(&mut walked, walk.len()) {
                lane = lane.clone();
            }
        }
        let uncloned = reused.entry(settings).or_insert_with(|| Lane::new(settings));
        assert!(walk == trace(uncloned, &maze).walk, "seed {seed}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_walk_is_continuous_keeps_to_known_moves_and_replays_to_its_counters(
        maze in mazes(8),
        settings in textbook_lanes().prop_filter("walks", LaneSettings::walks),
    ) {
        check_walk(&maze, settings, 1)?;
    }
}
