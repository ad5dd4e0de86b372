//! Which mazes a sweep builds, and their raw rows.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    Densities, Row,
    row::Trial,
    runner::{TrialRunner, Wanted},
};
use crate::{
    maze::{
        Size,
        generate::{GenerateError, Kind, Recipe, Share},
    },
    race::{Algorithm, Counters, LaneSettings, Unsuitable},
};

/// Trials' seeds have at most eleven digits, which a spreadsheet shows and saves in full.
const SEEDS: u64 = 100_000_000_000;

/// Why a sweep cannot run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SweepError {
    #[error("the number of trials must be from 1 to {}", Sweep::MAX_TRIALS)]
    Trials,
    #[error("a sweep needs at least one search")]
    NoSearch,
    #[error(transparent)]
    Lane(#[from] Unsuitable),
    #[error(transparent)]
    Maze(#[from] GenerateError),
}

/// One search on one maze: a raw row of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TrialRun {
    /// The chance of an obstacle; `None` for a kind of maze that has no density.
    pub density: Option<Share>,
    /// The seed that rebuilds the maze.
    pub seed: u64,
    /// What the search did. All counts are 0 if fewer than two cells were free.
    #[serde(flatten)]
    pub counters: Counters,
}

/// A density, and the seed of its first trial.
#[derive(Clone, Copy, Debug, PartialEq)]
struct DensitySeeds {
    density: Option<Share>,
    first_seed: u64,
}

impl DensitySeeds {
    /// The seeds depend on the density itself and not on its place in the list, so a row comes out
    /// the same in any sweep, and rows at different densities are independent.
    fn new(sweep_seed: u64, density: Option<Share>) -> Self {
        let scramble = |seed| Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let bits = density.map_or(u64::MAX, |density| density.value().to_bits());
        Self { density, first_seed: scramble(scramble(sweep_seed) ^ bits) % SEEDS }
    }
}

/// An experiment: some searches on the same random mazes, at each of several densities.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    recipe: Recipe,
    seeds: Vec<DensitySeeds>,
    trials: u64,
    lanes: Vec<LaneSettings>,
    wanted: Wanted,
}

impl Sweep {
    /// The most trials at one density.
    pub const MAX_TRIALS: u64 = 1_000_000_000;

    /// `trials` mazes like `recipe` at each density, or just `trials` if its kind has no density.
    /// The recipe's seed decides all the mazes' seeds.
    pub fn new(
        recipe: Recipe,
        densities: &Densities,
        trials: u64,
        lanes: Vec<LaneSettings>,
    ) -> Result<Self, SweepError> {
        if !(1..=Self::MAX_TRIALS).contains(&trials) {
            return Err(SweepError::Trials);
        }
        if lanes.is_empty() {
            return Err(SweepError::NoSearch);
        }
        lanes.iter().try_for_each(|lane| lane.check_for(recipe.size))?;
        let has_thin_walls = recipe.kind.has_braid() || recipe.kind == Kind::Contest;
        if has_thin_walls && lanes.iter().any(|lane| lane.algo == Algorithm::Jps) {
            return Err(Unsuitable::JumpsAmongThinWalls.into());
        }
        // A small maze shows, quickly, whether the generator refuses the recipe outright.
        let size = Size::clamped(recipe.size.rows().min(32), recipe.size.cols().min(32));
        match (Recipe { size, start: None, goals: Vec::new(), ..recipe }).generate() {
            Ok(_) | Err(GenerateError::TooFewFreeCells) => {}
            Err(refusal) => return Err(refusal.into()),
        }
        let seeds = if recipe.kind.has_density() {
            densities.values().iter().map(|&density| DensitySeeds::new(recipe.seed, Some(density))).collect()
        } else {
            vec![DensitySeeds::new(recipe.seed, None)]
        };
        Ok(Self { recipe, seeds, trials, lanes, wanted: Wanted::Everything })
    }

    /// What the mazes have in common, with the sweep's own seed.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The searches, in the order of each density's rows.
    pub fn lanes(&self) -> &[LaneSettings] {
        &self.lanes
    }

    /// How many mazes there are, over all densities.
    pub fn mazes(&self) -> u64 {
        self.seeds.len() as u64 * self.trials
    }

    /// One of the mazes behind `row`: solved if any was, with a path and a walk near the row's means.
    /// `None` if no trial had room for a start and a goal. Nothing is generated or searched.
    pub fn typical(&self, row: &Row) -> Option<Recipe> {
        row.typical_seed().map(|seed| self.recipe_at(row.density, seed))
    }

