//! The fastest route through a maze or along given cells, and the fastest of its shortest routes.

use std::sync::Arc;

use super::{
    Motion, Profile, ProfileError, Route,
    motion::Model,
    route_planner::RoutePlanner,
    search_space::{GoalDistances, SearchSpace},
};
use crate::{
    Choice,
    maze::{Heading, Maze, Pos},
};

/// The most cells that a maze can have for the built-in mouse to explore it.
pub(super) const MAX_EXPLORED_CELLS: usize = 65 * 65;

/// The most memory for the ways past curves.
const MAX_CURVE_BYTES: usize = 1 << 30;
/// The share of the time that the shortest route takes, roughly.
const SHORTEST_SHARE: f64 = 0.15;

/// Why nothing can be planned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum PlanError {
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error("{cells} cells is past the limit of {} for {} motion", motion.max_cells(), motion.name())]
    TooLarge { cells: usize, motion: Motion },
    #[error("this mouse speeds up or brakes too slowly for so large a maze: the plan is past the limit of 1 GB")]
    TooSluggish,
    #[error("a trail needs at least one cell, and each must share a side with the next")]
    BrokenTrail,
    #[error("{0} cells is past the limit of {max} for exploring", max = MAX_EXPLORED_CELLS)]
    TooLargeToExplore(usize),
}

pub(super) fn model_for(cells: usize, profile: &Profile) -> Result<Model, PlanError> {
    profile.check()?;
    if cells > profile.motion.max_cells() {
        return Err(PlanError::TooLarge { cells, motion: profile.motion });
    }
    Ok(Model::new(profile))
}

impl Route {
    /// The fastest route from the start, facing north, to a goal; `None` if there is none.
    pub fn fastest(maze: &Maze, profile: &Profile) -> Result<Option<Self>, PlanError> {
        let model = model_for(maze.size().area(), profile)?;
        let Some(maze) = GoalDistances::new(maze) else { return Ok(None) };
        let mut planner = RoutePlanner::new(SearchSpace::Maze(maze), model, Heading::North);
        loop {
            if let Some(route) = work(&mut planner)? {
                return Ok(Some(route));
            }
        }
    }

    /// The fastest way to drive through exactly these cells, which may double back or cross. The
    /// mouse begins `facing` a side.
    pub fn along(cells: &[Pos], facing: Heading, profile: &Profile) -> Result<Self, PlanError> {
        let model = model_for(cells.len(), profile)?;
        let joined = |pair: &[Pos]| matches!(pair[0].gap(pair[1]), (0, 1) | (1, 0));
        if cells.is_empty() || facing.is_diagonal() || !cells.windows(2).all(joined) {
            return Err(PlanError::BrokenTrail);
        }
        Ok(RoutePlanner::new(SearchSpace::Path(cells.to_vec()), model, facing).finish())
    }
}

/// The two routes that the Mouse screen races against each other.
#[derive(Clone, Debug)]
pub struct Plans {
    /// The fastest of the routes with the fewest moves.
    pub shortest: Route,
    /// The fastest of all routes; the same as [`Self::shortest`] unless another beats it.
    pub fastest: Route,
}

impl Plans {
    /// Plans both at once; `None` if no goal can be reached.
    pub fn new(maze: &Maze, profile: &Profile) -> Result<Option<Self>, PlanError> {
        Self::watched(maze, profile, |_| {})
    }

    /// The same, and tells `watch` its [progress](Planning::progress) as it goes.
    pub fn watched(maze: &Maze, profile: &Profile, mut watch: impl FnMut(f64)) -> Result<Option<Self>, PlanError> {
        let Some(mut planning) = Planning::new(maze, profile)? else { return Ok(None) };
        loop {
            match planning.work()? {
                Some(plans) => return Ok(Some(plans)),
                None => watch(planning.progress()),
            }
        }
    }
}

fn work(planner: &mut RoutePlanner) -> Result<Option<Route>, PlanError> {
    if planner.bytes_for_curves() > MAX_CURVE_BYTES { Err(PlanError::TooSluggish) } else { Ok(planner.work()) }
}

/// [`Plans`] as a job for a [`Task`](crate::platform::Task), for mazes too large to plan in a frame.
pub struct Planning {
    maze: Arc<GoalDistances>,
    planner: Option<RoutePlanner>,
    shortest: Option<Route>,
    progress: f64,
}

impl Planning {
    /// `None` if no goal can be reached.
    pub fn new(maze: &Maze, profile: &Profile) -> Result<Option<Self>, PlanError> {
        let model = model_for(maze.size().area(), profile)?;
        Ok(GoalDistances::new(maze).map(|maze| {
            let planner = RoutePlanner::new(SearchSpace::FewestMoves(maze.clone()), model, Heading::North);
            Self { maze, planner: Some(planner), shortest: None, progress: 0.0 }
        }))
    }

    /// About how much is done, from 0 to 1. It never falls.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// Works for about a millisecond, as [`Iterator::next`] does. That ends with no report where this gives an error.
    pub fn work(&mut self) -> Result<Option<Plans>, PlanError> {
        let Some(planner) = &mut self.planner else { return Ok(None) };
        let Some(route) = work(planner)? else {
            let (before, share) =
                if self.shortest.is_some() { (SHORTEST_SHARE, 1.0 - SHORTEST_SHARE) } else { (0.0, SHORTEST_SHARE) };
            self.progress = self.progress.max(before + share * planner.progress());
            return Ok(None);
        };
        let Some(shortest) = self.shortest.clone() else {
            self.shortest = Some(route);
            planner.plan_in(SearchSpace::Maze(self.maze.clone()));
            return Ok(None);
        };
        (self.planner, self.progress) = (None, 1.0);
        let fastest = if route.seconds() < shortest.seconds() * (1.0 - 1e-9) { route } else { shortest.clone() };
        Ok(Some(Plans { shortest, fastest }))
    }
}

impl Iterator for Planning {
    type Item = Option<Plans>;

    fn next(&mut self) -> Option<Self::Item> {
        self.planner.as_ref()?;
        self.work().ok()
    }
}
