//! The sweeps that a report needs, and running them.

use std::{iter, num::NonZeroUsize};

use super::{
    brief::Brief,
    page::{self, Report},
    sections,
    study::{Studies, Study, Topic},
};
use crate::{
    experiment::{Densities, Progress, Row, Sweep, SweepError},
    maze::{
        Size, TurnPenalty,
        generate::{Kind, Recipe},
    },
    race::{Algorithm, Course, LaneSettings},
    search::Ties,
    walk::WalkRule,
};

/// The sides of the square mazes whose chance of being solved is set beside the brief's own.
const SIDES: [u32; 3] = [10, 100, 200];
/// Extra densities around the percolation threshold, where large mazes change fast.
const CLOSE_UP: &str = "0.35:0.45:0.01";
/// From open ground to narrow corridors.
const KINDS: [Kind; 6] =
    [Kind::Scatter, Kind::Caves, Kind::Rooms, Kind::TunnelsBraided, Kind::Tunnels, Kind::Backtracker];
const PENALTIES: [f64; 6] = [0.0, 0.5, 1.0, 2.0, 5.0, 10.0];

/// What a report's [job](Experiments::job) has to say.
#[derive(Clone, Debug, PartialEq)]
pub enum ReportProgress {
    /// The share of the mazes that are done, from 0 to 1.
    Working(f32),
    /// The last item.
    Done(Report),
}

/// A report's sweeps, checked and ready to run.
#[derive(Clone, Debug)]
pub struct Experiments {
    studies: Studies,
    /// What is really run. Studies share many runs, and these make each once.
    sweeps: Vec<Sweep>,
}

impl Experiments {
    /// Plans the sweeps, and refuses a brief that cannot be met. Nothing long is run.
    pub fn new(brief: Brief) -> Result<Self, SweepError> {
        let (mut studies, mut sweeps) = (Vec::new(), Vec::new());
        let mut plan = |topic: Topic, recipe, densities: &Densities, lanes| {
            if topic.is_in(&brief) {
                let sweep = Sweep::new(recipe, densities, brief.trials, lanes)?.wanting(topic.wanted());
                sweep.clone().join(&mut sweeps);
                studies.push(Study { topic, sweep, rows: Vec::new() });
            }
            Ok::<(), SweepError>(())
        };
        let of_kind = |kind| Recipe { kind, start: None, goals: Vec::new(), ..brief.recipe };
        let (scatter, focus) = (of_kind(Kind::Scatter), Densities::from(brief.focus()));
        plan(Topic::Searches, scatter.clone(), &brief.densities, brief.lanes())?;

        let bfs = LaneSettings { walk: WalkRule::None, ..LaneSettings::of(Algorithm::Bfs) };
        let closer = brief.densities.refined(&CLOSE_UP.parse().expect("a valid range"));
        for size in sizes(brief.recipe.size) {
            plan(Topic::Reach, Recipe { size, ..scatter.clone() }, &closer, vec![bfs])?;
        }

        // Only the Hendrix lab's own report follows the options.
        let own = if brief.lab == Some(Course::Hendrix) { &brief } else { &Brief::of(Some(Course::Hendrix)) };
        let pair =
            [Algorithm::Dfs, Algorithm::Bfs].map(|algo| LaneSettings { algo, walk: WalkRule::None, ..own.settings });
        let recipe = Recipe { seed: brief.recipe.seed, ..own.recipe.clone() };
        plan(Topic::Hendrix, recipe.clone(), &focus, pair.into())?;
        if recipe.kind != Kind::Tunnels {
            plan(Topic::Hendrix, Recipe { kind: Kind::Tunnels, ..recipe }, &focus, pair.into())?;
        }

        let walkers: Vec<_> = brief.lanes().into_iter().filter(LaneSettings::walks).collect();
        if !walkers.is_empty() {
            let rivals = surveyor_and_rivals(brief.settings);
            plan(Topic::Surveyor, scatter.clone(), &brief.densities, rivals.into())?;
            let extra = Some(brief.rival_kind()).filter(|kind| !KINDS.contains(kind));
            for kind in KINDS.into_iter().chain(extra) {
                plan(Topic::Kinds, of_kind(kind), &focus, walkers.clone())?;
                plan(Topic::SurveyorKinds, of_kind(kind), &focus, rivals[..2].into())?;
            }
        }

        plan(Topic::Ties, scatter.clone(), &focus, tie_rules(brief.settings))?;
        plan(Topic::Turns, scatter, &focus, penalised(brief.settings))?;
        Ok(Self { studies: Studies { brief, all: studies }, sweeps })
    }

    /// The sweep of the brief's own searches and densities, or of the stack and queue in the Hendrix lab's report.
    pub fn main_sweep(&self) -> &Sweep {
        &self.studies.main().sweep
    }

    /// How many mazes will be built in all.
    pub fn mazes(&self) -> u64 {
        self.sweeps.iter().map(Sweep::mazes).sum()
    }

