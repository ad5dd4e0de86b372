//! One trial at a time: a maze, and each search on it in turn.

use super::reachable::is_reachable;
use crate::{
    maze::{
        Cost, Grid, Turns,
        generate::{Kind, Recipe},
    },
    race::{Algorithm, Counters, Lane, LaneSettings},
    search::Ending,
    walk::WalkRule,
};

/// Which estimates anyone will read, from the fewest to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    /// The share solved, by searches that never give up.
    Chance,
    /// That share for any search, and the means over solved trials.
    SolvedMeans,
    /// The means over all trials too.
    Everything,
}

/// Runs trials in short slices, and keeps its lanes' buffers from one to the next.
pub(super) struct TrialRunner {
    lanes: Vec<Lane>,
    /// How many lanes at the front are there only to test whether the maze can be solved.
    probes: usize,
    takes_shortcuts: bool,
    wanted: Wanted,
    grid: Option<Grid>,
    /// The counters of the lanes that have ended.
    runs: Vec<Counters>,
    /// The cells within the start's reach, once a search has exhausted them.
    region: Option<u64>,
}

impl TrialRunner {
    /// A runner whose every counter is what `legwork solve` would give.
    pub fn exact(lanes: &[LaneSettings]) -> Self {
        let lanes = lanes.iter().copied().map(Lane::new).collect();
        Self {
            lanes,
            probes: 0,
            takes_shortcuts: false,
            wanted: Wanted::Everything,
            grid: None,
            runs: Vec::new(),
            region: None,
        }
    }

    /// A runner that gets only `discovered` and `expanded` right on an unsolvable maze. There, every
    /// textbook search discovers and expands exactly the start's region, so one of them is enough
    /// and none needs its walker. If even those two are not `wanted`, no search runs there at all.
    pub fn for_statistics(lanes: &[LaneSettings], kind: Kind, wanted: Wanted) -> Self {
        // Other kinds are seldom unsolvable.
        let is_scatter = kind == Kind::Scatter;
        let wanted = if is_scatter { wanted } else { Wanted::Everything };
        let first_textbook = lanes.iter().find(|lane| lane.algo.is_textbook());
        let probe = (is_scatter && wanted == Wanted::Everything && first_textbook.is_some_and(LaneSettings::walks))
            .then(|| LaneSettings { walk: WalkRule::None, ..LaneSettings::of(Algorithm::Bfs) });
        let probes = probe.as_slice();
        Self { probes: probes.len(), takes_shortcuts: true, wanted, ..Self::exact(&[probes, lanes].concat()) }
    }

    /// Builds the maze of `recipe`, and stands the first search on it.
    pub fn begin(&mut self, recipe: &Recipe) {
        let maze = recipe.generate().ok().filter(|maze| self.wanted == Wanted::Everything || is_reachable(maze));
        self.runs.clear();
        self.region = None;
        if self.wanted == Wanted::Chance {
            let run = |lane: &Lane| Counters { found: maze.is_some(), ..unsolved(lane.guide().settings(), 0) };
            return self.runs.extend(self.lanes.iter().map(run));
        }
        self.grid = maze.map(|maze| Grid::new(&maze));
        self.begin_next_lane();
    }

    /// Does a short slice of the trial, and gives each search's counters if that ended it.
    pub fn work(&mut self) -> Option<&[Counters]> {
        if let (Some(lane), Some(grid)) = (self.lanes.get_mut(self.runs.len()), &self.grid)
            && lane.work(grid)
        {
            let run = lane.counters(grid);
            if self.takes_shortcuts && !run.found && run.algo.is_textbook() {
                self.region = Some(run.expanded);
            }
            self.runs.push(run);
            self.begin_next_lane();
        }
        (self.runs.len() == self.lanes.len()).then(|| &self.runs[self.probes..])
    }

    /// A whole trial.
    pub fn run(&mut self, recipe: &Recipe) -> &[Counters] {
        self.begin(recipe);
        while self.work().is_none() {}
        &self.runs[self.probes..]
    }

    /// Passes over the lanes whose outcome is already known.
    fn begin_next_lane(&mut self) {
        for lane in &mut self.lanes[self.runs.len()..] {
            let settings = lane.guide().settings();
            let cells = match (&self.grid, self.region) {
                (None, _) => 0,
                (_, Some(region)) if settings.algo.is_textbook() => region,
                (Some(grid), _) => return lane.begin(grid, None),
            };
            self.runs.push(unsolved(settings, cells));
        }
    }
}

/// A run that went through `cells` cells and found no goal.
fn unsolved(settings: &LaneSettings, cells: u64) -> Counters {
    Counters {
        algo: settings.algo,
        found: false,
        path_moves: None,
        path_turns: None,
        path_cost: None,
        discovered: cells,
        expanded: cells,
        visited_percent: 0.0,
        peak_frontier: 0,
        walk_steps: settings.walks().then_some(0),
        walk_turns: settings.walks().then_some(Turns::default()),
        walk_cost: settings.walks().then_some(Cost::ZERO),
        ended: Some(Ending::Unreachable),
    }
}
