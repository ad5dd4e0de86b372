//! Moving, turning and counting.

use crate::{
    maze::{Cell, Cost, Grid, Heading, Turn, TurnPenalty, Turns},
    search::{PathTotals, Pose},
};

/// What a walk or a path has cost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odometer {
    /// Moves made.
    pub steps: u64,
    /// Turning done, the first turn from the initial heading included.
    pub turns: Turns,
    /// Entry costs plus the penalty for turns. It is also the lane's time on the race clock.
    pub cost: Cost,
}

impl Odometer {
    /// What walking a path with these `totals` costs a walker who begins `facing` that way.
    pub fn of_path(totals: PathTotals, facing: Heading, penalty: TurnPenalty) -> Self {
        let turns = totals.turning_from(facing) + totals.turns;
        Self { steps: totals.moves, turns, cost: totals.cost + penalty.cost(turns) }
    }

    #[inline]
    fn count(&mut self, stride: &Stride) {
        self.steps += 1;
        self.turns += stride.turn.amount();
        self.cost += stride.duration();
    }
}

/// One footstep: a turn on the spot, then a move. It is counted when it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// The turn before the move.
    pub turn: Turn,
    /// What the turn costs.
    pub turning: Cost,
    /// What the move costs.
    pub moving: Cost,
    /// Where it lands.
    pub to: Pose,
}

impl Stride {
    #[inline]
    fn new(grid: &Grid, from: Pose, heading: Heading, penalty: TurnPenalty) -> Self {
        let (turn, cell) = (from.heading.turn_to(heading), grid.step(from.cell, heading));
        let (turning, moving) = (penalty.cost(turn.amount()), grid.move_cost(cell, heading));
        Self { turn, turning, moving, to: Pose { cell, heading } }
    }

    /// How long it lasts on the race clock.
    #[inline]
    pub fn duration(&self) -> Cost {
        self.turning + self.moving
    }
}

/// What remains of the way to the next stop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leg {
    /// The last move first, since legs are traced backwards and walked by popping.
    pub(super) backwards: Vec<Heading>,
    /// Where a lane without a walker will appear, one unit of time from now.
    jump: Option<Cell>,
}

impl Leg {
    /// Whether the walker is at its stop.
    #[inline]
    pub fn is_walked(&self) -> bool {
        self.backwards.is_empty() && self.jump.is_none()
    }

    /// The moves still to make, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Heading> + '_ {
        self.backwards.iter().rev().copied()
    }

    /// Makes this the leg of one open move.
    #[inline]
    pub fn set_move(&mut self, heading: Heading) {
        self.backwards.clear();
        self.backwards.push(heading);
    }

    #[inline]
    pub(super) fn set_jump(&mut self, cell: Cell) {
        self.jump = Some(cell);
    }

    /// The stride that the walker at `pose` is making, unless it is at its stop.
    #[inline]
    pub fn stride(&self, grid: &Grid, pose: Pose, penalty: TurnPenalty) -> Option<Stride> {
        match (self.backwards.last(), self.jump) {
            (Some(&heading), _) => Some(Stride::new(grid, pose, heading, penalty)),
            (None, Some(cell)) => Some(Stride {
                turn: Turn::STRAIGHT,
                turning: Cost::ZERO,
                moving: Cost::MOVE,
                to: Pose { cell, ..pose },
            }),
            (None, None) => None,
        }
    }
}

/// Makes every stride of `leg` that lands by the clock time `until`, calling `on_step` with each
/// cell stepped on.
#[inline]
pub fn walk(
    grid: &Grid,
    penalty: TurnPenalty,
    (pose, leg, odometer): (&mut Pose, &mut Leg, &mut Odometer),
    until: Cost,
    mut on_step: impl FnMut(Cell),
) {
    while let Some(stride) = leg.stride(grid, *pose, penalty) {
        if odometer.cost + stride.duration() > until {
            return;
        }
        *pose = stride.to;
        if leg.backwards.pop().is_some() {
            odometer.count(&stride);
            on_step(pose.cell);
        } else {
            leg.jump = None;
            odometer.cost += stride.duration();
        }
    }
}
