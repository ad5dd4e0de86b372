//! A short walk to the next cell worth standing on.

use super::{
    Knowledge,
    lattice::{Lattice, Node},
    wave::Wave,
};
use crate::{
    maze::{Cell, Heading},
    search::Pose,
};

/// The cells still to be reached, the last first.
#[derive(Clone, Debug, Default)]
pub(super) struct Errand(Vec<Cell>);

impl Errand {
    /// The way that `wave` found to `end`, cut short at the first cell not yet stood on: what is
    /// sensed there may change the rest.
    pub fn towards(known: &Knowledge, lattice: Lattice, wave: &Wave, end: Node) -> Self {
        let mut errand = Self::to(lattice, wave, end);
        errand.0.drain(..errand.0.iter().rposition(|&cell| !known.has_stood_on(cell)).unwrap_or(0));
        errand
    }

    /// The whole way that `wave` found to `end`.
    pub fn to(lattice: Lattice, wave: &Wave, end: Node) -> Self {
        Self(lattice.cells(wave.way_back(end)))
    }

    /// The next move from `pose`, unless the errand is done.
    pub fn next_move(&mut self, known: &Knowledge, pose: Pose) -> Option<Heading> {
        self.0.pop_if(|cell| *cell == pose.cell);
        known.side_to(pose.cell, *self.0.last()?)
    }

    /// The cells ahead, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().rev().copied()
    }
}
