//! A new search is a new frontier. This one takes from each end of a queue in turn, so it is half
//! DFS and half BFS. Run it with `cargo run --no-default-features --example own_frontier`.

use std::collections::VecDeque;

use legwork::{
    maze::{Grid, Pos, generate::Recipe},
    race::{Algorithm, Lane, LaneSettings},
    search::{Entry, Frontier, Rank, Search},
};

#[derive(Clone, Default)]
struct Seesaw {
    entries: VecDeque<Entry>,
    takes_newest: bool,
}

impl Frontier for Seesaw {
    fn reset(&mut self, _nodes: usize) {
        *self = Self::default();
    }

    fn add(&mut self, entry: Entry, _: Rank) {
        self.entries.push_back(entry);
    }

    fn take(&mut self) -> Option<Entry> {
        self.takes_newest = !self.takes_newest;
        if self.takes_newest { self.entries.pop_back() } else { self.entries.pop_front() }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (_, maze) =
        Recipe { start: Some(Pos::new(0, 0)), goals: vec![Pos::new(29, 29)], ..Recipe::default() }.first_solvable()?;
    let grid = Grid::new(&maze);

    let settings = LaneSettings::default();
    let own = ("Seesaw", Lane::with_driver(settings, Box::new(Search::new(Seesaw::default(), settings.rules()))));
    let built_in = [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar]
        .map(|algo| (algo.title(), Lane::new(LaneSettings::of(algo))));

    println!("search    path  expanded  steps walked");
    for (name, mut lane) in built_in.into_iter().chain([own]) {
        let run = lane.run(&grid);
        let (path, steps) = (run.path_moves.unwrap_or_default(), run.walk_steps.unwrap_or_default());
        println!("{name:<8}{path:>6}{:>10}{steps:>14}", run.expanded);
    }
    Ok(())
}
