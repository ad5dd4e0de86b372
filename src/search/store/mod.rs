//! Where the search loop keeps its frontier and its marks.
//!
//! [`Ledger`] does so for any frontier, rules and maze. Each of the others serves one common case in
//! the same order, for a maze with one goal. They branch as little as they can on whether a neighbour
//! is wanted: that is too irregular for a processor to guess, and a wrong guess costs a whole expansion.

mod bends;
mod chutes;
mod contours;
mod doors;
mod ledger;
mod ripples;
mod slopes;

use std::mem::ManuallyDrop;

pub(super) use bends::Bends;
pub(super) use contours::Contours;
pub use ledger::Ledger;
pub(super) use ripples::Ripples;
pub(super) use slopes::Slopes;

use super::{Entry, Observer, Reached, Structure, Waiting};
use crate::maze::{Cell, Grid, Heading};

/// What came of expanding an entry.
#[derive(Clone, Copy, Default)]
pub struct Expansion {
    /// How many cells were seen for the first time.
    pub(super) discoveries: u64,
    /// The goal that ended it, in a search that stops on sight.
    pub(super) goal: Option<Entry>,
}

/// A frontier with its marks. The provided methods suit a search over cells that adds each once.
pub trait Store: Clone + Send + Sync + 'static {
    /// Whether it is only ever used on mazes with one goal.
    const HAS_ONE_GOAL: bool = true;

    /// Forgets any earlier search, closes the start, and gives its entry.
    fn begin(&mut self, grid: &Grid) -> Entry;

    /// Offers the neighbours of `entry` to the frontier in order, as far as a goal that ends the search.
    fn expand(&mut self, grid: &Grid, entry: Entry, observer: &mut impl Observer) -> Expansion;

    /// Takes the next entry to expand.
    fn take(&mut self, grid: &Grid, observer: &mut impl Observer) -> Option<Entry>;

    /// How the entry that was last taken, or that ended the search, was reached.
    fn reached(&self, grid: &Grid, entry: Entry) -> Reached;

    /// The entry before `entry` on the path, unless it is the start's.
    fn parent(&self, grid: &Grid, entry: Entry) -> Option<Entry>;

    /// Whether seeing a goal ends the search.
    #[inline(always)]
    fn stops_on_sight(&self, _grid: &Grid) -> bool {
        true
    }

    /// The cell of `entry`.
    #[inline(always)]
    fn cell(&self, entry: Entry) -> Cell {
        Cell(entry.node() as u32)
    }

    /// The move that entered the node of `entry`.
    #[inline(always)]
    fn via(&self, entry: Entry) -> Heading {
        entry.link()
    }

    /// Whether `entry`, just taken, is the first to be taken for its cell.
    #[inline(always)]
    fn is_first_at_its_cell(&mut self, _entry: Entry) -> bool {
        true
    }

    /// How many more entries are waiting than cells are discovered and not expanded.
    #[inline(always)]
    fn repeats(&self) -> i64 {
        0
    }

    /// Lends the store for a long run. A small one moves itself into a local variable first, which
    /// lets the compiler keep its fields in registers.
    #[inline(always)]
    fn borrowed<R>(&mut self, _grid: &Grid, run: impl FnOnce(&mut Self) -> R) -> R {
        run(self)
    }

    /// How the frontier lies in memory, if it can be shown.
    fn structure(&self) -> Option<Structure> {
        None
    }

    /// The entry in one slot of [`Self::structure`].
    fn slot(&self, _index: usize) -> Option<Waiting> {
        None
    }
}

#[inline(always)]
fn as_local<S: Default, R>(store: &mut S, run: impl FnOnce(&mut S) -> R) -> R {
    // Dropping it in a panic would need its address, and so keep it in memory.
    let mut local = ManuallyDrop::new(std::mem::take(store));
    let result = run(&mut local);
    *store = ManuallyDrop::into_inner(local);
    result
}

/// The entry before `entry`, where `links` has the low bits of each expanded cell's.
#[inline(always)]
fn linked_parent(links: &[u8], grid: &Grid, entry: Entry) -> Option<Entry> {
    (entry.node() != grid.start().index()).then(|| {
        let cell = grid.step(Cell(entry.node() as u32), entry.link().opposite()).index();
        Entry::new(cell, Heading::from_index(links[cell].into()))
    })
}

/// Makes `slots` `len` long. New memory is zeroed, so the system supplies only the pages that are used.
fn fit<T: Copy + Default>(slots: &mut Vec<T>, len: usize) {
    if slots.len() != len {
        *slots = vec![T::default(); len];
    }
}
