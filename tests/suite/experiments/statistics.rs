//! A sweep's rows are right, and the same however they are run.

use clap::ValueEnum;
use legwork::{
    experiment::{Measure, Row, Sweep, TrialRun},
    maze::{
        Grid, Moves, Size,
        generate::{Kind, Recipe},
    },
    race::{Algorithm, Counters, Lane, LaneSettings, default_lanes},
    search::Marking,
    walk::WalkRule,
};
use proptest::{prelude::*, sample::select};

use crate::common::{penalties, seeded};

fn sweep(side: u32, densities: &str, trials: u64, lanes: Vec<LaneSettings>) -> Sweep {
    let recipe = Recipe { size: Size::clamped(side, side), seed: 5, ..Recipe::default() };
    Sweep::new(recipe, &densities.parse().unwrap(), trials, lanes).unwrap()
}

fn value(row: &Row, measure: Measure) -> f64 {
    row.estimate(measure).unwrap().value
}

fn lanes() -> impl Strategy<Value = Vec<LaneSettings>> {
    let lane = (
        select(Algorithm::value_variants()),
        select(Marking::value_variants()),
        select(WalkRule::value_variants()),
        select(Moves::value_variants()),
        penalties(),
    );
    let lane = lane.prop_map(|(algo, mark, walk, moves, turn_penalty)| {
        let moves = if algo.is_explorer() { Moves::Four } else { moves };
        LaneSettings { mark, walk, moves, turn_penalty, ..LaneSettings::of(algo) }
    });
    prop::collection::vec(lane, 1..5)
}

/// What a run adds to a mean, straight from the definitions.
fn sample(measure: Measure, run: &Counters) -> Option<f64> {
    let counts = matches!(measure, Measure::DiscoveredAll | Measure::ExpandedAll) || run.found;
    counts.then_some(match measure {
        Measure::PathMoves => run.path_moves? as f64,
        Measure::PathTurns => run.path_turns?.quarters(),
        Measure::Discovered | Measure::DiscoveredAll => run.discovered as f64,
        Measure::Expanded | Measure::ExpandedAll => run.expanded as f64,
        Measure::VisitedPercent => run.visited_percent,
        Measure::WalkSteps => run.walk_steps? as f64,
        Measure::WalkTurns => run.walk_turns?.quarters(),
        Measure::Solved => unreachable!(),
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Raw rows take none of the shortcuts that statistics take on unsolvable mazes.
    #[test]
    fn rows_are_the_textbook_statistics_of_the_raw_runs(lanes in lanes(), side in 1..9u32, trials in 1..12u64) {
        let sweep = sweep(side, "0.1,0.45,0.9", trials, lanes.clone());
        let runs: Vec<TrialRun> = sweep.trial_runs().collect();
        for (place, row) in sweep.run(|_| {}).iter().enumerate() {
            let own = runs.iter().skip(place % lanes.len()).step_by(lanes.len()).filter(|run| run.density == row.density);
            prop_assert_eq!((row.trials, row.solved), (trials, own.clone().filter(|run| run.counters.found).count() as u64));
            for measure in Measure::MEANS {
                let samples: Vec<f64> = own.clone().filter_map(|run| sample(measure, &run.counters)).collect();
                let n = samples.len() as f64;
                let mean = samples.iter().sum::<f64>() / n;
                let margin = 1.96 * (samples.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (n - 1.0) / n).sqrt();
                let estimate = row.estimate(measure);
                let is_close = |ours: Option<f64>, theirs: f64| ours.map_or(theirs.is_nan(), |ours| (ours - theirs).abs() < 1e-9);
                prop_assert!(is_close(estimate.map(|it| it.value), mean), "{measure:?}: {estimate:?}, not {mean}");
                prop_assert!(n == 0.0 || is_close(estimate.and_then(|it| it.margin()), margin), "{measure:?}: not ±{margin}");
            }
        }
    }
}

#[test]
fn the_job_and_every_thread_count_give_the_same_rows() {
    let sweep = sweep(10, "0:1:0.25", 100, default_lanes());
    let last = sweep.clone().job().last().flatten().unwrap();
    assert_eq!(last.done, sweep.mazes());
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| sweep.run(|_| {})), last.rows);
        let job = sweep.clone().job_on(threads.try_into().unwrap());
        assert_eq!(pool.install(|| job.last().flatten()).as_ref(), Some(&last));
    }
}

#[test]
fn all_densities_fill_in_together() {
    let mut reports = sweep(10, "0:1:0.25", Sweep::MAX_TRIALS, default_lanes()).job().flatten();
    let progress = reports.find(|progress| progress.done > 5).unwrap();
    assert!(progress.rows.iter().all(|row| row.trials.abs_diff(progress.done / 5) <= 1));
}

#[test]
fn a_row_is_the_same_in_any_sweep() {
    let alone = sweep(10, "0.15", 20, vec![LaneSettings::of(Algorithm::Bfs)]).run(|_| {});
    let among_others = sweep(10, "0:0.3:0.05", 20, default_lanes()).run(|_| {});
    assert_eq!(serde_json::json!(alone[0]), serde_json::json!(among_others[3 * 3 + 1]));
}

#[test]
fn all_searches_solve_the_same_mazes_and_the_exact_ones_agree_on_length() {
    let algos = [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar, Algorithm::Jps, Algorithm::Surveyor];
    for rows in sweep(12, "0:0.6:0.2", 40, algos.map(LaneSettings::of).into()).run(|_| {}).chunks(algos.len()) {
        assert!(rows.iter().all(|row| row.solved == rows[0].solved));
        assert!(rows[2..].iter().all(|row| row.estimate(Measure::PathMoves) == rows[1].estimate(Measure::PathMoves)));
    }
}

#[test]
fn on_a_larger_grid_the_drop_closes_in_on_the_percolation_threshold() {
    let flood = LaneSettings { walk: WalkRule::None, ..LaneSettings::of(Algorithm::Bfs) };
    let chances = |side| {
        let rows = sweep(side, "0.3673,0.4473", 100, vec![flood]).run(|_| {});
        (value(&rows[0], Measure::Solved), value(&rows[1], Measure::Solved))
    };
    let (small, large) = (chances(12), chances(160));
    assert!(large.0 > 0.65 && large.1 < 0.1, "{large:?}");
    assert!(small.0 - small.1 < 0.45, "{small:?}");
}

#[test]
fn a_typical_maze_is_solvable_and_near_the_means() {
    let sweep = sweep(16, "0.3,1", 100, default_lanes());
    let rows = sweep.run(|_| {});
    for row in &rows[..3] {
        let run = Lane::new(row.lane).run(&Grid::new(&sweep.typical(row).unwrap().generate().unwrap()));
        let ratio = run.walk_steps.unwrap() as f64 / value(row, Measure::WalkSteps);
        assert!(run.found && (0.7..1.3).contains(&ratio), "{ratio}");
    }
    assert_eq!(sweep.typical(&rows[3]), None);
}

#[test]
fn every_search_runs_on_every_kind_or_is_refused_at_once() {
    for &kind in Kind::value_variants() {
        for &algo in Algorithm::value_variants() {
            let recipe = Recipe { kind, size: Size::clamped(8, 8), ..Recipe::default() };
            let suits = LaneSettings::of(algo).check_on(recipe.generate().unwrap().layout()).is_ok();
            let sweep = Sweep::new(recipe, &"0.1".parse().unwrap(), 2, vec![LaneSettings::of(algo)]);
            assert_eq!(sweep.ok().map(|sweep| sweep.run(|_| {})[0].trials), suits.then_some(2), "{kind:?} {algo:?}");
        }
    }
}
