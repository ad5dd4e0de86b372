//! What a planner tells the surveyor: a route, and the doubts about it.

use std::task::Poll;

use super::{Knowledge, knowledge::moves_between};
use crate::maze::{Cell, Heading, Headings};

/// Doubts within about this many moves of the start or a goal count as being at that end.
const END_RADIUS: f32 = 3.0;

/// Finds the best route from the start to a goal, by any measure that a wall can only make worse.
pub trait Planner: Clone + Send + Sync {
    /// Forgets any earlier maze.
    fn begin(&mut self, _known: &Knowledge) {}

    /// The best route if everything unsensed is open, as in [`Knowledge::hoped_maze`], or `None` if
    /// there is none. After [`Poll::Pending`] it is asked again with the same knowledge.
    fn plan(&mut self, known: &Knowledge) -> Poll<Option<Proposal>>;
}

/// Standing on any one of some cells would settle this much doubt.
#[derive(Clone, Copy, Debug)]
struct Doubt {
    cell: Cell,
    /// The cells are those on these sides of `cell`. If there are none, it is `cell` itself.
    sides: Headings,
    worth: f32,
}

/// A route that nothing can beat, and what must be sensed before it can be trusted.
#[derive(Clone, Debug, Default)]
pub struct Proposal {
    pub(super) route: Vec<Cell>,
    doubts: Vec<Doubt>,
    /// For how many more new cells the targets are used, because a fresh plan would be slow.
    pub(super) valid_for: usize,
}

impl Proposal {
    /// Proposes `route`, a list of neighbouring cells from the start to a goal, which needs each of
    /// its moves to be open.
    pub fn new(known: &Knowledge, route: Vec<Cell>) -> Self {
        Self::with_share(known, route, 1.0)
    }

    /// Proposes `route` as a `share` of the likely routes.
    pub(super) fn with_share(known: &Knowledge, route: Vec<Cell>, share: f32) -> Self {
        let mut proposal = Self::default();
        for pair in route.windows(2) {
            proposal.doubt(known, pair[0], pair[1], share);
        }
        Self { route, ..proposal }
    }

    /// Says that a `share`, above 0, of the likely routes need the hoped move between the neighbours
    /// `from` and `to`. Nothing is proved while a move given here is unsure.
    pub(super) fn doubt(&mut self, known: &Knowledge, from: Cell, to: Cell, share: f32) {
        if !known.is_doubtful(from, to) {
            return;
        }
        if known.has_thin_walls() {
            self.doubts.extend([from, to].map(|cell| Doubt { cell, sides: Headings::NONE, worth: share }));
        } else {
            // Routes fan out from both ends, so an obstacle near one also spoils the next best routes.
            let from_start = moves_between(known.start_pos(), known.size().pos(to));
            let worth = share / (from_start.min(known.moves_to_goal(to)) as f32 + END_RADIUS).sqrt();
            self.doubts.push(Doubt { cell: to, sides: known.hoped_exits(to), worth });
        }
    }

    /// Gives each cell to stand on, with a share of the doubt that this would settle. A cell can have several shares.
    #[inline(always)]
    pub(super) fn for_each_target(&self, known: &Knowledge, mut target: impl FnMut(Cell, f32)) {
        for &Doubt { cell, sides, worth } in &self.doubts {
            if sides.is_empty() {
                target(cell, worth);
            }
            for side in Heading::SIDES.into_iter().filter(|&side| sides.has(side)) {
                target(known.step(cell, side), worth);
            }
        }
    }

    pub(super) fn is_proved(&self) -> bool {
        !self.route.is_empty() && self.doubts.is_empty()
    }
}