    /// The same sweep, in which only the estimates that are `wanted` come out right.
    pub(crate) fn wanting(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    /// Adds to `sweeps` whatever runs of this one they do not make already, so that none is made twice.
    pub(crate) fn join(mut self, sweeps: &mut Vec<Self>) {
        for other in sweeps.iter() {
            if other.has_mazes_of(&self) {
                self.lanes.retain(|lane| !other.lanes.contains(lane));
            }
        }
        match sweeps.iter_mut().find(|other| other.has_mazes_of(&self) && self.has_mazes_of(other)) {
            Some(twin) => twin.lanes.extend(self.lanes),
            None if self.lanes.is_empty() => {}
            None => sweeps.push(self),
        }
    }

    /// This sweep's rows, from `sweeps` that it has [joined](Self::join) and the rows of each.
    pub(crate) fn rows_among(&self, sweeps: &[Self], rows: &[Vec<Row>]) -> Vec<Row> {
        let sources = sweeps.iter().zip(rows).filter(|(other, _)| other.has_mazes_of(self));
        let key = |row: &Row| (row.density.map(|density| density.value().to_bits()), row.lane);
        let found: FxHashMap<_, _> = sources.flat_map(|(_, rows)| rows).map(|row| (key(row), row)).collect();
        self.empty_rows().iter().map(|row| found[&key(row)].clone()).collect()
    }

    /// Whether it runs all the mazes of `other`, and learns as much from them.
    fn has_mazes_of(&self, other: &Self) -> bool {
        (&self.recipe, self.trials) == (&other.recipe, other.trials)
            && self.wanted >= other.wanted
            && (self.seeds == other.seeds || other.seeds.iter().all(|seeds| self.seeds.contains(seeds)))
    }

    /// The raw rows, by density, then trial, then search. They are worked out on rayon's pool a
    /// batch at a time as they are read, so memory does not grow with the trials.
    pub fn trial_runs(&self) -> impl Iterator<Item = TrialRun> + '_ {
        let batch = (4_000_000 / self.recipe.size.area()).min(2048).max(2 * rayon::current_num_threads());
        (0..self.mazes()).step_by(batch).flat_map(move |first| {
            let runs_at = |runner: &mut TrialRunner, offset: usize| {
                let place = first + offset as u64;
                self.runs_of(runner, self.trial((place / self.trials) as usize, place % self.trials))
            };
            let offsets = 0..(self.mazes() - first).min(batch as u64) as usize;
            let runs: Vec<Vec<_>> =
                offsets.into_par_iter().map_init(|| TrialRunner::exact(&self.lanes), runs_at).collect();
            runs.into_iter().flatten()
        })
    }

    /// The maze of one trial at the first density, counted from 0, however few trials the sweep itself has.
    pub(crate) fn nth_recipe(&self, number: u64) -> Recipe {
        self.recipe_of(self.trial(0, number))
    }

    fn runs_of(&self, runner: &mut TrialRunner, trial: Trial) -> Vec<TrialRun> {
        let (density, seed) = (self.seeds[trial.density_index].density, trial.seed);
        runner.run(&self.recipe_of(trial)).iter().map(|&counters| TrialRun { density, seed, counters }).collect()
    }

    pub(super) fn runner(&self) -> TrialRunner {
        TrialRunner::for_statistics(&self.lanes, self.recipe.kind, self.wanted)
    }

    /// A row for each density and search, before any trial.
    pub fn empty_rows(&self) -> Vec<Row> {
        self.seeds.iter().flat_map(|seeds| self.lanes.iter().map(|&lane| Row::new(seeds.density, lane))).collect()
    }

    /// The maze at `place` when every density has its first trial before any has its second.
    pub(super) fn interleaved(&self, place: u64) -> Trial {
        let densities = self.seeds.len() as u64;
        self.trial((place % densities) as usize, place / densities)
    }

    fn trial(&self, density_index: usize, number: u64) -> Trial {
        Trial { density_index, number, seed: (self.seeds[density_index].first_seed + number) % SEEDS }
    }

    pub(super) fn recipe_of(&self, trial: Trial) -> Recipe {
        self.recipe_at(self.seeds[trial.density_index].density, trial.seed)
    }

    fn recipe_at(&self, density: Option<Share>, seed: u64) -> Recipe {
        Recipe { density: density.unwrap_or(self.recipe.density), seed, ..self.recipe.clone() }
    }
}
