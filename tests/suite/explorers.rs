//! Explorers: what each promises, and that none of them can peek.

use std::{
    collections::{BTreeMap, BTreeSet},
    task::Poll,
};

use legwork::{
    explore::{Expedition, Knowledge, Planner, Proposal, Surveyor},
    maze::{
        Cost, Grid, Heading, Layout, Maze, Moves, Pos, Size, Tile, TurnPenalty,
        generate::{Kind, Recipe, Share},
    },
    race::{Algorithm, Lane, LaneSettings},
    search::{Ending, Event},
};
use proptest::prelude::*;

use crate::common::{Trace, assert_refused, least_cost, legwork, mazes, open_moves, penalties, seeded, trace};

const EXPLORERS: [Algorithm; 5] =
    [Algorithm::Scout, Algorithm::Surveyor, Algorithm::Tremaux, Algorithm::WallLeft, Algorithm::WallRight];

/// Any heading and turn penalty.
fn settings() -> impl Strategy<Value = LaneSettings> {
    (prop::sample::select(Heading::SIDES.to_vec()), penalties()).prop_map(|(heading, turn_penalty)| LaneSettings {
        heading,
        turn_penalty,
        ..LaneSettings::default()
    })
}

fn explore(algo: Algorithm, settings: LaneSettings, maze: &Maze) -> Trace {
    trace(&mut Lane::new(LaneSettings { algo, ..settings }), maze)
}

/// The maze with only the moves that `walk` has shown to be open.
fn sensed_ground(maze: &Maze, walk: &[Pos]) -> Maze {
    let (mut layout, size) = (maze.layout().clone(), maze.size());
    let beside = |&pos: &Pos| open_moves(maze.layout(), pos, Moves::Four).into_iter().map(|(_, next, _)| next);
    let sensed: Vec<Pos> = walk.iter().flat_map(beside).collect();
    for (pos, side) in size.positions().flat_map(|pos| [(pos, Heading::South), (pos, Heading::East)]) {
        let Some(next) = size.neighbour(pos, side) else { continue };
        let by_blocks = !maze.layout().has_thin_walls() && sensed.contains(&pos) && sensed.contains(&next);
        if !(walk.contains(&pos) || walk.contains(&next) || by_blocks) {
            layout.set_wall(pos, side, true);
        }
    }
    Maze::new(layout, maze.start(), maze.goals().to_vec()).unwrap()
}

fn is_walkable(maze: &Maze, cells: &[Pos]) -> bool {
    cells.windows(2).all(|pair| open_moves(maze.layout(), pair[0], Moves::Four).iter().any(|open| open.1 == pair[1]))
}

/// A planner from outside the library: A* on the whole hoped maze, from nothing each time.
#[derive(Clone)]
struct Afresh(LaneSettings);

