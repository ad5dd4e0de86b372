//! Heading for the goal as if the unknown were open.

use std::task::Poll;

use super::{
    Decision, Explorer, Knowledge,
    field::{Field, NO_WAY},
    lattice::Lattice,
};
use crate::{
    maze::{Cell, Cost, TurnPenalty},
    search::{Ending, Pose},
};

/// Takes the unknown to be open, and replans at each surprise.
#[derive(Clone, Debug)]
pub struct Scout {
    penalty: TurnPenalty,
    lattice: Lattice,
    field: Field,
}

impl Scout {
    /// A scout that pays `penalty` for turning.
    pub fn new(penalty: TurnPenalty) -> Self {
        let lattice = Lattice::new(penalty);
        Self { penalty, lattice, field: Field::new(lattice) }
    }

    /// Where the best move from `pose` lands, unless the field has no way on from there.
    fn next_pose(&self, known: &Knowledge, pose: Pose) -> Option<Pose> {
        let cost = self.field.cost(self.lattice.node(pose));
        let is_best = |next: &Pose| {
            let turn: Cost = self.penalty.cost(pose.heading.turn_to(next.heading).amount());
            turn + known.entry_cost(next.cell) + self.field.cost(self.lattice.node(*next)) == cost
        };
        let crow_flight = |next: &Pose| {
            let gaps = known.goals().iter().map(|&goal| known.size().pos(next.cell).gap(goal));
            gaps.map(|(rows, cols)| rows * rows + cols * cols).min()
        };
        let moves = known.hoped_exits(pose.cell).map(|heading| Pose { cell: known.step(pose.cell, heading), heading });
        moves.filter(is_best).min_by_key(crow_flight)
    }
}

impl Explorer for Scout {
    fn begin(&mut self, known: &Knowledge) {
        self.field.begin(known);
    }

    fn decide(&mut self, known: &Knowledge, pose: Pose) -> Decision {
        match self.field.settle(known, self.lattice.node(pose)) {
            Poll::Pending => Decision::Think,
            Poll::Ready(NO_WAY) => Decision::Finish(Ending::Unreachable),
            Poll::Ready(_) => {
                self.next_pose(known, pose).map_or(Decision::Finish(Ending::Found), |next| Decision::Move(next.heading))
            }
        }
    }

    fn believed_route(&self, known: &Knowledge, pose: Pose) -> Vec<Cell> {
        std::iter::successors(Some(pose), |&pose| self.next_pose(known, pose)).map(|pose| pose.cell).collect()
    }
}
