//! Known legs with terrain, diagonals or a turn penalty: A* over (cell, heading).

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{
    maze::{Cell, Cost, Grid, Heading, Headings, Moves, TurnPenalty},
    search::{Heuristic, Pose},
};

/// States expanded per call: about a millisecond.
const SLICE: u32 = 10_000;

/// Cost first, then eighths of a circle turned.
type Effort = (Cost, u32);

#[derive(Clone, Copy, Debug, Default)]
struct State {
    cost: Cost,
    eighths: u32,
    /// The leg that this was reached in.
    stamp: u16,
    parent_heading: Heading,
    expanded: bool,
}

/// Fields in the order that they are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    f: Cost,
    eighths: u32,
    /// Arrivals wait behind equal ways that are still under way, then come in neighbour order.
    arrives: bool,
    heading: Heading,
    cell: Cell,
}

#[derive(Debug, Default)]
pub(super) struct CheapestLegs {
    stamp: u16,
    states: Vec<State>,
    /// Not empty exactly while a plan is under way.
    open: BinaryHeap<Reverse<Candidate>>,
}

impl CheapestLegs {
    pub fn abandon(&mut self) {
        self.open.clear();
    }

    /// Writes the leg, last move first, or returns `false` if it needs another call. The `known`
    /// moves must join the two cells.
    pub fn plan(
        &mut self,
        grid: &Grid,
        known: &[Headings],
        (moves, penalty): (Moves, TurnPenalty),
        from: Pose,
        to: Cell,
        backwards: &mut Vec<Heading>,
    ) -> bool {
        let bits = moves.heading_bits();
        let index = |cell: Cell, heading: Heading| cell.index() << bits | heading.index();
        let after_turn = |(cost, eighths): Effort, from: Heading, to: Heading| {
            let turn = from.turn_to(to).amount();
            (cost + penalty.cost(turn), eighths + turn.eighths() as u32)
        };
        if self.open.is_empty() {
            if self.states.len() != known.len() << bits || self.stamp == u16::MAX {
                self.states.clear();
                self.states.resize(known.len() << bits, State::default());
                self.stamp = 0;
            }
            self.stamp += 1;
            let Pose { cell, heading } = from;
            self.states[index(cell, heading)] = State { stamp: self.stamp, ..State::default() };
            self.open.push(Reverse(Candidate { f: Cost::ZERO, eighths: 0, arrives: false, heading, cell }));
        }

        let (stamp, target, heuristic) = (self.stamp, grid.pos(to), Heuristic::best_for(moves));
        for _ in 0..SLICE {
            let Reverse(Candidate { mut cell, heading: mut facing, arrives, .. }) =
                self.open.pop().expect("known moves join every two stops");
            if arrives {
                while cell != from.cell {
                    backwards.push(facing);
                    (cell, facing) =
                        (grid.step(cell, facing.opposite()), self.states[index(cell, facing)].parent_heading);
                }
                self.abandon();
                return true;
            }
            let here = &mut self.states[index(cell, facing)];
            if std::mem::replace(&mut here.expanded, true) {
                continue;
            }
            let effort = (here.cost, here.eighths);
            for heading in known[cell.index()] {
                let next = grid.step(cell, heading);
                let (cost, eighths) = after_turn(effort, facing, heading);
                let cost = cost + grid.move_cost(next, heading);
                // No use if turning on the spot from another arrival does better.
                let outdone = moves.headings().any(|other| {
                    let rival = &self.states[index(next, other)];
                    rival.stamp == stamp && {
                        let turned = after_turn((rival.cost, rival.eighths), other, heading);
                        turned < (cost, eighths) || (other == heading && turned == (cost, eighths))
                    }
                });
                if !outdone {
                    self.states[index(next, heading)] =
                        State { cost, eighths, stamp, parent_heading: facing, expanded: false };
                    let f = cost + heuristic.between(grid.pos(next), target);
                    self.open.push(Reverse(Candidate { f, eighths, arrives: next == to, heading, cell: next }));
                }
            }
        }
        false
    }
}