impl Planner for Afresh {
    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>> {
        let (mut lane, grid) = (Lane::new(self.0), Grid::new(&known.hoped_maze()));
        lane.run(&grid);
        Poll::Ready(lane.guide().path(&grid).map(|route| Proposal::new(known, route)))
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_explorer_ends_and_its_path_is_the_best_on_sensed_ground(maze in mazes(11), settings in settings()) {
        let is_solvable = Grid::new(&maze).is_solvable();
        for algo in EXPLORERS {
            let Trace { counters, walk, path, .. } = explore(algo, settings, &maze);
            prop_assert!(is_walkable(&maze, &walk));
            match counters.ended.unwrap() {
                Ending::Found => {
                    let (path, sensed) = (path.unwrap(), sensed_ground(&maze, &walk));
                    prop_assert!(walk.iter().any(|pos| maze.goals().contains(pos)));
                    prop_assert!(path[0] == maze.start() && maze.goals().contains(path.last().unwrap()));
                    prop_assert!(is_walkable(&sensed, &path));
                    prop_assert_eq!(counters.path_cost, least_cost(&sensed, &settings));
                }
                Ending::Unreachable => prop_assert!(!is_solvable),
                Ending::Circling => prop_assert!(matches!(algo, Algorithm::WallLeft | Algorithm::WallRight)),
                Ending::Stopped => prop_assert!(false, "only a trace stops"),
            }
        }
    }

    #[test]
    fn the_surveyors_path_costs_what_astars_does(maze in mazes(20), settings in settings()) {
        let proved = explore(Algorithm::Surveyor, settings, &maze).counters.path_cost;
        prop_assert_eq!(proved, Lane::new(settings).run(&Grid::new(&maze)).path_cost);
        prop_assert_eq!(proved, least_cost(&maze, &settings));
    }

    #[test]
    fn the_surveyor_proves_another_planners_route_and_comes_home(maze in mazes(9), settings in settings()) {
        let surveyor = Surveyor::new(Afresh(settings), TurnPenalty::default()).returning();
        let driver = Box::new(Expedition::new(surveyor, settings.heading, settings.turn_penalty));
        let run = trace(&mut Lane::with_driver(LaneSettings { algo: Algorithm::Surveyor, ..settings }, driver), &maze);
        prop_assert_eq!(run.counters.path_cost, least_cost(&maze, &settings));
        if let Some(path) = run.path {
            prop_assert!(is_walkable(&sensed_ground(&maze, &run.walk), &path));
            prop_assert_eq!(run.walk.last(), Some(&maze.start()));
        }
    }

    #[test]
    fn changing_what_was_never_sensed_changes_nothing(
        maze in mazes(12),
        settings in settings(),
        noise in prop::collection::vec((0..=9u8, any::<[bool; 2]>()), 144),
    ) {
        let (size, has_thin_walls) = (maze.size(), maze.layout().has_thin_walls());
        for algo in EXPLORERS {
            let before = explore(algo, settings, &maze);
            let mut layout = maze.layout().clone();
            for (pos, &(cost, walls)) in size.positions().zip(&noise).filter(|(pos, _)| !before.walk.contains(pos)) {
                let is_visited = |side| size.neighbour(pos, side).is_some_and(|next| before.walk.contains(&next));
                if !Heading::SIDES.into_iter().any(|side| is_visited(side) && !layout.has_wall(pos, side)) {
                    let blocked = cost < 3 && !maze.goals().contains(&pos);
                    layout.set_ground(pos, if blocked { Tile::OBSTACLE } else { Tile::costing(cost) });
                }
                for (side, standing) in [Heading::South, Heading::East].into_iter().zip(walls) {
                    if has_thin_walls && !is_visited(side) {
                        layout.set_wall(pos, side, standing);
                    }
                }
            }
            // An explorer is told what the maze is built of, so that must stay as it was.
            if layout.has_thin_walls() == has_thin_walls {
                let after = explore(algo, settings, &Maze::new(layout, maze.start(), maze.goals().to_vec()).unwrap());
                prop_assert_eq!((after.walk, after.events, after.path), (before.walk, before.events, before.path));
            }
        }
    }

    #[test]
    fn in_an_empty_room_the_scout_wastes_nothing(ends in any::<[(u8, u8); 2]>(), settings in settings()) {
        let [start, goal] = ends.map(|(row, col)| Pos::new(u32::from(row) % 23, u32::from(col) % 17));
        let maze = Maze::new(Layout::filled(Size::clamped(23, 17), Tile::FREE), start, vec![goal]).unwrap();
        prop_assert_eq!(explore(Algorithm::Scout, settings, &maze).counters.walk_cost, least_cost(&maze, &settings));
    }

    #[test]
    fn the_scouts_believed_route_joins_it_to_a_goal(maze in mazes(10), settings in settings()) {
        let (mut lane, grid) = (Lane::new(LaneSettings { algo: Algorithm::Scout, ..settings }), Grid::new(&maze));
        lane.begin(&grid, None);
        let mut here = maze.start();
        while lane.step(&grid, Cost::MAX, None, |_| {}) {
            let route = lane.guide().driver().believed_route();
            prop_assert_eq!(&route[..2], &[here, grid.pos(lane.pose().cell)]);
            prop_assert!(route.windows(2).all(|pair| matches!(pair[0].gap(pair[1]), (0, 1) | (1, 0))));
            prop_assert!(maze.goals().contains(route.last().unwrap()));
            here = route[1];
        }
    }

    #[test]
    fn tremaux_crosses_no_passage_more_than_twice(maze in mazes(14)) {
        let mut crossings = BTreeMap::new();
        for pair in explore(Algorithm::Tremaux, LaneSettings::default(), &maze).walk.windows(2) {
            *crossings.entry((pair[0].min(pair[1]), pair[0].max(pair[1]))).or_insert(0) += 1;
        }
        prop_assert!(crossings.values().all(|&times| times <= 2));
    }

    #[test]
    fn the_counters_and_events_count_what_was_stood_on_and_sensed(maze in mazes(9), settings in settings()) {
        for algo in EXPLORERS {
            let Trace { counters, events, mut walk, expansions, .. } = explore(algo, settings, &maze);
            prop_assert!(expansions.iter().all(|&(pos, steps)| walk.iter().position(|&at| at == pos) == Some(steps)));
            walk.sort_unstable();
            walk.dedup();
            let beside = walk.iter().flat_map(|&pos| open_moves(maze.layout(), pos, Moves::Four));
            let sensed: BTreeSet<Pos> = beside.map(|open| open.1).chain([maze.start()]).collect();
            let heard = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count();
            prop_assert_eq!(counters.discovered as usize, sensed.len());
            prop_assert_eq!(heard(|event| matches!(event, Event::Discovered(_))), sensed.len());
            prop_assert_eq!(heard(|event| matches!(event, Event::Taken(_))), walk.len());
            prop_assert_eq!(counters.expanded as usize, walk.iter().filter(|pos| !maze.goals().contains(pos)).count());
            prop_assert_eq!(counters.expanded as usize, expansions.len());
        }
    }

    #[test]
    fn a_lane_abandoned_on_one_maze_runs_the_next_like_new(
        (first, second) in (mazes(9), mazes(9)),
        settings in settings(),
        steps in 0..40,
    ) {
        for algo in EXPLORERS {
            let (mut lane, grid) = (Lane::new(LaneSettings { algo, ..settings }), Grid::new(&first));
            lane.begin(&grid, None);
            for _ in 0..steps {
                lane.step(&grid, Cost::MAX, None, |_| {});
            }
            let mut checkpoint = lane.clone();
            while !checkpoint.work(&grid) {}
            prop_assert_eq!(checkpoint.counters(&grid), explore(algo, settings, &first).counters);
            prop_assert_eq!(trace(&mut lane, &second), explore(algo, settings, &second));
        }
    }
}

fn generated(kind: Kind, side: u32, braid: f64, seed: u64) -> Maze {
    let (size, density) = (Size::clamped(side, side), Share::clamped(0.3));
    Recipe { kind, size, density, braid: Share::clamped(braid), seed, ..Recipe::default() }.generate().unwrap()
}

#[test]
fn the_surveyor_is_exact_where_plans_are_sliced_flooded_and_kept() {
    let open = Layout::filled(Size::clamped(190, 190), Tile::FREE);
    let cases = [
        (Maze::new(open, Pos::new(0, 0), vec![Pos::new(189, 189)]).unwrap(), 0.0),
        (generated(Kind::Backtracker, 40, 0.3, 1), 0.0),
        (generated(Kind::Kruskal, 30, 0.1, 2), 2.0),
        (generated(Kind::Rooms, 50, 0.0, 3), 0.5),
    ];
    for (maze, penalty) in cases {
        let settings = LaneSettings { turn_penalty: TurnPenalty::nearest(penalty), ..LaneSettings::default() };
        assert_eq!(explore(Algorithm::Surveyor, settings, &maze).counters.path_cost, least_cost(&maze, &settings));
    }
}

#[test]
fn a_long_decision_is_made_in_slices() {
    let grid = Grid::new(&generated(Kind::Prim, 200, 0.0, 1));
    let mut lane = Lane::new(LaneSettings::of(Algorithm::Scout));
    lane.begin(&grid, None);
    let calls = (1..).find(|_| !lane.step(&grid, Cost::MAX, None, |_| {}) || lane.odometer().steps > 0);
    assert!(calls > Some(4), "40,000 cells were flooded in {calls:?} calls");
}

#[test]
fn the_planning_explorers_walk_far_less_than_astar() {
    let grids = (0..40).map(|seed| Grid::new(&generated(Kind::Scatter, 50, 0.0, seed))).filter(Grid::is_solvable);
    let (mut shortest, mut steps) = (0, [0; 3]);
    for grid in grids {
        let runs = [Algorithm::Astar, Algorithm::Scout, Algorithm::Surveyor]
            .map(|algo| Lane::new(LaneSettings::of(algo)).run(&grid));
        shortest += runs[0].path_moves.unwrap();
        steps.iter_mut().zip(runs).for_each(|(sum, run)| *sum += run.walk_steps.unwrap());
    }
    let [astar, scout, surveyor] = steps;
    assert!(scout * 10 < shortest * 17 && surveyor * 3 < astar, "{steps:?} against {shortest}");
}

/// An optimised build once walked 50 steps here, and a debug build 64.
#[test]
fn the_scout_walks_as_it_did_in_0_1_0() {
    let maze = Recipe { seed: 20, ..Recipe::default() }.generate().unwrap();
    assert_eq!(explore(Algorithm::Scout, LaneSettings::default(), &maze).counters.walk_steps, Some(48));
}

/// The shortcuts that make its planning quick must not change a choice.
#[test]
fn the_surveyor_walks_as_it_did_in_0_1_0() {
    let counters = explore(Algorithm::Surveyor, LaneSettings::default(), &generated(Kind::Rooms, 120, 0.0, 1)).counters;
    assert_eq!((counters.walk_steps, counters.discovered), (Some(3135), 2950));
}

#[test]
fn the_surveyor_with_a_turn_penalty_is_refused_past_its_limit() {
    let options = "--seed 1 --density 0 --algo surveyor --turn-penalty 2 --size";
    for command in ["solve", "sweep"] {
        assert_refused(&mut legwork(&format!("{command} {options} 2049x2048")), 2, "limit of 2048x2048 cells");
    }
    let settings = LaneSettings { turn_penalty: TurnPenalty::nearest(2.0), ..LaneSettings::of(Algorithm::Surveyor) };
    assert_eq!(settings.check_for(Size::clamped(1024, 4096)), Ok(()));
}

#[test]
fn either_hand_solves_a_maze_without_loops() {
    for (seed, heading) in (0..20).zip(Heading::SIDES.into_iter().cycle()) {
        let maze = generated(Kind::Wilson, 9, 0.0, seed).with_ends(Some(Pos::new(4, 4)), &[]).unwrap();
        for algo in [Algorithm::WallLeft, Algorithm::WallRight] {
            assert!(explore(algo, LaneSettings { heading, ..LaneSettings::default() }, &maze).counters.found);
        }
    }
}

#[test]
fn each_hand_goes_its_own_way_round_and_stops_after_one_circuit() {
    let maze: Maze = ".....\n.S...\n..G..\n.....\n.....".parse().unwrap();
    for (algo, along_the_wall) in [(Algorithm::WallLeft, Pos::new(0, 2)), (Algorithm::WallRight, Pos::new(0, 0))] {
        let run = explore(algo, LaneSettings::default(), &maze);
        assert_eq!(run.walk[1..3], [Pos::new(0, 1), along_the_wall]);
        assert_eq!((run.counters.ended, run.counters.walk_steps), (Some(Ending::Circling), Some(17)));
    }
}

#[test]
fn tremaux_crosses_every_passage_of_an_open_room_exactly_twice() {
    let maze: Maze = "....#.\n.S..#G\n....#.".parse().unwrap();
    let counters = explore(Algorithm::Tremaux, LaneSettings::default(), &maze).counters;
    assert_eq!((counters.ended, counters.walk_steps), (Some(Ending::Unreachable), Some(2 * 17)));
}
