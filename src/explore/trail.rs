//! The cost from the start over sure moves, kept up to date as ground is sensed.

use std::task::Poll;

use super::{Knowledge, lattice::Lattice, wave::Wave};
use crate::{
    maze::{Cell, Cost, TurnPenalty},
    search::Pose,
};

/// Sensing only adds sure moves, so one search goes on from each new cell for the whole walk. Turns are not counted.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    wave: Wave,
    /// How many of the visited cells have been taken into account.
    heard: usize,
}

impl Trail {
    fn lattice() -> Lattice {
        Lattice::new(TurnPenalty::default())
    }

    pub fn new(known: &Knowledge) -> Self {
        let (lattice, mut wave) = (Self::lattice(), Wave::default());
        wave.start(lattice.node_count(known), lattice.node(Pose { cell: known.start(), ..Pose::default() }));
        Self { wave, heard: 0 }
    }

    /// Takes in what is new, and works towards the cost of every sensed cell.
    pub fn settle(&mut self, known: &Knowledge) -> Poll<()> {
        let lattice = Self::lattice();
        for &cell in &known.visited()[std::mem::replace(&mut self.heard, known.visited().len())..] {
            // Each new sure move has an end beside the new cell, and may be a short cut either way.
            for node in known.hoped_exits(cell).flat_map(|side| lattice.nodes_of(known.step(cell, side))) {
                lattice.predecessors(known, node, |before, _| self.wave.reopen(before));
                self.wave.reopen(node);
            }
        }
        self.wave.spread_surely(known, lattice, |_| false).map(drop)
    }

    /// The cost of reaching `cell`, if it has been sensed.
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let place = self.wave.place(Self::lattice().node(Pose { cell, ..Pose::default() }))?;
        Some(self.wave.labels()[place].cost)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Pos, Size};

    #[test]
    fn a_short_cut_lowers_the_costs_beyond_it() {
        let size = Size::clamped(5, 5);
        let cell = |row, col| size.cell(Pos::new(row, col));
        let mut known = Knowledge::new(size, Pos::new(0, 0), &[Pos::new(4, 4)], true);
        let mut trail = Trail::new(&known);
        let mut cost_after = |walk: &[(u32, u32)]| {
            for &(row, col) in walk {
                known.stand_on(cell(row, col), known.hoped_exits(cell(row, col)));
            }
            while trail.settle(&known).is_pending() {}
            trail.cost(cell(4, 0))
        };
        assert_eq!(cost_after(&[(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (4, 3)]), None);
        assert_eq!(cost_after(&[(4, 2), (4, 1), (4, 0)]), Some(Cost::MOVE * 10));
        assert_eq!(cost_after(&[(2, 0)]), Some(Cost::MOVE * 4));
    }
}
