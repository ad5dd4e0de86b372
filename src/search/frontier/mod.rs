//! The structures that hold what a search has yet to expand.

mod circular;
mod heap;
mod linked;
mod stack;

pub use circular::CircularQueue;
use clap::ValueEnum;
pub use heap::Heap;
pub use linked::LinkedQueue;
use serde::{Deserialize, Serialize};
pub use stack::Stack;

use super::Rank;
use crate::maze::{Cell, Grid, Heading};

/// What waits in a frontier: a node of the search, and a link to the node that added it.
///
/// A node is a cell or, in a search that counts turns, a cell and a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// From the top: 2 bits that say how many low bits of the node are its heading, 27 for the node, and 3 for the link.
pub struct Entry(pub(super) u32);

impl Entry {
    /// The cell that is waiting. [`Size::pos`](crate::maze::Size::pos) gives its row and column.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell(self.node() as u32 >> (self.0 >> 30))
    }

    #[inline]
    pub(super) fn new(node: usize, link: Heading) -> Self {
        Self((node as u32) << 3 | link as u32)
    }

    /// The same entry, for a node whose low `bits` bits are a heading.
    #[inline]
    pub(super) fn with_heading_bits(self, bits: u32) -> Self {
        Self(self.0 | bits << 30)
    }

    #[inline]
    pub(super) fn node(self) -> usize {
        (self.0 << 2 >> 5) as usize
    }

    /// [`Self::node`] in one instruction fewer, for an entry that was not given [`Self::with_heading_bits`].
    #[inline]
    pub(super) fn plain_node(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// What [`Self::along`] adds to a cell's entry to get the entry of its neighbour along `via`.
    pub(super) fn offset(grid: &Grid, via: Heading) -> u32 {
        Self::new(grid.step(Cell(0), via).index(), via).0
    }

    /// The entry of the neighbour at an [`Self::offset`].
    #[inline(always)]
    pub(super) fn along(self, offset: u32) -> Self {
        Self((self.0 & !7).wrapping_add(offset))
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

impl Structure {
    /// The slots that are in use, the next one out first. After its first, a heap's are in array order.
    /// `next` gives the slot that a linked queue's node points to.
    pub fn slots_in_order(self, next: impl Fn(usize) -> Option<usize>) -> impl Iterator<Item = usize> {
        let (first, size) = match self {
            Self::Stack { size } => (size.checked_sub(1), size),
            Self::Circular { front, size, .. } => (Some(front), size),
            Self::Linked { front, size, .. } => (front, size),
            Self::Heap { size } => (Some(0), size),
        };
        let after = move |&slot: &usize| match self {
            Self::Stack { .. } => slot.checked_sub(1),
            Self::Circular { slots, .. } => Some((slot + 1) % slots),
            Self::Linked { .. } => next(slot),
            Self::Heap { .. } => Some(slot + 1),
        };
        std::iter::successors(first, after).take(size)
    }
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

    /// Is told the rank of the start, which is expanded without being added.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds and takes in turn, so that an array wraps round and a linked queue reuses its nodes.
    fn lists_its_slots_in_the_order_that_they_leave(mut frontier: impl Frontier) {
        frontier.reset(40);
        for node in 0..40 {
            frontier.add(Entry::new(node, Heading::North), Rank::default());
            for _ in 0..[0, 0, 1, 0, 2][node % 5] {
                frontier.take();
            }
            let slots = frontier.structure().unwrap().slots_in_order(|slot| frontier.slot(slot)?.next);
            let listed: Vec<_> = slots.map(|slot| frontier.slot(slot).unwrap().entry).collect();
            let mut copy = frontier.clone();
            assert_eq!(listed, std::iter::from_fn(|| copy.take()).collect::<Vec<_>>());
        }
    }

    #[test]
    fn stacks_and_queues_list_their_slots_in_the_order_that_they_leave() {
        lists_its_slots_in_the_order_that_they_leave(Stack::default());
        lists_its_slots_in_the_order_that_they_leave(CircularQueue::default());
        lists_its_slots_in_the_order_that_they_leave(LinkedQueue::default());
        assert!(Structure::Heap { size: 3 }.slots_in_order(|_| None).eq(0..3));
    }
}
