//! The fastest priority queue, for a search whose f takes few values.

use super::{Entry, Frontier, Rank};
use crate::maze::Cost;

/// A shelf spans about a third of a move.
const SHELF_BITS: u32 = 19;

/// A ring of stacks, one for each value of f, and so newest first among equals.
#[derive(Clone, Debug)]
pub(crate) struct Shelves {
    shelves: [Vec<Entry>; 64],
    in_use: u64,
    lowest: u32,
}

impl Shelves {
    /// Whether they can order a search whose f moves in whole `unit`s, never falls, and rises by
    /// at most `steepest` in one move.
    pub fn suit(unit: Cost, steepest: Cost) -> bool {
        unit.0 >> SHELF_BITS > 0 && steepest.0 >> SHELF_BITS < 63
    }

    #[inline(always)]
    fn shelf(rank: Rank) -> u32 {
        (rank.f.0 >> SHELF_BITS) as u32 % 64
    }
}

impl Default for Shelves {
    fn default() -> Self {
        Self { shelves: [const { Vec::new() }; 64], in_use: 0, lowest: 0 }
    }
}

impl Frontier for Shelves {
    const RANKED: bool = true;
    const UPDATES_IN_PLACE: bool = false;

    fn reset(&mut self, _: usize) {
        self.shelves.iter_mut().for_each(Vec::clear);
        self.in_use = 0;
    }

    fn start_from(&mut self, rank: Rank) {
        self.lowest = Self::shelf(rank);
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, rank: Rank) {
        self.shelves[Self::shelf(rank) as usize].push(entry);
        self.in_use |= 1 << Self::shelf(rank);
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        if let Some(entry) = self.shelves[self.lowest as usize % 64].pop() {
            return Some(entry);
        }
        self.in_use &= !(1 << self.lowest);
        self.lowest = (self.lowest + self.in_use.rotate_right(self.lowest).trailing_zeros()) % 64;
        self.shelves[self.lowest as usize].pop()
    }
}
