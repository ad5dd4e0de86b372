//! Writes a new explorer, and races it against the built-in ones.
//!
//! Run it with `cargo run --release --no-default-features --example own_explorer`.

use legwork::{
    explore::{Decision, Expedition, Explorer, Knowledge},
    maze::{Grid, Heading, generate::Recipe},
    race::{Algorithm, Lane, LaneSettings},
    search::{Ending, Pose},
};

/// Steps onto the new cell nearest the goal, and follows its thread back when there is none.
#[derive(Clone, Default)]
struct Theseus {
    thread: Vec<Heading>,
}

impl Explorer for Theseus {
    fn begin(&mut self, _: &Knowledge) {
        self.thread.clear();
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        let beyond = |side| known.step(pose.cell, side);
        let new_sides = known.hoped_exits(pose.cell).filter(|&side| !known.has_stood_on(beyond(side)));
        if let Some(side) = new_sides.min_by_key(|&side| known.moves_to_goal(beyond(side))) {
            self.thread.push(side);
            return Decision::Move(side);
        }
        self.thread.pop().map_or(Decision::Finish(Ending::Unreachable), |side| Decision::Move(side.opposite()))
    }
}

fn main() {
    let mazes = (1..).filter_map(|seed| Recipe { seed, ..Recipe::default() }.generate().ok());
    let grids: Vec<Grid> = mazes.map(|maze| Grid::new(&maze)).filter(Grid::is_solvable).take(200).collect();

    // Any explorer's settings will do: the lane takes only its heading and turn penalty from them.
    let settings = LaneSettings::of(Algorithm::Scout);
    let theseus = Expedition::new(Theseus::default(), settings.heading, settings.turn_penalty);
    let mut lanes = vec![("Theseus", Lane::with_driver(settings, Box::new(theseus)))];
    for algo in [Algorithm::Scout, Algorithm::Surveyor, Algorithm::Tremaux, Algorithm::WallLeft, Algorithm::Astar] {
        lanes.push((algo.title(), Lane::new(LaneSettings::of(algo))));
    }

    println!("{:<10} {:>6} {:>11}", "explorer", "found", "mean steps");
    for (name, lane) in &mut lanes {
        let runs: Vec<_> = grids.iter().map(|grid| lane.run(grid)).collect();
        let found = runs.iter().filter(|run| run.found).count();
        let steps: u64 = runs.iter().filter_map(|run| run.walk_steps).sum();
        println!("{name:<10} {found:>6} {:>11.1}", steps as f64 / grids.len() as f64);
    }
}
