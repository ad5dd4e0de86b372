//! What a planner is told about one leg.

use crate::{
    maze::{Cell, Grid, Headings, Moves, TurnPenalty},
    search::Pose,
};

/// A leg to be planned. A plan that takes several calls is given the same query each time.
#[derive(Clone, Copy, Debug)]
pub(super) struct LegQuery<'a> {
    pub grid: &'a Grid,
    /// Each cell's known moves, which must join the walker and its stop.
    pub known: &'a [Headings],
    /// How many stops there have been, as a measure of the known ground.
    pub stops: usize,
    pub moves: Moves,
    pub penalty: TurnPenalty,
    pub from: Pose,
    pub to: Cell,
}
