//! The rows that time a whole sweep, generation included.

use legwork::{
    experiment::{Measure, Row, Sweep},
    maze::{Moves, Size, generate::Recipe},
    race::Algorithm,
};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Ratios, alone, compare, rival::Flat};

const SIDE: u32 = 100;

/// BFS and A* with no walker, at densities from 0 to 0.5.
fn sweep(trials: u64) -> Sweep {
    let recipe = Recipe { size: Size::clamped(SIDE, SIDE), seed: 1, ..Recipe::default() };
    let lanes = [Algorithm::Bfs, Algorithm::Astar].map(|algo| alone(algo, Moves::Four));
    Sweep::new(recipe, &"0:0.5:0.05".parse().unwrap(), trials, lanes.into()).unwrap()
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// The moves on all the paths of a sweep's rows.
fn total_moves(rows: &[Row]) -> u64 {
    let in_row = |row: &Row| row.estimate(Measure::PathMoves).map_or(0.0, |moves| moves.value * row.solved as f64);
    rows.iter().map(in_row).sum::<f64>().round() as u64
}

pub fn against_rival() -> Ratios {
    let (sweep, pool) = (sweep(1000), pool(1));
    let mazes: Vec<_> = sweep.trial_runs().step_by(2).map(|run| (run.density.unwrap().value(), run.seed)).collect();
    let trial = |&(density, seed): &(f64, u64)| {
        let (flat, start, goal) = Flat::scatter(SIDE as usize, density, seed);
        // Like ours, it does not search again once BFS has found a maze unsolvable.
        let total = flat.bfs(start, goal).and_then(|first| Some(first + flat.astar_four(start, goal)?));
        total.map_or(0, |total| total.moves() as u64)
    };
    // On the same thread as ours, since one core can be busier than another.
    let theirs = |_| pool.install(|| mazes.iter().map(trial).sum::<u64>());
    [Vec::new(), vec![compare("11,000 mazes", 1, theirs, |_| total_moves(&pool.install(|| sweep.run(|_| {}))))]]
}

pub fn on_two_threads() -> Ratios {
    let (sweep, pools) = (sweep(2000), [pool(1), pool(2)]);
    let run = |pool: &ThreadPool| total_moves(&pool.install(|| sweep.run(|_| {})));
    [Vec::new(), vec![compare("22,000 mazes", 1, |_| run(&pools[0]), |_| run(&pools[1]))]]
}