    /// Makes the report on every thread of rayon's pool. `on_progress` hears now and then how many
    /// mazes have been begun.
    pub fn run(self, on_progress: impl Fn(u64) + Sync) -> Report {
        let (mut rows, mut before) = (Vec::new(), 0);
        for sweep in &self.sweeps {
            rows.push(sweep.run(|begun| on_progress(before + begun)));
            before += sweep.mazes();
        }
        self.write(&rows)
    }

    /// Makes the same report as a resumable job on one thread, fit for a [`Task`](crate::platform::Task).
    pub fn job(self) -> impl Iterator<Item = Option<ReportProgress>> + Send + 'static {
        self.job_on(NonZeroUsize::MIN)
    }

    /// As [`Self::job`], but each slice keeps this many threads busy.
    pub fn job_on(self, threads: NonZeroUsize) -> impl Iterator<Item = Option<ReportProgress>> + Send + 'static {
        let (mut rows, mut done, mazes) =
            (vec![Vec::new(); self.sweeps.len()], vec![0; self.sweeps.len()], self.mazes());
        let sweeps = self.sweeps.clone().into_iter().enumerate();
        let mut slices = sweeps.flat_map(move |(place, sweep)| sweep.job_on(threads).map(move |slice| (place, slice)));
        let mut unwritten = Some(self);
        iter::from_fn(move || match slices.next() {
            Some((place, Some(progress))) => {
                Progress { done: done[place], rows: rows[place] } = progress;
                Some(Some(ReportProgress::Working(done.iter().sum::<u64>() as f32 / mazes as f32)))
            }
            Some((_, None)) => Some(None),
            None => unwritten.take().map(|experiments| Some(ReportProgress::Done(experiments.write(&rows)))),
        })
    }

    /// The page, given the rows of each sweep.
    fn write(mut self, rows: &[Vec<Row>]) -> Report {
        for study in &mut self.studies.all {
            study.rows = study.sweep.rows_among(&self.sweeps, rows);
        }
        page::write(&self.studies, &sections::all(&self.studies))
    }
}

fn sizes(own: Size) -> Vec<Size> {
    let others = SIDES.map(|side| Size::clamped(side, side)).into_iter().filter(|&size| size != own);
    let mut sizes: Vec<_> = others.chain([own]).collect();
    sizes.sort_by_key(|size| size.area());
    sizes
}

/// A*, the surveyor and the scout. With four moves and free turns, the first two both promise the
/// fewest moves, so only their walks differ.
fn surveyor_and_rivals(shared: LaneSettings) -> [LaneSettings; 3] {
    let usual = LaneSettings::default();
    let walk = if shared.walk == WalkRule::None { usual.walk } else { shared.walk };
    let heading = if shared.heading.is_diagonal() { usual.heading } else { shared.heading };
    [Algorithm::Astar, Algorithm::Surveyor, Algorithm::Scout].map(|algo| LaneSettings {
        algo,
        mark: shared.mark,
        ties: shared.ties,
        walk,
        heading,
        ..usual
    })
}

/// A* under each tie rule, then DFS and BFS, all with a walker.
fn tie_rules(shared: LaneSettings) -> Vec<LaneSettings> {
    let walk = if shared.walk == WalkRule::None { WalkRule::default() } else { shared.walk };
    let rules = [Ties::Newest, Ties::LowestH, Ties::Heap, Ties::Oldest].map(|ties| (Algorithm::Astar, ties));
    let lanes = rules.into_iter().chain([Algorithm::Dfs, Algorithm::Bfs].map(|algo| (algo, shared.ties)));
    lanes.map(|(algo, ties)| LaneSettings { algo, ties, walk, ..shared }).collect()
}

/// An exact A* for each of the usual turn penalties, and for the brief's own.
fn penalised(shared: LaneSettings) -> Vec<LaneSettings> {
    let mut penalties = [&PENALTIES.map(TurnPenalty::nearest)[..], &[shared.turn_penalty]].concat();
    penalties.sort_unstable();
    penalties.dedup();
    let exact = LaneSettings { algo: Algorithm::Astar, heuristic: None, weight: Default::default(), ..shared };
    penalties.into_iter().map(|turn_penalty| LaneSettings { turn_penalty, walk: WalkRule::None, ..exact }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Wanted;

    #[test]
    fn sharing_runs_and_skipping_unread_ones_changes_nothing_on_the_page() {
        let small = Recipe { size: Size::clamped(9, 12), ..Recipe::default() };
        let usual = Brief { recipe: small, trials: 4, densities: "0.25,0.5".parse().unwrap(), ..Brief::default() };
        let unwalked = LaneSettings { walk: WalkRule::None, ..usual.settings };
        let explorers = vec![Algorithm::Bfs, Algorithm::Surveyor, Algorithm::WallLeft];
        for brief in [Brief { settings: unwalked, ..usual.clone() }, Brief { algos: explorers, ..usual.clone() }, usual]
        {
            let experiments = Experiments::new(brief).unwrap();
            let mut apart = experiments.studies.clone();
            for study in &mut apart.all {
                study.rows = study.sweep.clone().wanting(Wanted::Everything).run(|_| {});
            }
            assert!(experiments.run(|_| {}) == page::write(&apart, &sections::all(&apart)));
        }
    }
}
