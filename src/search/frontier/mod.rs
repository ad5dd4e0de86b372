//! The structures that hold what a search has yet to expand.

mod calendar;
mod circular;
mod heap;
mod linked;
mod stack;

pub(crate) use calendar::Calendar;
pub use circular::CircularQueue;
use clap::ValueEnum;
pub use heap::Heap;
pub use linked::LinkedQueue;
use serde::{Deserialize, Serialize};
pub use stack::Stack;

use super::Rank;
use crate::maze::{Cell, Grid, Heading};

/// What waits in a frontier: a node of the search, and the link to the node that added it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry(pub(super) u32);

impl Entry {
    /// 4096 × 4096 cells with 8 headings take 27 bits, which leaves 3 for the link.
    #[inline]
    pub(super) fn new(node: usize, link: Heading) -> Self {
        Self((node as u32) << 3 | link as u32)
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// What a move along `via` adds to the bits of a cell's entry, once its link is cleared.
    pub(super) fn way(grid: &Grid, via: Heading) -> u32 {
        Self::new(grid.step(Cell(0), via).index(), via).0
    }

    /// The entry that a [`Self::way`] leads to.
    #[inline(always)]
    pub(super) fn along(self, way: u32) -> Self {
        Self((self.0 & !7).wrapping_add(way))
    }

    #[inline]
    pub(super) fn link(self) -> Heading {
        Heading::from_index(self.0 as usize)
    }
}

/// How a frontier lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Structure {
    /// Slots from the bottom up.
    Stack { size: usize },
    /// `size` entries from slot `front`, wrapping round after the last slot.
    Circular { slots: usize, front: usize, size: usize },
    /// Nodes that each point to the next.
    Linked { front: Option<usize>, back: Option<usize>, size: usize },
    /// A binary heap in array order: slot i's children are 2i + 1 and 2i + 2.
    Heap { size: usize },
}

/// What one slot of a [`Structure`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The entry.
    pub entry: Entry,
    /// Its priority, in a priority queue.
    pub rank: Option<Rank>,
    /// The slot that comes next, in a linked queue.
    pub next: Option<usize>,
}

impl From<Entry> for Slot {
    fn from(entry: Entry) -> Self {
        Self { entry, rank: None, next: None }
    }
}

/// Decides which waiting entry a [`Search`](super::Search) expands next.
pub trait Frontier: Clone + Send + Sync + 'static {
    /// Whether the order depends on [`Rank`]. If not, the search keeps no costs and passes zeros.
    const RANKED: bool = false;

    /// Whether [`Self::update`] does more than [`Self::add`]. If not, the search need not choose between them.
    const UPDATES_IN_PLACE: bool = true;

    /// Empties the frontier for a search over `nodes` nodes.
    fn reset(&mut self, nodes: usize);

    /// Hears the rank of the start, which is expanded without being added.
    fn start_from(&mut self, _rank: Rank) {}

    /// Adds an entry.
    fn add(&mut self, entry: Entry, rank: Rank);

    /// Replaces the waiting entry for the same node with a cheaper one. Adding it beside the old one
    /// will do, as long as the new one comes out first: the search drops the other.
    #[inline]
    fn update(&mut self, entry: Entry, rank: Rank) {
        self.add(entry, rank);
    }

    /// Removes the next entry, unless there is none.
    fn take(&mut self) -> Option<Entry>;

    /// How the frontier lies in memory, if it can be shown.
    fn structure(&self) -> Option<Structure> {
        None
    }

    /// What one slot of [`Self::structure`] holds.
    fn slot(&self, _index: usize) -> Option<Slot> {
        None
    }
}

/// How BFS's queue is built. The results are identical.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum QueueKind {
    /// A circular array that doubles when every slot is full
    #[default]
    Array,
    /// Linked nodes with a front and a back
    List,
}
