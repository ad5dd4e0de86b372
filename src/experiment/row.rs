//! What a sweep has learnt about one search at one density.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Estimate, stats::Moments};
use crate::{
    maze::generate::Share,
    race::{Counters, LaneSettings},
};

/// Percentages are summed in this fraction of a point: fine enough to be invisible, and coarse
/// enough that a billion squares fit in 128 bits.
const PERCENT_UNIT: f64 = 1.0 / (1u64 << 40) as f64;

/// How many of the first solved trials a typical one is chosen from.
const CANDIDATES: usize = 32;

/// One maze of a sweep. Trials at one density order by their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trial {
    /// Which of the sweep's densities it has.
    pub density_index: usize,
    pub number: u64,
    pub seed: u64,
}

/// Something that a sweep estimates. Means are over solved trials unless the name says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Measure {
    PathMoves,
    Discovered,
    Expanded,
    VisitedPercent,
    WalkSteps,
    WalkTurns,
    DiscoveredAll,
    ExpandedAll,
    PathTurns,
    /// The share of trials that reached a goal, from 0 to 1.
    Solved,
}

impl Measure {
    /// Every measure but [`Self::Solved`], in the order of a row's columns.
    pub const MEANS: [Self; 9] = [
        Self::PathMoves,
        Self::Discovered,
        Self::Expanded,
        Self::VisitedPercent,
        Self::WalkSteps,
        Self::WalkTurns,
        Self::DiscoveredAll,
        Self::ExpandedAll,
        Self::PathTurns,
    ];

    /// Its column in CSV and JSON.
    pub const fn name(self) -> &'static str {
        self.labels().0
    }

    /// What a chart's axis calls it.
    pub const fn title(self) -> &'static str {
        self.labels().1
    }

    const fn labels(self) -> (&'static str, &'static str) {
        match self {
            Self::PathMoves => ("path_moves", "Moves on the path"),
            Self::Discovered => ("discovered", "Cells discovered"),
            Self::Expanded => ("expanded", "Cells expanded"),
            Self::VisitedPercent => ("visited_percent", "Free cells visited (%)"),
            Self::WalkSteps => ("walk_steps", "Steps walked"),
            Self::WalkTurns => ("walk_turns", "Quarter turns walked"),
            Self::DiscoveredAll => ("discovered_all", "Cells discovered, all trials"),
            Self::ExpandedAll => ("expanded_all", "Cells expanded, all trials"),
            Self::PathTurns => ("path_turns", "Quarter turns on the path"),
            Self::Solved => ("p_solved", "Chance of reaching the goal"),
        }
    }

    /// What one run adds to this mean, as a whole number of [`Self::unit`]s.
    #[inline]
    fn sample(self, run: &Counters) -> Option<u64> {
        match self {
            Self::DiscoveredAll => Some(run.discovered),
            Self::ExpandedAll => Some(run.expanded),
            _ if !run.found => None,
            Self::PathMoves => run.path_moves,
            Self::Discovered => Some(run.discovered),
            Self::Expanded => Some(run.expanded),
            Self::VisitedPercent => Some((run.visited_percent / PERCENT_UNIT + 0.5) as u64),
            Self::WalkSteps => run.walk_steps,
            Self::WalkTurns => run.walk_turns.map(|turns| turns.eighths()),
            Self::PathTurns => run.path_turns.map(|turns| turns.eighths()),
            Self::Solved => None,
        }
    }

    const fn unit(self) -> f64 {
        match self {
            Self::VisitedPercent => PERCENT_UNIT,
            Self::WalkTurns | Self::PathTurns => 0.5,
            _ => 1.0,
        }
    }
}

/// A solved trial that may turn out to be the typical one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    trial: Trial,
    path_moves: u64,
    effort: u64,
}

/// The statistics of one search at one density, over the trials so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The chance of an obstacle; `None` for a kind of maze that has no density.
    pub density: Option<Share>,
    /// The search and its settings.
    pub lane: LaneSettings,
    /// The trials so far.
    pub trials: u64,
    /// Those in which the search reached a goal.
    pub solved: u64,
    means: [Moments; Measure::MEANS.len()],
    candidates: Vec<Candidate>,
    /// The first trial with room for a start and a goal.
    first_maze: Option<Trial>,
}

impl Row {
    pub(super) fn new(density: Option<Share>, lane: LaneSettings) -> Self {
        Self {
            density,
            lane,
            trials: 0,
            solved: 0,
            means: Default::default(),
            candidates: Vec::new(),
            first_maze: None,
        }
    }

    /// The estimate of `measure`, unless no trial has given a sample of it.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        match measure {
            Measure::Solved => Estimate::proportion(self.solved, self.trials),
            _ => self.means[measure as usize].mean().map(|mean| mean.times(measure.unit())),
        }
    }

    /// The seed of an early solved trial whose path and effort are nearest the means; failing that,
    /// of an unsolved one.
    pub(super) fn typical_seed(&self) -> Option<u64> {
        let mean = |measure| self.estimate(measure).map_or(1.0, |mean| mean.value);
        let (path_moves, effort) = (mean(Measure::PathMoves), mean(self.effort()));
        let distance = |candidate: &Candidate| {
            (candidate.path_moves as f64 / path_moves - 1.0).abs() + (candidate.effort as f64 / effort - 1.0).abs()
        };
        let nearest = self.candidates.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|candidate| candidate.trial).or(self.first_maze).map(|trial| trial.seed)
    }

    fn effort(&self) -> Measure {
        if self.lane.walks() { Measure::WalkSteps } else { Measure::Discovered }
    }

    /// Counts one run. Trials must come in rising order.
    pub(super) fn add(&mut self, trial: Trial, run: &Counters) {
        self.trials += 1;
        self.solved += u64::from(run.found);
        for measure in Measure::MEANS {
            if let Some(sample) = measure.sample(run) {
                self.means[measure as usize].add(sample);
            }
        }
        if run.discovered > 0 {
            self.first_maze.get_or_insert(trial);
        }
        if self.candidates.len() < CANDIDATES
            && let (Some(path_moves), Some(effort)) = (run.path_moves, self.effort().sample(run))
        {
            self.candidates.push(Candidate { trial, path_moves, effort });
        }
    }

    /// Takes in the trials that another thread ran.
    pub(super) fn merge(&mut self, other: &Self) {
        self.trials += other.trials;
        self.solved += other.solved;
        self.means.iter_mut().zip(other.means).for_each(|(ours, theirs)| *ours += theirs);
        self.candidates.extend(&other.candidates);
        self.candidates.sort_unstable();
        self.candidates.truncate(CANDIDATES);
        self.first_maze = self.first_maze.into_iter().chain(other.first_maze).min();
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_map(None)?;
        row.serialize_entry("density", &self.density)?;
        row.serialize_entry("algo", &self.lane.algo)?;
        row.serialize_entry("trials", &self.trials)?;
        row.serialize_entry("solved", &self.solved)?;
        let chance = self.estimate(Measure::Solved);
        let (low, high) = chance.and_then(|chance| chance.interval).unzip();
        row.serialize_entry("p_solved", &chance.map(|chance| chance.value))?;
        row.serialize_entry("p_solved_low", &low)?;
        row.serialize_entry("p_solved_high", &high)?;
        for measure in Measure::MEANS {
            let mean = self.estimate(measure);
            row.serialize_entry(measure.name(), &mean.map(|mean| mean.value))?;
            row.serialize_entry(&format!("{}_ci", measure.name()), &mean.and_then(Estimate::margin))?;
        }
        row.serialize_entry("typical_seed", &self.typical_seed())?;
        row.end()
    }
}
