//! Per-node search state that resets in constant time.

use std::{hint::select_unpredictable, slice::SliceIndex};

use super::{Entry, Frontier};
use crate::maze::{Cost, Heading};

const LINK_BITS: u32 = 3;
const CLOSED: u64 = 1 << LINK_BITS;
const LOW_BITS: u32 = LINK_BITS + 1;

/// What a search knows of a node, in one word: from the top, its cost counted down from the
/// search's ceiling, whether it is closed, and the link to its parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark(u64);

impl Mark {
    #[inline(always)]
    pub fn link(self) -> Heading {
        Heading::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn linked(self, link: Heading) -> Self {
        Self(self.0 | link as u64)
    }

    /// The unlinked mark of a node that costs `price` more than this one.
    #[inline(always)]
    pub fn onward(self, price: Cost) -> Self {
        Self((self.0 >> LOW_BITS << LOW_BITS) - (price.0 << LOW_BITS))
    }

    /// The same mark for a node that costs `price` less.
    #[inline(always)]
    pub fn before(self, price: Cost) -> Self {
        Self(self.0 + (price.0 << LOW_BITS))
    }

    /// Whether the two marks differ in nothing but their links.
    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        self.0 ^ other.0 < CLOSED
    }

    #[inline(always)]
    pub fn closed(self) -> Self {
        Self(self.0 | CLOSED)
    }

    /// Whether a node that the present search has seen is closed.
    #[inline(always)]
    pub fn is_closed(self) -> bool {
        self.0 & CLOSED != 0
    }

    /// Whether this new, unlinked mark is the first for the node marked `old`, or strictly cheaper.
    #[inline(always)]
    pub fn beats(self, old: Self) -> bool {
        self.0 > old.0
    }
}

/// The range of marks that one search writes. Each search's range lies above the last, so whatever
/// an earlier one wrote reads as unseen, and as dearer than anything new.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Epoch {
    floor: u64,
    ceiling: u64,
}

impl Epoch {
    /// The mark of a node reached at `cost`, as yet unlinked.
    #[inline(always)]
    pub fn mark(self, cost: Cost) -> Mark {
        Mark(self.ceiling - (cost.0 << LOW_BITS))
    }

    /// The cost of a seen node.
    #[inline(always)]
    pub fn cost(self, mark: Mark) -> Cost {
        Cost((self.ceiling >> LOW_BITS) - (mark.0 >> LOW_BITS))
    }

    #[inline(always)]
    pub fn has_seen(self, mark: Mark) -> bool {
        mark.0 >= self.floor
    }

    #[inline(always)]
    pub fn has_closed(self, mark: Mark) -> bool {
        self.has_seen(mark) & mark.is_closed()
    }
}

/// What marks are stored in: `u64` with costs, `u16` without.
pub(super) trait Word: Copy + Default + Into<u64> + TryFrom<u64> {
    fn truncate(wide: u64) -> Self;
}

impl Word for u16 {
    #[inline(always)]
    fn truncate(wide: u64) -> Self {
        wide as Self
    }
}

impl Word for u64 {
    #[inline(always)]
    fn truncate(wide: u64) -> Self {
        wide
    }
}

/// A mark for each node.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks<W> {
    words: Vec<W>,
    pub epoch: Epoch,
}

impl<W: Word> Marks<W> {
    /// Makes all of `nodes` nodes unseen, for a search in which none costs more than `dearest`.
    pub fn reset(&mut self, nodes: usize, dearest: Cost) {
        let span = (dearest.0 + 1) << LOW_BITS;
        let has_room = self.epoch.ceiling.checked_add(span).is_some_and(|ceiling| W::try_from(ceiling).is_ok());
        if !has_room || self.words.len() != nodes {
            *self = Self { words: vec![W::default(); nodes], epoch: Epoch::default() };
        }
        self.epoch = Epoch { floor: self.epoch.ceiling + (1 << LOW_BITS), ceiling: self.epoch.ceiling + span };
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> Mark {
        Mark(self.words[node].into())
    }

    /// The mark of `node`, unless that is off the grid.
    #[inline(always)]
    pub fn try_get(&self, node: usize) -> Option<Mark> {
        self.words.get(node).map(|&word| Mark(word.into()))
    }

    #[inline(always)]
    pub fn set(&mut self, node: usize, mark: Mark) {
        self.words[node] = W::truncate(mark.0);
    }

    /// The marks of `nodes`, for one test of the bounds.
    #[inline(always)]
    pub fn window(&mut self, nodes: impl SliceIndex<[W], Output = [W]>) -> Window<'_, W> {
        Window(&mut self.words[nodes])
    }

    /// Marks `node` as seen, where no costs are kept, and says whether that is news.
    #[inline(always)]
    pub fn see(&mut self, node: usize) -> bool {
        let (old, new) = (self.get(node), self.epoch.mark(Cost::ZERO));
        self.set(node, select_unpredictable(new.beats(old), new, old));
        new.beats(old)
    }

    /// Closes the seen `node`, and says whether it was open.
    #[inline(always)]
    pub fn close(&mut self, node: usize) -> bool {
        let mark = self.get(node);
        self.set(node, mark.closed());
        !mark.is_closed()
    }

    /// The cost of `node`, if it has been seen.
    #[inline(always)]
    pub fn cost(&self, node: usize) -> Option<Cost> {
        let mark = self.get(node);
        self.epoch.has_seen(mark).then(|| self.epoch.cost(mark))
    }
}

/// Some marks that lie together.
pub(super) struct Window<'a, W>(&'a mut [W]);

impl<W: Word> Window<'_, W> {
    #[inline(always)]
    pub fn get(&self, place: usize) -> Mark {
        Mark(self.0[place].into())
    }

    /// Sets the mark at `place`, and gives the one that was there.
    #[inline(always)]
    pub fn replace(&mut self, place: usize, mark: Mark) -> Mark {
        Mark(std::mem::replace(&mut self.0[place], W::truncate(mark.0)).into())
    }

    /// Takes entries from `frontier` until one is not yet closed, closes it, and gives it with its mark.
    #[inline(always)]
    pub fn close_next(&mut self, frontier: &mut impl Frontier) -> Option<(Entry, Mark)> {
        loop {
            let entry = frontier.take()?;
            let mark = self.get(entry.node());
            if !mark.is_closed() {
                self.replace(entry.node(), mark.closed());
                return Some((entry, mark));
            }
        }
    }

    /// A bit for each of four `places` whose mark is beaten by going on from `from` at its price.
    #[inline(always)]
    pub fn beaten(&self, places: [usize; 4], from: Mark, prices: &[Cost; 4]) -> u8 {
        let mut bits = 0;
        for at in (0..4).rev() {
            bits = 2 * bits + u8::from(from.onward(prices[at]).beats(self.get(places[at])));
        }
        bits
    }
}
