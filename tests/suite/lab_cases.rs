//! The figures that the two labs' own solutions give.

use legwork::{
    maze::{
        Grid, Maze, Pos, Size, TurnPenalty,
        generate::{Recipe, Share},
    },
    race::{Algorithm, Lane, LaneSettings},
    walk::WalkRule,
};
use serde_json::{Value, json};

/// Each worked case with its maze.
pub fn cases() -> Vec<(Maze, Value)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/lab.json")).unwrap();
    let maze = |case: &Value| serde_json::from_value::<Vec<String>>(case["maze"].clone()).unwrap().join("\n");
    cases.into_iter().map(|case| (maze(&case).parse().unwrap(), case)).collect()
}

fn counters(maze: &Maze, settings: LaneSettings) -> Value {
    json!(Lane::new(settings).run(&Grid::new(maze)))
}

#[test]
fn every_search_and_walk_figure_matches() {
    for (maze, case) in cases() {
        for expected in case["runs"].as_array().unwrap() {
            let settings: LaneSettings =
                serde_json::from_value(json!({"algo": expected["algo"], "mark": expected["mark"]})).unwrap();
            let known = counters(&maze, settings);
            let tree = counters(&maze, LaneSettings { walk: WalkRule::Tree, ..settings });
            let mut got = json!({
                "algo": known["algo"], "mark": expected["mark"], "path_moves": known["path_moves"],
                "discovered": known["discovered"], "expanded": known["expanded"],
                "tree_steps": tree["walk_steps"], "tree_turns": tree["walk_turns"],
                "known_steps": known["walk_steps"], "known_turns": known["walk_turns"],
            });
            if settings.algo != Algorithm::Astar {
                let mouse = counters(&maze, LaneSettings { turn_penalty: TurnPenalty::nearest(2.0), ..settings });
                got["known_steps_and_turns_at_penalty_2"] = json!([mouse["walk_steps"], mouse["walk_turns"]]);
            }
            assert_eq!(&got, expected, "{}", case["maze"]);
        }
    }
}

#[test]
fn every_least_cost_under_a_turn_penalty_matches() {
    for (maze, case) in cases() {
        for (penalty, expected) in case["least_cost_by_turn_penalty"].as_object().unwrap() {
            for algo in [Algorithm::Astar, Algorithm::Dijkstra] {
                let got =
                    counters(&maze, LaneSettings { turn_penalty: penalty.parse().unwrap(), ..LaneSettings::of(algo) });
                assert_eq!(got["path_cost"].as_f64(), expected.as_f64(), "{algo:?} at {penalty} on {}", case["maze"]);
            }
        }
    }
}

#[test]
fn the_colby_bounds_hold() {
    let recipe = |seed| Recipe {
        size: Size::clamped(10, 10),
        density: Share::clamped(0.05),
        start: Some(Pos::new(1, 1)),
        goals: vec![Pos::new(8, 8)],
        seed,
        ..Recipe::default()
    };
    let grids = (0..).filter_map(|seed| recipe(seed).generate().ok()).map(|maze| Grid::new(&maze));
    let grids: Vec<Grid> = grids.filter(Grid::is_solvable).take(100).collect();
    for (algo, discovered, path_cells) in
        [(Algorithm::Dfs, 60..90, 50), (Algorithm::Bfs, 80..110, 25), (Algorithm::Astar, 0..80, 25)]
    {
        let runs: Vec<_> = grids.iter().map(|grid| Lane::new(LaneSettings::of(algo)).run(grid)).collect();
        let mean = runs.iter().map(|run| run.discovered).sum::<u64>() / 100;
        assert!(discovered.contains(&mean), "{algo:?} discovers {mean}");
        let mean = runs.iter().map(|run| run.path_moves.unwrap() + 1).sum::<u64>() / 100;
        assert!(mean < path_cells, "{algo:?} has paths of {mean} cells");
    }
}
