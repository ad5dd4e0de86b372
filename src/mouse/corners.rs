//! The ways in which a route can cross a cell, and turn a corner in it.

use crate::maze::{Heading, Turn};

/// A line across a cell: straight on, or diagonally from one edge's middle to the next.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub enters: Heading,
    pub leaves: Heading,
}

impl Crossing {
    pub const STRAIGHTS: u32 = 4;
    pub const ALL: u32 = 12;

    pub fn straight(side: Heading) -> Self {
        Self { enters: side, leaves: side }
    }

    pub fn is_diagonal(self) -> bool {
        self.enters != self.leaves
    }

    /// How its line crosses the next cell, and the one before.
    #[inline]
    pub fn next(self) -> Self {
        Self { enters: self.leaves, leaves: self.enters }
    }

    /// To the left and right of the way that it leaves.
    #[inline]
    pub fn sides(self) -> [Heading; 2] {
        [self.leaves.turned(Turn::LEFT), self.leaves.turned(Turn::RIGHT)]
    }

    #[inline]
    pub fn index(self) -> u32 {
        let (enters, leaves) = (self.enters.index() as u32, self.leaves.index() as u32);
        if self.is_diagonal() { Self::STRAIGHTS + 2 * enters + leaves % 2 } else { enters }
    }

    pub fn from_index(index: u32) -> Self {
        let side = |index: u32| Heading::from_index(index as usize);
        match index.checked_sub(Self::STRAIGHTS) {
            None => Self::straight(side(index)),
            Some(index) => {
                let first_across = if index < 4 { Heading::East } else { Heading::North };
                Self { enters: side(index / 2), leaves: side(first_across.index() as u32 + index % 2) }
            }
        }
    }
}

/// What happens at a corner.
#[derive(Clone, Copy)]
pub(super) enum CornerKind {
    /// A stop in the cell's middle, having come along the crossing. There is no stopping on a
    /// diagonal, where this only serves to compare straights.
    Stop,
    /// A curve about the cell's middle, onto the crossing.
    Quarter,
    /// A curve about the edge by which the crossing enters, onto the crossing.
    Bend,
}
