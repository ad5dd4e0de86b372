//! A queue and a pair of stacks that add without branching, for searches that nobody looks inside.

use super::{Entry, Frontier, Rank};
use crate::maze::Cost;

/// Entries in an array. One is always written just past the end, and kept by moving the end.
#[derive(Clone, Debug, Default)]
struct Pile {
    slots: Vec<Entry>,
    end: usize,
}

impl Pile {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, entry: Entry) {
        match self.slots.get_mut(self.end) {
            Some(slot) => *slot = entry,
            None => self.slots = doubled(std::mem::take(&mut self.slots), entry),
        }
        self.end += usize::from(is_wanted);
    }
}

/// By value, since a borrow would make the compiler keep the whole search in memory.
#[cold]
#[inline(never)]
fn doubled(mut slots: Vec<Entry>, filler: Entry) -> Vec<Entry> {
    slots.resize((2 * slots.len()).max(256), filler);
    slots
}

/// First in, first out. It never reuses a slot, so it suits a search that adds each cell once.
#[derive(Clone, Debug, Default)]
pub(crate) struct FlatQueue {
    pile: Pile,
    front: usize,
}

impl Frontier for FlatQueue {
    const ADDS_WITHOUT_BRANCHING: bool = true;

    fn reset(&mut self, _: usize) {
        (self.pile.end, self.front) = (0, 0);
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, _: Rank) {
        self.pile.push_if(true, entry);
    }

    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, entry: Entry, _: Rank) {
        self.pile.push_if(is_wanted, entry);
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        (self.front < self.pile.end).then(|| {
            self.front += 1;
            self.pile.slots[self.front - 1]
        })
    }
}

/// The priority queue of A* with four moves on plain ground, newest first. A move there keeps f or
/// raises it by two moves, so only two values of f are ever waiting.
#[derive(Clone, Debug, Default)]
pub(crate) struct TwoStacks {
    f: Cost,
    now: Pile,
    later: Pile,
}

impl Frontier for TwoStacks {
    const RANKED: bool = true;
    const ADDS_WITHOUT_BRANCHING: bool = true;

    fn reset(&mut self, _: usize) {
        (self.now.end, self.later.end) = (0, 0);
    }

    fn start_from(&mut self, rank: Rank) {
        self.f = rank.f;
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, rank: Rank) {
        self.add_if(true, entry, rank);
    }

    #[inline(always)]
    fn add_if(&mut self, is_wanted: bool, entry: Entry, rank: Rank) {
        if rank.f == self.f { self.now.push_if(is_wanted, entry) } else { self.later.push_if(is_wanted, entry) }
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        if self.now.end == 0 {
            std::mem::swap(&mut self.now, &mut self.later);
            self.f += Cost::MOVE * 2;
        }
        self.now.end = self.now.end.checked_sub(1)?;
        Some(self.now.slots[self.now.end])
    }
}
