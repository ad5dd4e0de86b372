//! The scout among scattered obstacles, where a judge chooses for it.

use legwork::{
    explore::{Expedition, Hunch, Judge, Prospects, Scout, Signs},
    maze::{
        Grid, Heading, Maze, Pos, Size, Tile, TurnPenalty,
        generate::{Recipe, Share},
    },
    race::{Algorithm, Lane, LaneSettings},
    search::{Directive, Driver, Ending, Pose},
};

use crate::common::{json, legwork, trace};

fn rubble(rows: u32, cols: u32, seed: u64) -> Maze {
    let recipe = Recipe { size: Size::clamped(rows, cols), density: Share::clamped(0.3), seed, ..Recipe::default() };
    recipe.generate().unwrap()
}

/// Always picks the worst prospect, and counts how often it is asked.
#[derive(Clone)]
struct Contrary(usize);

impl Judge for Contrary {
    fn choose(&mut self, prospects: &Prospects) -> usize {
        self.0 += 1;
        for prospect in prospects.all() {
            assert!(prospects.known().has_sensed(prospect.cell) && !prospects.known().has_stood_on(prospect.cell));
            let signs = Vec::from_iter(prospects.signs(prospect).numbers().chain([Signs::COUNT]));
            assert!(signs.is_sorted_by(|a, b| a < b), "{signs:?}");
        }
        prospects.all().len() - 1
    }
}

/// How a walk with the contrary judge ends, and how often it was asked.
fn contrary_walk(maze: &Maze, penalty: f64) -> (Ending, usize) {
    let (grid, penalty) = (Grid::new(maze), TurnPenalty::nearest(penalty));
    let mut pose = Pose { cell: grid.start(), heading: Heading::North };
    let mut expedition = Expedition::new(Scout::with_judge(Contrary(0), penalty), pose.heading, penalty);
    expedition.begin(&grid, None);
    loop {
        match expedition.advance(&grid, pose, None) {
            Directive::Move(heading) => pose = Pose { cell: grid.step(pose.cell, heading), heading },
            Directive::Finish(ending) => return (ending, expedition.explorer_mut().judge_mut().0),
            Directive::Think | Directive::Visit(_) => {}
        }
    }
}

#[test]
fn it_walks_at_most_1_58_times_the_shortest_path() {
    let rows =
        json(&mut legwork("sweep --seed 1 --size 100x100 --density 0.3 --trials 1055 --algo astar,scout --walk none"));
    let ratio = rows[1]["walk_steps"].as_f64().unwrap() / rows[0]["path_moves"].as_f64().unwrap();
    assert!(rows[0]["solved"] == 1000 && ratio <= 1.58, "{ratio}");
}

#[test]
fn no_judge_can_make_it_miss_a_goal_or_walk_for_ever() {
    let shapes = [(1, 40), (40, 1), (2, 30), (25, 25), (9, 300)];
    for (seed, (rows, cols)) in (0..60).zip(shapes.into_iter().cycle()) {
        let maze = rubble(rows, cols, seed);
        assert_eq!(contrary_walk(&maze, 0.0).0 == Ending::Found, Grid::new(&maze).is_solvable(), "seed {seed}");
    }
}

#[test]
fn the_judge_is_asked_only_about_plain_steps_among_scattered_obstacles() {
    let asked = |text: &str, penalty| contrary_walk(&text.parse().unwrap(), penalty).1;
    assert!(asked("#...........\nS..........G", 0.0) > 0);
    assert_eq!(asked("#...........\nS..........G", 1.0), 0);
    assert_eq!(asked("............\nS..........G", 0.0), 0);
    assert_eq!(asked("#...........\nS2.........G", 0.0), 0);
    // The seventh obstacle in a line is sensed on the seventh cell.
    assert_eq!(asked("############\nS..........G", 0.0), 6);
}

#[test]
fn its_hunch_rests_on_nothing_unsensed() {
    let mut lane = Lane::new(LaneSettings::of(Algorithm::Scout));
    for seed in 0..30 {
        let maze = rubble(40, 40, seed);
        let walk = trace(&mut lane, &maze).walk;
        let is_sensed = |pos: Pos| walk.iter().any(|&stood| matches!(stood.gap(pos), (0, 0 | 1) | (1, 0)));
        let mut layout = maze.layout().clone();
        for pos in maze.size().positions().filter(|&pos| !is_sensed(pos) && !maze.goals().contains(&pos)) {
            layout.set_ground(pos, if layout.is_free(pos) { Tile::OBSTACLE } else { Tile::FREE });
        }
        let inverted = Maze::new(layout, maze.start(), maze.goals().to_vec()).unwrap();
        assert_eq!(trace(&mut lane, &inverted).walk, walk, "seed {seed}");
    }
}

#[test]
fn a_hunch_is_written_as_it_is_read() {
    assert!(Hunch::built_in().to_bytes() == include_bytes!("../../assets/hunch.bin"));
}
