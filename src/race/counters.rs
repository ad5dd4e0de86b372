//! The numbers that a lane is judged by.

use serde::Serialize;

use super::{Algorithm, Guide};
use crate::{
    maze::{Cell, Cost, Grid, Turns},
    search::{Ending, Marking},
    walk::Odometer,
};

/// A lane's counters, at its end or on the way. Path fields are `None` until a goal is found, and
/// walk fields are `None` without a walker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Counters {
    /// The search.
    pub algo: Algorithm,
    /// Whether a goal was reached.
    pub found: bool,
    /// Moves on the path, one fewer than its cells.
    pub path_moves: Option<u64>,
    /// Quarter turns on the path.
    pub path_turns: Option<Turns>,
    /// The path's entry costs plus the penalty for its turns.
    pub path_cost: Option<Cost>,
    /// Distinct cells ever put in the frontier.
    pub discovered: u64,
    /// Distinct cells whose neighbours were examined.
    pub expanded: u64,
    /// Marked cells as a percentage of free cells.
    pub visited_percent: f64,
    /// The most entries waiting at once.
    pub peak_frontier: u64,
    /// Moves walked.
    pub walk_steps: Option<u64>,
    /// Quarter turns made.
    pub walk_turns: Option<Turns>,
    /// The walk's entry costs plus the penalty for its turns.
    pub walk_cost: Option<Cost>,
    /// How the lane ended, once it has.
    pub ended: Option<Ending>,
}

impl Guide {
    /// The path, once the lane has found one.
    pub fn path(&self, grid: &Grid) -> Option<Vec<Cell>> {
        if self.ending() == Some(Ending::Found) { self.driver().path(grid) } else { None }
    }

    /// The counters now, given what this lane's walker has counted.
    pub fn counters(&self, grid: &Grid, walked: Odometer) -> Counters {
        let (settings, tally) = (self.settings(), self.driver().tally());
        let totals = if self.ending() == Some(Ending::Found) { self.driver().path_totals(grid) } else { None };
        let path = totals.map(|totals| Odometer::of_path(totals, settings.heading, settings.turn_penalty));
        let walked = settings.walks().then_some(walked);
        let marked = if settings.mark == Marking::Discovery { tally.discovered } else { tally.expanded };
        Counters {
            algo: settings.algo,
            found: path.is_some(),
            path_moves: path.map(|path| path.steps),
            path_turns: path.map(|path| path.turns),
            path_cost: path.map(|path| path.cost),
            discovered: tally.discovered,
            expanded: tally.expanded,
            visited_percent: 100.0 * marked as f64 / grid.free_cells() as f64,
            peak_frontier: tally.peak_frontier,
            walk_steps: walked.map(|walk| walk.steps),
            walk_turns: walked.map(|walk| walk.turns),
            walk_cost: walked.map(|walk| walk.cost),
            ended: self.ending(),
        }
    }
}
