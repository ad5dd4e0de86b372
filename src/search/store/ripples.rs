//! BFS with four moves, marking on discovery.

use super::{Offer, Store, as_local, fit};
use crate::{
    maze::{Cell, Grid, Heading, Headings, Moves},
    search::{Entry, Observer, Reached},
};

/// A queue that never reuses a slot. Every neighbour is written just past its back, and is kept by
/// moving the back.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ripples {
    queue: Vec<u32>,
    front: usize,
    back: usize,
    /// For each cell, the last search that saw it.
    seen_in: Vec<u8>,
    search: u8,
    /// For each expanded cell, the low bits of its entry, which hold the move that entered it.
    links: Vec<u8>,
    /// For each way in and set of exits, the ways on in neighbour order, as what each adds to an
    /// entry's bits. Zeros fill the rest: they lead back to the cell itself, which has been seen.
    onward: Option<Box<[[u32; 4]; 128]>>,
    cols: u32,
}

/// The link of the start, which no move with four headings leads back along.
const FROM_NOWHERE: Heading = Heading::NorthEast;

fn onward(grid: &Grid, via: Heading, exits: Headings) -> [u32; 4] {
    let mut ways = exits & !Headings::only(via.opposite());
    [(); 4].map(|()| ways.next().map_or(0, |way| Entry::new(grid.step(Cell(0), way).index(), way).0))
}

impl Store for Ripples {
    fn begin(&mut self, grid: &Grid) -> Entry {
        let size = grid.size();
        if self.search == u8::MAX || self.seen_in.len() != size.area() {
            (self.seen_in, self.search) = (vec![0; size.area()], 0);
        }
        if std::mem::replace(&mut self.cols, size.cols()) != size.cols() {
            let ways = |key: usize| onward(grid, Heading::from_index(key), Headings(key as u8 >> 3));
            self.onward = Some(Box::new(std::array::from_fn(ways)));
        }
        fit(&mut self.queue, size.area() + 4);
        fit(&mut self.links, size.area());
        (self.front, self.back, self.search) = (0, 0, self.search + 1);
        self.seen_in[grid.start().index()] = self.search;
        Entry::new(grid.start().index(), FROM_NOWHERE)
    }

    #[inline(always)]
    fn expand(&mut self, grid: &Grid, entry: Entry, mut is_last: impl FnMut(Offer) -> bool) -> Option<Entry> {
        self.links[entry.node()] = entry.0 as u8;
        let exits = grid.exits(self.cell(entry), Moves::Four);
        let ways = &self.onward.as_ref()?[usize::from(exits.0) << 3 | entry.link().index()];
        let along = |way: u32| Entry(Entry::new(entry.node(), Heading::North).0.wrapping_add(way));
        // All are read before any is written, so that no read waits for a write.
        let seen = |slot: usize| self.seen_in[along(ways[slot]).node()];
        let seen = [seen(0), seen(1), seen(2), 0];
        for (slot, &way) in ways.iter().enumerate() {
            // Only the start can have a fourth way on, and then it leads somewhere unseen.
            if slot == 3 && way == 0 {
                break;
            }
            let (next, is_new) = (along(way), seen[slot] < self.search);
            self.seen_in[next.node()] = self.search;
            self.queue[self.back] = next.0;
            self.back += usize::from(is_new);
            let reached = self.reached(grid, next);
            if is_last(Offer { reached, is_wanted: is_new, is_added: is_new, is_discovery: is_new }) {
                return Some(next);
            }
        }
        None
    }

    #[inline(always)]
    fn take(&mut self, _: &Grid, _: &mut impl Observer) -> Option<Entry> {
        (self.front < self.back).then(|| {
            self.front += 1;
            Entry(self.queue[self.front - 1])
        })
    }

    #[inline(always)]
    fn reached(&self, _: &Grid, entry: Entry) -> Reached {
        Reached { cell: self.cell(entry), via: Some(entry.link()), g: None }
    }

    #[inline]
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry> {
        (entry.link() != FROM_NOWHERE).then(|| {
            let cell = grid.step(self.cell(entry), entry.link().opposite()).index();
            Entry::new(cell, Heading::from_index(self.links[cell].into()))
        })
    }

    #[inline(always)]
    fn borrowed<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        as_local(self, run)
    }
}
